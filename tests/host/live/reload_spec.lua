local host = require "tests.support.host"
local live = require "tests.support.live"

local scene = live.scene

-- `state.mark` records the code that ran frame 1, so it tells a kept state from a replayed one.
local function marked(mark, parts)
  parts.update = ("state.mark = state.mark or '%s'; %s"):format(mark, parts.update or "")
  parts.show = "state.mark, " .. parts.show
  return scene(parts)
end

local function util(body)
  return "local util = {}\n" .. body .. "\nreturn util"
end

local function returning(value)
  return util(("function util.f() return %q end"):format(value))
end

local USES_UTIL = 'local util = require "util"'

describe("a save", function()
  it("takes in a function, a constant and a setting, and keeps state with its world", function()
    local function version(n)
      return marked("v" .. n, {
        top = "local K = " .. n,
        settings = "speed = " .. n * 10,
        load = "state.world = graze.World(); state.ball = state.world:add(graze.Circle(0, 0, 1))",
        update = "if state.n == 1 then state.ball.x = 50 + K end",
        show = "K, scene.settings.speed, state.world:at(51, 0)[1] == state.ball, state.ball.x",
      })
    end
    local game <close> = live.start { ["main.lua"] = version(1) }
    assert.equal("v1 1 10 true 51.0", game:line())
    assert.equal("v1 2 20 true 51.0", game:save { ["main.lua"] = version(2) })
  end)

  it("keeps --set above the scene's new default", function()
    local function version(n)
      return scene {
        settings = "a = " .. n .. ", b = " .. n,
        show = "scene.settings.a, scene.settings.b",
      }
    end
    local game <close> = live.start({ ["main.lua"] = version(1) }, { "--set", "a=7" })
    assert.equal("7 1", game:line())
    assert.equal("7 2", game:save { ["main.lua"] = version(2) })
  end)

  it("updates a local copy of a module's function, and one that is kept in state", function()
    local game <close> = live.start {
      ["util.lua"] = returning "old",
      ["main.lua"] = marked("kept", {
        top = USES_UTIL .. "; local f = util.f",
        load = "state.f = util.f; state.by = { [util.f] = 'key' }; state.util = util;"
          .. "state.ball = graze.Circle(0, 0, 1); state.ball.data = { f = util.f }",
        show = "f(), state.f(), state.by[f], state.util == util, state.ball.data.f()",
      }),
    }
    assert.equal("kept old old key true old", game:line())
    assert.equal("kept new new key true new", game:save { ["util.lua"] = returning "new" })
    assert.equal(0, game:count_said "old code")
    assert.equal(0, game:count_said "replaying")
  end)

  it("drops what was deleted, and lets a name change its type and back", function()
    local game <close> = live.start {
      ["util.lua"] = util "function util.f() end; function helper() end; util.list = { 1, 2, 3 }",
      ["main.lua"] = scene { top = USES_UTIL, show = "type(util.f), type(helper), #util.list" },
    }
    assert.equal("function function 3", game:line())
    assert.equal("table nil 1", game:save { ["util.lua"] = util "util.f, util.list = {}, { 1 }" })
    assert.equal("function nil 0", game:save { ["util.lua"] = util "util.f, util.list = type, {}" })
    assert.equal("nil nil 0", game:save { ["util.lua"] = util "util.list = {}" })
  end)

  it("gives objects their class's new methods, on the first reload and the tenth", function()
    local function files(n)
      return {
        ["base.lua"] = ("local B = {}; B.__index = B; function B.base() return %d end; return B"):format(
          n
        ),
        ["main.lua"] = marked("v" .. n, {
          top = "local Own = setmetatable({ made = 0 }, require 'base'); Own.__index = Own;"
            .. ("function Own.own() return %d end"):format(n),
          load = "state.first = setmetatable({}, Own)",
          update = "state.late = state.late or setmetatable({}, { __index = Own }); Own.made = 1",
          show = "state.first.own(), state.first.base(), state.late.own()",
        }),
      }
    end
    local game <close> = live.start(files(0))
    assert.equal("v0 0 0 0", game:line())
    for n = 1, 10 do
      game:save(files(n))
      game:prints(("^v0\t%d\t%d\t%d$"):format(n, n, n))
    end
  end)

  it("follows a function by its own name when an alias moves", function()
    local function version(alias)
      return util(
        "function util.y() return 'y' end\nfunction util.z() return 'z' end\nutil.a = util."
          .. alias
      )
    end
    local game <close> = live.start {
      ["util.lua"] = version "y",
      ["main.lua"] = scene {
        top = USES_UTIL,
        update = "state.f = state.f or util.y",
        show = "state.f(), util.a()",
      },
    }
    assert.equal("y y", game:line())
    assert.equal("y z", game:save { ["util.lua"] = version "z" })
  end)

  it("updates a module's table in state, unless the game has altered it", function()
    local function version(n)
      return util(
        ("util.sword, util.hero = { damage = %d }, { stats = { health = %d } }"):format(n, n)
      )
    end
    local game <close> = live.start {
      ["util.lua"] = version(1),
      ["main.lua"] = scene {
        top = USES_UTIL,
        update = "if state.n == 1 then state.sword, state.hero = util.sword, util.hero; state.hero.stats.health = 9 end",
        show = "state.sword == util.sword, state.sword.damage, state.hero.stats.health",
      },
    }
    assert.equal("true 1 9", game:line())
    assert.equal("true 2 9", game:save { ["util.lua"] = version(2) })
  end)

  it("keeps what load put in the file's own locals", function()
    local function version(n)
      return marked("v" .. n, {
        top = "local ball; local list = {}; local world = graze.World()",
        load = "ball = world:add(graze.Circle(0, 0, 1)); list[1] = 'x'; scene.extra = 5",
        update = "if state.n == 1 then ball.x = " .. n .. " end",
        show = n .. ", ball.x, #list, #world, scene.extra",
      })
    end
    local game <close> = live.start { ["main.lua"] = version(1) }
    assert.equal("v1 1 1.0 1 1 5", game:line())
    assert.equal("v1 2 1.0 1 1 5", game:save { ["main.lua"] = version(2) })
    assert.equal("v1 3 1.0 1 1 5", game:save { ["main.lua"] = version(3) })
  end)

  it("adds and drops modules, and never runs a file that was not required", function()
    local game <close> =
      live.start { ["main.lua"] = scene { show = "'alone'" }, ["stray.lua"] = "" }
    assert.equal("alone", game:line())
    game:write("stray.lua", "io.stderr:write('stray ran')")
    game:write("lib/init.lua", "io.stderr:write('lib ran\\n'); return 'with lib'")
    assert.equal(
      "with lib",
      game:save { ["main.lua"] = scene { top = "local lib = require 'lib'", show = "lib" } }
    )
    assert.equal("nil", game:save { ["main.lua"] = scene { show = "package.loaded.lib" } })
    assert.equal(1, game:count_said "lib ran")
    assert.equal(0, game:count_said "stray ran")
  end)

  it("takes in a module that is required late, or by the scene's own package.path", function()
    local game <close> = live.start {
      ["util.lua"] = returning "a",
      ["vendor/extra.lua"] = "return 1",
      ["main.lua"] = scene {
        top = "package.path = package.path .. ';vendor/?.lua'; local extra = require 'extra'",
        update = "state.f = state.f or require('util').f",
        show = "state.f(), extra",
      },
    }
    assert.equal("a 1", game:line())
    assert.equal("b 1", game:save { ["util.lua"] = returning "b" })
    assert.equal("b 2", game:save { ["vendor/extra.lua"] = "return 2" })
  end)

  it("waits for a module that is required before it is written", function()
    local game <close> = live.start { ["main.lua"] = scene { show = "'before'" } }
    game:line()
    game:write("main.lua", scene { top = USES_UTIL, show = "util.f()" })
    game:says("^main.lua:1: module 'util' not found")
    assert.equal("there", game:save { ["util.lua"] = returning "there" })
  end)

  it("keeps what play has changed outside state, in files that were edited or not", function()
    local function version(n)
      return scene {
        top = USES_UTIL .. "; local list, total = {}, 0; Score = 0",
        update = "if state.n == 1 then list[1], total, scene.time, util.hits, Score, Late = 1, 2, 3, 4, 5, 6;"
          .. "util.push(7) end",
        show = n .. ", list[1], total, scene.time, util.hits, Score, Late, util.first()",
      }
    end
    local game <close> = live.start {
      ["main.lua"] = version(1),
      ["util.lua"] = util [[util.hits = 0; local queue = { items = {} }
        function util.push(item) table.insert(queue.items, item) end
        function util.first() return queue.items[1] end]],
    }
    game:line()
    assert.equal("2 1 2 3 4 5 6 7", game:save { ["main.lua"] = version(2) })
    assert.equal("graze: reloaded\n", game.process:stderr())
  end)

  it("calls scene.reload", function()
    local source =
      scene { rules = "function scene.reload(s) s.hooked = true end", show = "state.hooked" }
    local game <close> = live.start { ["main.lua"] = source }
    assert.equal("nil", game:line())
    assert.equal("true", game:save { ["main.lua"] = source })
  end)

  it("tells of a closure and a coroutine that it cannot update, at that save alone", function()
    local function version(n, closure, coroutine)
      return scene {
        top = ("local function make(a, b) return function() return %s end end"):format(closure),
        update = "state.f = state.f or make(1, 2); state.co = state.co or coroutine.wrap(function()"
          .. (" while true do coroutine.yield(%d) end end)"):format(coroutine),
        show = n .. ", state.f(), state.co()",
      }
    end
    local game <close> = live.start { ["main.lua"] = version(1, "a", 5) }
    game:line()
    assert.equal("2 1 5", game:save { ["main.lua"] = version(2, "a", 5) })
    assert.equal(0, game:count_said "F6")
    assert.equal("2 1 5", game:save { ["main.lua"] = version(2, "b", 6) })
    assert.equal("3 1 5", game:save { ["main.lua"] = "\n" .. version(3, "b", 6) })
    assert.equal("3 11 5", game:save { ["main.lua"] = version(3, "a + 10", 5) })
    assert.equal(
      1,
      game:count_said "main.lua:1: this closure keeps its old code, as it was made without 'b'"
    )
    assert.equal(1, game:count_said "main.lua:4: this coroutine")
    assert.equal(2, game:count_said "F6")
  end)

  it(
    "arrives by rename, by a slow rewrite, twice in 50 ms, and in several files at once",
    function()
      local game <close> = live.start {
        ["util.lua"] = returning "start",
        ["main.lua"] = scene { top = USES_UTIL, show = "util.f()" },
      }
      game:line()
      local file = game.folder .. "/util.lua"
      game:write("util.tmp", returning "renamed")
      assert(os.rename(game.folder .. "/util.tmp", file))
      game:prints("^renamed$")

      game:write("util.lua", "")
      host.sleep(0.1)
      game:write("util.lua", returning "rewritten")
      game:prints("^rewritten$")

      game:write("util.lua", returning "one")
      host.sleep(0.04)
      game:write("util.lua", returning "two")
      game:prints("^two$")

      game:write("util.lua", util "function util.g() return 'together' end")
      game:write("main.lua", scene { top = USES_UTIL, show = "util.g()" })
      game:prints("^together$")
    end
  )

  for name, broken in pairs {
    ["a syntax error"] = "local = 1",
    ["an error while loading"] = "error('no')",
  } do
    for kind, opening in pairs {
      ["with history"] = "",
      ["with history off"] = "LOG = LOG or io.tmpfile();",
    } do
      it("with " .. name .. " changes nothing, " .. kind, function()
        local function main(n)
          return scene {
            top = ("G = %d; "):format(n) .. USES_UTIL,
            load = opening,
            show = "G, require('util').f()",
          }
        end
        local game <close> = live.start { ["util.lua"] = returning "old", ["main.lua"] = main(1) }
        game:line()
        game:write("util.lua", "\n" .. broken)
        game:write("main.lua", main(2))
        game:says("^util.lua:2: ")
        assert.equal("1 old", game:line())
        game:write("util.lua", returning "new")
        game:prints("^2\tnew$")
      end)
    end
  end

  it("takes in a file that the top level runs by dofile or loadfile", function()
    local game <close> = live.start {
      ["a.lua"] = returning "a1",
      ["b.lua"] = "return word .. 1",
      ["main.lua"] = marked("kept", {
        top = "local a, b = dofile 'a.lua', loadfile('b.lua', 't', { word = 'b' })()",
        load = "state.f = a.f",
        show = "state.f(), b",
      }),
    }
    assert.equal("kept a1 b1", game:line())
    assert.equal("kept a2 b1", game:save { ["a.lua"] = returning "a2" })
    assert.equal("kept a2 b2", game:save { ["b.lua"] = "return word .. 2" })
    assert.same({ 0, 0 }, { game:count_said "replaying", game:count_said "old code" })
  end)

  it("with a syntax error in a file that update runs by dofile changes nothing", function()
    local game <close> = live.start {
      ["wave.lua"] = "return 1",
      ["main.lua"] = scene {
        update = "state.wave = state.wave or dofile 'wave.lua'",
        show = "state.wave",
      },
    }
    game:line()
    game:write("wave.lua", "\nreturn return")
    game:says("^wave.lua:2: ")
    assert.equal("1", game:line())
    assert.equal("2", game:save { ["wave.lua"] = "return 2" })
  end)

  it("shows a changed image", function()
    local folder_files = {
      ["main.lua"] = scene {
        draw = "graze.draw.image('a.png', 0, 0)",
        show = "graze.draw.image_size('a.png')",
      },
    }
    local function square(side)
      return host.read(host.write_png(host.file("a.png", ""), side, side, function()
        return side, 0, 0
      end))
    end
    folder_files["a.png"] = square(10)
    local game <close> = live.start(folder_files, { "--screenshot", "shot.png" })
    assert.equal("10 10", game:line())
    assert.equal("20 20", game:save { ["a.png"] = square(20) })
    game.process:stop()
    assert.equal("#140000", host.read_png(game.folder .. "/shot.png"):color(15, 15))
  end)
end)
