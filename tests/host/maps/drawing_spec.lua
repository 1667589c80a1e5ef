local host = require "tests.support.host"
local maps = require "tests.support.maps"

local X, Y, D = 1 << 31, 1 << 30, 1 << 29

local function all_flips(gid)
  local cells = {}
  for flags = 0, 7 do
    cells[#cells + 1] = gid | flags << 29
  end
  return cells
end

local assert_drawn_as_by_tiled = maps.assert_drawn_as_by_tiled

local TALL = [[<tileset firstgid="17" name="tall" tilewidth="12" tileheight="20">
  <tileoffset x="-3" y="2"/><image source="art/tall.png" width="24" height="40"/></tileset>]]

local COLLECTION =
  [[<tileset firstgid="30" name="things" tilewidth="24" tileheight="40" columns="0" %s>
  <tile id="0"><image source="art/small.png" width="6" height="4"/></tile>
  <tile id="7"><image source="art/tall.png" width="24" height="40"/></tile></tileset>]]

describe("a map's picture equals tmxrasterizer's", function()
  it("with tiles in all eight flips", function()
    local rows = "1,2,3,4,0,6,7,16/" .. table.concat(all_flips(6), ",")
    assert_drawn_as_by_tiled(
      maps.tmx(8, 2, maps.tileset() .. maps.layer("a", rows)),
      { json = true }
    )
  end)

  it("with external tilesets that have a margin, spacing and a transparent colour", function()
    assert_drawn_as_by_tiled({
      ["sets/spaced.tsx"] = [[<tileset name="spaced" tilewidth="8" tileheight="8" margin="2"
        spacing="1">
        <image source="../art/spaced.png" width="28" height="19"/></tileset>]],
      ["sets/keyed.tsx"] = [[<tileset name="keyed" tilewidth="8" tileheight="8">
        <image source="../art/keyed.png" trans="ff00ff" width="16" height="16"/></tileset>]],
      ["level.tmx"] = maps.tmx(
        3,
        2,
        [[<tileset firstgid="1" source="sets/spaced.tsx"/>
        <tileset firstgid="7" source="sets/keyed.tsx"/>]]
          .. maps.layer("a", "1,2,3/4,5,6")
          .. maps.layer("b", "7,0,8/0,10,2")
      ),
    }, { json = true })
  end)

  for _, order in ipairs { "right-down", "right-up", "left-down", "left-up" } do
    it("with tiles larger than the grid, in the order " .. order, function()
      local rows = "0,0,0,0,0/0,17,18,1,0/2,19,3,20,17/0,18,17,4,0"
      local content = maps.tileset() .. TALL .. maps.layer("a", rows)
      assert_drawn_as_by_tiled(maps.tmx(5, 4, content, ('renderorder="%s"'):format(order)))
    end)
  end

  it("with tiles that are not square in all eight flips", function()
    local empty = ("0,"):rep(24) .. "0/"
    local rows = empty:rep(2) .. "0," .. table.concat(all_flips(18), ",0,0,") .. ",0,0"
    assert_drawn_as_by_tiled(maps.tmx(25, 3, TALL .. maps.layer("a", rows)))
  end)

  it("with a collection of images", function()
    local rows = ("30,0,0,0,0/0,0,0,0,30/0,0,0,0,0/0,0,0,0,%d/0,37,30,0,0"):format(30 | D)
    assert_drawn_as_by_tiled(
      maps.tmx(5, 5, COLLECTION:format("") .. maps.layer("a", rows)),
      { json = true }
    )
  end)

  it("with groups, offsets, opacity, tints and hidden layers", function()
    local content = maps.tileset()
      .. maps.layer("floor", "1,2,3/5,6,7/9,10,11")
      .. '<group name="outer" offsetx="3" offsety="1" opacity="0.8" tintcolor="#ffc080">'
      .. '<group name="inner" offsetx="2" offsety="4">'
      .. maps.layer("a", "16,0,0/0,15,0/0,0,0", 'offsetx="1" opacity="0.5" tintcolor="#80ffff"')
      .. maps.layer("hidden", "4,4,4/4,4,4/4,4,4", 'visible="0"')
      .. '</group></group><group name="off" visible="0">'
      .. maps.layer("b", "4,4,4/4,4,4/4,4,4")
      .. "</group>"
    assert_drawn_as_by_tiled(maps.tmx(3, 3, content), { json = true })
  end)

  it("with image layers, plain and repeated", function()
    assert_drawn_as_by_tiled(
      maps.tmx(
        6,
        5,
        [[
        <imagelayer name="sky" repeatx="1" repeaty="1"><image source="art/small.png"/></imagelayer>
        <imagelayer name="none"/>
        <imagelayer name="band" offsetx="5" offsety="9" repeatx="1">
        <image source="art/spaced.png"/></imagelayer>
        <imagelayer name="sign" offsetx="20" offsety="2" opacity="0.5">
        <image source="art/keyed.png" trans="ff00ff"/></imagelayer>]]
      ),
      { json = true }
    )
  end)

  it("with tile objects that are stretched, flipped, turned and sorted", function()
    local objects = ([[<objectgroup name="things">
      <object id="1" gid="37" x="4" y="50" width="24" height="40"/>
      <object id="2" gid="%d" x="20" y="30" width="16" height="24"/>
      <object id="3" gid="%d" x="40" y="8" width="24" height="16" rotation="90"/>
      <object id="4" gid="18" x="60" y="40" width="24" height="40" rotation="180"/>
      <object id="5" gid="3" x="70" y="12"/>
      <object id="9" gid="536870930" x="30" y="84" width="12" height="20"/>
      <object id="6" gid="4" x="70" y="30" visible="0"/></objectgroup>
      <objectgroup name="as listed" draworder="index">
      <object id="7" gid="1" x="70" y="64"/><object id="8" gid="16" x="73" y="60"/>
      </objectgroup>]]):format(6 | X, 7 | Y)
    assert_drawn_as_by_tiled(
      maps.tmx(11, 11, maps.tileset() .. TALL .. COLLECTION:format("") .. objects),
      { json = true }
    )
  end)

  it("with object alignment, and a template whose tileset has other numbers", function()
    assert_drawn_as_by_tiled({
      ["things.tsx"] = COLLECTION:format('objectalignment="center"'):gsub('firstgid="30"', ""),
      ["kit/tree.tx"] = [[<template><tileset firstgid="1" source="../things.tsx"/>
        <object gid="8" width="24" height="40"/></template>]],
      ["level.tmx"] = maps.tmx(
        9,
        6,
        maps.tileset()
          .. [[<tileset firstgid="17" source="things.tsx"/>
        <objectgroup><object id="1" template="kit/tree.tx" x="14" y="22"/>
        <object id="2" template="kit/tree.tx" x="50" y="16" rotation="-90"/>
        <object id="3" template="kit/tree.tx" gid="2" x="40" y="44" width="8" height="8"/>
        </objectgroup>]]
      ),
    }, { json = true, templates = true })
  end)

  it("with an infinite map that reaches into negative cells", function()
    local function chunk(x, y)
      local cells = {}
      for i = 1, 256 do
        cells[i] = (i * 7 + x + y // 16) % 17
      end
      return ('<chunk x="%d" y="%d" width="16" height="16">%s</chunk>'):format(
        x,
        y,
        table.concat(cells, ",")
      )
    end
    local layer = '<layer name="a" width="4" height="4"><data encoding="csv">%s</data></layer>'
    local content = maps.tileset() .. layer:format(chunk(16, -16) .. chunk(-16, -16) .. chunk(0, 0))
    assert_drawn_as_by_tiled(
      maps.tmx(4, 4, content, 'infinite="1"'),
      { left = -128, top = -128, json = true }
    )
  end)

  it("with frames of animation that are stretched to their tile", function()
    local tileset = [[<tileset firstgid="1" name="mixed" tilewidth="32" tileheight="32" columns="0">
      <tileoffset x="1" y="-2"/><tile id="0"><image source="art/wide.png"/>
      <animation><frame tileid="1" duration="900"/></animation></tile>
      <tile id="1"><image source="art/small.png"/></tile></tileset>]]
    local rows = ("0,0,0,0,0,0,0/"):rep(2) .. ("1,0,0,%d,0,0,2/0,0,0,0,0,0,0"):format(1 | D | X)
    local object = '<objectgroup><object gid="1" x="8" y="32"/></objectgroup>'
    assert_drawn_as_by_tiled(maps.tmx(7, 4, tileset .. maps.layer("a", rows) .. object))
  end)

  for _, frames in ipairs { 2, 10, 21, 26 } do
    it("with animations that loop, or stop on a frame of no length, at frame " .. frames, function()
      local tileset = maps.tileset [[<tile id="0"><animation><frame tileid="5" duration="100"/>
        <frame tileid="0" duration="200"/><frame tileid="15" duration="100"/></animation></tile>
        <tile id="2"><animation><frame tileid="5" duration="100"/>
        <frame tileid="9" duration="0"/><frame tileid="15" duration="100"/></animation></tile>
        <tile id="3"><animation><frame tileid="7" duration="0"/>
        <frame tileid="4" duration="0"/></animation></tile>]]
      local object = '<objectgroup><object gid="1" x="8" y="16"/></objectgroup>'
      assert_drawn_as_by_tiled(
        maps.tmx(3, 2, tileset .. maps.layer("a", "1,6,3/2,0,4") .. object),
        { frames = frames }
      )
    end)
  end
end)

describe("map:draw", function()
  local function colors(folder, name)
    return host.read_png(folder .. "/" .. name)
  end

  it("shows a large tile whose cell is outside the view", function()
    local folder =
      maps.folder(maps.tmx(1, 9, COLLECTION:format("") .. maps.layer("a", "0/0/0/0/0/0/0/0/37")))
    local ours = maps.screenshot(folder, 8, 8, "graze.draw.camera(20, 36) map:draw()", "level.tmx")
    assert.equal(colors(folder, "art/tall.png"):color(16, 0), ours:color(0, 0))
  end)

  it("shows a tile object whose anchor is far outside the view", function()
    local object = [[<objectgroup>
      <object gid="1" x="800" y="0" width="800" height="800" rotation="180"/></objectgroup>]]
    local folder = maps.folder(maps.tmx(1, 1, maps.tileset() .. object))
    local ours = maps.screenshot(folder, 8, 8, "map:draw()", "level.tmx")
    assert.equal(colors(folder, "tiles.png"):color(7, 7), ours:color(4, 4))
  end)

  it("shifts a layer by its parallax, measured from the map's origin for it", function()
    local layer = '<group parallaxx="0.5"><imagelayer parallaxx="0.5" parallaxy="0">'
      .. '<image source="tiles.png"/></imagelayer></group>'
    local folder = maps.folder(maps.tmx(4, 4, layer, 'parallaxoriginx="8" parallaxoriginy="8"'))
    local ours =
      maps.screenshot(folder, 16, 16, "graze.draw.camera(48, 500) map:draw()", "level.tmx")
    assert.equal(colors(folder, "tiles.png"):color(10, 0), ours:color(0, 0)) -- a quarter of 40
  end)

  it("shows a part of an image, and tiles that are fitted to the grid", function()
    local folder = maps.folder(
      maps.tmx(
        2,
        1,
        [[
      <tileset firstgid="1" name="part"><tile id="0" x="8" y="16" width="8" height="8">
      <image source="tiles.png"/></tile></tileset>
      <tileset firstgid="2" name="fit" tilerendersize="grid" fillmode="preserve-aspect-fit">
      <tile id="0" x="3" y="5" width="2" height="4"><image source="tiles.png"/></tile></tileset>]]
          .. maps.layer("a", "1,2")
      )
    )
    local ours, tiles =
      maps.screenshot(folder, 16, 8, "map:draw()", "level.tmx"), colors(folder, "tiles.png")
    assert.same(
      { tiles:color(8, 16), "#000000", tiles:color(3, 5), tiles:color(4, 8), "#000000" },
      {
        ours:color(0, 0),
        ours:color(9, 0),
        ours:color(10, 0),
        ours:color(13, 7),
        ours:color(14, 7),
      }
    )
  end)

  it("follows changes to cells, layers and objects", function()
    local objects = '<objectgroup><object name="a" gid="3" x="0" y="16"/>'
      .. '<object name="b" gid="4" x="16" y="16"/></objectgroup>'
    local content = maps.tileset()
      .. maps.layer("a", "1,1,0/0,0,0")
      .. maps.layer("b", "5,0,0/0,0,0")
      .. objects
    local folder = maps.folder(maps.tmx(3, 2, content))
    local ours = maps.screenshot(
      folder,
      24,
      16,
      [[
      map.layers.a:set(0, 0, nil) map.layers.a:set(2, 0, 2) map.layers.b.visible = false
      map:object("a").shape.x = 8 map:object("b").visible = false map:draw()]],
      "level.tmx"
    )
    local tiles = colors(folder, "tiles.png")
    assert.same(
      { "#000000", tiles:color(0, 0), tiles:color(8, 0) },
      { ours:color(0, 0), ours:color(8, 0), ours:color(16, 0) }
    )
    assert.same(
      { "#000000", tiles:color(16, 0), "#000000" },
      { ours:color(0, 8), ours:color(8, 8), ours:color(16, 8) }
    )
  end)

  it("draws one layer alone, though it is hidden", function()
    local content = maps.tileset()
      .. maps.layer("a", "1,0")
      .. maps.layer("b", "0,2", 'visible="0"')
    local folder = maps.folder(maps.tmx(2, 1, content))
    local ours = maps.screenshot(folder, 16, 8, "map.layers.b:draw()", "level.tmx")
    assert.same(
      { "#000000", colors(folder, "tiles.png"):color(8, 0) },
      { ours:color(0, 0), ours:color(8, 0) }
    )
  end)

  it("sets text in its box and its colour", function()
    local text = '<objectgroup><object x="0" y="0" width="80" height="40">'
      .. '<text color="#ff0000" pixelsize="20" halign="right">H</text></object></objectgroup>'
    local ours =
      maps.screenshot(maps.folder(maps.tmx(10, 5, text)), 80, 40, "map:draw()", "level.tmx")
    local leftmost
    for x = 79, 0, -1 do
      leftmost = ours:color(x, 10) == "#ff0000" and x or leftmost
    end
    assert.is_true(leftmost > 60)
  end)

  it("draws ASCII art in its colours, shapes and images", function()
    local folder = maps.folder()
    local load = [[graze.map.parse("r/i\no.f", {
      r = { color = "red" }, ["/"] = { color = "blue", shape = graze.Polygon { 0, 8, 8, 8, 8, 0 } },
      i = { image = "tiles.png", frame = 6 }, o = { object = "coin", color = "lime" },
      f = { object = "flag", image = "tiles.png", frame = 2 } }, { tile_width = 8 })]]
    local ours, tiles =
      maps.screenshot(folder, 24, 16, "map:draw()", load), colors(folder, "tiles.png")
    assert.same({
      "#ff0000",
      "#000000",
      "#0000ff",
      tiles:color(8, 8),
      "#00ff00",
      "#000000",
      tiles:color(8, 0),
    }, {
      ours:color(4, 4),
      ours:color(9, 1),
      ours:color(14, 6),
      ours:color(16, 0),
      ours:color(4, 12),
      ours:color(12, 12),
      ours:color(16, 8),
    })
  end)
end)
