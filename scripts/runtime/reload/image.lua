-- What a program's files defined, as it was when they had just run. Two images, old and new, say
-- which object replaces which, and whether the game has since made a table its own.
local script = require "host.script"
local checksum = require "runtime.game.checksum"
local objects = require "runtime.game.objects"
local shallow_copy = require "runtime.util.shallow_copy"

---A file-level local, reached through a function that uses it.
---@class graze.Cell
---@field closure function
---@field index integer
---@field name string
---@field source string
---@field value any As defined.

---@class graze.Image
---@field modules table<string, any>
---@field globals table
---@field copies table<table, table> Each table's entries.
---@field metatables table<table, table>
---@field functions table<function, true>
---@field classes table<table, true> Modules, metatables, and what an `__index` names.
---@field sums table<userdata, integer> The checksum of each shape and world.
---@field names table<any, string> The first path that leads to each object.
---@field given table<any, string> The names of what a mod's sandbox, new each time, gave it.
---@field cells graze.Cell[]
---@field cells_by_id table<lightuserdata, graze.Cell>
local Image = {}
Image.__index = Image

-- These start the names under which main files, and what the files set in Lua's own libraries, are
-- kept among the modules. No module's name has them.
Image.MAIN, Image.PATCH = "\0", "\1"

local WEAK_KEYS = { __mode = "k" }
local IS_OBJECT = { table = true, ["function"] = true, userdata = true }
local MAX_NAME_BYTES = 200

---The chunk name of a function that a user wrote; nil for the runtime's and C's.
---@param closure function
---@return string?
function Image.source_of(closure)
  local source = debug.getinfo(closure, "S").source
  return source:sub(1, 1) == "@" and source or nil
end

---@param closure function
---@return fun(): integer?, string, any # Index, name and value.
function Image.upvalues(closure)
  local index = 0
  return function()
    index = index + 1
    local name, value = debug.getupvalue(closure, index)
    return name and index or nil, name, value
  end
end

---@return graze.Image
function Image.new()
  local image = { modules = {}, globals = {}, given = {}, cells = {}, cells_by_id = {} }
  for _, field in ipairs { "copies", "metatables", "functions", "classes", "sums", "names" } do
    image[field] = setmetatable({}, WEAK_KEYS)
  end
  return setmetatable(image, Image)
end

---@alias graze.Visit fun(value: any, name: string)

---@param object table
---@param visit graze.Visit
function Image:add_table(object, visit)
  self.copies[object] = shallow_copy(object)
  for key, value in pairs(self.copies[object]) do
    if IS_OBJECT[type(key)] or IS_OBJECT[type(value)] then
      local name = self.names[object] .. "." .. (IS_OBJECT[type(key)] and "?" or tostring(key))
      visit(key, name)
      visit(value, name)
    end
  end
  local metatable, parent = debug.getmetatable(object), rawget(object, "__index")
  if metatable then
    self.metatables[object], self.classes[metatable] = metatable, true
    visit(metatable, self.names[object] .. "^")
  end
  if type(parent) == "table" then
    self.classes[parent] = true
  end
end

---@param closure function
---@param visit graze.Visit
function Image:add_function(closure, visit)
  local source = Image.source_of(closure)
  if not source then
    return
  end
  self.functions[closure] = true
  for index, name, value in Image.upvalues(closure) do
    if name ~= "_ENV" and not self:cell_at(closure, index) then
      local cell = { closure = closure, index = index, name = name, source = source, value = value }
      self.cells[#self.cells + 1], self.cells_by_id[debug.upvalueid(closure, index)] = cell, cell
      visit(value, source .. ":" .. name)
    end
  end
end

---@param closure function
---@param index integer
---@return graze.Cell?
function Image:cell_at(closure, index)
  return self.cells_by_id[debug.upvalueid(closure, index)]
end

---Forgets a file's locals, as it is about to run again.
---@param source string
function Image:forget(source)
  for i = #self.cells, 1, -1 do
    local cell = self.cells[i]
    if cell.source == source then
      self.cells_by_id[debug.upvalueid(cell.closure, cell.index)] = nil
      table.remove(self.cells, i)
    end
  end
end

---Adds all that these reach, of what was made after `first_serial`.
---@param modules table<string, any>
---@param globals table
---@param first_serial integer
function Image:extend(modules, globals, first_serial)
  local queue = {}
  local function visit(value, name)
    if IS_OBJECT[type(value)] and not self.names[value] and script.origin(value) > first_serial then
      -- A chain of tables would make its names ever longer.
      queue[#queue + 1], self.names[value] = value, name:sub(-MAX_NAME_BYTES)
    end
  end
  for name, value in pairs(modules) do
    self.modules[name] = value
    if type(value) == "table" then
      self.classes[value] = true
    end
    visit(value, name)
  end
  for key, value in pairs(globals) do
    self.globals[key] = value
    visit(value, type(key) == "string" and key or "?")
  end
  for _, object in ipairs(queue) do
    if type(object) == "table" then
      self:add_table(object, visit)
    elseif type(object) == "function" then
      self:add_function(object, visit)
    elseif objects.is_shape(object) or objects.is_world(object) then
      self.sums[object] = checksum(object)
    end
  end
end

---Takes a table's present entries as its definition.
---@param object table?
function Image:accept(object)
  if object and self.copies[object] then
    self.copies[object] = shallow_copy(object)
  end
end

---@param a any
---@param b any
---@return boolean
function Image.same(a, b)
  return rawequal(a, b) or (type(a) == "number" and a ~= a and b ~= b)
end

---What to compare a value by with one of another image, unless the files made it of Lua alone.
---@param value any
---@return any
function Image:identity(value)
  return self.sums[value] or self.given[value] or value
end

---The keys at which a table differs from its definition.
---@param object table
---@return any[]
function Image:altered_keys(object)
  local copy, keys = self.copies[object], {}
  for key, value in next, object do
    keys[#keys + 1] = not Image.same(value, copy[key]) and key or nil
  end
  for key in next, copy do
    keys[#keys + 1] = rawget(object, key) == nil and key or nil
  end
  return keys
end

return Image
