-- Resolves settings: the scene's own, then each mod's, then --set, then the overlay.
local script = require "host.script"
local wording = require "runtime.wording"
local shallow_copy = require "runtime.shallow_copy"

local settings = {}

local BOOLEANS = { ["true"] = true, ["false"] = false }

---Why this value cannot stand for that setting, if it cannot.
---@param defaults table
---@param key any
---@param value any
---@return string?
function settings.objection(defaults, key, value)
  if defaults[key] == nil then
    local hint = type(key) == "string" and wording.suggestion(key, defaults) or ""
    return ("the scene has no setting %s%s"):format(wording.value(key), hint)
  elseif type(value) ~= type(defaults[key]) then
    local text = "the setting '%s' must be a %s, got %s"
    return text:format(key, type(defaults[key]), wording.value(value))
  end
end

---@param default any
---@param text string
---@return any
local function read_like(default, text)
  if type(default) == "number" then
    local number = tonumber(text)
    return number and math.abs(number) < math.huge and number or text
  elseif type(default) == "boolean" and BOOLEANS[text:lower()] ~= nil then
    return BOOLEANS[text:lower()]
  end
  return text
end

---@param defaults table
---@param mods graze.Mod[]
---@return table
local function with_mods(defaults, mods)
  local values, setters = shallow_copy(defaults), {}
  for _, mod in ipairs(mods) do
    for key, value in pairs(mod.settings) do
      if not settings.objection(defaults, key, value) then
        if setters[key] then
          local text = "the mods '%s' and '%s' both set '%s'; '%s' wins, with %s"
          local winner = mod.name
          script.ask("warn", text:format(setters[key], winner, key, winner, wording.value(value)))
        end
        values[key], setters[key] = value, mod.name
      end
    end
  end
  return values
end

---@param defaults table
---@param mods graze.Mod[]
---@param config graze.Config
---@return table values
---@return string? objection To one of the --set options, which is then left out.
function settings.resolve(defaults, mods, config)
  local values, objection = with_mods(defaults, mods), nil
  for _, override in ipairs(config.overrides) do
    local key = override.key
    local value = read_like(defaults[key], override.text)
    local problem = settings.objection(defaults, key, value)
    if problem then
      objection = objection or ("--set %s=%s: %s"):format(key, override.text, problem)
    else
      values[key] = value
    end
  end
  for key, value in pairs(config.tweaks) do
    if not settings.objection(defaults, key, value) then
      values[key] = value
    end
  end
  return values, objection
end

return settings
