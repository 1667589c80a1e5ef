local maps = require "tests.support.maps"

local function added(tmx, options, answer)
  local form = "local map, world = level(), graze.World() local shapes = map:add_to(world,"
    .. " %s) assert(#world == #shapes) return %s"
  return maps.ask(tmx, form:format(options or "nil", answer or "boxes(shapes)"))
end

local function shaped(id, objects)
  return ('<tile id="%d"><objectgroup>%s</objectgroup></tile>'):format(id, objects)
end

describe("map:add_to", function()
  it("makes tiles and plain objects fixed, but not tile objects", function()
    local content = maps.tileset()
      .. maps.layer("walls", "1")
      .. '<objectgroup name="solid"><object id="1" width="8" height="8"/>'
      .. '<object id="2" gid="1" width="8" height="8"/></objectgroup>'
    local answer = "{ shapes[1].fixed, shapes[2].fixed, shapes[3].fixed }"
    assert.same({ true, true, false }, added(maps.tmx(1, 1, content), nil, answer))
  end)

  it("keeps a mark beside a property of a like name that is neither true nor false", function()
    local tile = [[<tile id="0"><properties><property name="collides" type="bool" value="true"/>
      <property name="collision" value="stone"/></properties></tile>]]
    local content = maps.tileset(tile) .. maps.layer("a", "1,2")
    assert.same({ { "rect", 0, 0, 8, 8 } }, added(maps.tmx(2, 1, content)))
  end)

  it("takes a hidden collision layer whole, and leaves scenery", function()
    local content = maps.tileset()
      .. maps.layer("grass", "1,1")
      .. maps.layer("Collision Layer", "0,2", 'visible="0" offsety="3"')
    assert.same({ { "rect", 8, 3, 8, 8 } }, added(maps.tmx(2, 1, content)))
  end)

  it(
    "takes tiles, layers, groups and objects that are marked, unless they say otherwise",
    function()
      local tiles = '<tile id="1">'
        .. maps.flag("Collides")
        .. '</tile><tile id="2">'
        .. maps.flag("solid", false)
        .. "</tile>"
      local content = maps.tileset(tiles)
        .. maps.layer("a", "1,2,3,0")
        .. "<group>"
        .. maps.flag("solid")
        .. maps.layer("b", "0,0,3,1")
        .. "</group>"
        .. maps.layer("walls", "1,0,0,0", "", maps.flag("solid", false))
        .. [[<objectgroup><object type="Wall" x="40" width="1" height="1"/>
          <object type="coin" x="50"/>
        <object x="60" width="2" height="2"><properties>
        <property name="collidable" value="true"/></properties></object></objectgroup>]]
      assert.same({
        { "rect", 8, 0, 8, 8 },
        { "rect", 24, 0, 8, 8 },
        { "rect", 40, 0, 1, 1 },
        { "rect", 60, 0, 2, 2 },
      }, added(maps.tmx(4, 1, content)))
    end
  )

  it("flips a tile's collision shapes with the tile", function()
    local cells = {}
    for flags = 0, 7 do
      cells[#cells + 1] = 1 | flags << 29
    end
    local tileset = maps.tileset(shaped(0, '<object x="1" y="2" width="3" height="1"/>'))
    assert.same({
      { "rect", 1, 2, 3, 1 },
      { "rect", 8 + 2, 1, 1, 3 }, -- diagonal
      { "rect", 16 + 1, 5, 3, 1 }, -- y
      { "rect", 24 + 2, 4, 1, 3 },
      { "rect", 32 + 4, 2, 3, 1 }, -- x
      { "rect", 40 + 5, 1, 1, 3 },
      { "rect", 48 + 4, 5, 3, 1 },
      { "rect", 56 + 5, 4, 1, 3 },
    }, added(maps.tmx(8, 1, tileset .. maps.layer("a", table.concat(cells, ",")))))
  end)

  it("puts the shapes of a large, offset tile where its picture is", function()
    local tileset = '<tileset firstgid="1" name="t" tilewidth="12" tileheight="20">'
      .. '<tileoffset x="-3" y="2"/><image source="art/tall.png"/>'
      .. shaped(0, '<object x="0" y="0" width="4" height="4"><ellipse/></object>')
      .. "</tileset>"
    assert.same(
      { { "circle", -3, -10, 4, 4 }, { "circle", 8 - 3 + 16, -2, 4, 4 } },
      added(maps.tmx(2, 1, tileset .. maps.layer("a", "1," .. (1 | 5 << 29))))
    )
  end)

  it("stretches, flips and turns the collision shapes of a tile object", function()
    local tileset = maps.tileset(shaped(0, '<object><polygon points="0,0 4,0 0,2"/></object>'))
    local object = '<objectgroup><object gid="2147483649" x="100" y="100" width="16" height="32" '
      .. 'rotation="90"/></objectgroup>'
    assert.same({ { "polygon", 124, 108, 8, 8 } }, added(maps.tmx(1, 1, tileset .. object)))
  end)

  it("makes body fields of properties, and says where each shape came from", function()
    local tiles = '<tile id="0" type="ledge">'
      .. maps.flag("one-way")
      .. "</tile>"
      .. shaped(
        1,
        '<object type="spike" width="8" height="2"><properties>'
          .. '<property name="sensor" type="bool" value="true"/>'
          .. '<property name="layer" value="hurt"/></properties></object>'
      )
    assert.same(
      { { true, false, "ground", "ledge", 0, "a" }, { false, true, "hurt", "spike", 1, "a" } },
      added(
        maps.tmx(2, 1, maps.tileset(tiles) .. maps.layer("a", "1,2")),
        '{ fields = { layer = "ground" } }',
        [[(function()
        for i, s in ipairs(shapes) do shapes[i] = { s.one_way, s.sensor, s.layer, s.data.class,
        s.data.column, s.data.layer } end
        return shapes end)()]]
      )
    )
  end)

  it("takes just the layers that are named", function()
    local content = maps.tileset()
      .. maps.layer("walls", "1,0,0")
      .. '<group name="g">'
      .. maps.layer("b", "0,1,0")
      .. "</group>"
      .. maps.layer("c", "0,0,1")
    local tmx = maps.tmx(3, 1, content)
    assert.same(
      { { "rect", 8, 0, 8, 8 }, { "rect", 16, 0, 8, 8 } },
      added(tmx, '{ layers = { "c", "g" } }')
    )
    assert.same({ { "rect", 8, 0, 8, 8 } }, added(tmx, '{ layers = "g/b" }'))
  end)

  it("can fill a second world, with objects back where the map has them", function()
    local objects = [[<objectgroup name="walls"><object x="5" width="1" height="1"/></objectgroup>]]
    local code = [[local map, first, second = level(), graze.World(), graze.World()
      map:add_to(first)[1].x = 50
      local shapes = map:add_to(second)
      return { #first, boxes(shapes), second:has(map.objects[1].shape) }]]
    assert.same({ 1, { { "rect", 5, 0, 1, 1 } }, true }, maps.ask(maps.tmx(1, 1, objects), code))
  end)

  it("leaves a world that can be saved, with the map stored by name", function()
    local objects =
      [[<objectgroup name="walls"><object type="door" x="9" width="1"/></objectgroup>]]
    local tmx = maps.tmx(1, 1, maps.tileset() .. maps.layer("solid", "3") .. objects)
    local code = [[local map, world = level(), graze.World()
      map:add_to(world)
      local names = { level = map }
      local state = graze.restore(graze.snapshot({ world = world, map = map }, names), names)
      local tile, object = state.world:nearest(0, 0).data, state.world:nearest(20, 0).data
      return { state.map == map, tile.tile.gid, object.class, object.layer }]]
    assert.same({ true, 3, "door", "walls" }, maps.ask(tmx, code))
  end)

  it("lets a filter overrule the map", function()
    local tmx =
      maps.tmx(3, 1, maps.tileset() .. maps.layer("walls", "1,2,0") .. maps.layer("b", "0,0,3"))
    local options =
      '{ filter = function(tile) return ({ false, nil, { layer = "water" } })[tile.gid] end }'
    assert.same(
      { { { "rect", 8, 0, 8, 8 }, { "rect", 16, 0, 8, 8 } }, "water" },
      added(tmx, options, "{ boxes(shapes), shapes[2].layer }")
    )
  end)

  it("merges tiles that look different but behave alike, and no others", function()
    local tiles = '<tile id="2" type="ice"/><tile id="3">'
      .. maps.flag("one_way")
      .. "</tile>"
      .. shaped(4, '<object y="4" width="8" height="4"/>')
    local layer = maps.layer("solid", "1,2,3,0/2,1,3,0/4,4,5,5/4,4,5,5")
    assert.same({
      { "rect", 0, 0, 16, 16 },
      { "rect", 16, 0, 8, 16 },
      { "rect", 0, 16, 16, 8 },
      { "rect", 16, 20, 16, 4 },
      { "rect", 0, 24, 16, 8 },
      { "rect", 16, 28, 16, 4 },
    }, added(maps.tmx(4, 4, maps.tileset(tiles) .. layer), "{ merge = true }"))
  end)

  it("covers each solid cell once and no other when it merges", function()
    local rows, seed = {}, 7
    for row = 1, 40 do
      rows[row] = ("x"):rep(40):gsub("x", function()
        seed = seed * 16807 % 2147483647
        return seed % 4 > 0 and "#" or "."
      end)
    end
    local text = table.concat(rows, "\n") .. "\n"
    local seen, count = table.unpack(maps.ask(
      nil,
      ([[
      local world, seen = graze.World(), {}
      graze.map.parse(%q, { ["#"] = "solid" }):add_to(world, { merge = true })
      for row = 0, 39 do
        for column = 0, 39 do
          seen[#seen + 1] = ({ ".", "#" })[#world:at(column * 16 + 8, row * 16 + 8) + 1] or "2"
        end
        seen[#seen + 1] = "\n"
      end
      return { table.concat(seen), #world }]]):format(text)
    ))
    assert.equal(text, seen)
    assert.is_true(count < 400)
  end)
end)

describe("graze.map.parse", function()
  local ART = [=[local map = graze.map.parse("\r\n    #..P\r\n\r\n    █ o/  \r\n  ", {
    ["#"] = "solid", ["█"] = { one_way = true, class = "ledge", bounce = 2 }, P = "player",
    o = { object = "coin", name = "first", shape = graze.Circle(5, 10, 3), worth = 5 },
    ["/"] = { shape = graze.Polygon { 0, 20, 10, 20, 10, 0 } },
  }, { tile_width = 10, tile_height = 20 }) ]=]

  it("drops the indentation and the blank lines around the art", function()
    assert.same(
      { 4, 3, 0, 0, 40, 60 },
      maps.ask(nil, ART .. "return { map.width, map.height, map:bounds() }")
    )
  end)

  it("makes solids of tiles", function()
    assert.same(
      {
        { { "rect", 0, 0, 10, 20 }, { "rect", 0, 40, 10, 20 }, { "polygon", 30, 40, 10, 20 } },
        true,
        2,
      },
      maps.ask(
        nil,
        ART
          .. "local s = map:add_to(graze.World()) return { boxes(s), s[2].one_way,"
          .. " s[2].data.properties.bounce }"
      )
    )
  end)

  it("makes objects", function()
    local shapes = { { "rect", 30, 0, 10, 20 }, { "circle", 22, 47, 6, 6 } }
    assert.same(
      { shapes, "player", "coin", { worth = 5 } },
      maps.ask(
        nil,
        ART
          .. [[local player, coin = map.objects[1], map:object("first")
        return { boxes { player.shape, coin.shape }, player.class, coin.class, coin.properties }]]
      )
    )
  end)
end)
