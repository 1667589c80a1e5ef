-- After a mistake in any file, the natural correction is enough.
local host = require "tests.support.host"
local live = require "tests.support.live"

-- By a rename, so that no stall lets the game see half of the file.
local function put(game, name, bytes)
  assert(os.rename(host.file("draft", bytes), game.folder .. "/" .. name))
end

local function png(size)
  return host.read(host.write_png(host.folder() .. "/a.png", size, size, function()
    return 0, 0, 0
  end))
end

local function map(width)
  local text = '{ "type": "map", "orientation": "orthogonal", "width": %d, "height": 1,'
    .. ' "tilewidth": 8, "tileheight": 8, "tilesets": [], "layers": [] }'
  return text:format(width)
end

local function on_third_frame(code)
  return live.scene { update = "if state.n == 3 then " .. code .. " end", show = "state.n, state.x" }
end

describe("a game that has stopped goes on", function()
  local function check(code, name, bytes, expected)
    local game <close> = live.start { ["main.lua"] = on_third_frame(code) }
    game:says "^main.lua:4: "
    put(game, name, bytes)
    game:prints(expected)
    game:says "^graze: reloaded"
    assert.equal(0, game:count_said "replaying")
  end

  for _, name in ipairs { "two", "two.lua" } do
    it("when the scene that it switches to as '" .. name .. "' is written", function()
      check(("graze.switch %q"):format(name), "two.lua", live.scene { show = "'two'" }, "^two$")
    end)
  end

  it("when a module comes in another letter case", function()
    check("state.x = require 'boss'", "Boss.lua", "return 5", "^3\t5$")
  end)

  it("when an image comes in another letter case", function()
    check("state.x = graze.draw.image_size 'a.png'", "A.PNG", png(5), "^3\t5$")
  end)

  it("with no replay, when only the failed frame has read the map", function()
    check("state.x = graze.map.load('2.tmj').width", "2.tmj", map(5), "^3\t5$")
  end)

  it("with no replay, when only the failed frame has run the file", function()
    check("state.x = dofile 'x.lua'", "x.lua", "return 5", "^3\t5$")
  end)
end)

describe("a save", function()
  it("is seen after the game has asked for any number of missing files #linux", function()
    local source = live.scene {
      load = "for i = 1, 8200 do loadfile('no' .. i) end",
      show = "(require 'late')",
    }
    local game <close> = live.start { ["main.lua"] = source, ["late.lua"] = "return 1" }
    game:prints "^1$"
    assert.equal(0, game:count_said "are watched")
    put(game, "late.lua", "return 2")
    game:prints "^2$"
  end)

  it("that takes away a module which play has required names it", function()
    local game <close> = live.start {
      ["main.lua"] = on_third_frame "state.x = require 'boss'",
      ["boss.lua"] = "return 5",
    }
    game:prints "^3\t5$"
    assert(os.remove(game.folder .. "/boss.lua"))
    game:says "^graze: module 'boss' is gone"
  end)

  it("of a mod that returns nothing names the mod", function()
    local game <close> = live.start { ["main.lua"] = live.scene {}, ["mods/m.lua"] = "return {}" }
    game:prints "^1$"
    put(game, "mods/m.lua", "local mod = {}")
    game:says "^mods/m.lua: a mod's file must end by returning its table"
  end)
end)

describe("a mod that has failed", function()
  local SHOW_X = live.scene { show = "state.x" }

  local function setting_x(value)
    return "local graze = require 'graze'; return { update = function(s) s.x = "
      .. value
      .. " end }"
  end

  local function check(files, name, bytes)
    files["main.lua"] = files["main.lua"] or SHOW_X
    local game <close> = live.start(files)
    game:says "^graze: mod 'm' is switched off"
    put(game, name, bytes)
    game:prints "^5$"
  end

  it("is back when its image is put right", function()
    local mod = setting_x "graze.draw.image_size 'art/a.png'"
    check({ ["mods/m/mod.lua"] = mod, ["mods/m/art/a.png"] = "x" }, "mods/m/art/a.png", png(5))
  end)

  it("is back when the scene's map that it opens is written", function()
    check({ ["mods/m.lua"] = setting_x "graze.map.load('a.tmj').width" }, "a.tmj", map(5))
  end)

  it("is back when its image in place of the scene's is put right", function()
    check({
      ["main.lua"] = live.scene { show = "(graze.draw.image_size 'art/a.png')" },
      ["art/a.png"] = png(2),
      ["mods/m/mod.lua"] = "return {}",
      ["mods/m/art/a.png"] = "x",
    }, "mods/m/art/a.png", png(5))
  end)

  it("is back when the mod that it uses is put right", function()
    check({
      ["mods/lib.lua"] = "return { exports = { typo = 4 } }",
      ["mods/m.lua"] = "local lib = require 'lib';"
        .. "return { requires = { 'lib' }, update = function(s) s.x = lib.x + 1 end }",
    }, "mods/lib.lua", "return { exports = { x = 4 } }")
  end)

  it("brings its own level when it is put right", function()
    check({
      ["main.lua"] = live.scene {
        load = "state.x = graze.map.load('1.tmj').width",
        show = "state.x",
      },
      ["1.tmj"] = map(2),
      ["mods/m/mod.lua"] = "return {",
      ["mods/m/1.tmj"] = map(5),
    }, "mods/m/mod.lua", "return {}")
  end)

  it("is back when the save of the scene that broke it is put right", function()
    local function scene(hero)
      return live.scene { load = "state.hero = " .. hero, show = "state.x" }
    end
    local game <close> =
      live.start { ["main.lua"] = scene "{ x = 1 }", ["mods/m.lua"] = setting_x "s.hero.x" }
    game:prints "^1$"
    put(game, "main.lua", scene "nil")
    game:says "^graze: mod 'm' is switched off"
    put(game, "main.lua", scene "{ x = 5 }")
    game:prints "^5$"
  end)

  it("by itself stays off at a save of the scene", function()
    local game <close> = live.start { ["main.lua"] = SHOW_X, ["mods/m.lua"] = setting_x "s.no.x" }
    game:says "^graze: mod 'm' is switched off"
    put(game, "main.lua", live.scene { show = "'saved'" })
    game:prints "^saved$"
    assert.equal(1, game:count_said "switched off")
  end)
end)
