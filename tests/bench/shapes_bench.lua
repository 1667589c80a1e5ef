-- One pair test called from Lua, beside the same test written in plain Lua 5.4.
local bench = require "tests.support.bench"
local graze = require "graze"

local COUNT, ROUNDS, REPEATS = 1000, 500, 15

local function circles_overlap(a, b)
  local dx, dy, reach = a.x - b.x, a.y - b.y, a.radius + b.radius
  return dx * dx + dy * dy < reach * reach
end

local Plain = { overlaps = circles_overlap }
Plain.__index = Plain

local shapes, tables = {}, {}
local rand = bench.generator()
for i = 1, COUNT + 1 do
  local x, y, radius = rand() * 100, rand() * 100, 2 + rand() * 20
  shapes[i] = graze.Circle(x, y, radius)
  tables[i] = setmetatable({ x = x, y = y, radius = radius }, Plain)
end

local function count_by_method(circles)
  local count = 0
  for _ = 1, ROUNDS do
    for i = 1, COUNT do
      if circles[i]:overlaps(circles[i + 1]) then
        count = count + 1
      end
    end
  end
  return count
end

local function count_by_function(circles, overlaps)
  local count = 0
  for _ = 1, ROUNDS do
    for i = 1, COUNT do
      if overlaps(circles[i], circles[i + 1]) then
        count = count + 1
      end
    end
  end
  return count
end

local expected = count_by_function(tables, circles_overlap)

local function time_per_call(count, circles, overlaps)
  local start = os.clock()
  assert(count(circles, overlaps) == expected, "the two sides disagree")
  return (os.clock() - start) / (COUNT * ROUNDS)
end

-- The sides take turns, so that a busy machine slows both alike.
local function compare(name, ours, peer_name, theirs)
  local our_times, their_times = {}, {}
  for i = 1, REPEATS do
    our_times[i] = time_per_call(ours, shapes, graze.overlaps)
    their_times[i] = time_per_call(theirs, tables, circles_overlap)
  end
  bench.row {
    name = name,
    graze = bench.median(our_times),
    peer = bench.median(their_times),
    peer_name = peer_name,
    target = 1,
  }
end

if bench.wanted("overlaps") then
  bench.heading("Two circles, called from Lua")
  compare("a:overlaps(b)", count_by_method, "Lua function", count_by_function)
  compare("a:overlaps(b)", count_by_method, "Lua method", count_by_method)
  compare("overlaps(a, b)", count_by_function, "Lua function", count_by_function)
end

if bench.wanted("polygon") then
  bench.heading("A concave outline: checked, cut into triangles and indexed")
  for _, count in ipairs { 10000, 50000 } do
    local points = {}
    for i = 1, count do
      local angle, radius = i / count * 2 * math.pi, 10 + rand() * 1000
      points[2 * i - 1], points[2 * i] = radius * graze.cos(angle), radius * graze.sin(angle)
    end
    local seconds = bench.time(function()
      graze.Polygon(points)
    end, 5)
    bench.row { name = ("Polygon, %d vertices"):format(count), graze = seconds, limit = 0.5 }
  end
end

if bench.wanted("round") then
  bench.heading("Two round polygons of 50,000 vertices, beside ten times the cost at 5,000")
  local function round(count, x, y)
    local points = {}
    for i = 1, count do
      local angle = i / count * 2 * math.pi
      points[2 * i - 1], points[2 * i] = x + 1000 * graze.cos(angle), y + 1000 * graze.sin(angle)
    end
    return graze.Polygon(points)
  end
  local function times(count)
    local a, apart, sunk = round(count, 0, 0), round(count, 1600, 1500), round(count, 1400, 1350)
    local world = graze.World()
    world:add(a)
    world:add(apart)
    return {
      distance = bench.time(function()
        a:distance(apart)
      end),
      contact = bench.time(function()
        a:contact(sunk)
      end),
      sweep = bench.time(function()
        a:sweep(900, 700, apart)
      end),
      move = bench.time(function()
        a.x, a.y = 0, 0
        world:move(a, 900, 700)
      end),
    }
  end
  local small, large = times(5000), times(50000)
  for _, name in ipairs { "distance", "contact", "sweep", "move" } do
    local peer = 10 * small[name]
    bench.row { name = name, graze = large[name], peer = peer, peer_name = "linear", target = 0.5 }
  end
end
