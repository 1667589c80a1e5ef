-- 1,000 boxes slide about a map of tiles, beside a mover that is written for just that.
local bench = require "tests.support.bench"
local graze = require "graze"
local workloads = require "tests.bench.world.workloads"

local SIDE, TILE, SIZE = 200, 16, 10
local BOXES, FRAMES, REPEATS = 1000, 100, 15
local BUMP_HITS = 9297 -- what bump.lua counts

local function make_level()
  local rand, solid, boxes = workloads.generator(), {}, {}
  for i = 1, SIDE * SIDE do
    solid[i] = false
  end
  local place = workloads.map(rand, function(x, y)
    solid[y // TILE * SIDE + x // TILE + 1] = true
  end)
  for i = 1, BOXES do
    local x, y = place()
    local vx = (rand() * 2 - 1) * 4
    boxes[i] = { x = x - SIZE / 2, y = y - SIZE / 2, vx = vx, vy = (rand() * 2 - 1) * 4 }
  end
  return solid, boxes
end

local solid, starts = make_level()

local function make_world()
  local world, shapes = graze.World(), {}
  for i, is_solid in ipairs(solid) do
    if is_solid then
      world:add(
        graze.Rect((i - 1) % SIDE * TILE, (i - 1) // SIDE * TILE, TILE, TILE),
        { layer = "tile" }
      )
    end
  end
  for i, box in ipairs(starts) do
    shapes[i] = world:add(graze.Rect(box.x, box.y, SIZE, SIZE), { mask = { "tile" } })
  end
  world:check(shapes[1], 0, 0) -- the index is built on first use
  return world, shapes
end

-- One axis at a time, looking only at the tiles under the leading edge. It is right for boxes no
-- larger than a tile, that move less than a tile at a time. A float key with a whole value indexes
-- the array without a call of math.floor.
local function lua_move(box, dx, dy)
  local x, y, w, h = box.x + dx, box.y, box.w, box.h
  local hit_x, hit_y = false, false
  local column = dx > 0 and -((-x - w) // 16) - 1 or x // 16
  if solid[y // 16 * 200 + column + 1] or solid[(-((-y - h) // 16) - 1) * 200 + column + 1] then
    x, hit_x = dx > 0 and column * 16 - w or column * 16 + 16, true
  end
  y = y + dy
  local row = dy > 0 and -((-y - h) // 16) - 1 or y // 16
  if solid[row * 200 + x // 16 + 1] or solid[row * 200 - (-x - w) // 16] then
    y, hit_y = dy > 0 and row * 16 - h or row * 16 + 16, true
  end
  box.x, box.y = x, y
  return hit_x, hit_y
end

local function copy_starts()
  local boxes, vxs, vys = {}, {}, {}
  for i, box in ipairs(starts) do
    boxes[i], vxs[i], vys[i] = { x = box.x, y = box.y, w = SIZE, h = SIZE }, box.vx, box.vy
  end
  return boxes, vxs, vys
end

-- Each of these returns the seconds that a move took, and the number of hits.

local function run_lua()
  local boxes, vxs, vys = copy_starts()
  local count, start = 0, os.clock()
  for _ = 1, FRAMES do
    for i = 1, BOXES do
      local hit_x, hit_y = lua_move(boxes[i], vxs[i], vys[i])
      if hit_x then
        vxs[i], count = -vxs[i], count + 1
      end
      if hit_y then
        vys[i], count = -vys[i], count + 1
      end
    end
  end
  return (os.clock() - start) / (FRAMES * BOXES), count
end

local function run_graze()
  local world, shapes = make_world()
  local _, vxs, vys = copy_starts()
  collectgarbage()
  local count, start = 0, os.clock()
  for _ = 1, FRAMES do
    for i = 1, BOXES do
      local _, _, hits = world:move(shapes[i], vxs[i], vys[i])
      for k = 1, #hits do
        local speeds = hits[k].nx ~= 0 and vxs or vys
        speeds[i], count = -speeds[i], count + 1
      end
    end
  end
  return (os.clock() - start) / (FRAMES * BOXES), count
end

-- The two go different ways round a corner, and so drift apart. From one start, they must agree on
-- every move in which the straight way and the way along the axes meet the same tiles.
local function check_agreement()
  local world, shapes = make_world()
  local boxes, vxs, vys = copy_starts()
  local differences = 0
  for _ = 1, FRAMES do
    for i, box in ipairs(boxes) do
      local shape, dx, dy = shapes[i], vxs[i], vys[i]
      shape.x, shape.y = box.x, box.y
      local x, y = world:check(shape, dx, dy)
      local hit_x, hit_y = lua_move(box, dx, dy)
      if math.abs(x - box.x) + math.abs(y - box.y) > 1e-9 then
        local function tiles_at(right, down)
          return #world:query(graze.Rect(shape.x + right, shape.y + down, SIZE, SIZE), "tile")
        end
        local at_end = tiles_at(dx, dy)
        local corner = tiles_at(dx, 0) ~= at_end or tiles_at(0, dy) ~= at_end
        assert(corner, "the movers disagree away from a corner")
        differences = differences + 1
      end
      vxs[i], vys[i] = hit_x and -dx or dx, hit_y and -dy or dy
    end
  end
  assert(differences < FRAMES * BOXES / 100, "the movers disagree too often")
end

local function garbage_per_move(dx)
  local world = graze.World()
  local box = world:add(graze.Rect(0, 0, SIZE, SIZE))
  world:add(graze.Rect(SIZE, 0, TILE, TILE))
  for _ = 1, 20000 do -- until the log of events has reached its full size
    world:move(box, dx, 0)
  end
  collectgarbage("stop")
  local before = collectgarbage("count")
  for _ = 1, 1000 do
    world:move(box, dx, 0)
  end
  local bytes = (collectgarbage("count") - before) * 1024 / 1000
  collectgarbage("restart")
  return bytes
end

-- Each box falls, then runs to and fro on the tiles, so most calls have a floor in their way.
local function seconds_per_run(walks)
  local world, shapes = make_world()
  local _, vxs = copy_starts()
  local options = { step_height = 4 }
  local function frame()
    for i, shape in ipairs(shapes) do
      local x = shape.x + vxs[i]
      if walks then
        world:walk(shape, vxs[i], 4, options)
      else
        world:move(shape, vxs[i], 4)
      end
      vxs[i] = math.abs(shape.x - x) < 1e-9 and vxs[i] or -vxs[i]
    end
  end
  bench.time(frame, 30)
  return bench.time(frame, FRAMES) / BOXES
end

local function seconds_per_rider(count)
  local world = graze.World()
  local lift = world:add(graze.Rect(0, 10, count * 12, 10))
  for i = 1, count do
    world:add(graze.Rect(i * 12 - 12, 0, 10, 10))
  end
  local times = {}
  for i = 1, REPEATS do
    local start = os.clock()
    assert(#world:push(lift, 1, -1) == 0)
    times[i] = (os.clock() - start) / count
  end
  assert(world:shapes()[count + 1].y == -REPEATS)
  return bench.median(times)
end

if not bench.wanted("movers") then
  return
end
check_agreement()
local graze_times, lua_times = {}, {}
for i = 1, REPEATS do
  local count
  graze_times[i], count = run_graze()
  assert(count == BUMP_HITS, ("graze counts %d hits"):format(count))
  lua_times[i] = run_lua()
end
bench.heading("Movement")
bench.row {
  name = "movers, a move",
  graze = bench.median(graze_times),
  peer = bench.median(lua_times),
  peer_name = "Lua 5.4 tile mover",
  target = 1,
}
bench.row {
  name = "movers, a walk",
  graze = seconds_per_run(true),
  peer = seconds_per_run(false),
  peer_name = "graze, the same by move",
}
bench.row {
  name = "push, each of 10,000 riders",
  graze = seconds_per_rider(10000),
  peer = seconds_per_rider(100),
  peer_name = "graze, each of 100",
}
bench.row {
  name = "garbage, move without a hit",
  graze = garbage_per_move(-1),
  unit = "bytes",
  limit = 0,
}
bench.row { name = "garbage, move with a hit", graze = garbage_per_move(1), unit = "bytes" }
