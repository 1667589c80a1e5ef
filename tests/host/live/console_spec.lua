-- The console on stdin, and the hints. live/tools_window_spec.lua has what needs a window.
local host = require "tests.support.host"
local live = require "tests.support.live"

local COUNTER = live.scene {
  load = "state.hero, state.bag = graze.Circle(1, 2, 3), { 'a', n = { 1.5 } }; state.bag.self = state.bag",
}

local function console(source, lines, ...)
  return host.run_scene(source, { "--console", "--frames", 2, ... }, { stdin = lines })
end

describe("--console", function()
  it("prints the value of each line, and keeps its own variables out of the game's", function()
    local result =
      console(COUNTER, "\xef\xbb\xbfstate.bag\r\n\nk = 2\nk * 3, 'x', nil\n_G.k\nstate.n = 40")
    local bag = '{ "a", n = { 1.5 }, self = {1 item} }'
    assert.same({ bag .. '\n6, "x", nil\nnil\n41\n42\n', "" }, { result.stdout, result.stderr })
  end)

  it("takes back a line that fails or hangs, and goes on", function()
    local lines = "state.n = 7; error 'no'\nstate.n = 8; while true do end\n)\n"
    local result = console(COUNTER, lines, "--time-limit", 0.05)
    assert.same({ 0, "1\n2\n" }, { result.status, result.stdout })
    assert.matches(
      "^console: no\nconsole: stopped after the time limit.-\nconsole: unexpected symbol",
      result.stderr
    )
  end)

  it("is recorded, and its recording runs the line only with --console", function()
    local recording = console(COUNTER, "state.n = 40\n", "--record", "run.txt").folder .. "/run.txt"
    local trusted = host.run_scene(COUNTER, { "--input", recording, "--console", "--frames", 2 })
    assert.same({ 0, "41\n42\n" }, { trusted.status, trusted.stdout })
    assert.equal("1\n2\n", host.run_scene(COUNTER, { "--input", recording }).stdout)
  end)

  it("is rewound and replayed with the rest of the input", function()
    local input = host.file(
      "in.txt",
      "2 console state.n = state.n * 10\n4 down f3\n4 up f3\n5 down f3\n5 up f3\n6 down f2\n"
    )
    local result = host.run_scene(COUNTER, { "--console", "--input", input, "--frames", 5 })
    assert.equal("1\n11\n12\n11\n12\n", result.stdout)
  end)

  it("reads the locals of a frame that failed", function()
    local source = live.scene {
      top = "local function hit(damage) local left = 10 - damage; error 'x' end",
      update = "local foe = { hp = 3 }; hit(4)",
    }
    local script = [[(until grep -qs traceback log; do sleep 0.01; done
      echo 'left, foe, locals[2].state.n'; echo 'os.exit()') | "$0" main.lua --headless --console 2>log]]
    local options = { cwd = host.folder { ["main.lua"] = source } }
    assert.equal(
      "6, { hp = 3 }, 1\n",
      host.execute({ "sh", "-c", script, host.binary }, options).stdout
    )
  end)

  it("reads the locals of an endless loop, which no pcall outlasts #linux", function()
    local source = live.scene {
      top = "local function boss() local phase = 2; while true do end end",
      update = "local hp = 3; while true do pcall(coroutine.resume, coroutine.create(boss)); print 'on' end",
    }
    local script = [[(until grep -qs traceback log; do sleep 0.01; done; echo 'phase, hp'
      echo 'os.exit()') | "$0" main.lua --headless --console --time-limit 0.05 2>log]]
    local options = { cwd = host.folder { ["main.lua"] = source } }
    assert.equal("2, 3\n", host.execute({ "sh", "-c", script, host.binary }, options).stdout)
  end)
end)

describe("the error screen", function()
  it("has a line for locals, after a hang too", function()
    for _, mistake in ipairs { "error 'x'", "while true do end" } do
      local function yellow_pixels(locals)
        local source = ("return { update = function() %s %s end }"):format(locals, mistake)
        local args = { "--console", "--frames", 1, "--time-limit", 0.05, "--screenshot", "s.png" }
        local picture, count = host.read_png(host.run_scene(source, args).folder .. "/s.png"), 0
        for at = 0, 120 * 200 - 1 do
          local red, green, blue = picture:pixel(at % 120, 80 + at // 120)
          count = count + (red > 200 and green > 160 and blue < 110 and 1 or 0)
        end
        return count
      end
      assert.equal(0, yellow_pixels "")
      assert.is_true(yellow_pixels "local hp = 88" > 0)
    end
  end)
end)

describe("a recorded change from the inspector", function()
  local source = live.scene {
    load = "state.world, state.t = graze.World(), { ['a]'] = 'x', on = false }; state.world:add(graze.Circle(0, 0, 1))",
    show = "state.world:shapes()[1].x, state.t['a]'], state.t.on, os.exit ~= nil",
  }
  local function after(...)
    local input = host.file("in.txt", "1 edit " .. table.concat({ ... }, "\n1 edit "))
    return host.run_scene(source, { "--input", input, "--frames", 1 }).stdout
  end

  it("sets a plain value, or a field of a body", function()
    assert.equal(
      "5.5\ty\ttrue\ttrue\n",
      after("state.world#1.x = 5.5", 'state.t["a]"] = "y"', "state.t.on = true")
    )
  end)

  it("runs no code", function()
    local lines = {
      "os.exit = 1",
      "state.t.on = os.exit(3)",
      "state.t[os.exit(3)] = 1",
      "state.world.step = 1",
    }
    assert.equal("0.0\tx\tfalse\ttrue\n", after(table.unpack(lines)))
  end)
end)

describe("hints", function()
  local function said(parts, frames)
    parts.show = "''"
    local options = { env = { GRAZE_UNPACED = "1" } }
    return host.run_scene(live.scene(parts), { "--watch", "--frames", frames or 100 }, options).stderr
  end
  local WALL =
    "state.world = graze.World(); state.world:add(graze.Rect(0, 0, 9, 9), { layer = 'wall' });"

  it("name a misspelt layer once, in a query or in a shape's mask", function()
    local hint =
      "graze: main.lua:%d: a mask names the layer 'walls', which no shape has had (did you mean 'wall'?)\n"
    assert.equal(hint:format(4), said { load = WALL, update = "state.world:at(1, 1, 'walls')" })
    assert.equal(
      hint:format(3),
      said { load = WALL .. "graze.Circle(0, 0, 1).mask = { 'wall', 'walls' }" }
    )
  end)

  it("wait a minute for a layer that is like no other", function()
    local parts = {
      load = WALL,
      update = "state.world:at(1, 1, { 'bullet', 'ghost' });"
        .. "if state.n == 200 then graze.Circle(0, 0, 1).layer = 'bullet' end",
    }
    assert.equal(
      "graze: main.lua:4: a mask names the layer 'ghost', which no shape has had\n",
      said(parts, 3700)
    )
  end)

  it("name arguments that a call ignores, once", function()
    assert.equal(
      "graze: main.lua:4: 'step' takes 1 argument, and ignores the rest\n",
      said {
        load = WALL,
        update = "state.world:step(1, 4); state.world:count_pairs(nil, nil, nil, nil)",
      }
    )
  end)

  it("name the ignored arguments of input, audio and maps", function()
    for call, hint in pairs {
      ["graze.input.direction(2)"] = "'direction' takes 0 arguments",
      ["graze.audio.volume(1, 'music')"] = "'volume' takes 1 argument",
      ["state.map:cell_at(1, 2, 3); state.map:bounds(nil)"] = "'cell_at' takes 2 arguments",
    } do
      assert.equal(
        ("graze: main.lua:4: %s, and ignores the rest\n"):format(hint),
        said { load = "state.map = graze.map.parse('#', { ['#'] = 'wall' })", update = call }
      )
    end
  end)

  it("come in a packed game only with --console #linux", function()
    local source = live.scene { rules = "scene.tools = true", update = "graze.input.direction(2)" }
    local folder = host.folder { ["game/main.lua"] = source }
    assert.equal(0, host.run({ "pack", "game", "-o", "packed" }, { cwd = folder }).status)
    local function said_with(flag)
      return host.run({ "--headless", "--frames", 2, flag }, { binary = folder .. "/packed" }).stderr
    end
    assert.equal("", said_with "--watch")
    assert.matches("'direction' takes 0 arguments", said_with "--console")
  end)

  it("are off where the scene turns the tools off", function()
    assert.equal(
      "",
      said { rules = "scene.tools = false", load = WALL, update = "state.world:step(1, 4)" }
    )
  end)
end)
