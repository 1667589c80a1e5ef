-- Things to build of dynamic bodies and joints.
local graze = require "graze"

local toys = {}

local function add(world, layer, shape)
  return world:add(shape, { type = "dynamic", layer = layer })
end

-- It stands on the point x, y.
function toys.tower(world, x, y, floors, size)
  for floor = 1, floors do
    add(world, "crate", graze.Box(x, y - (floor - 0.5) * size, size, size))
  end
end

function toys.pyramid(world, x, y, rows, size)
  for row = 1, rows do
    for i = 0, rows - row do
      toys.tower(world, x + (i - (rows - row) / 2) * (size + 1), y - (row - 1) * size, 1, size)
    end
  end
end

function toys.bridge(world, left, right, y, planks)
  local length, last = (right - left) / planks, nil
  for i = 1, planks do
    local plank = add(world, "plank", graze.Box(left + (i - 0.5) * length, y, length, 8))
    plank.mass, plank.damping = 400, 1
    world:join("hinge", plank, last, { x = left + (i - 1) * length, y = y })
    last = plank
  end
  -- The far end is drawn in a little, so that the bridge hangs slack.
  world:join("hinge", last, nil, { x1 = right, y1 = y, x2 = right - 2, y2 = y })
end

function toys.wrecking_ball(world, x, y, length)
  local ball = add(world, "ball", graze.Circle(x, y + length, 28))
  world:join("rope", ball, nil, { x1 = x, y1 = ball.y - 28, x2 = x, y2 = y })
end

-- Its neck is at x, y. Returns its trunk.
function toys.ragdoll(world, x, y)
  -- A weak motor that wants to stand still is the friction in the joint.
  local function hinge(part, parent, at_x, at_y, bend)
    local options = { x = at_x, y = at_y, lower = -bend, upper = bend }
    options.motor_speed, options.max_force = 0, 2e5
    world:join("hinge", part, parent, options)
    return part
  end
  local function limb(parent, x1, y1, dx, dy, bend)
    for _ = 1, 2 do
      local bone = add(world, "doll", graze.Capsule(x1, y1, x1 + dx, y1 + dy, 4.5))
      parent, x1, y1 = hinge(bone, parent, x1, y1, bend), x1 + dx, y1 + dy
    end
  end
  local trunk = add(world, "doll", graze.Capsule(x, y + 8, x, y + 34, 9))
  hinge(add(world, "doll", graze.Circle(x, y - 11, 11)), trunk, x, y, 0.6)
  for _, side in ipairs { -1, 1 } do
    limb(trunk, x + side * 9, y + 7, side * 19, 5, 1.5)
    limb(trunk, x + side * 6, y + 40, side * 5, 22, 1)
  end
  return trunk
end

-- Returns its chassis, and the hinges whose motors turn its wheels.
function toys.car(world, x, y)
  local outline = { -48, 10, -48, -8, -28, -10, -18, -26, 12, -26, 26, -10, 48, -5, 48, 10 }
  local chassis, axles = add(world, "car", graze.Polygon(outline):translate(x, y)), {}
  for i, offset in ipairs { -30, 30 } do
    local wheel = add(world, "wheel", graze.Circle(x + offset, y + 18, 14))
    wheel.friction = 2
    axles[i] = world:join("hinge", wheel, chassis, { motor_speed = 0, max_force = 1.5e7 })
  end
  return chassis, axles
end

return toys
