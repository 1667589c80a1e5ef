local host = require "tests.support.host"

local GAME = [[
local graze = require "graze"
local rules = require "rules"
local scene = { width = 40, height = 20, settings = { speed = 1 } }
function scene.load(state)
  state.box, state.taps, state.roll = graze.Rect(0, 0, 10, 10), 0, math.random(1 << 30)
end
function scene.update(state)
  state.box.x = state.box.x + (graze.input.down("d") and scene.settings.speed or 0)
  state.taps = state.taps + (graze.input.pressed("space") and rules.points or 0)
  state.pointer = { graze.input.pointer() }
  state.roll = math.random(1 << 30)
  if graze.input.down("q") then graze.quit(3) end
  if graze.input.down("e") then error("broken rule") end
  while graze.input.down("h") do end
end
function scene.draw(state) graze.draw.fill(state.box, "red") end
return scene
]]

local function project(files)
  files["main.lua"], files["rules.lua"] = files["main.lua"] or GAME, "return { points = 1 }"
  return host.folder(files)
end

-- A file of tests named 1, 2 and so on. The body of the first is on line 2.
local function tests(...)
  local lines = { 'local graze, test = require "graze", require "graze.test"' }
  for i, body in ipairs({ ... }) do
    lines[i + 1] = ('test("%d", function() %s end)'):format(i, body)
  end
  return table.concat(lines, "\n")
end

local function graze_test(folder, ...)
  return host.run({ "test", ... }, { cwd = folder })
end

local function assert_passes(body, files)
  files = files or {}
  files["a_test.lua"] = tests(body)
  local expected = { status = 0, stdout = "ok    a_test.lua: 1\n1 passed, 0 failed\n", stderr = "" }
  assert.same(expected, graze_test(project(files)))
end

local function assert_fails(body, message, files)
  files = files or {}
  files["a_test.lua"] = tests(body, "")
  local result = graze_test(project(files), "--time-limit", 0.3)
  assert.matches(message, result.stderr, 1, true)
  assert.matches("a_test.lua:2:", result.stderr, 1, true)
  assert.equal("FAIL  a_test.lua: 1\nok    a_test.lua: 2\n1 passed, 1 failed\n", result.stdout)
  assert.equal(1, result.status)
end

describe("graze test", function()
  it("holds, releases and taps keys, and moves the pointer", function()
    assert_passes([[
      local game = test.load()
      game:hold("D") game:step(5)
      assert(game.state.box.x == 5 and game.frame == 5)
      game:release() game:tap("space") game:point(3.5, 4) game:step(2)
      game:send("down space") game:step()
      assert(game.state.box.x == 5 and game.state.taps == 2 and game.state.pointer[1] == 3.5)]])
  end)

  it("gives the real state, and the game's own modules", function()
    assert_passes([[
      require("rules").points = 10
      local game = test.load()
      game.state.box.x = 100
      game:hold("d", "space") game:step()
      assert(game.state.box:contains(101, 0) and not game.state.box:contains(100.5, 0))
      assert(game.state.taps == 10)]])
  end)

  it("steps until a condition holds", function()
    assert_passes([[
      local game = test.load()
      game:hold("d")
      assert(game:step_until(function(state) return state.box.x == 7 end, 7) == 7)]])
    assert_fails("test.load():step_until(function() end, 9)", "did not happen in 9 frames")
  end)

  it("plays an input file from the present frame", function()
    local body = [[
      local game = test.load()
      game:step(10) game:play("walk.txt")
      assert(game.frame == 14 and game.state.box.x == 3)]]
    assert_passes(body, { ["walk.txt"] = "1 down d\r\n4 up d\r\n" })
    assert_fails('test.load():play("bad.txt")', "bad.txt:1:", { ["bad.txt"] = "1 jump" })
  end)

  it("takes settings and mods, and no mod that it is not given", function()
    local mods = {
      ["mods/fast.lua"] = "return { settings = { speed = 3 } }",
      ["mods/needy.lua"] = 'return { requires = { "absent" } }',
    }
    local walk = 'local game = test.load(".", %s) game:hold("d") game:step() '
      .. "assert(game.state.box.x == %d)"
    assert_passes(walk:format("{}", 1), mods)
    assert_passes(walk:format("{ settings = { speed = 2 } }", 2), mods)
    assert_passes(walk:format('{ mods = { "mods/fast.lua" } }', 3), mods)
    assert_fails('test.load(".", { mods = { "mods/needy.lua" } })', "absent", mods)
  end)

  it("plays as a run with the same seed does, whatever random numbers the test draws", function()
    local printing = GAME:gsub("return scene", "scene.draw = function(s) print(s.roll) end %0")
    local options = { cwd = project({ ["main.lua"] = printing }) }
    local run = host.run({ ".", "--headless", "--frames", 3, "--seed", 7 }, options)
    assert_passes(([[
      local game = test.load(nil, { seed = 7 })
      for _ = 1, 3 do math.random() game:step() end
      assert(game.state.roll == %s)]]):format(run.stdout:match("(%d+)\n$")))
  end)

  it("stops stepping when the game quits", function()
    local quit = 'local game = test.load() game:hold("q") game:step(9) '
    assert_passes(quit .. "assert(game.exit_status == 3 and game.frame == 1)")
    assert_fails(quit .. "game:step()", "the game has quit, at frame 1")
  end)

  it("starts each test afresh, and leaves saved games alone", function()
    local body = [[
      test.load()
      assert(not LEFT and not graze.storage.read("best"))
      LEFT = graze.storage.write("best", 5)]]
    local folder, saves = project({ ["a_test.lua"] = tests(body, body) }), host.folder()
    local result = host.run({ "test" }, { cwd = folder, env = { XDG_DATA_HOME = saves } })
    assert.matches("2 passed, 0 failed", result.stdout)
    assert.is_false(host.exists(saves .. "/graze"))
  end)

  it("finds tests in folders below, from anywhere, and filters them by name", function()
    local file = "\xEF\xBB\xBF" .. tests("test.load()", 'assert(require("rules").points == 1)')
    local folder = project({ ["my tests/é_test.lua"] = file, [".hidden/a_test.lua"] = "error()" })
    assert.matches("2 passed, 0 failed", graze_test(host.folder(), folder).stdout)
    assert.matches("2 passed, 0 failed", graze_test(folder .. "/my tests").stdout)
    assert.matches("lua: 2\n1 passed", graze_test(folder, "--filter", "2").stdout)
  end)

  it("does not pass for want of tests", function()
    local folder =
      project({ ["empty/a_test.lua"] = "", ["b/b_test.lua"] = tests(""), ["c/c"] = "" })
    assert.equal(1, graze_test(folder, "empty").status)
    assert.equal(1, graze_test(folder, "c").status)
    assert.equal(1, graze_test(folder, "b", "--filter", "other").status)
    assert.equal(2, graze_test(folder, "missing").status)
    assert.equal(2, graze_test(folder, "--updat").status)
  end)

  it("gives the line of a file that does not compile, and runs the others", function()
    local result = graze_test(project({ ["a_test.lua"] = "\nif", ["b_test.lua"] = tests("") }))
    assert.matches("^a_test.lua:2: ", result.stderr)
    assert.matches("1 passed, 1 failed", result.stdout)
  end)
end)

describe("a test's checks", function()
  it("pass on what is equal, near or raised", function()
    assert_passes([[
      local a, b = { 1, { x = graze.Circle(1, 2, 3) } }, { 1.0, { x = graze.Circle(1, 2, 3) } }
      a.self, b.self = a, b
      test.equal(a, b)
      test.equal(graze.Rect(1, 2, 3, 4), graze.Rect(1, 2, 3, 4))
      test.near(0.1 + 0.2, 0.3)
      test.raises(function() error("50% off") end, "50%")]])
  end)

  for _, case in ipairs({
    { "test.equal(1, 2, 'score')", "a_test.lua:2: score: expected 2, got 1\n" },
    { "test.equal(0.1 + 0.2, 0.3)", "expected 0.3, got 0.30000000000000004" },
    { "test.equal({ a = { 1, 2 } }, { a = { 1 } })", "expected nil at .a[2], got 2" },
    { "test.equal(graze.Circle(1, 2, 3), graze.Circle(1, 2, 4))", "expected Circle" },
    { "test.equal(graze.Rect(1, 2, 3, 4), graze.Rect(1, 2, 3, 5))", "expected Rect" },
    { "test.equal(graze.World(), graze.World())", "expected " },
    { "test.near(1, 1.2, 0.1)", "expected 1.2 to within 0.1, got 1" },
    { "test.near(0 / 0, 1, 5)", "nan" },
    { "test.raises(function() end)", "expected an error, but there was none" },
    { "test.raises(error, 'this')", "expected an error with 'this'" },
    { "assert(false)", "assertion failed" },
    { "local g = test.load() g:hold('e') g:step()", "main.lua:13: broken rule" },
    { "local g = test.load() g:hold('h') g:step()", "main.lua:14: stopped after the time limit" },
    { "test.load():hold('spcae')", "unknown key" },
    { "test.load().step(5)", "call it with a colon" },
    { "test.load():step(1.5)", "a whole number of frames" },
    { "test.load():pixel(40, 0)", "outside the scene, which is 40 x 20" },
    { "test.load() test.load()", "a test loads one scene" },
    { "test.load('circels')", "did you mean 'circles'" },
    { "test.load('rules.lua', { setings = {} })", "did you mean 'settings'" },
    { "test.load('.', { settings = { sped = 1 } })", "did you mean 'speed'" },
    { "test.load('.', { mods = { 'absent' } })", "no such mod" },
    { "os.exit(0)", "os.exit would end the tests" },
  }) do
    it("fail with file and line: " .. case[1], function()
      assert_fails(case[1], case[2])
    end)
  end
end)

describe("a test's pictures", function()
  local function box_at(left, red)
    return host.read(host.write_png(host.folder() .. "/box.png", 40, 20, function(x, y)
      return x >= left and x < left + 10 and y < 10 and red or 0, 0, 0
    end))
  end
  local walk = 'local game = test.load() game:hold("d") game:step(3) '

  it("are read by the pixel, before the first frame too", function()
    assert_passes([[
      local game = test.load()
      assert(game:pixel(0, 0) == "#ff0000" and game:pixel(12, 0) == "#000000")
      game:hold("d") game:step(3)
      assert(game:pixel(0, 0) == "#000000" and game:pixel(12, 0) == "#ff0000")]])
  end)

  it("match a reference to within the tolerance", function()
    local expect = walk .. 'game:expect_picture("box.png", %s)'
    assert_passes(expect:format("nil"), { ["box.png"] = box_at(3, 253) })
    assert_fails(expect:format("nil"), "differ: 100;", { ["box.png"] = box_at(3, 252) })
    assert_passes(expect:format("{ pixels = 20 }"), { ["box.png"] = box_at(4, 255) })
    local message = "differ: 20; the first, at 3, 0, is #ff0000 and not #000000"
    assert_fails(expect:format("{ pixels = 19 }"), message, { ["box.png"] = box_at(4, 255) })
    assert_fails(expect:format("nil"), "cannot read box.png", { ["box.png"] = "text" })
  end)

  it("fail with no reference, until --update writes one", function()
    local folder = project({ ["a_test.lua"] = tests(walk .. 'game:expect_picture("shots/a.png")') })
    assert.equal(1, graze_test(folder).status)
    assert.is_false(host.exists(folder .. "/shots/a.png"))
    assert.equal("#ff0000", host.read_png(folder .. "/shots/a.actual.png"):color(12, 0))
    assert.equal(0, graze_test(folder, "--update").status)
    assert.equal("#ff0000", host.read_png(folder .. "/shots/a.png"):color(12, 0))
    assert.is_false(host.exists(folder .. "/shots/a.actual.png"))
    assert.equal(0, graze_test(folder).status)
  end)
end)
