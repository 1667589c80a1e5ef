-- One record of a Tiled file, read field by field. Every complaint names the file and the record.
local assets = require "runtime.game.assets"
local limits = require "runtime.map.limits"
local wording = require "runtime.util.wording"

---@class runtime.map.Record
---@field raw table Laid out as Tiled's JSON. From XML, numbers are strings and [0] is the line.
---@field path string
---@field what string What messages call it.
---@field line? integer
---@field base? runtime.map.Record A template, which supplies the fields that this lacks.
local Record = {}
local metatable = { __index = Record }

local BOOLEANS = { ["true"] = true, ["1"] = true, ["false"] = false, ["0"] = false, [""] = false }

---@param value any
---@return string
local function show(value)
  return type(value) == "table" and "a list or a record" or wording.value(tostring(value))
end

---@param raw table
---@param path string
---@param what string
---@return runtime.map.Record
function Record.new(raw, path, what)
  return setmetatable({ raw = raw, path = path, what = what, line = raw[0] }, metatable)
end

---@param format string
---@param ... any
function Record:fail(format, ...)
  local place = self.line and self.path .. ":" .. self.line or self.path
  error(("%s: %s %s"):format(place, self.what, format:format(...)), 0)
end

---Says that a file which this record names cannot be had.
---@param kind string
---@param path string
---@param why any A message, which may name the file too.
function Record:miss(kind, path, why)
  local cause = tostring(why):gsub("^.*" .. path:gsub("%W", "%%%0") .. "'?: ", "")
  self:fail("needs the %s %s: %s", kind, path, cause)
end

---@param key string|integer
---@param expected string
function Record:refuse(key, expected)
  local value = self:get(key)
  if value == nil then
    self:fail("has no %s", key)
  end
  self:fail("has %s %s, which should be %s", key, show(value), expected)
end

---@param key string|integer
---@return any
function Record:get(key)
  local value = self.raw[key]
  if self.base and (value == nil or value == "") then
    return self.base.raw[key]
  end
  return value
end

---@param key string
---@param default? number Without one, the field must be there.
---@return number
function Record:number(key, default)
  local value = self:get(key)
  local number = (value == nil or value == "") and default or tonumber(value or "")
  if not number or math.abs(number + 0.0) > limits.pixels then
    self:refuse(key, ("a number within %g of 0"):format(limits.pixels))
  end
  return number --[[@as number]]
end

---@param key string
---@param default integer?
---@param least integer
---@param most integer
---@return integer
function Record:integer(key, default, least, most)
  local value = self:get(key)
  local integer = (value == nil or value == "") and default
    or math.tointeger(tonumber(value or "") or 0.5)
  if not integer or integer < least or integer > most then
    self:refuse(key, ("a whole number from %d to the limit of %d"):format(least, most))
  end
  return integer --[[@as integer]]
end

---@param key string
---@param default? string
---@return string
function Record:string(key, default)
  local value = self:get(key)
  if value == nil and default then
    return default
  elseif value == nil or type(value) == "table" then
    self:refuse(key, "text")
  end
  return tostring(value)
end

---One of some words, in any letter case. The first is the default.
---@param key string
---@param ... string
---@return string
function Record:choice(key, ...)
  local word, words = self:string(key, ""):lower(), { ... }
  for _, known in ipairs(words) do
    if word == known or word == "" then
      return known
    end
  end
  local last = table.remove(words)
  self:refuse(key, table.concat(words, ", ") .. " or " .. last)
  return last
end

---@param key string
---@param default boolean
---@return boolean
function Record:boolean(key, default)
  local value = self:get(key)
  if value == nil then
    return default
  end
  local boolean = BOOLEANS[tostring(value):lower()]
  if boolean == nil then
    self:refuse(key, "true or false")
  end
  return boolean == true
end

---Tiled writes alpha first, and leaves out the "#" in places.
---@param key string
---@return string? color "#rrggbbaa"
function Record:color(key)
  local digits = self:string(key, ""):lower():gsub("^#", "")
  if digits == "" then
    return nil
  elseif digits:find("^%x%x%x$") then
    digits = digits:gsub(".", "%0%0")
  elseif digits:find("%X") or (#digits ~= 6 and #digits ~= 8) then
    self:refuse(key, "a colour such as #rrggbb or #aarrggbb")
  end
  return "#" .. (#digits == 6 and digits .. "ff" or digits:sub(3) .. digits:sub(1, 2))
end

---A path written in this file, as a path from the scene.
---@param key string
---@return string?
function Record:file(key)
  local written = self:string(key, "")
  return written ~= "" and assets.join(self.path, (written:gsub("\\", "/"))) or nil
end

---Tiled 1.9 wrote `class` where the versions before and after it write `type`.
---@return string
function Record:class()
  local class = self:string("class", "")
  if class == "" or self.raw.class == nil and (self.raw.type or "") ~= "" then
    return self:string("type", "")
  end
  return class
end

---@param key string|integer
---@param what? string
---@return runtime.map.Record?
function Record:child(key, what)
  local raw = self:get(key)
  if raw == nil then
    return nil
  elseif type(raw) ~= "table" then
    self:refuse(key, "a list or a record")
  end
  local child = Record.new(raw, self.path, what or self.what)
  child.line = child.line or self.line
  return child
end

---@param key string
---@param what? string
---@return runtime.map.Record[]
function Record:children(key, what)
  local list, children = self:child(key), {}
  for index = 1, list and #list.raw or 0 do
    ---@cast list -nil
    if type(list.raw[index]) ~= "table" then
      self:refuse(key, "a list of records")
    end
    children[index] = list:child(index, what)
  end
  return children
end

return Record
