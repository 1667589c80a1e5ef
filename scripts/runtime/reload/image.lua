-- What a program's files defined, as it was when they had just run. Two images, old and new, say
-- which object replaces which, and whether the game has since made a table its own.
local script = require "host.script"

---A file-level local, reached through a function that uses it.
---@class graze.Cell
---@field closure function
---@field index integer
---@field value any As defined.

---@class graze.Image
---@field modules table<string, any>
---@field globals table
---@field copies table<table, table> Each table's entries.
---@field metatables table<table, table>
---@field functions table<function, true>
---@field classes table<table, true> Modules, metatables, and what an `__index` names.
---@field cells table<string, table<string, graze.Cell>> By chunk name, then by the local's name.
local Image = {}
Image.__index = Image

local WEAK_KEYS = { __mode = "k" }

---@param source table
---@return table
function Image.shallow_copy(source)
  local copy = {}
  for key, value in next, source do
    copy[key] = value
  end
  return copy
end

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
    return name and index, name, value
  end
end

---@return graze.Image
function Image.new()
  local image = { modules = {}, globals = {}, cells = {} }
  for _, field in ipairs { "copies", "metatables", "functions", "classes" } do
    image[field] = setmetatable({}, WEAK_KEYS)
  end
  return setmetatable(image, Image)
end

---@param object table
---@param visit fun(value: any)
function Image:add_table(object, visit)
  self.copies[object] = Image.shallow_copy(object)
  for key, value in pairs(self.copies[object]) do
    visit(key)
    visit(value)
  end
  local metatable, parent = debug.getmetatable(object), rawget(object, "__index")
  if metatable then
    self.metatables[object], self.classes[metatable] = metatable, true
    visit(metatable)
  end
  if type(parent) == "table" then
    self.classes[parent] = true
  end
end

---@param closure function
---@param visit fun(value: any)
---@param seen table<string, table<string, graze.Cell>>
function Image:add_function(closure, visit, seen)
  local source = Image.source_of(closure)
  if not source then
    return
  end
  self.functions[closure] = true
  seen[source] = seen[source] or {}
  for index, name, value in Image.upvalues(closure) do
    if name ~= "_ENV" then
      seen[source][name] = seen[source][name] or { closure = closure, index = index, value = value }
      visit(value)
    end
  end
end

---Adds all that these reach, of what was made after `first_serial`.
---@param modules table<string, any>
---@param globals table
---@param first_serial integer
function Image:extend(modules, globals, first_serial)
  local queue, queued, cells = {}, {}, {}
  local function visit(value)
    local kind = type(value)
    local is_object = kind == "table" or kind == "function"
    if is_object and not queued[value] and script.origin(value) > first_serial then
      queue[#queue + 1], queued[value] = value, true
    end
  end
  for name, value in pairs(modules) do
    self.modules[name] = value
    if type(value) == "table" then
      self.classes[value] = true
    end
    visit(value)
  end
  for key, value in pairs(globals) do
    self.globals[key] = value
    visit(value)
  end
  for _, object in ipairs(queue) do
    if type(object) == "table" then
      self:add_table(object, visit)
    else
      self:add_function(object, visit, cells)
    end
  end
  for source, locals in pairs(cells) do
    self.cells[source] = locals
  end
end

---Takes a table's present entries as its definition.
---@param object table?
function Image:accept(object)
  if object and self.copies[object] then
    self.copies[object] = Image.shallow_copy(object)
  end
end

---@param a any
---@param b any
---@return boolean
function Image.same(a, b)
  return rawequal(a, b) or (type(a) == "number" and a ~= a and b ~= b)
end

---Whether this table, or one within it that is no class, differs from its definition.
---@param object table
---@return boolean
function Image:is_altered(object)
  local queue, queued = { object }, { [object] = true }
  for _, live in ipairs(queue) do
    local copy = self.copies[live]
    for key in next, live do
      if copy[key] == nil then
        return true
      end
    end
    for key, value in next, copy do
      if not Image.same(rawget(live, key), value) then
        return true
      elseif self.copies[value] and not self.classes[value] and not queued[value] then
        queue[#queue + 1], queued[value] = value, true
      end
    end
  end
  return false
end

return Image
