-- Reads the table that a mod returns into one that the mod cannot change.
local script = require "host.script"
local wording = require "runtime.util.wording"

local manifest = {}

---@class graze.Mod
---@field id integer Also the owner of its memory and time.
---@field source graze.ModSource
---@field program graze.Program
---@field name string
---@field version string
---@field requires table<string, string> The least version of each mod that it needs.
---@field after table<string, string>
---@field scenes table<string, string>? If given, it is idle in other scenes.
---@field settings table
---@field wrap table<string, function>
---@field exports table
---@field hooks table<string, function>

local TABLE_FIELDS = { requires = 1, after = 1, scenes = 1, settings = 1, wrap = 1, exports = 1 }
local HOOKS = { "load", "update", "draw", "unload", "reload" }

---A copy that shares no table with the original, not even a metatable.
---@param value any
---@param copies? table<table, table>
---@return any
function manifest.deep_copy(value, copies)
  if type(value) ~= "table" then
    return value
  end
  copies = copies or {}
  if not copies[value] then
    copies[value] = {}
    for key, entry in next, value do
      copies[value][manifest.deep_copy(key, copies)] = manifest.deep_copy(entry, copies)
    end
    local metatable = manifest.deep_copy(debug.getmetatable(value), copies)
    if metatable then
      metatable.__gc = nil
      setmetatable(copies[value], metatable)
    end
  end
  return copies[value]
end

---@param version string
---@return integer[]?
local function numbers_of(version)
  local numbers = {}
  for digits in (version:match "^v?([%d.]+)" or ""):gmatch "%d+" do
    numbers[#numbers + 1] = tonumber(digits)
  end
  return numbers[1] and numbers or nil
end

---@param version string
---@param least string
---@return boolean
function manifest.is_at_least(version, least)
  local have, need = assert(numbers_of(version)), assert(numbers_of(least))
  for i = 1, math.max(#have, #need) do
    if (have[i] or 0) ~= (need[i] or 0) then
      return (have[i] or 0) > (need[i] or 0)
    end
  end
  return true
end

---@param returned table
---@param name string
---@param expected string
---@return any
local function field(returned, name, expected)
  local value = rawget(returned, name)
  if value ~= nil and type(value) ~= expected then
    error(("mod.%s must be a %s, got %s"):format(name, expected, wording.value(value)), 0)
  end
  local copy = manifest.deep_copy(value)
  -- The host reads these when it is not the mod's turn, so they must run none of its code.
  return type(copy) == "table" and name ~= "exports" and debug.setmetatable(copy, nil) or copy
end

---@param returned table
---@param mod graze.Mod
local function warn_of_misspellings(returned, mod)
  for key, value in next, returned do
    local is_suspect = type(key) == "string" and type(value) == "table" and not TABLE_FIELDS[key]
    local hint = is_suspect and wording.suggestion(key, TABLE_FIELDS) or ""
    if hint ~= "" then
      script.ask("warn", ("mod '%s': graze does not read '%s'%s"):format(mod.name, key, hint))
    end
  end
end

---Reads `{ "a", "b >= 1.2", c = "2.0" }`.
---@param returned table
---@param list string
---@return table<string, string>
local function names_with_versions(returned, list)
  local versions = {}
  for key, entry in pairs(field(returned, list, "table") or {}) do
    local text = type(entry) == "string" and entry or "<"
    if type(key) == "string" then
      text = key .. ">=" .. text:gsub("^%s*>=", "")
    end
    local name, version = text:match "^%s*([^<>=]-)%s*>=%s*(%S+)%s*$"
    name, version = name or text:match "^%s*([^<>=]-)%s*$", version or "0"
    if not name or not numbers_of(version) then
      local problem = "mod.%s holds %s; write a name, or a name such as 'other >= 1.2'"
      error(problem:format(list, wording.value(entry)), 0)
    end
    versions[name] = version
  end
  return versions
end

---@param returned any
---@param source graze.ModSource
---@param program graze.Program
---@return graze.Mod
function manifest.read(returned, source, program)
  if type(returned) ~= "table" then
    error("a mod's file must end by returning its table, but gave " .. wording.value(returned), 0)
  end
  local mod = { id = source.id, source = source, program = program, hooks = {} }
  mod.name = field(returned, "name", "string") or source.name
  if #mod.name == 0 or #mod.name > 255 or mod.name:find "%c" then
    error("mod.name must be one line of 1 to 255 bytes", 0)
  end
  mod.version = field(returned, "version", "string") or "0.0.0"
  if #mod.version > 64 or not numbers_of(mod.version) then
    error("mod.version must be like '1.2.0', got " .. wording.value(mod.version), 0)
  end
  mod.requires = names_with_versions(returned, "requires")
  mod.after = names_with_versions(returned, "after")
  mod.scenes = rawget(returned, "scenes") and names_with_versions(returned, "scenes")
  mod.settings = field(returned, "settings", "table") or {}
  mod.wrap = field(returned, "wrap", "table") or {}
  mod.exports = field(returned, "exports", "table") or manifest.deep_copy(returned)
  for _, hook in ipairs(HOOKS) do
    mod.hooks[hook] = field(returned, hook, "function")
  end
  for name, wrap in pairs(mod.wrap) do
    if type(name) ~= "string" or type(wrap) ~= "function" then
      local problem = "mod.wrap must hold functions by name, got %s at %s"
      error(problem:format(wording.value(wrap), wording.value(name)), 0)
    end
  end
  warn_of_misspellings(returned, mod)
  return mod
end

return manifest
