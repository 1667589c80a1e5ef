-- One workload through graze's public API, in a process of its own as each peer is.
--   graze.lua WORKLOAD COUNT     prints the seconds, or bytes, then the answers
local graze = require "graze"
local workloads = require "tests.bench.world.workloads"

local DT, TILE = workloads.DT, workloads.TILE
local world = graze.World()
local run = {}

local function add_balls(name, count)
  workloads.balls(name, count, function(x, y, radius, vx, vy)
    world:add(graze.Circle(x, y, radius), { vx = vx, vy = vy, response = "cross" })
  end)
end

local function add_map(rand)
  return workloads.map(rand, function(x, y)
    world:add(graze.Rect(x, y, TILE, TILE), { layer = "wall" })
  end)
end

local function step_and_count()
  world:step(DT)
  return world:count_pairs()
end

for _, name in ipairs({ "swarm", "mixed", "clump" }) do
  run[name] = function(count)
    add_balls(name, count)
    return workloads.time(step_and_count)
  end
end

-- The script keeps positions and velocities in arrays, as the grid in Lua does.
function run.scripted(count)
  local all = { shapes = {}, x = {}, y = {}, vx = {}, vy = {} }
  workloads.balls("swarm", count, function(x, y, radius, vx, vy)
    local i = #all.shapes + 1
    all.shapes[i] = world:add(graze.Circle(x, y, radius))
    all.x[i], all.y[i], all.vx[i], all.vy[i] = x, y, vx, vy
  end)
  return workloads.time(function()
    local shapes, xs, ys, vxs, vys, dt = all.shapes, all.x, all.y, all.vx, all.vy, DT
    for i = 1, count do
      local shape, x, y = shapes[i], xs[i] + vxs[i] * dt, ys[i] + vys[i] * dt
      xs[i], ys[i] = x, y
      shape.x = x
      shape.y = y
    end
    local pairs = 0
    for _ in world:pairs() do
      pairs = pairs + 1
    end
    return pairs
  end)
end

-- Pairs are counted from the events alone.
function run.events(count)
  add_balls("swarm", count)
  local change, pairs = { enter = 1, exit = -1 }, 0
  return workloads.time(function()
    world:step(DT)
    for kind in world:events() do
      pairs = pairs + change[kind]
    end
    return pairs
  end)
end

function run.rays(count)
  local rand = workloads.generator()
  local place, length = add_map(rand), workloads.RAY_LENGTH
  local x1s, y1s, x2s, y2s = {}, {}, {}, {}
  for i = 1, count do
    local x, y = place()
    local angle = rand() * 2 * math.pi
    x1s[i], y1s[i] = x, y
    x2s[i], y2s[i] = x + math.cos(angle) * length, y + math.sin(angle) * length
  end
  local distance
  local seconds, hits = workloads.time(function()
    local hit_count, sum, map = 0, 0, world
    for i = 1, count do
      local shape, t = map:raycast(x1s[i], y1s[i], x2s[i], y2s[i])
      if shape then
        hit_count, sum = hit_count + 1, sum + t
      end
    end
    distance = sum * length
    return hit_count
  end)
  return seconds / count, math.floor(hits / workloads.FRAMES), ("%.1f"):format(distance)
end

-- Each bullet that enters a wall is removed, and a new one is fired.
function run.bullets(count)
  local rand = workloads.generator()
  local place = add_map(rand)
  local fields = { layer = "bullet", mask = { "wall" }, response = "cross" }
  local function fire()
    local x, y = place()
    fields.vx, fields.vy = (rand() * 2 - 1) * 120, (rand() * 2 - 1) * 120
    world:add(graze.Circle(x, y, 1), fields)
  end
  local function frame()
    local spent = 0
    world:step(DT)
    for kind, _, bullet in world:events() do
      if kind == "enter" and world:remove(bullet) then
        spent = spent + 1
        fire()
      end
    end
    return spent
  end
  for _ = 1, count do
    fire()
  end
  for _ = 1, 100 do
    frame()
  end
  return workloads.time(frame)
end

local function lua_bytes()
  return collectgarbage("count") * 1024
end

function run.memory(count)
  add_balls("swarm", count)
  local _, pairs = workloads.time(step_and_count)
  collectgarbage()
  return (lua_bytes() + world:memory()) / count, pairs
end

function run.garbage(count)
  add_balls("swarm", count)
  local ghost = world:add(graze.Rect(-1e6, 0, 10, 10))
  local function frames()
    for frame = 1, 100 do
      step_and_count()
      world:raycast(0, frame, 1000, 500)
      world:move(ghost, 1, 1)
    end
  end
  frames()
  collectgarbage("stop")
  local before = lua_bytes()
  frames()
  return lua_bytes() - before
end

print(table.concat({ run[arg[1]](tonumber(arg[2])) }, " "))
