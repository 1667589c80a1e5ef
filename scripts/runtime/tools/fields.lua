-- What a value holds, as the tools show it. No metamethod runs, so looking changes nothing.
local objects = require "runtime.game.userdata_kinds"

local fields = {}

-- Sorting more keys than this would cost a frame.
local MAX_SORTED = 2000

-- stylua: ignore
local NAMES = {
  "x", "y", "w", "h", "radius", "x1", "y1", "x2", "y2", "angle", "vx", "vy", "type", "layer",
  "mask", "sensor", "one_way", "response", "data", "gravity_x", "gravity_y",
}
local DYNAMIC_NAMES =
  { "spin", "mass", "friction", "restitution", "damping", "gravity_scale", "asleep" }

---@param holder any
---@param key any
---@return any
local function index(holder, key)
  return holder[key]
end

---@param value any
---@return boolean
function fields.can_open(value)
  return type(value) == "table" or objects.is_shape(value) or objects.is_world(value)
end

---@param holder any
---@param key any
---@return any
function fields.get(holder, key)
  if type(holder) == "table" then
    return rawget(holder, key)
  elseif fields.can_open(holder) then
    local ok, value = pcall(index, holder, key)
    if ok then
      return value
    end
  end
end

---@param holder any
---@param limit integer
---@return any[] keys The first few, in order.
---@return boolean has_more
function fields.keys(holder, limit)
  local keys = {}
  if type(holder) == "table" then
    for key in next, holder do
      keys[#keys + 1] = key
      if #keys > MAX_SORTED then
        break
      end
    end
    keys = #keys > MAX_SORTED and keys or require("host.key_order").keys(holder)
    return table.move(keys, 1, limit, 1, {}), #keys > limit
  end
  local is_dynamic = fields.get(holder, "type") == "dynamic"
  for _, names in ipairs { NAMES, is_dynamic and DYNAMIC_NAMES or {} } do
    for _, name in ipairs(names) do
      keys[#keys + 1] = fields.get(holder, name) ~= nil and name or nil
    end
  end
  return table.move(keys, 1, limit, 1, {}), #keys > limit
end

return fields
