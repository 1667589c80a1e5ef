-- Isometric, staggered, hexagonal and oblique maps.
local maps = require "tests.support.maps"

local SIZE = ' tilewidth="16" tileheight="10"'
local ISOMETRIC, OBLIQUE =
  'orientation="isometric"' .. SIZE, 'orientation="oblique" skewx="5" skewy="-2"' .. SIZE
local HEXAGONAL = 'orientation="hexagonal" hexsidelength="%d" staggeraxis="%s" staggerindex="%s"'
local STAGGERED = 'orientation="staggered" staggeraxis="%s" staggerindex="%s"'

local KINDS = {
  ISOMETRIC,
  STAGGERED:format("y", "odd") .. SIZE,
  STAGGERED:format("x", "even") .. ' tilewidth="17" tileheight="11"',
  HEXAGONAL:format(4, "y", "even") .. SIZE,
  HEXAGONAL:format(6, "x", "odd") .. SIZE,
}

-- Wider and taller than a cell, so that the order of drawing shows.
local LARGE = [[<tileset firstgid="17" name="large" tilewidth="24" tileheight="20">
  <tileoffset x="-3" y="2"/><image source="art/tall.png" width="24" height="40"/></tileset>]]

local function content(flags)
  local cells = {}
  for i = 0, 34 do
    local gid = i % 3 == 0 and i % 17 or 17 + i % 2
    cells[i + 1] = (gid > 0 and gid | i * 5 % 8 << 29 & flags or 0) .. (i % 7 == 6 and "/" or ",")
  end
  return maps.tileset() .. LARGE .. maps.layer("a", table.concat(cells):sub(1, -2))
end

for _, kind in ipairs(KINDS) do
  it(kind .. " is drawn as by tmxrasterizer", function()
    local objects = [[<objectgroup><object gid="18" x="20" y="30" width="24" height="20"/>
      <object gid="2147483651" x="40" y="20" width="16" height="8" rotation="90"/>
      <object gid="4" x="35" y="25" width="8" height="8"/></objectgroup>]]
    local flags = kind:find "hexagonal" and 3 << 30 or 7 << 29
    maps.assert_drawn_as_by_tiled(
      maps.tmx(7, 5, content(flags) .. objects, kind),
      { json = kind == ISOMETRIC }
    )
  end)
end

it("a hexagonal map turns tiles, and their collision shapes with them", function()
  local tileset =
    maps.tileset [[<tile id="5"><objectgroup><object x="6" y="4"><point/></object></objectgroup></tile>]]
  local row = ("%d,%d,%d"):format(6 | 1 << 29, 6 | 1 << 28, 6 | 3 << 28 | 1 << 31)
  local level = maps.tmx(3, 1, tileset .. maps.layer("a", row), KINDS[4])
  -- Two rasterizers round a few pixels of a turned image differently.
  maps.assert_drawn_as_by_tiled(level, { allowed = 0.03 })
  local found = maps.ask(
    level,
    [[local map = level()
    return { boxes(map:add_to(graze.World())), select(4, map.layers.a:get(0, 0)) }]]
  )
  assert.same({ false, math.rad(60) }, { found[2], found[3] })
  for i, at in ipairs { { 12 + 1, 6 + 3 ^ 0.5 }, { 28 - 1, 6 + 3 ^ 0.5 }, { 44 + 2, 6 } } do
    assert.near(at[1], found[1][i][2], 1e-9)
    assert.near(at[2], found[1][i][3], 1e-9)
  end
end)

it("an infinite isometric map lies where its height says", function()
  local chunk =
    '<layer><data encoding="csv"><chunk x="-16" y="0" width="16" height="16">%s</chunk></data></layer>'
  local level = maps.tmx(
    3,
    5,
    maps.tileset()
      .. chunk:format(("1,7,0,"):rep(85) .. 2)
      .. '<objectgroup><object gid="4" x="-55" y="35" width="8" height="8"/></objectgroup>',
    ISOMETRIC .. ' infinite="1"'
  )
  maps.assert_drawn_as_by_tiled(level, { left = -16 * 8, top = -16 * 5 })
end)

it("solid cells cover the map with no gap or overlap, as cell_at and cell_center say", function()
  local files = {}
  for i, kind in ipairs { OBLIQUE, "", table.unpack(KINDS) } do
    files[i .. ".tmx"] =
      maps.tmx(4, 3, maps.tileset() .. maps.layer("walls", "1,1,1,1/1,1,1,1/1,1,1,1"), kind)
  end
  local code = [[local found = {}
    for i = 1, 7 do
      local map, world, merged = graze.map.load(i .. ".tmx"), graze.World(), graze.World()
      local x, y, w, h = map:bounds()
      local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
      for _, shape in ipairs(map:add_to(world)) do
        local sx, sy, sw, sh = shape:bounds()
        local cx, cy = map:cell_center(shape.data.column, shape.data.row)
        assert(cx == sx + sw / 2 and cy == sy + sh / 2)
        left, top = math.min(left, sx), math.min(top, sy)
        right, bottom = math.max(right, sx + sw), math.max(bottom, sy + sh)
      end
      assert(left == x and top == y and right == x + w and bottom == y + h)
      found[i] = map.orientation .. " " .. #map:add_to(merged, { merge = true })
      for _ = 1, 500 do
        local point = graze.Circle(x - 9 + math.random() * (w + 18), y - 9 + math.random() * (h + 18), 0)
        local column, row = map:cell_at(point.x, point.y)
        local hits = world:query(point)
        assert(#hits == (map.layers.walls:get(column, row) and 1 or 0) and #hits == #merged:query(point))
        assert(not hits[1] or hits[1].data.column == column and hits[1].data.row == row)
      end
    end
    return table.concat(found, ", ")]]
  assert.equal(
    "oblique 1, orthogonal 1, isometric 1, staggered 12, staggered 12, hexagonal 12, hexagonal 12",
    maps.ask(files, code)
  )
end)

it("a small view shows what the whole picture has there", function()
  for _, kind in ipairs { OBLIQUE, ISOMETRIC, KINDS[3], KINDS[4] } do
    local folder = maps.folder(maps.tmx(7, 5, content(7 << 29), kind))
    local whole = maps.screenshot(folder, 96, 48, "map:draw()", "level.tmx")
    local pieces = [[local draw = graze.draw
      for i = 0, 127 do
        local x, y = i % 16 * 6, i // 16 * 6
        local function piece() draw.camera(x + 3, y + 3) map:draw() end
        draw.image(draw.canvas(piece, { width = 6, height = 6 }), x, y)
      end]]
    assert.is_true(whole.bytes == maps.screenshot(folder, 96, 48, pieces, "level.tmx").bytes, kind)
  end
end)

it("an isometric map's objects lie where tmxrasterizer outlines them", function()
  local level = maps.tmx(
    16,
    16,
    [[<objectgroup>
    <object x="10" y="20" width="40" height="25"/><object x="90" y="10" width="30" height="20" rotation="30"/>
    <object x="90" y="90" rotation="-20"><polygon points="0,0 50,-10 30,20 40,50"/></object></objectgroup>]],
    ISOMETRIC
  )
  local folder = maps.folder(level)
  local theirs, inside = maps.rasterized(folder, "level.tmx"), 0
  local function drawn(outline)
    local form = "for _, o in ipairs(map.objects) do graze.draw.fill(o.shape) %s end"
    return maps.screenshot(folder, 256, 160, form:format(outline), "level.tmx")
  end
  -- Tiled's lines have a shadow, and it puts a large dot on a polygon's first corner.
  local filled = drawn ""
  local grown = drawn [[graze.draw.outline(o.shape, "white", 8)
    if o.points then graze.draw.circle(o.x, o.y, 10) end]]
  for at = 1, #theirs.bytes, 4 do
    local is_marked, is_inside = theirs.bytes:byte(at + 3) > 0, filled.bytes:byte(at) == 255
    assert(is_marked or not is_inside, "not in Tiled")
    assert(not is_marked or grown.bytes:byte(at) > 0, at // 4 % 256 .. ", " .. at // 1024)
    inside = inside + (is_inside and 1 or 0)
  end
  assert.is_true(inside > 1500)
end)

it("shapes in isometric and oblique coordinates are slanted", function()
  local tileset = maps.tileset [[<grid orientation="isometric" width="8" height="4"/>
    <tile id="0"><objectgroup><object x="0" y="0" width="4" height="2"/></objectgroup></tile>]]
  local objects = '<objectgroup><object x="16" y="10" width="32" height="10"><capsule/></object>'
    .. '<object width="20" height="20"><ellipse/></object></objectgroup>'
  local level = maps.tmx(2, 1, tileset .. maps.layer("a", "0,1") .. objects, OBLIQUE)
  local found = maps.ask(
    level,
    [[local map = level()
    return { map:add_to(graze.World())[1]:points(),
      map.objects[1].shape.kind .. " " .. map.objects[2].shape.kind, map.objects[1].shape:center() }]]
  )
  -- The tile's foot is at 16 + 5, 10 - 2, and the grid's diamond fills its lower half.
  assert.same({ 25, 4, 29, 6, 27, 7, 23, 5 }, found[1])
  assert.equal("polygon polygon", found[2])
  assert.near(32 + 15 * 5 / 10, found[3], 1e-9)
  assert.near(15 - 32 * 2 / 16, found[4], 1e-9)
end)
