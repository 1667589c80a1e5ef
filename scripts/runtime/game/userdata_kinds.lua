-- Tells the core's userdata apart.
local graze = require "graze"

local objects = {}

---For a table of the runtime's, what scripts have changed in it out of sight. A reload merges that.
---@type table<table, table>
objects.hidden = setmetatable({}, { __mode = "k" })

---Called when a reload has put new objects in the places of old ones.
---@type table<string, fun()>
objects.after_patching = {}

local shape_metatables = {}
for _, sample in ipairs {
  graze.Circle(0, 0, 0),
  graze.Rect(0, 0, 0, 0),
  graze.Segment(0, 0, 0, 0),
  graze.Capsule(0, 0, 0, 0, 0),
  graze.Polygon { 0, 0, 1, 0, 0, 1 },
} do
  shape_metatables[debug.getmetatable(sample)] = true
end

---@param value any
---@return boolean
function objects.is_shape(value)
  return type(value) == "userdata" and shape_metatables[debug.getmetatable(value)] == true
end

---@param value any
---@return boolean
function objects.is_world(value)
  local metatable = type(value) == "userdata" and debug.getmetatable(value)
  return metatable and rawget(metatable, "__name") == "graze.World" or false
end

---@param value any
---@return boolean
function objects.is_joint(value)
  local metatable = type(value) == "userdata" and debug.getmetatable(value)
  return metatable and rawget(metatable, "__name") == "graze.Joint" or false
end

---@param value any
---@return boolean
function objects.is_field(value)
  local metatable = type(value) == "userdata" and debug.getmetatable(value)
  return metatable and rawget(metatable, "__name") == "graze.Field" or false
end

---All that a flow field is: its world, the x and y of its target, and its options.
---@type fun(field: graze.Field): [graze.World, number, number, graze.FieldOptions]
objects.export_field = debug.getregistry()["graze.inspection"].export_field

---A field keeps its filter's answers until its target is set, and a save may change any of them.
function objects.after_patching.fields()
  for field in next, debug.getregistry()["graze.inspection"].fields do
    if objects.export_field(field)[4].filter then
      field:target(field:target())
    end
  end
end

return objects
