-- Worlds for the tests of crowds, dynamic bodies and joints.
local graze = require "graze"

local bodies = { DT = 1 / 60, LONG = os.getenv("GRAZE_LONG") ~= nil }

function bodies.world(gravity)
  local world = graze.World()
  world.gravity_y = gravity or 0
  return world
end

-- A world whose floor is the line y = 0.
function bodies.floored(gravity, fields)
  local world = bodies.world(gravity)
  return world, world:add(graze.Rect(-5000, 0, 10000, 50), fields or { type = "static" })
end

function bodies.dynamic(world, shape, fields)
  fields = fields or {}
  fields.type = "dynamic"
  return world:add(shape, fields)
end

function bodies.run(world, frames, after_each)
  for frame = 1, frames do
    world:step(bodies.DT)
    if after_each then
      after_each(frame)
    end
  end
end

-- The walls of the square from 0 to `side`.
function bodies.room(world, side)
  local corners, walls = { { 0, 0 }, { side, 0 }, { side, side }, { 0, side }, { 0, 0 } }, {}
  for i = 1, 4 do
    local from, to = corners[i], corners[i + 1]
    walls[i] = world:add(graze.Segment(from[1], from[2], to[1], to[2]), { type = "static" })
  end
  return walls
end

function bodies.depth(a, b)
  return graze.contact(a, b) or 0
end

function bodies.speed(body)
  return math.sqrt(body.vx ^ 2 + body.vy ^ 2)
end

function bodies.generator(seed)
  return function(low, high)
    seed = seed * 16807 % 2147483647
    return low + (high - low) * seed / 2147483647
  end
end

-- Raises unless the value is at most the limit.
function bodies.at_most(limit, value, what)
  if value > limit or value ~= value then
    error(("%s is %g, over %g"):format(what or "the value", value, limit), 2)
  end
end

-- Every number that a step changes, to the last bit.
function bodies.state(world)
  local lines = {}
  for i, shape in ipairs(world:shapes()) do
    local angle = shape.kind == "rect" and 0 or shape.angle
    local format = "%a %a %a %a %a %a %s"
    lines[i] =
      format:format(shape.x, shape.y, angle, shape.vx, shape.vy, shape.spin, tostring(shape.asleep))
  end
  return table.concat(lines, "\n")
end

return bodies
