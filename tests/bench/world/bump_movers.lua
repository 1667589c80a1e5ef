-- Prints the best seconds of a move through graze.bump, and of a plain one. For Lua 5.4 and LuaJIT.
local bump = require "graze.bump"
local graze = require "graze"
local workloads = require "tests.bench.world.workloads"

local TILE, SIZE, BOXES, FRAMES = 16, 10, 1000, 100
local BUMP_HITS = 9297 -- what bump.lua counts

local function level(add_tile, add_box)
  local rand, boxes = workloads.generator(), {}
  local place = workloads.map(rand, add_tile)
  for i = 1, BOXES do
    local x, y = place()
    boxes[i] = { x = x - SIZE / 2, y = y - SIZE / 2, vx = (rand() * 2 - 1) * 4 }
    boxes[i].vy = (rand() * 2 - 1) * 4
    add_box(boxes[i])
  end
  return boxes
end

local function time(boxes, move)
  collectgarbage()
  local count, start = 0, os.clock()
  for _ = 1, FRAMES do
    for i = 1, BOXES do
      count = count + move(boxes[i])
    end
  end
  assert(count == BUMP_HITS, count .. " hits")
  return (os.clock() - start) / (FRAMES * BOXES)
end

local function turn(box, nx)
  local speed = nx ~= 0 and "vx" or "vy"
  box[speed] = -box[speed]
end

local function tiles_alone(_, other)
  return other.is_tile and "slide"
end

local function through_bump()
  local world = bump.newWorld(TILE)
  local boxes = level(function(x, y)
    world:add({ is_tile = true }, x, y, TILE, TILE)
  end, function(box)
    world:add(box, box.x, box.y, SIZE, SIZE)
  end)
  world:check(boxes[1], boxes[1].x, boxes[1].y) -- the index is built on first use
  return time(boxes, function(box)
    local x, y, collisions, count = world:move(box, box.x + box.vx, box.y + box.vy, tiles_alone)
    box.x, box.y = x, y
    for i = 1, count do
      turn(box, collisions[i].normal.x)
    end
    return count
  end)
end

local function plain()
  local world = graze.World()
  local boxes = level(function(x, y)
    world:add(graze.Rect(x, y, TILE, TILE), { layer = "tile" })
  end, function(box)
    box.shape = world:add(graze.Rect(box.x, box.y, SIZE, SIZE), { mask = { "tile" } })
  end)
  world:check(boxes[1].shape, 0, 0)
  return time(boxes, function(box)
    local _, _, hits = world:move(box.shape, box.vx, box.vy)
    for i = 1, #hits do
      turn(box, hits[i].nx)
    end
    return #hits
  end)
end

local best = { math.huge, math.huge }
for _ = 1, 9 do
  best = { math.min(best[1], through_bump()), math.min(best[2], plain()) }
end
print(best[1], best[2])
