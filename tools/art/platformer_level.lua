-- Lays out the platformer's level, and writes it as Tiled's files. The land is painted as one
-- picture and then cut into tiles, so that the grass follows every slope.
local level = {}

-- # / \ a b c d: land. s: stairs. =: plank. ^: spikes. ~ w: water. *: flowers. T: tree.
-- P: start. o: coin. e: beetle. k: lantern. F: flag. H V: lifts.
local PLAN = [[
  ............................................................................................
  ............................................................................................
  ............................................................................................
  ............................................................................k*.T..o.........
  .........................................................................o.######\.o........
  ............................ooo............................................#######\.o.......
  ..................o*To......===..o.................o.o.o.............o...o.########\..*..F.*
  ................./####\...o.o...o.o...o.....*k.............*T.o............#################
  .............*.o/######\..===.............s#####H.........######cd..e......#################
  .T.P*.ooo*ab############\...e.*....*..^..s######..........##############V..#################
  ################################...#############..........##############...#################
  ################################~~~#############~~~~~~~~~~##############~~~#################
  ################################www#############wwwwwwwwww##############www#################
]]

local rows = {}
for row in PLAN:gmatch("%S+") do
  rows[#rows + 1] = row
end
level.columns, level.rows = #rows[1], #rows

-- Beyond its edges the level goes on as it ends.
function level.at(column, row)
  column = math.max(0, math.min(column, level.columns - 1))
  return rows[math.max(0, math.min(row, level.rows - 1)) + 1]:sub(column + 1, column + 1)
end

-- The height of the land at the left and the right of a cell, from its top.
level.land = {
  ["#"] = { 0, 0 },
  ["/"] = { 16, 0 },
  ["\\"] = { 0, 16 },
  a = { 16, 8 },
  b = { 8, 0 },
  c = { 0, 8 },
  d = { 8, 16 },
}

function level.is_solid(x, y)
  local kind = level.at(x // 16, y // 16)
  local land = level.land[kind]
  if kind == "s" then
    return y % 16 >= 12 - x % 16 // 4 * 4
  end
  return land and y % 16 + 0.5 >= land[1] + (land[2] - land[1]) * (x % 16 + 0.5) / 16
end

local function properties(values)
  local lines = {}
  for i, value in ipairs(values) do
    lines[i] = ('<property name="%s" type="%s" value="%s"/>'):format(table.unpack(value))
  end
  return "<properties>" .. table.concat(lines) .. "</properties>"
end

local function collision(object)
  return '<objectgroup draworder="index"><object id="1" ' .. object .. "</objectgroup>"
end

local function box(x, y, w, h)
  return collision(('x="%d" y="%d" width="%d" height="%d"/>'):format(x, y, w, h))
end

local function polygon(points)
  return collision(('x="0" y="0"><polygon points="%s"/></object>'):format(points))
end

local function animation(first, count, milliseconds)
  local frames = {}
  for i = 1, count do
    frames[i] = ('<frame tileid="%d" duration="%d"/>'):format(first + i - 1, milliseconds)
  end
  return "<animation>" .. table.concat(frames) .. "</animation>"
end

local TILE_SIZE = 'tilewidth="16" tileheight="16"'
local SENSOR = properties { { "sensor", "bool", true } }
local ONE_WAY = properties { { "one_way", "bool", true } }

-- The first tiles of the sheet, by id. The land's follow.
level.ids =
  { ["="] = 0, ["^"] = 1, ["*"] = 2, w = 3, ["~"] = 4, o = 8, k = 12, F = 14, e = 16, land = 18 }

local FIXED_TILES = {
  '<tile id="0">' .. ONE_WAY .. box(0, 0, 16, 4) .. "</tile>",
  '<tile id="1" type="danger">' .. SENSOR .. box(2, 10, 12, 6) .. "</tile>",
  '<tile id="3" type="danger">' .. SENSOR .. "</tile>",
  '<tile id="4">' .. animation(4, 4, 220) .. "</tile>",
  '<tile id="8" type="coin">' .. SENSOR .. collision(
    'x="3" y="3" width="10" height="10"><ellipse/></object>'
  ) .. animation(8, 4, 140) .. "</tile>",
  '<tile id="14" type="flag">' .. SENSOR .. animation(14, 2, 260) .. "</tile>",
}

local function land_shape(kind)
  local land = level.land[kind]
  if kind == "s" then
    return polygon("0,16 0,12 4,12 4,8 8,8 8,4 12,4 12,0 16,0 16,16")
  elseif kind == "#" then
    return box(0, 0, 16, 16)
  end
  local left, right = land[1] < 16 and " 0,16" or "", land[2] < 16 and " 16,16" or ""
  return polygon(("0,%d 16,%d%s%s"):format(land[1], land[2], right, left))
end

local function save(path, lines)
  local file <close> = assert(io.open(path, "w"))
  file:write('<?xml version="1.0" encoding="UTF-8"?>\n', table.concat(lines, "\n"), "\n")
end

-- `kinds` lists the character of each land tile.
function level.save_tileset(path, kinds, sheet)
  local count = sheet.width * sheet.height // 256
  local lines = {
    ('<tileset name="meadow" %s tilecount="%d" columns="%d">'):format(
      TILE_SIZE,
      count,
      sheet.width // 16
    ),
    (' <image source="tiles.png" width="%d" height="%d"/>'):format(sheet.width, sheet.height),
  }
  for _, tile in ipairs(FIXED_TILES) do
    lines[#lines + 1] = " " .. tile
  end
  for i, kind in ipairs(kinds) do
    lines[#lines + 1] = (' <tile id="%d">%s</tile>'):format(
      level.ids.land + i - 1,
      land_shape(kind)
    )
  end
  lines[#lines + 1] = "</tileset>"
  save(path, lines)
end

local TREE_GID, LIFT_GID = 201, 202

local function lift(dx, dy)
  local path = properties {
    { "dx", "float", dx },
    { "dy", "float", dy },
    { "seconds", "float", 5 },
    { "solid", "bool", true },
  }
  return { ('type="lift" gid="%d" width="48" height="8"'):format(LIFT_GID), 0, 8, path }
end

-- Attributes, the anchor's place in the cell, and what the element holds.
local OBJECTS = {
  P = { 'name="start" width="10" height="14"', 3, 2, "" },
  o = { 'gid="9" width="16" height="16"', 0, 16, "" },
  F = { 'gid="15" width="32" height="32"', 0, 16, "" },
  k = { 'type="lantern" width="16" height="64"', 0, -48, SENSOR },
  e = { 'type="beetle" width="12" height="9"', 2, 7, properties { { "range", "float", 32 } } },
  T = { ('gid="%d" width="48" height="64"'):format(TREE_GID), -16, 16, "" },
  H = lift(112, 0),
  V = lift(0, -80),
}

local function add_objects(lines, name, kinds, next_id)
  lines[#lines + 1] = (' <objectgroup name="%s">'):format(name)
  for column = 0, level.columns - 1 do
    for row = 0, level.rows - 1 do
      local kind = level.at(column, row)
      local object = kinds:find(kind, 1, true) and OBJECTS[kind]
      if object then
        lines[#lines + 1] = ('  <object id="%d" %s x="%d" y="%d">%s</object>'):format(
          next_id,
          object[1],
          16 * column + object[2],
          16 * row + object[3],
          object[4]
        )
        next_id = next_id + 1
      end
    end
  end
  lines[#lines + 1] = " </objectgroup>"
  return next_id
end

local function add_tiles(lines, name, id_at)
  local data = {}
  for row = 0, level.rows - 1 do
    local gids = {}
    for column = 0, level.columns - 1 do
      gids[column + 1] = (id_at(column, row) or -1) + 1
    end
    data[row + 1] = table.concat(gids, ",")
  end
  lines[#lines + 1] = (' <layer name="%s" width="%d" height="%d">'):format(
    name,
    level.columns,
    level.rows
  )
  lines[#lines + 1] = '  <data encoding="csv">\n'
    .. table.concat(data, ",\n")
    .. "\n</data>\n </layer>"
end

local function backdrop(name, y, parallax)
  local layer = ' <imagelayer name="%s" offsety="%d" parallaxx="%g" parallaxy="0.5" repeatx="1">'
    .. '<image source="%s.png"/></imagelayer>'
  return layer:format(name, y, parallax, name)
end

function level.save_map(path, land_id_at)
  local width = 16 * level.columns
  local lines = {
    ('<map version="1.8" orientation="orthogonal" width="%d" height="%d" %s>'):format(
      level.columns,
      level.rows,
      TILE_SIZE
    ),
    ' <tileset firstgid="1" source="tiles.tsx"/>',
    (' <tileset firstgid="%d" name="props" tilewidth="48" tileheight="64" columns="0">'):format(
      TREE_GID
    ),
    '  <tile id="0"><image source="tree.png" width="48" height="64"/></tile>',
    '  <tile id="1"><image source="lift.png" width="48" height="8"/></tile>',
    " </tileset>",
    backdrop("clouds", -16, 0.1),
    backdrop("hills", 8, 0.35),
    ' <objectgroup name="walls">',
    '  <object id="1" x="-16" y="-400" width="16" height="640"/>',
    ('  <object id="2" x="%d" y="-400" width="16" height="640"/>'):format(width),
    " </objectgroup>",
  }
  local next_id = add_objects(lines, "trees", "T", 3)
  add_tiles(lines, "land", function(column, row)
    local kind = level.at(column, row)
    return land_id_at(column, row) or kind:find("[=^*]") and level.ids[kind]
  end)
  add_objects(lines, "things", "PoFkeHV", next_id)
  add_tiles(lines, "water", function(column, row)
    local kind = level.at(column, row)
    return kind:find("[~w]") and level.ids[kind]
  end)
  lines[#lines + 1] = "</map>"
  save(path, lines)
end

return level
