-- Resolves settings: the scene's own, each mod's, the player's options, --set, and the overlay.
local script = require "host.script"
local wording = require "runtime.util.wording"
local run = require "runtime.game.run_state"
local shallow_copy = require "runtime.util.shallow_copy"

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

---A setting that the user has changed in the overlay.
---@class graze.Tweak
---@field scene string In which scene.
---@field is_first_scene boolean If so, it holds in later scenes too, as --set does.
---@field key any
---@field value any
---@field over any The file's own value. A save that changes that has the last word.

---@param defaults table
---@param override { key: string, text: string }
---@return string? key Nil if it is for another scene.
---@return boolean is_named Whether it names its scene.
local function key_here(defaults, override)
  local scene, key = override.key:match "^(.+):(.+)$"
  if not scene or defaults[override.key] ~= nil then
    return override.key, false
  end
  return scene == run.source.name and key or nil, true
end

---The scene's settings, with each mod's options as "MOD.option".
---@param defaults table The scene's.
---@param statuses graze.ModStatus[]
---@return table
function settings.with_options(defaults, statuses)
  local all = shallow_copy(defaults)
  for _, status in ipairs(statuses) do
    for key, value in pairs(status.defaults) do
      if all[status.name .. "." .. key] == nil then
        all[status.name .. "." .. key] = value
      end
    end
  end
  return all
end

---@param key any
---@param config graze.Config
---@return boolean
local function is_for_a_mod_that_is_off(key, config)
  for _, source in ipairs(config.mods) do
    if source.off and key:match "^(.+)%." == (source.known_name or source.name) then
      return true
    end
  end
  return false
end

---@param defaults table
---@param mods graze.Mod[]
---@param config graze.Config
---@return table values
---@return string? objection To one of the --set options, which is then left out.
function settings.resolve(defaults, mods, config)
  local values, objection = with_mods(defaults, mods), nil
  for key, text in pairs(config.options or {}) do
    local value = read_like(defaults[key], text)
    if not settings.objection(defaults, key, value) then
      values[key] = value
    end
  end
  for _, override in ipairs(config.overrides) do
    local key, is_named = key_here(defaults, override)
    local value = read_like(defaults[key], override.text)
    local problem = key and settings.objection(defaults, key, value)
    if key then
      script.ask("note_set", override.key)
    end
    if key and not problem then
      values[key] = value
    elseif
      problem
      and (is_named or not run.entry.data)
      and not is_for_a_mod_that_is_off(key, config)
    then
      objection = objection or ("--set %s=%s: %s"):format(override.key, override.text, problem)
    end
  end
  for key, value in pairs(config.settings or {}) do
    if not settings.objection(defaults, key, value) then
      values[key] = value
    end
  end
  for _, tweak in ipairs(config.tweaks) do
    local is_here = tweak.scene == run.source.name
    local holds = is_here and defaults[tweak.key] == tweak.over
      or not is_here and tweak.is_first_scene
    if holds and not settings.objection(defaults, tweak.key, tweak.value) then
      values[tweak.key] = tweak.value
    end
  end
  return values, objection
end

return settings
