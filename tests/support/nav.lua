-- Random levels, and slow answers that share no code with paths and fields.
local graze = require "graze"

local nav = {}

function nav.generator(seed)
  local s = seed * 7919 + 1
  local function rand(low, high)
    s = s * 16807 % 2147483647
    return (low or 0) + s / 2147483647 * ((high or 1) - (low or 0))
  end
  rand()
  return rand
end

local function random_shape(rand, size)
  local x, y, kind = rand(0, size), rand(0, size), math.floor(rand(0, 6))
  if kind == 0 then
    return graze.Circle(x, y, rand(0, 35))
  elseif kind == 1 then
    return graze.Rect(x, y, rand(0, 70), rand(0, 70))
  elseif kind == 2 then
    return graze.Segment(x, y, x + rand(-120, 120), y + rand(-120, 120))
  elseif kind == 3 then
    return graze.Capsule(x, y, x + rand(-80, 80), y + rand(-80, 80), rand(0, 12))
  elseif kind == 4 then
    return graze.Box(x, y, rand(2, 110), rand(2, 20), rand(0, 7))
  end
  local points = {}
  for i = 1, 6 do
    local reach = rand(8, 55)
    points[2 * i - 1], points[2 * i] = x + reach * math.cos(i), y + reach * math.sin(i)
  end
  return graze.Polygon(points)
end
nav.random_shape = random_shape

-- Shapes of every kind, which may overlap.
function nav.jumble(rand, count, size)
  local world = graze.World()
  for _ = 1, count do
    world:add(random_shape(rand, size), { layer = "wall" })
  end
  return world
end

function nav.tiles(rand, side, tile, share)
  local world = graze.World()
  for row = 0, side - 1 do
    for column = 0, side - 1 do
      if rand() < share then
        world:add(graze.Rect(column * tile, row * tile, tile, tile), { layer = "wall" })
      end
    end
  end
  return world
end

function nav.free_place(world, rand, size, radius)
  while true do
    local x, y = rand(0, size), rand(0, size)
    if #world:query(graze.Circle(x, y, radius + 1e-3), "wall") == 0 then
      return x, y
    end
  end
end

local function distance(x1, y1, x2, y2)
  return math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
end
nav.distance = distance

function nav.length(path)
  local length = 0
  for i = 3, #path, 2 do
    length = length + distance(path[i - 2], path[i - 1], path[i], path[i + 1])
  end
  return length
end

-- How many hits a circle has as it is moved along the path.
function nav.hits_along(world, path, radius)
  local walker, count = world:add(graze.Circle(path[1], path[2], radius), { mask = "wall" }), 0
  for i = 3, #path, 2 do
    count = count + #select(3, world:move(walker, path[i] - walker.x, path[i + 1] - walker.y))
  end
  world:remove(walker)
  return count
end

-- The free corners of a polygon of `sides` sides round each grown vertex.
local function waypoints(world, radius, sides)
  local nodes = {}
  for _, shape in ipairs(world:shapes()) do
    local points = shape:points()
    local own = (shape.kind == "circle" or shape.kind == "capsule") and shape.radius or 0
    local reach = (own + radius) / math.cos(math.pi / sides) + 1e-3
    for i = 1, #points, 2 do
      for side = 1, sides do
        local angle = (side + 0.5) * 2 * math.pi / sides
        local x, y = points[i] + reach * math.cos(angle), points[i + 1] + reach * math.sin(angle)
        nodes[#nodes + 1] = #world:query(graze.Circle(x, y, radius)) == 0 and { x, y } or nil
      end
    end
  end
  return nodes
end

-- By A* over the full visibility graph of those. It is a real way, so never under the shortest.
function nav.shortest(world, x1, y1, x2, y2, radius)
  local open, ball = waypoints(world, radius, 20), graze.Circle(0, 0, radius)
  local goal, node = { x2, y2 }, { x1, y1, cost = 0 }
  open[#open + 1] = goal
  while node and node ~= goal do
    local best, least = nil, math.huge
    ball.x, ball.y = node[1], node[2]
    for i, other in ipairs(open) do
      local cost = node.cost + distance(node[1], node[2], other[1], other[2])
      if
        cost < (other.cost or math.huge)
        and not world:cast(ball, other[1] - node[1], other[2] - node[2])
      then
        other.cost, other.key = cost, cost + distance(other[1], other[2], x2, y2)
      end
      if other.key and other.key < least then
        best, least = i, other.key
      end
    end
    node = best and table.remove(open, best)
  end
  return node and node.cost
end

return nav
