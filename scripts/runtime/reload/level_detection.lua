-- Notices a frame that adds most of a world's shapes: it may be building a level in a used world.
local script = require "host.script"
local objects = require "runtime.game.userdata_kinds"

local level_detection = {}

---What one frame has added to a world.
---@class graze.Refill
---@field world graze.World
---@field count integer
---@field first_serial integer Of the first shape.
---@field kept graze.Shape[]? The older shapes, once it has added more than there are of those.

---@type table<graze.World, graze.Refill>
local of_frame = {}

---Call before a shape is added in play.
---@param world graze.World
---@param shape graze.Shape
---@return graze.Refill? # Once: when this frame's shapes come to be most of the world.
function level_detection.count(world, shape)
  local refill = of_frame[world]
  if not refill then
    -- Bad arguments are left for `add` itself to name.
    if objects.is_world(world) and objects.is_shape(shape) then
      of_frame[world] = { world = world, count = 1, first_serial = script.origin(shape) }
    end
    return nil
  end
  refill.count = refill.count + 1 + script.pass_over(world)
  local lacking = #world + 2 - refill.count * 2
  if refill.kept or lacking > 0 then
    -- The frame may yet empty the world, so it is looked at again when the count has doubled.
    script.pass_over(world, refill.kept and math.maxinteger or math.min(lacking, refill.count) - 1)
    return nil
  end
  refill.kept = {}
  for _, other in ipairs(world:shapes()) do
    refill.kept[#refill.kept + 1] = script.origin(other) < refill.first_serial and other or nil
  end
  return refill
end

function level_detection.end_frame()
  for world, refill in next, of_frame do
    refill.count, of_frame[world] = refill.count + script.pass_over(world), nil
  end
  script.pass_over()
end

---Whether a world still has any of the shapes that were made between two serials.
---@param world graze.World
---@param first integer
---@param last integer
---@return boolean
function level_detection.is_standing(world, first, last)
  for _, shape in ipairs(world:shapes()) do
    local serial = script.origin(shape)
    if serial >= first and serial <= last then
      return true
    end
  end
  return false
end

return level_detection
