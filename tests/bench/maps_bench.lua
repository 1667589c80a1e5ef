-- Loading, adding and drawing a map of 1,000 x 1,000 tiles.
local bench = require "tests.support.bench"
local host = require "tests.support.host"
local maps = require "tests.support.maps"

local SIZE = 1000

local random, rows, packed = bench.generator(), {}, {}
for y = 1, SIZE do
  local row = {}
  for x = 1, SIZE do
    local is_rock = math.sin(x / 9) + math.sin(y / 7 + x / 31) > 1
    row[x] = is_rock and 16 or 1 + math.floor(random() * 15)
  end
  rows[y], packed[y] = row, ("<" .. ("I4"):rep(SIZE)):pack(table.unpack(row))
end

local function joined(before, between, after, separator)
  local lines = {}
  for y, row in ipairs(rows) do
    lines[y] = before .. table.concat(row, between) .. after
  end
  return table.concat(lines, separator)
end

local function chunks()
  local parts = {}
  for top = 0, SIZE - 1, 20 do
    for left = 0, SIZE - 1, 20 do
      local lines = {}
      for y = 1, 20 do
        lines[y] = table.concat(rows[top + y], ",", left + 1, left + 20)
      end
      local form = '<chunk x="%d" y="%d" width="20" height="20">%s</chunk>'
      parts[#parts + 1] = form:format(left, top, table.concat(lines, ",\n"))
    end
  end
  return table.concat(parts)
end

local function through(command)
  return host.execute({ "sh", "-c", command }, { stdin = table.concat(packed) }).stdout
end

local function tmx(attributes, data, map_attributes)
  local form = '<layer name="a" width="%d" height="%d"><data %s>%s</data></layer>'
  local tileset = maps.tileset('<tile id="15">' .. maps.flag("solid") .. "</tile>")
  return maps.tmx(SIZE, SIZE, tileset .. form:format(SIZE, SIZE, attributes, data), map_attributes)
end

local folder = maps.folder {
  ["csv.tmx"] = tmx('encoding="csv"', joined("", ",", "", ",\n")),
  ["base64.tmx"] = tmx('encoding="base64"', through("base64")),
  ["gzip.tmx"] = tmx('encoding="base64" compression="gzip"', through("gzip | base64")),
  ["elements.tmx"] = tmx("", joined('<tile gid="', '"/>\n<tile gid="', '"/>', "\n")),
  ["isometric.tmx"] = tmx('encoding="base64"', through("base64"), 'orientation="isometric"'),
  ["infinite.tmx"] = tmx('encoding="csv"', chunks(), 'infinite="1"'),
}
maps.tiled(folder, { "tiled", "--export-map", "json", "csv.tmx", "array.tmj" })

local TIMED = [[
local graze = require "graze"
return {
  load = function(state) state.map = graze.map.load("csv.tmx") end,
  draw = function(state)
    local start = os.clock()
    %s
    print(os.clock() - start)
  end,
}]]

local function seconds(code)
  local result = maps.run(
    folder,
    TIMED:format(code),
    "--frames",
    1,
    "--screenshot",
    "last.png",
    "--time-limit",
    0
  )
  assert(result.status == 0, result.stderr)
  return tonumber(result.stdout)
end

local function measure(name, code, limit)
  if bench.wanted(name) then
    bench.row { name = name, graze = seconds(code), limit = limit }
  end
end

bench.heading("A map of 1,000 x 1,000 tiles")
for _, file in ipairs {
  "csv.tmx",
  "base64.tmx",
  "gzip.tmx",
  "elements.tmx",
  "infinite.tmx",
  "array.tmj",
} do
  measure("load " .. file, ("graze.map.load(%q)"):format(file), 1)
end
measure("add_to, merged", "state.map:add_to(graze.World(), { merge = true })")
measure("add_to, a Rect a tile", "state.map:add_to(graze.World())")
measure("draw a screen of it", "state.map:draw()")
measure(
  "draw a screen, isometric",
  [[local map = graze.map.load "isometric.tmx" graze.draw.camera(map:cell_center(500, 500))
  start = os.clock() map:draw()]]
)

local LOOKUP = [[local count, map = %d, graze.map.load "objects.tmx"
  local names = {}
  for i = 1, 100 do names[i] = "door" .. count * i // 100 end
  map:object(1)
  start = os.clock()
  for i = 1, 100000 do assert(map:object(names[i %% 100 + 1])) end]]

local function lookup_time(count)
  local objects = {}
  for i = 1, count do
    objects[i] = ('<object id="%d" name="door%d"/>'):format(i, i)
  end
  host.write(
    folder .. "/objects.tmx",
    maps.tmx(1, 1, "<objectgroup>" .. table.concat(objects) .. "</objectgroup>")
  )
  return seconds(LOOKUP:format(count)) / 100000
end

if bench.wanted "map:object" then
  bench.row {
    name = "map:object among 100,000",
    graze = lookup_time(100000),
    peer = lookup_time(10000),
    peer_name = "among 10,000",
    target = 0.5,
  }
end
