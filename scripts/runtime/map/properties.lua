-- Custom properties, in each form that Tiled has written, over the defaults of their classes.
local Record = require "runtime.map.tiled_record"
local document = require "runtime.map.document"
local sorted_keys = require "runtime.util.sorted_keys"

local properties = {}

local MAX_DEPTH = 100
local MAX_VALUES = 5000000 -- classes that hold classes multiply

---What reading needs to know beyond the record.
---@class runtime.map.PropertyReader
---@field classes table<string, table<string, runtime.map.Record[]>> Their members, by use and name.
---@field references? { holder: table, key: any, id: integer }[] To link once all objects are read.
---@field count integer

---@alias runtime.map.Use "property"|"map"|"layer"|"object"|"tile"|"tileset"|"world"

---@param project? string
---@return runtime.map.PropertyReader
function properties.reader(project)
  local classes =
    { property = {}, map = {}, layer = {}, object = {}, tile = {}, tileset = {}, world = {} }
  local types = project and document.open(project, "project"):children("propertyTypes", "a class")
  for _, class in ipairs(types or {}) do
    local name, uses = class:string("name"), class:child("useAs")
    -- Before Tiled 1.9 there was no useAs, and a class served only as a property's value.
    for _, use in ipairs(uses and uses.raw or { "property" }) do
      if classes[use] and class:string("type", "class") == "class" then
        classes[use][name] = classes[use][name] or class:children("members")
      end
    end
  end
  return { classes = classes, references = {}, count = 0 }
end

---JSON gives the members of a class no types. Those that the project does not give are guessed.
---@param value any
---@return string?
local function guess_type(value)
  if type(value) == "table" then
    return value[1] ~= nil and "list" or "class"
  end
  return type(value) == "string" and value:find("^#%x%x%x%x%x%x%x%x$") and "color" or nil
end

---A record for each entry of a JSON record of bare values.
---@param values runtime.map.Record
---@param describe fun(name: string, value: any): any, any Gives the type, and the class.
---@return runtime.map.Record[]
local function entries(values, describe)
  local list = {}
  for index, name in ipairs(sorted_keys(values.raw)) do
    local raw = { name = name, value = values.raw[name] }
    raw.type, raw.propertytype = describe(name, raw.value)
    list[index] = Record.new(raw, values.path, values.what)
  end
  return list
end

---@param record runtime.map.Record
---@return runtime.map.Record[]
local function declared(record)
  local values = record:child("properties")
  if not values or values.raw[1] ~= nil then
    return record:children("properties")
  end
  local types = record:child("propertytypes") -- JSON before Tiled 1.2
  return entries(values, function(name)
    return types and types.raw[name]
  end)
end

---@param property runtime.map.Record
---@param defaults runtime.map.Record[]
---@return runtime.map.Record[]
local function members(property, defaults)
  if type(property.raw.value) ~= "table" then
    return declared(property)
  end
  return entries(assert(property:child("value")), function(name, value)
    for _, member in ipairs(defaults) do
      if member.raw.name == name then
        return member.raw.type, member.raw.propertyType
      end
    end
    return guess_type(value)
  end)
end

---@param property runtime.map.Record
---@return number
local function number_of(property)
  local value = property:get("value")
  local number = value == "" and 0 or tonumber(value or 0)
  if not number then
    property:refuse("value", "a number")
  end
  return number --[[@as number]]
end

---@type table<string, fun(property: runtime.map.Record): any>
local SCALARS = {
  int = number_of,
  float = function(property)
    return number_of(property) + 0.0
  end,
  bool = function(property)
    return property:boolean("value", false)
  end,
  color = function(property)
    return property:color("value")
  end,
  file = function(property)
    -- With "..", a URL could also serve as a path out of a mod's folder.
    local written = property:string("value", "")
    local is_url = written:find("^%a[%w+.-]+://") and not written:find("..", 1, true)
    return is_url and written or property:file("value")
  end,
}

local assign_all

---@param reader runtime.map.PropertyReader
---@param holder table
---@param key any
---@param property runtime.map.Record
---@param depth integer
local function assign(reader, holder, key, property, depth)
  local kind = property:string("type", "")
  reader.count = reader.count + 1
  if depth > MAX_DEPTH or reader.count > MAX_VALUES then
    property:fail("is past the limit of %d values, nested %d deep", MAX_VALUES, MAX_DEPTH)
  elseif SCALARS[kind] then
    holder[key] = SCALARS[kind](property)
  elseif kind == "object" then
    local id = number_of(property)
    holder[key] = id ~= 0 and id or nil
    if reader.references then
      table.insert(reader.references, { holder = holder, key = key, id = id })
    end
  elseif kind == "list" then
    holder[key] = {}
    for index, item in ipairs(property:children("value")) do
      assign(reader, holder[key], index, item, depth + 1)
      holder[key][index] = holder[key][index] or false -- nil would end the list
    end
  elseif kind == "class" then
    local class = property:string("propertytype", property:string("propertyType", ""))
    local defaults = reader.classes.property[class] or {}
    holder[key] = {} -- as in Tiled, it replaces an inherited value whole
    assign_all(reader, holder[key], defaults, depth + 1)
    assign_all(reader, holder[key], members(property, defaults), depth + 1)
  elseif kind == "" and type(property.raw.value) ~= "string" and property.raw.value ~= nil then
    holder[key] = property.raw.value
  else
    holder[key] = property:string("value", "")
  end
end

---@param reader runtime.map.PropertyReader
---@param holder table
---@param list runtime.map.Record[]
---@param depth integer
function assign_all(reader, holder, list, depth)
  for _, property in ipairs(list) do
    property.what = "a property"
    local name = property:string("name")
    property.what = ("property '%s'"):format(name)
    assign(reader, holder, name, property, depth)
  end
end

---The properties of some records, later ones over earlier ones, and all over the class's defaults.
---@param reader runtime.map.PropertyReader
---@param use runtime.map.Use
---@param class string
---@param ... runtime.map.Record?
---@return graze.Properties
function properties.read(reader, use, class, ...)
  local values = {}
  if reader.classes[use][class] then
    assign_all(reader, values, reader.classes[use][class], 1)
  end
  for index = 1, select("#", ...) do
    local record = select(index, ...)
    if record and record.raw.properties then
      assign_all(reader, values, declared(record), 1)
    end
  end
  return values
end

---Replaces object ids by the objects. One that was deleted leaves nil, or false in a list.
---@param reader runtime.map.PropertyReader
---@param objects graze.MapObject[]
function properties.link(reader, objects)
  local by_id = {}
  for _, object in ipairs(objects) do
    by_id[object.id] = object
  end
  for _, reference in ipairs(reader.references) do
    local holder, key = reference.holder, reference.key
    if holder[key] == reference.id then
      holder[key] = by_id[reference.id]
      if holder[key] == nil and type(key) == "number" then
        holder[key] = false
      end
    end
  end
  reader.references = nil
end

return properties
