local maps = require "tests.support.maps"

local CELLS = [[
  local found = {}
  for column, row, tile in map.layers[1]:cells() do
    found[#found + 1] = { column, row, tile.gid, select(2, map.layers[1]:get(column, row)) }
  end
  return found]]

-- Asks about level.tmx, and about the JSON that Tiled makes of it.
local function assert_both(expected, files, code)
  local folder = maps.folder(files)
  assert.same(expected, maps.ask_in(folder, "local map = level() " .. code))
  maps.tiled(folder, { "tiled", "--export-map", "json", "level.tmx", "level.json" })
  assert.same(expected, maps.ask_in(folder, "local map = graze.map.load('level.json') " .. code))
end

local function with_objects(objects, tileset)
  return maps.tmx(4, 4, (tileset or "") .. "<objectgroup>" .. objects .. "</objectgroup>")
end

describe("tile data", function()
  local expected = {
    { 0, 0, 1, false, false, false },
    { 1, 0, 2, false, false, false },
    { 0, 1, 3, true, false, false },
    { 1, 1, 4, false, true, false },
    { 2, 1, 1, true, true, true },
  }
  for name, data in pairs {
    csv = 'encoding="csv">\n1,2,0,\n2147483651,1073741828,3758096385\n',
    ["csv with signed numbers"] = 'encoding="csv">1, 2, 0, -2147483645, 1073741828, -536870911,',
    ["csv with the hexagonal flag"] = 'encoding="csv">268435457,2,268435456,2147483651,'
      .. "1073741828,3758096385",
    xml = '><tile gid="1"/><tile gid="2"/><tile/>\n<tile gid="2147483651"/>'
      .. '<tile gid="1073741828"/><tile gid="3758096385"/>',
    base64 = 'encoding="base64">\n   AQAAAAIAAAAAAAAA\r\nAwAAgAQAAEABAADg\n  ',
    zlib = 'encoding="base64" compression="zlib">eJxjZGBgYGKAAGYGhgYWBgYHRgaGBwAHQAGs',
    gzip = 'encoding="base64" '
      .. 'compression="gzip">H4sIAAAAAAAA/2NkYGBgYoAAZgaGBhYGBgdGBoYHAJrY7j0YAAAA',
    zstd = 'encoding="base64" '
      .. 'compression="zstd">KLUv/SQYwQAAAQAAAAIAAAAAAAAAAwAAgAQAAEABAADg9/BXeA==',
  } do
    it("is read from " .. name, function()
      local layer = '<layer name="a" width="3" height="2"><data ' .. data .. "</data></layer>"
      local tmx = maps.tmx(3, 2, maps.tileset() .. layer)
      if name == "zlib" or name == "csv" then
        assert_both(expected, tmx, CELLS)
      else
        assert.same(expected, maps.ask(tmx, "local map = level() " .. CELLS))
      end
    end)
  end

  it("may lie in chunks that are very far apart", function()
    local layer = [[<layer name="a"><data>
      <chunk x="900000" y="900000" width="2" height="1"><tile/><tile gid="2"/></chunk>
      <chunk x="-900000" y="-16" width="1" height="1"><tile gid="1"/></chunk></data></layer>
      <layer name="empty"><data encoding="csv"/></layer>]]
    local tmx = maps.tmx(4, 4, maps.tileset() .. layer, 'infinite="1"')
    assert.same(
      { { -900000, -16, 1, false, false, false }, { 900001, 900000, 2, false, false, false } },
      maps.ask(tmx, "local map = level() " .. CELLS)
    )
    assert.same(
      { 1800002, 900017, -7200000, -128, 14400016, 7200136 },
      maps.ask(tmx, "local map = level() return { map.width, map.height, map:bounds() }")
    )
  end)

  it("can be changed on either side of what a row holds", function()
    local tmx = maps.tmx(5, 2, maps.tileset() .. maps.layer("a", "0,0,1,0,0/0,0,0,0,0"))
    assert.same(
      { "0,0:2", "4,0:3", "1,1:16" },
      maps.ask(
        tmx,
        [[
      local map, found = level(), {}
      local layer = map.layers.a
      layer:set(0, 0, 2) layer:set(4, 0, map:tile(3)) layer:set(2, 0, nil) layer:set(1, 1, 16)
      for column, row, tile in layer:cells() do found[#found + 1] = column .. "," .. row .. ":"
      .. tile.gid end
      return found]]
      )
    )
  end)
end)

describe("a map", function()
  it("has its sizes, and its layers in order and by name", function()
    local content = maps.tileset()
      .. maps.layer("ground", "1,0,0/0,0,0")
      .. '<group name="town"><objectgroup name="ground"/><imagelayer name="sign"/></group>'
    assert_both(
      {
        3,
        2,
        8,
        8,
        "#11223380",
        { "ground:tiles", "ground:objects", "sign:image" },
        "tiles",
        "objects",
        "town",
        2,
        -1,
        2,
      },
      maps.tmx(3, 2, content, 'backgroundcolor="#80112233"'),
      [[local layers, names = map.layers, {}
      for i, layer in ipairs(layers) do names[i] = layer.name .. ":" .. layer.kind end
      return { map.width, map.height, map.tile_width, map.tile_height, map.background, names,
        layers.ground.kind, layers["town/ground"].kind, layers.sign.parent.name,
        #layers.town.layers,
        map:cell_at(-0.5, 16) }]]
    )
  end)

  it("has typed properties", function()
    local properties = [[<properties>
      <property name="count" type="int" value="-3"/><property name="speed" type="float" value="2"/>
      <property name="dark" type="bool" value="false"/><property name="digits" value="007"/>
      <property name="fog" type="color" value="#80ff0000"/>
      <property name="music" type="file" value="sounds/../tune.ogg"/>
      <property name="story">Über &amp; 100%s
out</property>
      <property name="boss" type="object" value="9"/>
      <property name="nobody" type="object" value="0"/>
      </properties><objectgroup><object id="9" name="ogre"/></objectgroup>]]
    assert_both(
      {
        count = -3,
        speed = 2,
        dark = false,
        digits = "007",
        fog = "#ff000080",
        music = "tune.ogg",
        story = "Über & 100%s\nout",
        boss = "ogre",
        types = "integer float",
      },
      maps.tmx(1, 1, properties),
      "local p = map.properties p.boss, p.types = p.boss.name,"
        .. " math.type(p.count) .. ' ' .. math.type(p.speed) return p"
    )
  end)

  it("has no value for a colour or a file that is unset", function()
    local unset = [[<property name="a" type="color" value=""/><property name="b" type="file"/>]]
    local tmx = maps.tmx(1, 1, "<properties>" .. unset .. "</properties>")
    assert.same({}, maps.ask(tmx, "return level().properties"))
  end)

  it("has class and list properties, over the defaults of a project", function()
    local files = {
      ["game.tiled-project"] = [[{"propertyTypes": [{"name": "Mood", "type": "enum",
        "values": ["calm"]},
        {"name": "Stats", "type": "class", "members": [{"name": "hp", "type": "int", "value": 10},
          {"name": "glow", "type": "color", "value": "#ff00ff00"}, {"name": "armour",
          "type": "int", "value": 1}]},
        {"name": "Ogre", "type": "class", "useAs": ["object"], "members": [{"name": "angry", "type": "bool",
        "value": true},
          {"name": "stats", "type": "class", "propertyType": "Stats", "value": {"armour": 5}}]}]}]],
      ["level.tmx"] = with_objects([[<object class="Ogre"><properties>
        <property name="stats" type="class" propertytype="Stats"><properties>
        <property name="hp" type="int" value="99"/></properties></property>
        <property name="loot" type="list"><item value="key"/><item type="list">
        <item type="int" value="4"/></item></property>
        </properties></object>]]),
      ["level.tmj"] = [[{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "layers": [{"type": "objectgroup",
        "objects": [{"type": "Ogre", "properties": [{"name": "stats", "type": "class",
        "propertytype": "Stats", "value": {"hp": 99}},
        {"name": "loot", "type": "list", "value": [{"type": "string", "value": "key"},
        {"type": "list", "value": [{"type": "int", "value": 4}]}]}]}]}]}]],
    }
    local loot = { "key", { 4 } }
    for _, file in ipairs { "level.tmx", "level.tmj" } do
      assert.same(
        {
          { stats = { hp = 99 }, loot = loot },
          { angry = true, stats = { hp = 99, armour = 1, glow = "#00ff00ff" }, loot = loot },
        },
        maps.ask(
          files,
          ([[return { graze.map.load(%q).objects[1].properties,
          graze.map.load(%q, { project = "game.tiled-project" }).objects[1].properties }]]):format(
            file,
            file
          )
        )
      )
    end
  end)

  it("inherits a class value whole, and only the classes that are for its kind of thing", function()
    local function stats(member, value)
      local form = [[<properties><property name="stats" type="class" propertytype="Stats">
        <properties><property name="%s" type="int" value="%d"/></properties></property></properties>]]
      return form:format(member, value)
    end
    local function class(name, use, member)
      local form =
        [[{"name": "%s", "type": "class", %s "members": [{"name": "%s", "type": "int", "value": 10}]}]]
      return form:format(name, use and ('"useAs": ["%s"],'):format(use) or "", member)
    end
    local classes = { class("Stats", nil, "hp") }
    for _, use in ipairs { "property", "map", "tileset", "tile", "layer", "object" } do
      classes[#classes + 1] = class("Door", use, use)
    end
    local files = {
      ["game.tiled-project"] = '{"propertyTypes": [' .. table.concat(classes, ",") .. "]}",
      ["ogre.tx"] = "<template><object>" .. stats("hp", 50) .. "</object></template>",
      ["level.tmx"] = maps.tmx(
        1,
        1,
        maps.tileset('<tile id="0" type="Door"/>', 'class="Door"')
          .. '<objectgroup class="Door"><object gid="1"/><object type="Stats"/>'
          .. ('<object template="ogre.tx">%s</object></objectgroup>'):format(stats("speed", 2)),
        'class="Door"'
      ),
    }
    assert.same(
      {
        { map = 10 },
        { tileset = 10 },
        { tile = 10 },
        { layer = 10 },
        { object = 10 },
        {},
        { stats = { hp = 10, speed = 2 } },
      },
      maps.ask(
        files,
        [[local map, found = graze.map.load("level.tmx", { project = "game.tiled-project" }), {}
        for i, each in ipairs { map, map.tilesets[1], map:tile(1), map.layers[1], table.unpack(map.objects) } do
          found[i] = each.properties
        end
        return found]]
      )
    )
  end)

  it("keeps the place in a list of what is unset or deleted", function()
    local level = with_objects [[<object id="1"><properties><property name="route" type="list">
      <item type="object" value="0"/><item type="object" value="9"/><item type="color" value=""/>
      <item type="file" value=""/><item type="object" value="1"/></property></properties></object>]]
    local code =
      "local route = level().objects[1].properties.route route[5] = route[5].id return route"
    assert.same({ false, false, false, false, 1 }, maps.ask(level, code))
  end)

  it("finds objects by name and id, after a script has changed them too", function()
    local level =
      with_objects '<object id="1" name="a"/><object id="2" name="a"/><object id="3" name="1"/>'
    local code = [[local map = level()
      local found = { map:object("a").id, map:object("1").id, map:object(1.0).name }
      table.remove(map.objects, 1)
      found[4], found[5] = map:object("a").id, map:object(1) == nil
      map:object("a").name = "b"
      found[6], found[7] = map:object("b").id, map:object("a") == nil
      return found]]
    assert.same({ 1, 3, "a", 2, true, 2, true }, maps.ask(level, code))
  end)

  it("is as large as its filled cells if it is infinite, whatever its chunks", function()
    local chunks = {}
    for i = 0, 15 do
      local left, top, cells = i % 4 * 16 - 16, i // 4 * 16 - 16, {}
      for at = 0, 255 do
        local x, y = left + at % 16, top + at // 16
        cells[at + 1] = math.min(x, y) >= -8 and math.max(x, y) < 40 and 1 or 0
      end
      chunks[i + 1] = ('<chunk x="%d" y="%d" width="16" height="16">%s</chunk>'):format(
        left,
        top,
        table.concat(cells, ",")
      )
    end
    local layer = '<layer><data encoding="csv">' .. table.concat(chunks) .. "</data></layer>"
    local code =
      "local map = level() map.layers[1]:set(99, 99, 0) return { map.width, map.height, map:bounds() }"
    assert.same(
      { 48, 48, -64, -64, 384, 384 },
      maps.ask(maps.tmx(9, 9, maps.tileset() .. layer, 'infinite="1"'), code)
    )
  end)

  it("may be JSON from before Tiled 1.2", function()
    local json = [[{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "version": 1,
      "properties": {"fog": "#ff102030", "title": "old"}, "propertytypes": {"fog": "color",
      "title": "string"},
      "tilesets": [{"firstgid": 1, "name": "t", "image": "art\\..\/tiles.png", "tilewidth": 8,
      "tileheight": 8,
        "tiles": {"1": {"type": "ice"}}, "tileproperties": {"1": {"slip": 0.5}},
        "tilepropertytypes": {"1": {"slip": "float"}} }],
      "layers": [{"type": "tilelayer", "name": "a", "x": 0, "y": 0, "width": 2, "height": 1,
      "data": [1, 2], "properties": null}]}]]
    assert.same(
      {
        { fog = "#102030ff", title = "old" },
        { gid = 2, id = 1, tileset = "t", class = "ice", properties = { slip = 0.5 } },
      },
      maps.ask(
        { ["old.json"] = json },
        "local map = graze.map.load('old.json') return { map.properties, (map.layers.a:get(1, 0)) }"
      )
    )
  end)

  it("finds files from the file that names them, also with backslashes", function()
    assert.equal(
      "far",
      maps.ask({
        ["levels/one.tmx"] = maps.tmx(
          1,
          1,
          [[<tileset firstgid="1" source="..\sets\far.tsj"/>]] .. maps.layer("a", "1")
        ),
        ["sets/far.tsj"] = [[{"type": "tileset", "name": "far", "image": "..\\tiles.png",
          "tilewidth": 8, "tileheight": 8}]],
      }, "return graze.map.load('levels/one.tmx').layers.a:get(0, 0).tileset")
    )
  end)

  it("lists its tilesets with their properties", function()
    local expected = { { name = "tiles", class = "", first_gid = 1, properties = { wet = true } } }
    assert_both(expected, maps.tmx(1, 1, maps.tileset(maps.flag("wet"))), "return map.tilesets")
  end)

  it("takes a blank number in a property for 0", function()
    local content = [[<properties><property name="count" type="int" value=""/>
      <property name="speed" type="float" value=""/><property name="boss" type="object" value=""/>
      </properties>]]
    local found = maps.ask(maps.tmx(1, 1, content), "return level().properties")
    assert.same({ count = 0, speed = 0 }, found)
  end)

  it("reads blank attributes and short colours as Tiled does", function()
    local content = [[<properties><property name="fog" type="color" value="#f80"/></properties>
      <objectgroup><object id="" x="3" y="4" width="" height="5" rotation=""/></objectgroup>]]
    assert_both(
      { { fog = "#ff8800ff" }, { 3, 4, 0, 5 } },
      maps.tmx(1, 1, content),
      "return { map.properties, { map.objects[1].shape:bounds() } }"
    )
  end)

  it("leaves a URL in a file property as it is, unless it climbs", function()
    local content = [[<properties>
      <property name="tune" type="file" value="https://example.org/a/tune.ogg"/>
      <property name="odd" type="file" value="up://../tune.ogg"/></properties>]]
    assert.same(
      { tune = "https://example.org/a/tune.ogg", odd = "tune.ogg" },
      maps.ask(maps.tmx(1, 1, content), "return level().properties")
    )
  end)

  it("needs no image for a hidden image layer", function()
    local layer = [[<imagelayer visible="0"><image source="gone.png"/></imagelayer>]]
    assert.equal("gone.png", maps.ask(maps.tmx(1, 1, layer), "return level().layers[1].image"))
  end)

  it("takes data with no elements as an empty layer", function()
    local tmx = maps.tmx(2, 2, [[<layer name="a" width="2" height="2"><data/></layer>]])
    assert.same({}, maps.ask(tmx, "local map = level() " .. CELLS))
  end)

  it("needs no image for tiles that it does not use", function()
    local unused =
      '<tileset firstgid="17" name="b"><tile id="0"><image source="gone.png"/></tile></tileset>'
    assert.equal(
      1,
      maps.ask(
        maps.tmx(1, 1, maps.tileset() .. unused .. maps.layer("a", "1")),
        "return #level().layers"
      )
    )
  end)

  local clean = maps.tmx(1, 1, '<objectgroup name="café €"/>')
  local function utf16(order)
    return (
      clean:gsub(utf8.charpattern, function(c)
        return string.pack(order .. "I2", utf8.codepoint(c))
      end)
    )
  end
  for name, bytes in pairs {
    ["a byte order mark and CRLF"] = "\xef\xbb\xbf" .. clean:gsub("\n", "\r\n"),
    ["blank lines first"] = "\n\n  " .. clean,
    ["an old DOCTYPE"] = clean:gsub("\n", '\n<!DOCTYPE map SYSTEM "map.dtd">\n', 1),
    ["UTF-16"] = "\xff\xfe" .. utf16("<"),
    ["big-endian UTF-16"] = "\xfe\xff" .. utf16(">"),
    ["Windows-1252, if it says so #linux"] = '<?xml version="1.0" encoding="windows-1252"?>'
      .. clean:gsub("^<%?.-%?>", ""):gsub("é", "\xe9"):gsub("€", "\x80"),
  } do
    it("reads the same with " .. name, function()
      assert.equal("café €", maps.ask(bytes, "return level().layers[1].name"))
    end)
  end
end)

describe("an object", function()
  local SHAPES = [[local shapes = {}
    for i, object in ipairs(map.objects) do shapes[i] = object.shape end
    return boxes(shapes)]]

  it(
    "has a shape of its kind, turned clockwise about its anchor and moved by its layers",
    function()
      local content = maps.tileset()
        .. [[<group offsetx="100"><objectgroup offsety="200">
      <object x="1" y="2" width="30" height="10"/>
      <object x="1" y="2" width="30" height="10" rotation="90"/>
      <object x="0" y="0" width="10" height="10" rotation="180"><ellipse/></object>
      <object x="0" y="0" width="40" height="10"><ellipse/></object>
      <object x="5" y="6"><point/></object>
      <object x="10" y="10" rotation="-90"><polygon points="0,0 20,0 20,5"/></object>
      <object x="10" y="10"><polyline points="0,0 -4,3"/></object>
      <object gid="1" x="10" y="30" width="16" height="24"/>
      <object gid="1" x="10" y="30" width="16" height="24" rotation="90"/>
      <object x="3" y="4" width="50" height="20"><text>Hi</text></object></objectgroup></group>]]
      assert_both({
        { "rect", 101, 202, 30, 10 },
        { "rect", 91, 202, 10, 30 },
        { "circle", 90, 190, 10, 10 },
        { "polygon", 100, 200, 40, 10 },
        { "circle", 105, 206, 0, 0 },
        { "polygon", 110, 190, 5, 20 },
        { "segment", 106, 210, 4, 3 },
        { "rect", 110, 206, 16, 24 },
        { "rect", 110, 230, 24, 16 },
        { "rect", 103, 204, 50, 20 },
      }, maps.tmx(4, 4, content), SHAPES)
    end
  )

  it("is a polygon when it is a box turned by any other angle", function()
    local box = maps.ask(
      with_objects('<object x="10" y="20" width="8" height="4" rotation="30"/>'),
      "local map = level() " .. SHAPES
    )[1]
    assert.equal("polygon", box[1])
    for index, value in ipairs { 8, 20, 2 + 4 * 3 ^ 0.5, 4 + 2 * 3 ^ 0.5 } do
      assert.near(value, box[index + 1], 1e-12)
    end
  end)

  it("may be a capsule", function()
    local tmx = with_objects('<object x="10" y="20" width="8" height="30"><capsule/></object>')
    assert.same(
      { 14, 24, 14, 46, 4 },
      maps.ask(
        tmx,
        "local s = level().objects[1].shape return { s.x1, s.y1, s.x2, s.y2, s.radius }"
      )
    )
  end)

  it("has a segment for each side of a polyline, or of a polygon that crosses itself", function()
    local tmx = with_objects([[<object x="1" y="1"><polyline points="0,0 4,0 4,4"/></object>
      <object><polygon points="0,0 10,10 10,0 0,10"/></object>]])
    assert.same(
      { { 1, 1, 5, 1, 5, 5 }, { { "segment", 1, 1, 4, 0 }, { "segment", 5, 1, 0, 4 } }, 4 },
      maps.ask(
        tmx,
        "local o = level().objects return { o[1].points, boxes(o[1].shapes), #o[2].shapes }"
      )
    )
  end)

  it("takes its class from type or class, and is found by class, name or id", function()
    local tmx = with_objects(
      '<object id="4" name="a" type="coin"/><object id="5" name="b" class="coin"/><object id="6"/>'
    )
    assert.same(
      { 2, 5, "a", "", true, true },
      maps.ask(
        tmx,
        [[local map = level()
      return { #map:objects_of("coin"), map:object("b").id, map:object(4).name, map:object(6).class,
        map:object("c") == nil, map.objects[1].shape.data == map.objects[1] }]]
      )
    )
  end)

  it("inherits from its template and then from its tile", function()
    local function property(name, value)
      return ('<property name="%s" value="%s"/>'):format(name, value)
    end
    assert_both(
      { "hero", "knight", { a = "tile", b = "template", c = "own" }, 16, 4, "set" },
      {
        ["set.tsx"] = [[<tileset name="set" tilewidth="8" tileheight="8">
          <image source="tiles.png" width="32" height="32"/>
        <tile id="2" type="knight"><properties>]] .. property("a", "tile") .. property(
          "b",
          "tile"
        ) .. "</properties></tile></tileset>",
        ["hero.tx"] = [[<template><tileset firstgid="1" source="set.tsx"/>
          <object name="hero" gid="3" width="16" height="16">
        <properties>]]
          .. property("b", "template")
          .. property("c", "template")
          .. "</properties></object></template>",
        ["level.tmx"] = with_objects(
          '<object template="hero.tx" x="0" y="0" width="16" height="4"><properties>'
            .. property("c", "own")
            .. "</properties></object>",
          maps.tileset()
        ),
      },
      "local o = map.objects[1] return { o.name, o.class, o.properties, o.width, o.height,"
        .. " o.tile.tileset }"
    )
  end)
end)
