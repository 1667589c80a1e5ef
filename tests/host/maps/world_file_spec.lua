local host = require "tests.support.host"
local maps = require "tests.support.maps"

local function room(name, layer, rows, attributes)
  local object =
    '<objectgroup><object id="1" name="%s" type="door" gid="3" x="4" y="12"/></objectgroup>'
  return maps.tmx(
    2,
    2,
    maps.tileset() .. maps.layer(layer, rows) .. object:format(name),
    attributes
  )
end

local function with_rooms(world)
  return {
    ["game.world"] = world,
    ["room_0_0.tmx"] = room("west", "rock", "1,2/5,6"),
    ["room_1_-1.tmx"] = room("east", "grass", "9,0/0,16"),
    ["room_0_0.tmx.bak"] = "not a map",
    ["cave.tmx"] = room("cave", "rock", "0,0/0,7"),
  }
end

local LISTED = [[{"type": "world", "maps": [
  {"fileName": "room_0_0.tmx", "x": 0, "y": 0, "width": 16, "height": 16},
  {"fileName": "room_1_-1.tmx", "x": 12, "y": -10, "width": 16, "height": 16},
  {"fileName": "cave.tmx", "x": -30, "y": 4, "width": 16, "height": 16}]}]]

local function patterned(regexp)
  local form =
    [[{"patterns": [{"regexp": %q, "multiplierX": 16, "multiplierY": 20, "offsetX": -3, "offsetY": 1}]}]]
  return with_rooms(form:format(regexp))
end

describe("a world file", function()
  it("is drawn as by tmxrasterizer, from a list or a pattern", function()
    maps.assert_drawn_as_by_tiled(
      with_rooms(LISTED),
      { file = "game.world", left = -30, top = -10 }
    )
    local files = patterned [[room_(-?\d+)_(-?\d+)\.tmx$]]
    maps.assert_drawn_as_by_tiled(files, { file = "game.world", left = -3, top = -19 })
  end)

  it("puts cells, objects and solids where the maps are drawn", function()
    assert.same(
      {
        bounds = { -30, -10, 58, 30 },
        solids = { { "rect", 0, 0, 16, 16 }, { "rect", -22, 12, 8, 8 } },
        east = { { "rect", 16, -6, 8, 8 } },
        cell = { 1, 0, 24, -6 },
        doors = 3,
        outside = true,
      },
      maps.ask(
        with_rooms(LISTED),
        [[local all = graze.map.load "game.world"
        local east = all:map_at(13, 1)
        assert(east == all.maps[2] and east == all.maps["room_1_-1.tmx"])
        local column, row = east:cell_at(21, -3)
        return { bounds = { all:bounds() }, east = boxes { all:object("east").shape },
          solids = boxes(all:add_to(graze.World(), { layers = "rock", merge = true })),
          cell = { column, row, east:cell_center(column, row) }, doors = #all:objects_of "door",
          outside = all:map_at(-5, 5) == nil }]]
      )
    )
  end)

  it("measures parallax from each map's own origin", function()
    local folder = maps.folder {
      ["far.world"] = '{"maps": [{"fileName": "level.tmx", "x": 1000, "y": 0}]}',
      ["level.tmx"] = maps.tmx(
        4,
        4,
        '<imagelayer parallaxx="0.5"><image source="tiles.png"/></imagelayer>'
      ),
    }
    local ours =
      maps.screenshot(folder, 16, 16, "graze.draw.camera(1040, 8) map:draw()", "far.world")
    assert.equal(host.read_png(folder .. "/tiles.png"):color(12, 0), ours:color(0, 0))
  end)

  it("finds maps by the usual regular expressions, and refuses others by name", function()
    local files, lines = with_rooms "", {}
    files["room_0_0.tmx.bak"], files["ow-p0012-n0003.tmx"] = nil, files["cave.tmx"]
    for i, case in ipairs {
      { [[ow-p0*(\d+)-n0*(\d+)\.tmx]], "189 61" },
      { [[^\w{2}-.(\d{4})-[a-z](\d{1,4})]], "189 61" },
      { [[.*?_([-0-9]+)_([\-\d]{2,})[.]tmx]], "13 -19" },
      { [[room_(\d+)]], "two groups" },
      { [[(a|b)_(\d+)]], "list the maps" },
      { [[(?<x>\d+)_(\d+)]], "list the maps" },
    } do
      files[i .. ".world"], lines[i] = patterned(case[1])["game.world"], case[2]
    end
    local found = maps.ask(
      files,
      [[local found = {}
      for i = 1, 6 do
        local ok, all = pcall(graze.map.load, i .. ".world")
        found[i] = ok and ("%d %d"):format(all:bounds()) or all
      end
      return found]]
    )
    for i, line in ipairs(lines) do
      assert.matches(line, found[i], 1, true)
    end
  end)

  it("names a map that is missing, or is a world", function()
    local load = "graze.map.load 'game.world'"
    assert.matches(
      "game.world: a map of the world needs the map gone.tmx",
      maps.failure(with_rooms '{"maps": [{"fileName": "gone.tmx"}]}', load)
    )
    assert.matches(
      "expected a Tiled map, found 'world'",
      maps.failure(with_rooms '{"type": "world", "maps": [{"fileName": "game.world"}]}', load)
    )
  end)
end)
