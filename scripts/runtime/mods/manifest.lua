-- Reads the table that a mod returns into one that the mod cannot change.
local order = require "host.key_order"
local set_of = require "runtime.util.set_of"
local wording = require "runtime.util.wording"

local manifest = {}

---@class graze.Mod
---@field id integer Also the owner of its memory and time.
---@field source graze.ModSource
---@field program graze.Program
---@field name string
---@field version string
---@field description string?
---@field author string?
---@field requires table<string, string> The least version of each mod that it needs.
---@field after table<string, string>
---@field conflicts table<string, string>
---@field scenes table<string, string>? If given, it is idle in other scenes.
---@field settings table
---@field fields table What it sets in the scene's table: the title and the size.
---@field defaults table<string, number|boolean|string> Of its options.
---@field options table The mod's own table, in which it reads their values.
---@field unread string[] The fields of its table that mean nothing to graze.
---@field has_exports boolean
---@field patch table<string, function>
---@field wrap table<string, function>
---@field exports table
---@field hooks table<string, function>

local MAX_SIDE, MAX_TEXT_BYTES, MAX_OPTIONS = require("host.draw_list").max_side, 1000, 256
local OPTION_TYPES = { number = true, boolean = true, string = true }

local FIELDS = set_of [[name version description author requires after conflicts scenes settings
  options title width height wrap patch exports load update draw unload reload]]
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
---@return string[] # Each quoted, with the field that may have been meant.
local function unread_fields(returned)
  local unread = {}
  for key in order.next, returned do
    if not FIELDS[key] and #unread < 16 then
      local hint = type(key) == "string" and wording.suggestion(key, FIELDS) or ""
      unread[#unread + 1] = wording.value(key) .. hint
    end
  end
  for key, value in order.next, field(returned, "options", "table") or {} do
    if not (type(key) == "string" and OPTION_TYPES[type(value)]) and #unread < 16 then
      local text = "the option %s: an option has a name, and is a number, a boolean or a string"
      unread[#unread + 1] = text:format(wording.value(key))
    end
  end
  return unread
end

---@param returned table
---@param name "wrap"|"patch"
---@return table<string, function>
local function functions_by_name(returned, name)
  local functions = field(returned, name, "table") or {}
  for key, value in pairs(functions) do
    if type(key) ~= "string" or type(value) ~= "function" then
      local problem = "mod.%s must hold functions by name, got %s at %s"
      error(problem:format(name, wording.value(value), wording.value(key)), 0)
    end
  end
  return functions
end

---@param returned table
---@param name string
---@return string?
local function text_field(returned, name)
  local text = field(returned, name, "string")
  return text and text:sub(1, MAX_TEXT_BYTES)
end

---@param returned table
---@return table
local function scene_fields(returned)
  ---@type table<string, any>
  local fields = { title = text_field(returned, "title") }
  for _, name in ipairs { "width", "height" } do
    local side = field(returned, name, "number")
    fields[name] = side and math.tointeger(side)
    if side and not (fields[name] and side >= 1 and side <= MAX_SIDE) then
      error(("mod.%s must be a whole number from 1 to %d, got %s"):format(name, MAX_SIDE, side), 0)
    end
  end
  return fields
end

---@param returned table
---@return table<string, number|boolean|string>
local function option_defaults(returned)
  local defaults, count = {}, 0
  for key, value in pairs(field(returned, "options", "table") or {}) do
    if type(key) == "string" and OPTION_TYPES[type(value)] then
      defaults[key], count = value, count + 1
    end
  end
  if count > MAX_OPTIONS then
    error(("mod.options may hold at most %d values"):format(MAX_OPTIONS), 0)
  end
  return defaults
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
    or source.scenes
  mod.settings = field(returned, "settings", "table") or {}
  mod.conflicts = names_with_versions(returned, "conflicts")
  mod.description, mod.author = text_field(returned, "description"), text_field(returned, "author")
  mod.fields, mod.unread = scene_fields(returned), unread_fields(returned)
  mod.defaults, mod.options = option_defaults(returned), rawget(returned, "options") or {}
  mod.wrap, mod.patch = functions_by_name(returned, "wrap"), functions_by_name(returned, "patch")
  mod.has_exports = rawget(returned, "exports") ~= nil
  mod.exports = field(returned, "exports", "table") or manifest.deep_copy(returned)
  for _, hook in ipairs(HOOKS) do
    mod.hooks[hook] = field(returned, hook, "function")
  end
  return mod
end

---What the shell knows of a mod.
---@class graze.ModStatus
---@field id integer
---@field name string
---@field version string
---@field description string?
---@field author string?
---@field scenes table<string, string>?
---@field defaults table<string, number|boolean|string> Of its options.
---@field rank integer? Its place in the load order, if it is on.
---@field problem string? Why it cannot run.

---@param mod graze.Mod
---@return graze.ModStatus
function manifest.status(mod)
  local status = { id = mod.id, name = mod.name, version = mod.version, scenes = mod.scenes }
  status.description, status.author, status.defaults = mod.description, mod.author, mod.defaults
  return status
end

return manifest
