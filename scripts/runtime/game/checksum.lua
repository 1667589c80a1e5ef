-- One number for a value and all that it holds. Recordings store these: a change to what is
-- hashed, or how, needs a new version of their format.
local hash = require("host.script").hash
local keys = require("host.key_order").keys
local objects = require "runtime.game.userdata_kinds"

local pack = string.pack

local SAMPLED_ITEMS = 200

---@param object table|userdata
---@param limit integer
---@return boolean
local function is_larger(object, limit)
  if type(object) ~= "table" then
    return objects.is_world(object) and #object > limit
  end
  for _ in next, object do
    limit = limit - 1
    if limit < 0 then
      return true
    end
  end
  return false
end

---@param root any
---@param limit? integer With one, it stops after so many values, and samples larger lists.
---@return integer sum
---@return integer count How many values went into it.
return function(root, limit)
  local sum, count = hash "", 0
  local queue, numbers = {}, {}

  local function add(value)
    local kind = math.type(value) or type(value)
    local text = kind ---@type string
    if kind == "integer" then
      text = pack("<c1i8", "i", value)
    elseif kind == "float" then
      -- NaN's sign differs between processors.
      text = value == value and pack("<c1d", "f", value) or "nan"
    elseif kind == "string" then
      text = pack("<c1s4", "s", value)
    elseif kind == "boolean" then
      text = tostring(value)
    elseif kind == "table" or kind == "userdata" then
      if not numbers[value] then
        queue[#queue + 1] = value
        numbers[value] = #queue
      end
      text = pack("<c1i8", "o", numbers[value])
    end
    sum, count = hash(text, sum), count + 1
  end

  local function add_shape(shape)
    local format = "<dddddddddzBB"
    local x, y, w, h = shape:bounds()
    local sensor, flags =
      shape.sensor and 1 or 0, (shape.one_way and 1 or 0) + (shape.fixed and 2 or 0)
    local cx, cy = shape:center()
    local vx, vy, layer, response = shape.vx, shape.vy, shape.layer, shape.response
    add(pack(format, x, y, w, h, cx, cy, shape:area(), vx, vy, response, sensor, flags))
    add(layer)
    add(shape.mask and table.concat(shape.mask, "\0"))
    add(shape.data)
    if shape.type == "dynamic" then
      add(pack("<dd", shape.kind == "rect" and 0 or shape.angle, shape.spin))
    end
  end

  add(root)
  for _, object in ipairs(queue) do
    if limit and count > limit then
      break
    end
    add(type(object))
    if limit and is_larger(object, limit // 4) then
      local items = type(object) == "table" and object or object:shapes()
      for i = 1, SAMPLED_ITEMS do
        add(rawget(items, i))
      end
    elseif type(object) == "table" then
      for _, key in ipairs(keys(object)) do
        add(key)
        add(rawget(object, key))
      end
    elseif objects.is_shape(object) then
      add_shape(object)
    elseif objects.is_world(object) then
      for _, shape in ipairs(object:shapes()) do
        add(shape)
      end
      for _, joint in ipairs(object:joints()) do
        add(joint)
      end
    elseif objects.is_field(object) then
      add(objects.export_field(object))
    elseif objects.is_joint(object) then
      add(pack("<zdddd", object.kind, object.x1, object.y1, object.x2, object.y2))
      add(object.a)
      add(object.b)
    end
  end
  return sum, count
end
