-- `graze.lua WORKLOAD COUNT` prints the figures that solid.h describes, then the bytes of a body
-- and the garbage of a step.
local bench = require "tests.support.bench"
local graze = require "graze"

local workload, count = arg[1], math.tointeger(arg[2])
local random = bench.generator()
local columns = math.ceil(math.sqrt(count))
local size = 12 * columns

local function lua_bytes()
  collectgarbage()
  return collectgarbage "count" * 1024
end

local list = {}
for i = 1, workload == "pyramid" and count * (count + 1) // 2 or count do
  list[i] = false
end
local before = lua_bytes()
local world = graze.World()
world.sleep = workload == "asleep"

local function add_lattice(kind)
  for i = 0, count - 1 do
    local x = i % columns * 12 + 5 + 2 * random()
    local y = i // columns * 12 + 5 + 2 * random()
    list[i + 1] = world:add(graze.Circle(x, y, 4), { type = kind })
  end
end

local function add_wall(x, y, w, h)
  return world:add(graze.Rect(x, y, w, h), { type = "static" })
end

local function head_for(body, x, y)
  local dx, dy = x - body.x, y - body.y
  local scale = 60 / math.max(math.sqrt(dx * dx + dy * dy), 1e-9)
  body.vx, body.vy = dx * scale, dy * scale
end

local function door()
  add_lattice "crowd"
  local walls = {
    add_wall(size + 20, -2000, 20, 1980 + size / 2),
    add_wall(size + 20, size / 2 + 20, 20, 2000),
  }
  for frame = 1, 5000 do
    local through = 0
    for _, body in ipairs(list) do
      if body.x > size + 40 then
        through, body.vx, body.vy = through + 1, 60, 0
      else
        head_for(body, size + 50, size / 2)
      end
      assert(not body:overlaps(walls[1]) and not body:overlaps(walls[2]), "a member is in a wall")
    end
    if through >= 0.95 * count then
      return frame - 1
    end
    world:step(1 / 60)
  end
  return 5000
end

if workload == "door" then
  print(door())
  return
elseif workload == "horde" then
  add_lattice "crowd"
elseif workload == "pyramid" then
  world.gravity_y = 100
  add_wall(-2000, 0, 4000, 20)
  local n = 0
  for row = 0, count - 1 do
    for j = 0, count - row - 1 do
      n = n + 1
      list[n] =
        world:add(graze.Box(5 * row + 10 * j + 5, -5 - 10 * row, 10, 10), { type = "dynamic" })
    end
  end
else
  world.gravity_y = 100
  add_wall(-20, -size, 20, 2 * size + 20)
  add_wall(size, -size, 20, 2 * size + 20)
  add_wall(0, size, size, 20)
  add_lattice "dynamic"
end

local frames = workload == "asleep" and 3000 or count >= 100000 and 1500 or 600
local times, early, garbage, last = {}, 0, 0, {}
for frame = 1, frames do
  for i, body in ipairs(workload == "horde" and list or {}) do
    head_for(body, size / 2, size / 2)
    last[i] = frame == frames and { body.x, body.y } or nil
  end
  local held, start = collectgarbage "count", os.clock()
  world:step(1 / 60)
  local seconds = os.clock() - start
  garbage = garbage + math.max(collectgarbage "count" - held, 0) * 1024
  times[(frame - 1) % 100 + 1] = seconds
  early = early + (frame <= 300 and seconds / 300 or 0)
end

local motion = 0
for i, body in ipairs(list) do
  local dx, dy = body.vx, body.vy
  if last[i] then
    dx, dy, last[i] = body.x - last[i][1], body.y - last[i][2], nil
  end
  motion = motion + math.sqrt(dx * dx + dy * dy) / #list
end
last.rehash = true -- which frees its array
local bytes = (lua_bytes() - before + world:memory()) / #list

local deepest, sum, overlapping = 0, 0, 0
for a, b in world:pairs() do
  local depth = a.type == b.type and graze.contact(a, b) or 0
  deepest, sum, overlapping = math.max(deepest, depth), sum + depth, overlapping + 1
end
if workload == "pyramid" then
  deepest = list[#list].y - (5 - 10 * count)
end
print(bench.median(times), early, deepest, sum / math.max(overlapping, 1), motion, bytes, garbage)
