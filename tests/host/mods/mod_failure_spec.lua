local hangs = require "tests.support.hangs"
local host = require "tests.support.host"
local live = require "tests.support.live"
local modded = require "tests.support.modded"

local run = modded.run
local QUICK = { "--time-limit", 0.1 }
local SMALL = { "--time-limit", 30, "--memory-limit", 64 }

-- The mod makes x grow by 10, until its mistake on line 2 of frame 3.
local function failing(mistake)
  return "return { settings = { speed = 10 }, update = function(state)\n"
    .. ("if state.n == 3 then state.x = -1; %s end end }"):format(mistake)
end

local function assert_off(result, lines, pattern)
  assert.same({ 1, lines }, { result.status, result.lines }, result.stderr)
  assert.matches("graze: mod 'bad' is switched off: " .. pattern, result.stderr)
end

describe("a mod is switched off, and its frame run again without it, on", function()
  local AFTER = "1:10 2:20 3:21 4:22"

  it("an error", function()
    assert_off(run({ ["bad.lua"] = failing "error('oops')" }, 4), AFTER, "mods/bad.lua:2: oops")
  end)

  for _, hang in ipairs(hangs) do
    if not hang.scene_only then
      it(hang[1], function()
        assert_off(
          run({ ["bad.lua"] = failing(hang[2]) }, 4, QUICK),
          AFTER,
          "mods/bad.lua:2: stopped after"
        )
      end)
    end
  end

  it("runaway recursion and runaway memory", function()
    for mistake, cause in pairs {
      ["local function f() return 1 + f() end f()"] = "[os]",
      ["local t = {}; while true do pcall(function() t[#t + 1] = {} end) end"] = "out of memory: the limit is 16 MiB",
      ["local _ = ('x'):rep(1 << 30)"] = "out of memory",
    } do
      assert_off(
        run({ ["bad.lua"] = failing(mistake) }, 4, SMALL),
        AFTER,
        "mods/bad.lua:2: " .. cause
      )
    end
  end)

  it("a slow leak into state", function()
    local leak = "return { update = function(state) state[state.n] = ('x'):rep(5e6) end }"
    assert_off(
      run({ ["bad.lua"] = leak }, 5, SMALL),
      "1:1 2:2 3:3 4:4 5:5",
      "mods/bad.lua:1: out of memory"
    )
  end)
end)

describe("blame falls on the mod", function()
  it("when its file or its load fails or hangs", function()
    for _, source in ipairs {
      "error('x')",
      "while true do end",
      "return { settings = { speed = 9 }, load = function(state) state.x = 50; error('x') end }",
      "return { load = function() while true do end end }",
      "return { draw = function() error('x') end, unload = function() error('again') end }",
    } do
      assert_off(run({ ["bad.lua"] = source }, 2, QUICK), "1:1 2:2", "mods/bad.lua:1: ")
    end
  end)

  it("when the scene is what called its function", function()
    local hook =
      "return { load = function(state)\ntable.insert(state.hooks, function(s) assert(s.n < 2, 'late') end) end }"
    assert_off(run({ ["bad.lua"] = hook }, 3), "1:1 2:2 3:3", "mods/bad.lua:2: late")
    local wrap = "return { wrap = { stride = function()\nerror('wrapped') end } }"
    assert_off(run { ["bad.lua"] = wrap }, "1:1 2:2", "mods/bad.lua:2: wrapped")
  end)

  it("when it makes the scene's own code fail, then or later", function()
    for _, source in ipairs {
      "return { wrap = { stride = function() return {} end } }",
      "return { wrap = { update = function(original) return original(nil) end } }",
      "return { wrap = { load = function() end } }",
      "return { update = function(state) state.hooks = nil end }",
      "return { load = function(state) state.hooks[1] = 5 end }",
    } do
      local result =
        run({ ["bad.lua"] = source, ["a.lua"] = "return {}", ["z.lua"] = "return {}" }, 3)
      assert_off(result, "1:1 2:2 3:3", "with it the scene fails, and without it not: main.lua:4: ")
      assert.equal(1, select(2, result.stderr:gsub("switched off", "")))
    end
  end)

  it("when the scene fails under its call, and the frames before stay as they were", function()
    local mod = failing "require('graze').scene.update(nil)"
    assert_off(run({ ["bad.lua"] = mod }, 4), "1:10 2:20 3:21 4:22", "with it the scene fails")
  end)

  it("in the replay too, of a run that had to be played again without it", function()
    local mods, recording = { ["bad.lua"] = failing "state.hooks = nil" }, host.file("run.txt", "")
    local recorded = run(mods, 6, { "--record", recording })
    assert_off(recorded, "1:10 2:20 3:30 4:4 5:5 6:6", "with it the scene fails")
    assert.matches("#: checksum 2 .*#: checksum 6 ", host.read(recording))
    local replayed = run(mods, 6, { "--input", recording })
    assert.same({ recorded.lines, recorded.stderr }, { replayed.lines, replayed.stderr })
  end)

  it("when it makes the scene hang a frame later", function()
    local scene = live.scene { update = "while state.stuck do end" }
    local mod = "return { update = function(state) state.stuck = true end }"
    assert_off(
      run({ ["bad.lua"] = mod }, 3, QUICK, { scene = scene }),
      "1 2 3",
      "with it the scene fails"
    )
  end)

  it("when it has caught an error of the scene's, and goes on to hoard", function()
    local mod = "return { wrap = { update = function(original, state) original(state); pcall(original);"
      .. "if state.n == 2 then kept = ('x'):rep(2e7) end end } }"
    assert_off(run({ ["bad.lua"] = mod }, 2, SMALL), "1:1 2:2", "mods/bad.lua:1: out of memory")
  end)

  it("when history is off", function()
    assert_off(
      run({ ["bad.lua"] = failing "error('x')" }, 4, { "--history-limit", 0 }),
      "1:10 2:20 3:3 4:4",
      ""
    )
  end)

  it("when its reload fails, and a bad save of it does not hold up the scene's", function()
    local game <close> = live.start {
      ["main.lua"] = live.scene { show = 1 },
      ["mods/bad.lua"] = "return { reload = error }",
      ["mods/typo.lua"] = "return { update = function(state) state.guest = 'on' end }",
    }
    game:line()
    game:write("mods/typo.lua", "return {")
    game:says("mod 'bad' is switched off")
    game:says("^mods/typo.lua:1: ")
    game:write(
      "main.lua",
      live.scene { update = "local guest; guest, state.guest = state.guest", show = "2, guest" }
    )
    game:prints("^2\ton$")
  end)

  it("when the scene fails on what it left behind", function()
    local game <close> = live.start {
      ["main.lua"] = live.scene {
        load = "function state.speed() return 1 end",
        show = "state.speed() * 2",
      },
      ["mods/a.lua"] = "return { load = function(state) function state.speed() return 5 end end }",
    }
    assert.equal("10", game:line())
    assert(os.remove(game.folder .. "/mods/a.lua"))
    game:prints("^2$")
  end)

  it("when its asset is broken", function()
    local scene = live.scene { draw = "graze.draw.image('a.png', 0, 0)" }
    local good = require("tests.support.host").read("assets/circle.png")
    local result = run(
      { ["bad/mod.lua"] = "return {}", ["bad/a.png"] = "?" },
      2,
      {},
      { scene = scene, files = { ["a.png"] = good } }
    )
    assert_off(result, "1 2", ".*a.png")
  end)

  it("and takes those that require it, but no others", function()
    local result = run({
      ["bad.lua"] = "return { update = function(state) assert(state.n < 2) end }",
      ["needy.lua"] = "return { requires = { 'bad' }, settings = { speed = 10 }, unload = function() print('bye') end }",
      ["other.lua"] = "return { wrap = { stride = function(original) return original() * 2 end } }",
    }, 2)
    assert_off(result, "1:20 bye 2:22", "")
    assert.matches(
      "mod 'needy' is switched off: .*requires the mod 'bad', which is switched off",
      result.stderr
    )
  end)
end)

describe("blame falls on the scene", function()
  local WRAP = {
    ["a.lua"] = "return { settings = { speed = 9 }, wrap = { update = function(original, ...) original(...) end } }",
  }

  it("for a mistake that does not come again", function()
    local once = "if state.n == 2 and os.remove('flag') then error('once') end"
    local options = { scene = live.scene { update = once }, files = { flag = "" } }
    assert.matches("^main.lua:4: once", run({ ["a.lua"] = "return {}" }, 3, {}, options).stderr)
  end)

  it("for its own mistake after a mod's wrap has yielded", function()
    local scene = live.scene {
      rules = "function scene.wait() end",
      update = "coroutine.wrap(scene.wait)(); error('own')",
    }
    local result = run(
      { ["a.lua"] = "return { wrap = { wait = coroutine.yield } }" },
      1,
      {},
      { scene = scene }
    )
    assert.matches("^main.lua:4: own", result.stderr)
  end)

  it("for its own mistake, under a wrap, even if the mod brought it sooner", function()
    for _, mistake in ipairs {
      "assert(state.n < 2, 'own')",
      "assert(state.n * scene.settings.speed < 15, 'own')",
    } do
      local result = run(
        WRAP,
        5,
        {},
        { scene = live.scene { settings = "speed = 1", update = mistake } }
      )
      assert.same({ 1, "1" }, { result.status, result.lines })
      assert.matches("^main.lua:4: own", result.stderr)
    end
  end)

  it("for its own mistake, though the machine stalls on the way there #linux", function()
    local update = "if state.n == 7 then os.execute 'sleep 0.4' end;"
      .. "assert(state.n * scene.settings.speed < 15, 'own')"
    local scene = live.scene { settings = "speed = 1", update = update }
    local result = run(WRAP, 5, {}, { scene = scene })
    assert.same({ 1, "1" }, { result.status, result.lines })
    assert.matches("^main.lua:4: own", result.stderr)
  end)
end)
