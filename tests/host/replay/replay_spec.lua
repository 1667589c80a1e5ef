local host = require "tests.support.host"
local live = require "tests.support.live"

-- D is held for frames 1 to 10, so the player walks 10 from the start, or as far as the wall.
local INPUT = "1 down d\n11 up d\n"

local function level(parts)
  return live.scene {
    top = parts.top,
    settings = parts.settings,
    load = "state.x = 0; " .. parts.load,
    update = "if graze.input.down('d') then state.x = math.min(state.x + 1, state.wall) end",
    show = "state.n > 12 and state.n == graze.frame() and 'at ' .. state.x .. ', wall ' .. state.wall",
  }
end

local function start(files, ...)
  files["input.txt"] = INPUT
  local game = live.start(files, { "--input", "input.txt", ... })
  game:prints("^at 4, wall 4$")
  return game
end

describe("a save that changes what load builds", function()
  it("moves the wall, and leaves the player where they were", function()
    local game <close> = start { ["main.lua"] = level { load = "state.wall = 4" } }
    assert.equal("at 4, wall 7", game:save { ["main.lua"] = level { load = "state.wall = 7" } })
    assert.equal(12, select(2, game.process:stdout():gsub("false", "")))
  end)

  it("is seen through a constant, a setting and a helper in a module", function()
    local function main(constant, setting)
      return level {
        top = "local K = " .. constant .. "; local build = require 'build'",
        settings = "extra = " .. setting,
        load = "state.wall = K + scene.settings.extra + build.more()",
      }
    end
    local game <close> = start {
      ["main.lua"] = main(4, 0),
      ["build.lua"] = "return { more = function() return 0 end }",
    }
    assert.equal("at 4, wall 5", game:save { ["main.lua"] = main(5, 0) })
    assert.equal("at 4, wall 6", game:save { ["main.lua"] = main(5, 1) })
    assert.equal(
      "at 4, wall 8",
      game:save { ["build.lua"] = "return { more = function() return 2 end }" }
    )
  end)

  it("is seen through a map", function()
    local function map(width)
      return ('<map orientation="orthogonal" width="%d" height="1" tilewidth="8" tileheight="8"/>'):format(
        width
      )
    end
    local game <close> = start {
      ["main.lua"] = level { load = "state.wall = graze.map.load('level.tmx').width" },
      ["level.tmx"] = map(4),
    }
    assert.equal("at 4, wall 9", game:save { ["level.tmx"] = map(9) })
  end)

  for name, case in pairs {
    dofile = { "dofile('level')", "return " },
    ["io.lines"] = { "0; for line in io.lines('level') do state.wall = tonumber(line) end", "" },
    ["io.open"] = { "io.open('./level'):read('n'); collectgarbage()", "" },
  } do
    it("is seen through a file read by " .. name, function()
      local game <close> =
        start { ["main.lua"] = level { load = "state.wall = " .. case[1] }, level = case[2] .. 4 }
      assert.equal("at 4, wall 9", game:save { level = case[2] .. 9 })
    end)
  end

  for name, write in pairs {
    ["io.open"] = "io.open('./best.lua', 'w'):write('return 6'):close()",
    ["os.rename #linux"] = "io.open('draft', 'w'):write('return 6'):close(); os.rename('draft', 'best.lua')",
    ["os.execute"] = "os.execute('echo return 6 > best.lua')",
  } do
    it("is not seen in a file that the game itself writes by " .. name, function()
      local game <close> = live.start {
        ["best.lua"] = "return 5",
        ["main.lua"] = live.scene {
          load = "state.best = dofile 'best.lua'",
          update = "if state.n == 2 then " .. write .. " end",
          show = "state.n, state.best, dofile 'best.lua'",
        },
      }
      game:prints("^20\t5\t6$")
      assert.equal("", game.process:stderr())
    end)
  end

  it("is seen in a file that has once changed while a process ran", function()
    local game <close> = live.start {
      ["level.lua"] = "return 5",
      ["main.lua"] = live.scene {
        load = "state.wall = dofile 'level.lua'",
        update = "if state.n == 2 and state.wall == 5 then os.execute('echo return 6 > level.lua') end",
        show = "state.n > 20 and state.wall",
      },
    }
    game:prints("^5$")
    assert.equal("7", game:save { ["level.lua"] = "return 7" })
  end)

  it("is not looked for because a mod's load uses its libraries, or another mod", function()
    local function main(word)
      local load = "io.open('loads.txt', 'a'):write('x'):close()"
      return live.scene { load = load, show = ("%q, #state.balls"):format(word) }
    end
    local game <close> = live.start {
      ["main.lua"] = main "old",
      ["mods/a.lua"] = "return { exports = { radius = function() return 2 end } }",
      ["mods/b.lua"] = [[local graze, a, insert = require "graze", require "a", table.insert
        return { requires = { "a" }, load = function(state)
          state.balls = {}
          insert(state.balls, graze.Circle(0, 0, a.radius()))
        end }]],
    }
    game:line()
    assert.equal("new 1", game:save { ["main.lua"] = main "new" })
    assert.equal("x", host.read(game.folder .. "/loads.txt"))
  end)

  it("is seen through the size of an image", function()
    local function square(side)
      return host.read(host.write_png(host.file("a.png", ""), side, side, function()
        return 0, 0, 0
      end))
    end
    local game <close> = start {
      ["main.lua"] = level { load = "state.wall = graze.draw.image_size('a.png')" },
      ["a.png"] = square(4),
    }
    assert.equal("at 4, wall 9", game:save { ["a.png"] = square(9) })
  end)

  it("is not seen in lines that merely move load down the file", function()
    local load = "state.wall = 4; io.open('loads.txt', 'a'):write('x'):close()"
    local game <close> = start { ["main.lua"] = level { load = load } }
    game:save { ["main.lua"] = level { top = "local a, b\n\n-- moved\n", load = load } }
    assert.equal("x", host.read(game.folder .. "/loads.txt"))
  end)

  it("is not looked for again until something that load now uses changes", function()
    local function main(way, by_b, shown)
      return live.scene {
        top = ("local ways, WAY = {}, %q\nfunction ways.a() return 4 end\nfunction ways.b() return %d end"):format(
          way,
          by_b
        ),
        load = "state.wall = ways[WAY](); io.open('loads.txt', 'a'):write('x'):close()",
        show = "state.wall, " .. shown,
      }
    end
    local game <close> = live.start { ["main.lua"] = main("a", 4, 1) }
    local function loads()
      return #host.read(game.folder .. "/loads.txt")
    end
    game:line()
    assert.same({ "4 1", 2 }, { game:save { ["main.lua"] = main("b", 4, 1) }, loads() })
    assert.same({ "4 2", 2 }, { game:save { ["main.lua"] = main("b", 4, 2) }, loads() })
    assert.equal(0, game:count_said "replaying")
    assert.equal("7 2", game:save { ["main.lua"] = main("b", 7, 2) })
  end)

  for way, big in pairs {
    ["a merge"] = "",
    ["a replay"] = "state.big = {}; for i = 1, 4e4 do state.big[i] = { LEDGE } end",
  } do
    it("keeps the player in place by " .. way .. ", after their speed was changed", function()
      local function main(speed, ledge)
        return live.scene {
          top = ("local SPEED = %d\n\nlocal LEDGE = %d\n"):format(speed, ledge),
          load = "state.x, state.ledge = 0, LEDGE;" .. big,
          update = "if graze.input.down('d') then state.x = state.x + SPEED end",
          show = "state.n > 12 and state.x, SPEED, state.ledge",
        }
      end
      local game <close> = live.start(
        { ["main.lua"] = main(10, 1), ["in"] = INPUT },
        { "--input", "in" }
      )
      game:prints("^100\t")
      assert.equal("100 30 1", game:save { ["main.lua"] = main(30, 1) })
      assert.equal("100 30 2", game:save { ["main.lua"] = main(30, 2) })
      assert.equal("100 30 3", game:save { ["main.lua"] = main(30, 3) })
      assert.equal(big == "" and 0 or 2, game:count_said "replaying")
    end)
  end

  it("arrives when history is off", function()
    local function main(wall)
      return live.scene {
        top = "local WALL = " .. wall,
        load = "state.wall = WALL",
        show = "state.wall",
      }
    end
    local game <close> = live.start({ ["main.lua"] = main(1) }, { "--history-limit", 0 })
    game:line()
    assert.equal("2", game:save { ["main.lua"] = main(2) })
  end)

  it("changes nothing if the new load fails", function()
    local game <close> = start { ["main.lua"] = level { load = "state.wall = 4" } }
    game:write("main.lua", level { load = "state.wall = 7; error('bad level')" })
    game:says("^main.lua:3: bad level")
    assert.equal("at 4, wall 4", game:line())
    assert.equal("at 4, wall 6", game:save { ["main.lua"] = level { load = "state.wall = 6" } })
  end)

  it("changes nothing if load now hangs, and waits for it only once", function()
    local function main(step)
      return level {
        top = "local STEP = " .. step,
        load = "io.open('loads.txt', 'a'):write('x'):close(); state.wall = 0;"
          .. "while state.wall < 4 do state.wall = state.wall + STEP end",
      }
    end
    local game <close> = start({ ["main.lua"] = main(1) }, "--load-limit", 0.3)
    game:write("main.lua", main(0))
    game:says("^main.lua:3: stopped after")
    assert.same({ "at 4, wall 4", "xx" }, { game:line(), host.read(game.folder .. "/loads.txt") })
    assert.equal("at 4, wall 6", game:save { ["main.lua"] = main(3) })
  end)

  it("arrives where a replay would be slow, or offers one #long", function()
    local function slow(wall)
      return live.scene {
        load = "state.wall = " .. wall,
        update = "if state.n == 1 then os.execute('sleep 3.1'); state.wave = dofile 'wave.lua' end",
        show = "state.wall, state.wave",
      }
    end
    local game <close> = live.start { ["main.lua"] = slow(1), ["wave.lua"] = "return 1" }
    game:line()
    assert.equal("2 1", game:save { ["main.lua"] = slow(2) })
    assert.equal(0, game:count_said "F5 restarts")
    assert.equal("2 1", game:save { ["wave.lua"] = "return 2" })
    assert.equal(1, game:count_said "F5 restarts")
  end)
end)
