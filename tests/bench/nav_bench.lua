-- Paths, fields and sight on the map of tiles, beside searches of the tile array in Lua.
local bench = require "tests.support.bench"
local graze = require "graze"
local host = require "tests.support.host"
local tile_search = require "tests.bench.nav.tile_search"
local workloads = require "tests.bench.world.workloads"

local SIDE, TILE, OPTIONS = 200, 16, { radius = 5, mask = "tile" }
local PATHS, FIELDS, BODIES, EYES, POSTS = 200, 9, 100000, 1000, 3000

local function make_map()
  local world, solid, rand = graze.World(), {}, workloads.generator()
  for i = 1, SIDE * SIDE do
    solid[i] = false
  end
  local place = workloads.map(rand, function(x, y)
    solid[y // TILE * SIDE + x // TILE + 1] = true
    world:add(graze.Rect(x, y, TILE, TILE), { layer = "tile", type = "static" })
  end)
  return world, solid, place, rand
end

local function tile_at(x, y)
  return math.floor(y / TILE) * SIDE + math.floor(x / TILE) + 1
end

local function places(place, count)
  local list = {}
  for i = 1, count do
    list[i] = { place() }
  end
  return list
end

local function paths()
  local world, solid, place = make_map()
  local search, ends, found = tile_search(solid, SIDE), places(place, 2 * PATHS), {}
  local function find(i)
    local from, to = ends[2 * i - 1], ends[2 * i]
    found[i] = world:path(from[1], from[2], to[1], to[2], OPTIONS) ~= nil
  end
  local function find_all()
    for i = 1, PATHS do
      find(i)
    end
  end
  local first = bench.time(find, 1)
  local cold = bench.time(find_all, 1) / PATHS
  local peer = bench.time(function()
    for i = 1, PATHS do
      local from, to = ends[2 * i - 1], ends[2 * i]
      local path = search.path(tile_at(from[1], from[2]), tile_at(to[1], to[2]))
      assert(found[i] == (path ~= nil), "they disagree on whether there is a way")
    end
  end, 3) / PATHS
  local function row(name, seconds, target)
    bench.row { name = name, graze = seconds, peer = peer, peer_name = "A*, Lua", target = target }
  end
  row("path", bench.time(find_all) / PATHS, 20)
  local door = world:shapes()[4000]
  row("path, after a door has moved", bench.time(function()
    for i = 1, PATHS do
      door.sensor = not door.sensor
      find(i)
    end
  end, 3) / PATHS)
  row("path, the first 200", cold)
  row("path, the very first", first)
end

local function fields()
  local world, solid, place = make_map()
  local search, targets = tile_search(solid, SIDE), places(place, FIELDS)
  local field = world:flow(0, 0, OPTIONS)
  local xs, ys = {}, {}
  for i, is_solid in ipairs(solid) do
    if not is_solid then
      xs[#xs + 1], ys[#ys + 1] = ((i - 1) % SIDE + 0.5) * TILE, ((i - 1) // SIDE + 0.5) * TILE
    end
  end
  local peer = bench.time(function(i)
    search.field(tile_at(targets[i][1], targets[i][2]))
  end, FIELDS)
  local function row(name, seconds, target)
    bench.row {
      name = name,
      graze = seconds,
      peer = peer,
      peer_name = "Dijkstra, Lua",
      target = target,
    }
  end
  local function read_all(i)
    field:target(targets[i][1], targets[i][2])
    for j = 1, #xs do
      field:direction(xs[j], ys[j])
    end
  end
  local first = bench.time(read_all, 1)
  -- To learn that there is no way from outside the border, it must search the whole map.
  local function search_all(i)
    field:target(targets[i][1], targets[i][2])
    assert(not field:distance(-50, -50))
  end
  for _ = 1, 30 do -- other targets, which between them need nearly all of the graph
    field:target(place())
    field:distance(-50, -50)
  end
  row("field, whole", bench.time(search_all, FIELDS), 10)
  row("field, read at every tile", bench.time(read_all, FIELDS))
  row("field, the same, at first", first)
  bench.row { name = "field, the world's memory", graze = world:memory() / 2 ^ 20, unit = "MB" }
end

local function steer()
  local world, _, place, rand = make_map()
  for _ = 1, BODIES do
    local x, y = place()
    local body = graze.Circle(x + rand() * 6 - 3, y + rand() * 6 - 3, 5)
    world:add(body, { type = "crowd", layer = "crowd" })
  end
  local x, y = place()
  local field, steering, stepping = world:flow(x, y, OPTIONS), {}, {}
  for frame = 1, 60 do
    local start = os.clock()
    field:steer("crowd", 60)
    local between = os.clock()
    world:step(1 / 60)
    steering[(frame - 1) % 20 + 1] = between - start
    stepping[(frame - 1) % 20 + 1] = os.clock() - between
  end
  bench.row {
    name = "steer, 100,000 bodies",
    graze = bench.median(steering),
    peer = bench.median(stepping),
    peer_name = "step",
    target = 1,
  }
end

-- The worst case: hundreds of corners are in sight of each place.
local function posts()
  local world, rand, side = graze.World(), workloads.generator(), 80 * math.sqrt(POSTS)
  for _ = 1, POSTS do
    world:add(graze.Circle(rand() * side, rand() * side, 3), { type = "static", layer = "post" })
  end
  for _ = 1, 5000 do
    world:add(graze.Circle(rand() * side, rand() * side, 2), { type = "crowd", layer = "crowd" })
  end
  local field = world:flow(side / 2, side / 2, { radius = 2, mask = "post" })
  local first = bench.time(function()
    field:steer("crowd", 60)
  end, 1)
  bench.row { name = "posts, the first steer", graze = first }
end

local function sight()
  local world, _, place = make_map()
  local eyes, dxs, dys = places(place, EYES), {}, {}
  for i = 1, 200 do
    dxs[i], dys[i] = 300 * math.cos(i * math.pi / 100), 300 * math.sin(i * math.pi / 100)
  end
  local function time(look)
    return bench.time(function()
      for _, eye in ipairs(eyes) do
        look(eye[1], eye[2])
      end
    end) / EYES
  end
  bench.row {
    name = "visible, radius 300",
    graze = time(function(x, y)
      assert(world:visible(x, y, 300))
    end),
    peer = time(function(x, y)
      for i = 1, 200 do
        world:raycast(x, y, x + dxs[i], y + dys[i])
      end
    end),
    peer_name = "200 rays",
    target = 1,
  }
end

-- In a real window, on one core, by the wall clock: update, drawing, history and the display.
local function horde()
  local server <close> = not os.getenv("DISPLAY") and host.display() or nil
  local env = { DISPLAY = server and server.env.DISPLAY or os.getenv("DISPLAY"), GRAZE_UNPACED = 1 }
  local input = host.file("keys", "300 down space\n300 down left")
  local function seconds(frames)
    local words = { "taskset", "-c", 0, host.binary, "horde", "--frames", frames, "--input", input }
    local start = host.now()
    assert(host.execute(words, { env = env, timeout = 120 }).status == 0)
    return host.now() - start
  end
  bench.row { name = "horde, a frame", graze = (seconds(601) - seconds(1)) / 600, limit = 1 / 60 }
end

bench.heading "Paths and sight, on the map, for a radius of 5"
for _, row in ipairs {
  { "path", paths },
  { "field", fields },
  { "steer", steer },
  { "posts", posts },
  { "visible", sight },
  { "horde", horde },
} do
  if bench.wanted(row[1]) then
    row[2]()
  end
end
