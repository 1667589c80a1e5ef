-- Reads any object as a table of entries, and writes entries back: tables, closures and their
-- cells, coroutines, shapes and worlds all look alike to the rest of the folder.
local first_function = require("host.reference_patching").first_function
local objects = require "runtime.game.userdata_kinds"
local cells = require "runtime.reload.cells"
local same_value = require "runtime.util.same_value"

local contents = {}

-- Keys that no script would use.
contents.METATABLE, contents.DIGEST, contents.HIDDEN = "\0metatable", "\0digest", "\0hidden"

---What cannot be written: a shape's kind and outline, and where a joint holds.
contents.FORM = "\0form"

local IS_OBJECT = { table = true, ["function"] = true, userdata = true, thread = true }
contents.IS_OBJECT = IS_OBJECT

-- stylua: ignore
local FIELDS = {
  "w", "h", "radius", "type", "layer", "sensor", "one_way", "fixed", "vx", "vy", "response", "data",
  "events", "mass", "friction", "restitution", "damping", "spin", "gravity_scale", "upright",
  "angle", "gravity_x", "gravity_y", "sleep", "asleep",
}

---@type table<string, string[]>
local fields_by_kind = {}

---@param object any
---@param name string
---@return any
local function index(object, name)
  return object[name]
end

---@param object userdata
---@param kind string
---@return string[]
local function fields_of(object, kind)
  if not fields_by_kind[kind] then
    local names = {}
    for _, name in ipairs(FIELDS) do
      local ok, value = pcall(index, object, name)
      local is_field = ok and (name == "data" or type(value) ~= "function")
      names[#names + 1] = is_field and name or nil
    end
    fields_by_kind[kind] = names
  end
  return fields_by_kind[kind]
end

---@alias graze.Kind "table"|"closure"|"cell"|"thread"|"native"|"runtime"|"shape"|"world"|"handle"

---@param object any
---@return graze.Kind? # nil for what is only ever a value.
function contents.kind(object)
  local kind = type(object)
  if kind == "table" or kind == "thread" then
    return kind --[[@as graze.Kind]]
  elseif kind == "userdata" then
    local name = rawget(debug.getmetatable(object) or {}, "__name")
    return objects.is_shape(object) and "shape"
      or objects.is_world(object) and "world"
      or type(name) == "string" and name:find "^graze%." and "handle"
      or nil
  elseif kind ~= "function" then
    return nil
  elseif cells.names[object] then
    return "cell"
  end
  local source = debug.getinfo(object, "S").source
  return source == "=[C]" and "native" or source:find "^=%[graze%]" and "runtime" or "closure"
end

---@type table<graze.Kind, fun(object: any, limit: number): table?>
local READERS = {}

function READERS.table(object, limit)
  local entries, count = {}, 0
  if rawlen(object) > limit then
    return nil
  end
  for key, value in next, object do
    entries[key], count = value, count + 1
    if count > limit then
      return nil
    end
  end
  entries[contents.METATABLE] = debug.getmetatable(object)
  entries[contents.HIDDEN] = objects.hidden[object]
  return entries
end

function READERS.closure(closure)
  local entries = {}
  for i = 1, debug.getinfo(closure, "u").nups do
    entries[debug.getupvalue(closure, i)] = cells.of(closure, i)
  end
  return entries
end

function READERS.cell(cell)
  return { value = cell() }
end

function READERS.runtime()
  return {}
end

local JOINT_FIELDS = {
  "a",
  "b",
  "length",
  "lower",
  "upper",
  "motor_speed",
  "max_force",
  "frequency",
  "damping",
  "collide",
}
local JOINT_FORM = { "kind", "x1", "y1", "x2", "y2", "axis_x", "axis_y" }

---@param field graze.Field
---@return table
local function read_field(field)
  local world, x, y, options = table.unpack(objects.export_field(field))
  local entries = { world = world, target = string.pack("dd", x, y), filter = options.filter }
  local mask = options.mask and table.concat(options.mask, "\0") or "\1"
  entries[contents.FORM] = ("%q %s"):format(options.radius, mask)
  for i, shape in ipairs(options.ignore or {}) do
    entries["ignored " .. i] = shape
  end
  return entries
end

function READERS.handle(handle)
  if objects.is_field(handle) then
    return read_field(handle)
  end
  local entries, form = {}, {}
  if debug.getmetatable(handle).__name ~= "graze.Joint" or not handle.a then
    return entries
  end
  for _, name in ipairs(JOINT_FIELDS) do
    local ok, value = pcall(index, handle, name)
    entries[name] = ok and value or nil
  end
  for i, name in ipairs(JOINT_FORM) do
    local ok, value = pcall(index, handle, name)
    form[i] = ok and ("%q"):format(value) or ""
  end
  -- It holds a body by another point, if only the body is moved.
  for _, body in ipairs { handle.a, handle.b } do
    form[#form + 1] = string.pack("ddd", body.x, body.y, body.kind ~= "rect" and body.angle or 0)
  end
  entries[contents.FORM] = table.concat(form, " ")
  return entries
end

function READERS.native(closure)
  local _, held = debug.getupvalue(closure, 1)
  return { [contents.HIDDEN] = type(held) == "thread" and held or nil }
end

---@param thread thread
---@param visit fun(key: string, value: any, level: integer, index: integer?)
local function each_local(thread, visit)
  local depth = 0
  while debug.getinfo(thread, depth, "") do
    depth = depth + 1
  end
  for level = 0, coroutine.status(thread) == "suspended" and depth - 1 or -1 do
    visit("\0function " .. depth - level, debug.getinfo(thread, level, "f").func, level)
    for i = 1, math.maxinteger do
      local name, value = debug.getlocal(thread, level, i)
      if not name then
        break
      elseif name:sub(1, 1) ~= "(" then
        visit(name .. "\0" .. depth - level, value, level, i)
      end
    end
  end
end

local BODY = "\0function 1"

function READERS.thread(thread)
  local entries = { [BODY] = first_function(thread) }
  each_local(thread, function(key, value)
    entries[key] = value
  end)
  return entries
end

---@param thread thread
---@param key string
---@param value any
local function write_local(thread, key, value)
  local level, position
  each_local(thread, function(other, _, at, i)
    if other == key then
      level, position = at, i
    end
  end)
  if position then
    debug.setlocal(thread, level, position, value)
  end
end

function READERS.shape(shape)
  local entries, kind = {}, shape.kind
  for _, name in ipairs(fields_of(shape, kind)) do
    entries[name] = shape[name]
  end
  -- One value, so that a player who has walked across is not lifted to a new start's height.
  entries.position = string.pack("dd", shape.x, shape.y)
  entries.mask = shape.mask and table.concat(shape.mask, "\0") .. (shape.mask[1] and "\0" or "")
  -- A copy has no attachments, whose masses are entries of their own.
  local area = shape:area()
  local mass = entries.mass ~= area and shape:copy().mass
  entries.mass = mass ~= area and mass or nil
  entries.body = shape.body ~= shape and shape.body or nil
  entries[contents.FORM] = kind
  if kind ~= "rect" and kind ~= "circle" then
    local points = shape:points()
    for i, value in ipairs(points) do
      points[i] = string.pack("d", value)
    end
    entries[contents.FORM] = kind .. table.concat(points)
  end
  return entries
end

function READERS.world(world, limit)
  local entries = #world <= limit and world:shapes() or nil
  for _, name in ipairs(entries and fields_of(world, "world") or {}) do
    entries[name] = world[name]
  end
  for _, joint in ipairs(entries and world:joints() or {}) do
    entries[joint] = true
  end
  return entries
end

---@param object any
---@param limit? number
---@return table? # nil if it has more entries than the limit, or is only ever a value.
function contents.read(object, limit)
  local kind = contents.kind(object)
  return kind and READERS[kind](object, limit or math.huge)
end

---@param object any
---@param key string
---@param value any
local function write_field(object, key, value)
  if key == "position" then
    object.x, object.y = string.unpack("dd", value)
  elseif key == "mass" and value then
    object.mass = value + (object.mass - object:copy().mass)
  elseif key == "target" then
    local x, y = string.unpack("dd", value)
    object:target(x, y)
  elseif key == "mask" and value then
    local layers = {}
    for layer in value:gmatch "(.-)\0" do
      layers[#layers + 1] = layer
    end
    object.mask = layers
  else
    object[key] = value
  end
end

---@param object any
---@param key any
---@param value any
---@return boolean # False if that cannot be written.
function contents.write(object, key, value)
  local kind = contents.kind(object)
  if kind == "table" and key == contents.METATABLE then
    debug.setmetatable(object, value)
  elseif kind == "table" and key == contents.HIDDEN then
    objects.hidden[object] = value
  elseif kind == "table" then
    rawset(object, key, value)
  elseif kind == "cell" then
    debug.setupvalue(object, 1, value)
  elseif kind == "thread" and key ~= BODY then
    write_local(object, key, value)
  else
    return type(object) == "userdata" and pcall(write_field, object, key, value)
  end
  return true
end

---Calls `visit` with each key at which two tables of entries differ.
---@param before table
---@param after table
---@param visit fun(key: any)
function contents.each_change(before, after, visit)
  for key, value in next, after do
    if not same_value(value, before[key]) then
      visit(key)
    end
  end
  for key in next, before do
    if after[key] == nil then
      visit(key)
    end
  end
end

return contents
