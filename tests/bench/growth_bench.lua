-- Cases that are hard for an index. Each is timed at one size and at ten times that.
local bench = require "tests.support.bench"
local graze = require "graze"

local function per_call(calls, run)
  run(0) -- the index is built on first use
  local function all()
    for i = 1, calls do
      run(i)
    end
  end
  return bench.time(all) / calls
end

-- Long, slanted and side by side, so that the bounds of each overlap those of all the others.
local function parallel_segments(count)
  local world = graze.World()
  for i = 1, count do
    world:add(graze.Segment(10 * i, 0, 10 * i + 10 * count, 10 * count))
  end
  return world
end

local function ray(count)
  local world = parallel_segments(count)
  return per_call(2000, function(i)
    local x, y = 10 * count + i % 400 * 10 + 5, 5 * count
    assert(world:raycast(x, y, x + 8, y))
  end)
end

local function move(count)
  local world = parallel_segments(count)
  local ball = world:add(graze.Circle(0, 0, 1))
  return per_call(2000, function(i)
    ball.x, ball.y = 10 * count + i % 400 * 10 + 5, 5 * count
    assert(#select(3, world:move(ball, 8, 0)) == 1)
  end)
end

local function events(count)
  return bench.time(function()
    assert(not parallel_segments(count):events()())
  end)
end

local function round_polygon(x, count)
  local points = {}
  for i = 1, count do
    local angle = 2 * math.pi * i / count
    points[2 * i - 1], points[2 * i] = x + 1000 * math.cos(angle), 1000 * math.sin(angle)
  end
  return graze.Polygon(points)
end

local function polygons(count)
  local world = graze.World()
  local mover = world:add(round_polygon(0, count), { response = "stop" })
  world:add(round_polygon(2500, count))
  return bench.time(function()
    assert(math.abs(world:check(mover, 1000, 0) - 500) < 0.01)
  end)
end

-- A body is put together from tiles, and lands on a floor of them.
local function compound(count)
  return bench.time(function()
    local world, side = graze.World(), math.floor(math.sqrt(count))
    local body = world:add(graze.Rect(0, 0, 8, 8), { type = "character" })
    for i = 1, count - 1 do
      world:attach(graze.Rect(i % side * 8, i // side * 8, 8, 8), body)
    end
    for i = 0, side do
      world:add(graze.Rect(i * 8, side * 8 + 20, 8, 8), { type = "static" })
    end
    assert(math.abs(world:move(body, 3, 100) - 3) < 1e-9 and body.y <= 20)
  end)
end

local function swarm_frame(queries)
  local world, rand = graze.World(), bench.generator()
  require("tests.bench.world.workloads").balls("swarm", 100000, function(x, y, radius, vx, vy)
    world:add(graze.Circle(x, y, radius), { vx = vx, vy = vy, response = "cross" })
  end)
  local probe = graze.Circle(0, 0, 50)
  return bench.time(function()
    world:step(1 / 60)
    world:count_pairs()
    for _ = 1, queries do
      probe.x, probe.y = rand() * 5000, rand() * 5000
      world:query(probe)
    end
  end, 21)
end

-- The least ratio is 0.1 where the job itself is ten times as large, less a little for a sort.
local ROWS = {
  { "ray, 50,000 slanted segments", ray, 50000, "5,000", 0.5 },
  { "move, 50,000 slanted segments", move, 50000, "5,000", 0.5 },
  { "events, 50,000 segments", events, 50000, "5,000", 0.06 },
  { "move, two 50,000-gons", polygons, 50000, "5,000-gons", 0.06 },
  { "a body of 10,000 shapes", compound, 10000, "1,000", 0.06 },
  { "swarm(100,000), 10 queries", swarm_frame, 10, "1 query", 0.6 },
}

local headed = false
for _, row in ipairs(ROWS) do
  local name, measure, size, smaller, target = table.unpack(row)
  if bench.wanted(name) then
    headed = headed or not bench.heading("Growth from 1x to 10x")
    local peer = measure(size // 10)
    bench.row {
      name = name,
      graze = measure(size),
      peer = peer,
      peer_name = "graze, " .. smaller,
      target = target,
    }
  end
end
