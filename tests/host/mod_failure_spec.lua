local hangs = require "tests.support.hangs"
local live = require "tests.support.live"
local modded = require "tests.support.modded"

local run = modded.run
local QUICK = { "--time-limit", 0.3 }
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
end)
