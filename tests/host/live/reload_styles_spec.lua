-- Scenes in the many styles of Lua. After an edit, each must print what a restart would.
local host = require "tests.support.host"
local live = require "tests.support.live"

-- `<old|new>` in a part is the edit.
-- stylua: ignore
local STYLES = {
  ["a file's own world and shape"] = { "1 true 50.0",
    top = "local world, ball = graze.World(), graze.Circle(0, 0, 1)", load = "world:add(ball)",
    update = "if state.n == 1 then ball.x = 50 end", show = "#world, world:has(ball), ball.x" },
  ["a file's own shape, edited"] = { "7.0 true",
    top = "local ball = graze.Circle(0, 0, <1|7>)", load = "state.ball = ball",
    show = "state.ball.radius, state.ball == ball" },
  ["a file's own table in state"] = { "true 9",
    top = "local hero = { x = 0 }", load = "state.hero = hero",
    update = "if state.n == 1 then hero.x = 9 end", show = "state.hero == hero, hero.x" },
  ["a local that load sets to what it was"] = { "70 70",
    top = "local score = 0; Lives = 0", load = "score, Lives = 0, 0",
    update = "if state.n == 1 then score, Lives = 70, 70 end", show = "score, Lives" },
  ["a local that load points at a function"] = { "new",
    top = "local function title() end\nlocal function play() return '<old|new>' end\nlocal mode = title",
    load = "mode = play", show = "(mode())" },
  ["a renamed local that load's helper assigns"] = { "1",
    top = "local <a|b>; local function set() <a|b> = 1 end; local function get() return <a|b> end",
    load = "set()", show = "get()" },
  ["two locals of one name"] = { "a b",
    top = "local function box() local v; return { set = function(x) v = x end,"
      .. " get = function() return v end } end; local one, two = box(), box()",
    load = "one.set('a'); two.set('b')", show = "one.get(), two.get()" },
  ["a state machine that writes to self"] = { "true 2 5",
    top = "local states = { run = { speed = <1|2>, enter = function(self) self.timer = 5 end } }",
    update = "if state.n == 1 then state.now = states.run; state.now:enter() end",
    show = "state.now == states.run, state.now.speed, state.now.timer" },
  ["shapes that only a world holds, and that hold one another"] = { "new new",
    top = "local function f() return '<old|new>' end",
    load = "state.world = graze.World(); local ring = state.world:add(graze.Circle(0, 0, 1)); ring.data = ring;"
      .. "local inner = graze.Circle(0, 0, 1); inner.data = f; state.world:add(graze.Circle(9, 0, 1), { data = inner });"
      .. "local loop = { f = f }; loop.self = loop; state.world:add(graze.Circle(20, 0, 1), { data = loop })",
    show = "state.world:at(9, 0)[1].data.data(), state.world:at(20, 0)[1].data.self.f()" },
  ["a long chain of tables"] = { "new",
    top = "local function f() return '<old|new>' end",
    load = "state.chain = { f = f }; for _ = 1, 2e4 do state.chain = { state.chain } end",
    update = "local last = state.chain; while last[1] do last = last[1] end", show = "(last.f())" },
  ["a list that has shrunk"] = { "b",
    top = "local queue = { 'a', 'b'<|, 'c'> }",
    update = "if state.n == 1 then state.queue = queue; table.remove(queue, 1) end",
    show = "table.concat(state.queue)" },
  ["a timer that shares a local"] = { "true",
    top = "local ticks = 0", load = "state.timer = function() ticks = ticks + 1 end",
    update = "local before = ticks; state.timer()", show = "ticks == before + 1" },
  ["a guard on new globals"] = { "2",
    top = "SPEED = <1|2>; setmetatable(_G, { __newindex = function(_, k) error(k) end })",
    show = "SPEED" },
  ["patches to the libraries"] = { "11 nil",
    top = "local floor = math.floor; function math.floor(x) return floor(x) + 10 end;"
      .. "<function string.shout() end|>",
    show = "math.floor(1.5), string.shout and 'shout'" },
  ["a string method, with a mod on"] = { "new", files = { ["mods/a.lua"] = "return {}" },
    top = "function string.tag() return '<old|new>' end", show = "('x'):tag()" },
  ["a system library's global #linux"] = { "function", top = "require 'lfs'", show = "type(lfs.dir)" },
  ["a file that a file's top level opens"] = { "new", files = { ["a.txt"] = "old", ["b.txt"] = "new" },
    top = "local file = io.open('<a|b>.txt')", show = "(file:seek('set') and file:read('a'))" },
  ["a late module that is dropped"] = { "fine", files = { ["old.lua"] = "<|error('dropped')>" },
    update = "<require 'old'|>", show = "'fine'" },
  ["settings kept in state"] = { "2",
    settings = "speed = <1|2>", load = "state.settings = scene.settings", show = "state.settings.speed" },
  ["a load that seeds by the clock"] = { "2",
    top = "local K = <1|2>", load = "math.randomseed(os.time()); state.luck = math.random(1e9)", show = "K" },
  ["a load that never repeats"] = { "2",
    top = "local K = <1|2>", load = "state.born, state.id = os.clock(), tostring({})", show = "K" },
  ["a load that counts itself"] = { "2 1",
    top = "local K = <1|2>", load = "LOADS = (LOADS or 0) + 1; state.loads = LOADS", show = "K, LOADS" },
  ["globals that load builds"] = { "200",
    top = "local WALL = <100|200>", load = "wall = { x = WALL }", show = "wall.x" },
  ["a level that load requires"] = { "200", files = { ["level.lua"] = "return { x = <100|200> }" },
    load = "state.x = require('level').x", show = "state.x" },
  ["an added spawner"] = { "2",
    top = "local spawners = { a = print<|, b = type> }",
    load = "state.count = 0; for _ in pairs(spawners) do state.count = state.count + 1 end", show = "state.count" },
  ["another builder"] = { "forest",
    top = "local levels = {}\nfunction levels.cave() return 'cave' end\nfunction levels.forest() return 'forest' end\n"
      .. "local build = levels.<cave|forest>",
    load = "state.level = build()", show = "state.level" },
  ["another class"] = { "elf",
    top = "local kinds = { orc = { __index = { name = 'orc' } }, elf = { __index = { name = 'elf' } } };"
      .. "local function spawn() return setmetatable({}, kinds.<orc|elf>) end",
    load = "state.foe = spawn()", show = "state.foe.name" },
  ["a function that is taken away"] = { "1",
    top = "local spawners = { a = function() end<, b = function() end|> }",
    load = "state.count = 0; for _ in pairs(spawners) do state.count = state.count + 1 end", show = "state.count" },
  ["a hook that is added"] = { "hooked",
    top = "local hooks = {}\n<|function hooks.ready(state) state.word = 'hooked' end>",
    load = "if hooks.ready then hooks.ready(state) end", show = "state.word" },
  ["another function, kept and not called"] = { "flee",
    top = "local plans = {}\nfunction plans.hunt() return 'hunt' end\nfunction plans.flee() return 'flee' end\n"
      .. "local first = plans.<hunt|flee>",
    rules = "scene.first, scene.plans = first, plans", load = "state.plan = first", show = "(state.plan())" },
  ["another library function"] = { "2 2",
    top = "local round = math.<floor|ceil>", load = "state.x = round(1.5)", show = "state.x, round(1.5)" },
  ["another library function, kept"] = { "2",
    top = "local round = math.<floor|ceil>", load = "state.round = round", show = "(state.round(1.5))" },
  ["an integer made a float"] = { "1.0",
    top = "local K = <1|1.0>", load = "state.text = tostring(K)", show = "state.text" },
  ["a patch to a library that load calls"] = { "2",
    top = "function math.wall() return <1|2> end\n", load = "state.x = math.wall()", show = "state.x" },
  ["a constant in a library"] = { "2",
    top = "math.wall = <1|2>", load = "state.x = math.wall", show = "state.x" },
  ["a module that load requires again"] = { "2", files = { ["level.lua"] = "return { x = <1|2> }" },
    top = "require 'level'", load = "state.x = require('level').x", show = "state.x" },
  ["a setting read by graze.setting"] = { "2",
    settings = "x = <1|2>", load = "state.x = graze.setting('x')", show = "state.x" },
  ["another seed"] = { "true",
    top = "math.randomseed(2); local luck = math.random(1e9); math.randomseed(<1|2>)",
    load = "state.luck = math.random(1e9)", show = "state.luck == luck" },
  ["a file that seeds by the clock"] = { "2",
    top = "local K = <1|2>; math.randomseed(os.time())", load = "state.luck = math.random(1e9)", show = "K" },
  ["a file that seeds anew each time"] = { "2",
    top = "local K = <1|2>; math.randomseed(os.clock() * 1e9 // 1)", load = "state.luck = math.random(1e9)", show = "K" },
  ["another size of scene"] = { "200",
    rules = "scene.width = <100|200>", load = "state.w = select(3, graze.draw.view())", show = "state.w // 1 | 0" },
  ["a volume that load sets"] = { "0.5",
    top = "local VOLUME = <1|0.5>", load = "graze.audio.volume(VOLUME)", show = "(graze.audio.volume())" },
  ["a camera that load places"] = { "20.0 0.0",
    top = "local X = <10|20>", load = "graze.draw.camera(X, 0)", show = "graze.draw.to_world(400, 240)" },
  ["a mod's own variables"] = { "5 6",
    files = { ["mods/a.lua"] = "local own; return { load = function() own, global = 5, 6 end,"
      .. " update = function(state) state.text = own .. ' ' .. global end }" },
    show = "state.text" },
  ["a constant in a mod's library"] = { "2",
    files = { ["mods/a.lua"] = "local graze = require 'graze'; graze.x = <1|2>; return { load = function(s) s.x = graze.x end }" },
    show = "state.x" },
  ["a mod's alias of another function"] = { "2",
    files = { ["mods/a.lua"] = "local round = math.<floor|ceil>; return { load = function(s) s.x = round(1.5) end }" },
    show = "state.x" },
  ["another function of a mod's exports"] = { "2",
    files = { ["mods/a.lua"] = "return { exports = {\none = function() return 1 end,\ntwo = function() return 2 end } }",
      ["mods/b.lua"] = "local f = require('a').<one|two>; return { requires = { 'a' }, load = function(s) s.x = f() end }" },
    show = "state.x" },
}

describe("a save does what a restart would, with", function()
  for name, style in pairs(STYLES) do
    it(name, function()
      local game <close> = live.start(live.edited_files(style, 1))
      game:line()
      game:line()
      local files = live.edited_files(style, 2)
      assert.equal(style[1], game:save_together(files))
      assert.equal(style[1], game:save { ["main.lua"] = files["main.lua"] .. " again" })
      assert.equal(0, game:count_said "replaying")
    end)
  end
end)

describe("after a switch, a save", function()
  it("keeps the globals and the package.path of the scene before", function()
    local function level(n)
      return ("local extra = require 'extra'; return { update = function() print(util, extra, %d) end }"):format(
        n
      )
    end
    local game <close> = live.start {
      ["main.lua"] = live.scene {
        top = "package.path = 'lib/?.lua'; util = 'util'",
        update = "graze.switch('level')",
      },
      ["lib/extra.lua"] = "return 'extra'",
      ["level.lua"] = level(1),
    }
    game:prints("^util\textra\t1$")
    assert.equal("util extra 2", game:save { ["level.lua"] = level(2) })
  end)

  it("merges an edit to a load that reads what play left in the first scene's table", function()
    local function level(bonus)
      return live.scene {
        load = "state.gold = Progress.gold + " .. bonus,
        update = "state.mark = state.mark or " .. bonus,
        show = "state.gold, state.mark",
      }
    end
    local game <close> = live.start {
      ["main.lua"] = live.scene {
        load = "Progress = { gold = 0 }",
        update = "Progress.gold = 50; graze.switch('level')",
      },
      ["level.lua"] = level(1),
    }
    game:prints("^51\t1$")
    assert.equal("52 1", game:save { ["level.lua"] = level(2) })
    assert.equal("53 1", game:save { ["level.lua"] = level(3) })
  end)

  it("still sees an edit to the level that play chose, once load has been tried", function()
    local function levels(word, second)
      return live.scene {
        top = "local levels = {}\nlevels[1] = function() return 10 end\n"
          .. ("levels[2] = function() return %d end"):format(second),
        load = "state.wall = levels[CHOSEN or 1]()",
        show = ("%q, state.wall"):format(word),
      }
    end
    local game <close> = live.start {
      ["main.lua"] = live.scene { update = "CHOSEN = 2; graze.switch('levels')" },
      ["levels.lua"] = levels("a", 20),
    }
    game:prints("^a\t20$")
    assert.equal("b 20", game:save { ["levels.lua"] = levels("b", 20) })
    assert.equal("b 21", game:save { ["levels.lua"] = levels("b", 21) })
  end)
end)

describe("a rewind while a file is broken #linux", function()
  it("keeps the last code that was good", function()
    local display <close> = host.display()
    local function version(label)
      return live.scene { rules = "scene.title = 'rewound'", show = ("%q"):format(label) }
    end
    local game <close> = live.start({ ["main.lua"] = version "first" }, {}, { env = display.env })
    local function xdotool(...)
      assert.equal(0, host.execute({ "xdotool", ... }, { env = display.env }).status)
    end
    xdotool("search", "--sync", "--onlyvisible", "--name", "rewound", "windowfocus", "--sync")
    game:line()
    xdotool("key", "F2")
    game:write("main.lua", version "second")
    game:says("reloaded")
    game:write("main.lua", "oops(")
    game:says("^main.lua:1: ")
    xdotool("key", "--delay", 100, "F3", "F2")
    assert.equal("second", game:line())
  end)
end)
