-- The mods screen and the touch layout, in a window, with events that the scene itself queues.
local host = require "tests.support.host"
local live = require "tests.support.live"
local modded = require "tests.support.modded"

local display

-- Frame 2 runs ACT, if there is one. Frame 8 prints, so by then the screen has been closed.
local SCENE = live.scene {
  top = ("local virtual = package.loadlib(%q, 'luaopen_virtual_devices')()"):format(
    host.build .. "/tests/support/virtual_devices.so"
  ),
  settings = "speed = 1",
  rules = [[scene.id, scene.touch_layout = 'g', { { stick = 'left', x = 100, y = 240, radius = 100 },
      { stick = 'wasd', x = 400, y = 240 }, { key = 'space', x = 700, y = 240 } }
    local function keys(names) for name in names:gmatch '%S+' do virtual.key(name) end end]],
  update = [[local mark = os.getenv 'XDG_DATA_HOME' .. '/acted'
    if state.n == 2 and os.getenv 'ACT' and not io.open(mark) then
      io.open(mark, 'w'):close()
      load('local virtual, keys = ...; ' .. os.getenv 'ACT')(virtual, keys)
    end
    if state.n < 8 then return end]],
  show = "scene.settings.speed, state.extra, load('local input = ...; return ' .. (os.getenv 'SHOW' or ''))(graze.input)",
}

local FAST = [[local mod = { settings = { speed = 5 }, options = { gain = 8 } }
  function mod.update(state) state.extra = mod.options.gain end
  return mod]]

describe("in a window,", function()
  local folder, env

  setup(function()
    display = host.display()
  end)

  teardown(function()
    display:stop()
  end)

  before_each(function()
    folder = host.folder { ["main.lua"] = SCENE }
    env = { DISPLAY = display.env.DISPLAY, GRAZE_UNPACED = 1, XDG_DATA_HOME = host.folder() }
  end)

  local function play(act, ...)
    os.remove(env.XDG_DATA_HOME .. "/acted")
    env.ACT = act
    local result = host.run(
      { folder, "--frames", 8, act and "--watch" or "--headless", ... },
      { env = env, timeout = 8 }
    )
    assert.equal(0, result.status, result.stderr)
    return result.stdout:gsub("%s+$", ""):gsub("%s", " "), result.stderr
  end

  describe("the mods screen", function()
    it("switches a mod off and on, and the next run remembers", function()
      host.write(folder .. "/mods/fast.lua", FAST)
      assert.matches("^1 ", (play "keys 'F7 Return Escape'"))
      assert.equal("1 nil", (play()))
      assert.equal("5 8", (play "keys 'F7 Return Escape'"))
      assert.equal("5 8", (play()))
    end)

    it("runs a mod's load after its patch has reached state", function()
      host.write(folder .. "/level.lua", "return { lamps = 5 }")
      local source = SCENE:gsub("state.n = 0;", "%0 state.lamps = require('level').lamps;")
      host.write(
        folder .. "/main.lua",
        (source:gsub("return scene$", "scene.moddable = { 'level' }; %0"))
      )
      host.write(
        folder .. "/mods/lamp.lua",
        [[return { patch = { level = function(level) level.lamps = 6 end },
          load = function(state) state.extra = state.lamps end }]]
      )
      play "keys 'F7 Return Escape'"
      assert.equal("1 6", (play "keys 'F7 Return Escape'"))
    end)

    it("sets an option, which is remembered, and which a recording takes elsewhere", function()
      host.write(folder .. "/mods/fast.lua", FAST)
      host.write(folder .. "/mods/other.lua", "return { settings = { speed = 9 } }")
      assert.equal("5 10", (play "keys 'F7 Down Right Right Down Return Escape'"))
      local recording = host.file("run.txt", "")
      assert.equal("5 10", (play(nil, "--record", recording)))
      env.XDG_DATA_HOME = host.folder()
      assert.equal("5 10", (play(nil, "--input", recording)))
    end)

    it("installs a dropped zip only if the player agrees, and removes it again", function()
      local drop = ("virtual.drop %q; "):format(modded.zip("fast.zip", { ["mod.lua"] = FAST }))
      local copy = env.XDG_DATA_HOME .. "/graze/g/mods/fast.zip"
      assert.equal("1 nil", (play(drop .. "keys 'Escape Escape'")))
      assert.is_false(host.exists(copy))
      assert.equal("5 8", (play(drop .. "keys 'Return Escape'")))
      assert.equal("5 8", (play()))
      play "keys 'F7 Return Down Return Return Escape'"
      assert.is_false(host.exists(copy))
    end)

    it("says why a dropped file is no mod", function()
      local zip = modded.zip("photos.zip", { ["a.png"] = "" })
      assert.matches(
        "cannot install photos.zip: it has no mod.lua",
        select(2, play(("virtual.drop %q"):format(zip)))
      )
    end)

    it("leaves F7 to a game that names it", function()
      host.write(folder .. "/main.lua", SCENE .. "-- 'f7'")
      assert.equal("1 nil", (play "keys 'F7'"))
    end)
  end)

  describe("a touch layout", function()
    it(
      "gives the game axes and keys, which a recording keeps, and other fingers as they are",
      function()
        env.SHOW =
          "input.axis 'pad_leftx', input.down 'w', input.down 'a', input.down 'space', #input.touches()"
        local act = [[virtual.finger('down', 1, 200 / 800, 0.5); virtual.finger('down', 2, 0.5, 0.5)
        virtual.finger('move', 2, 0.5, 0.2); virtual.finger('down', 3, 700 / 800, 0.5)
        virtual.finger('down', 4, 0.5, 0.02)]]
        local recording = host.file("run.txt", "")
        local expected = "^1 nil 1%.?0? true false true 1$"
        assert.matches(expected, (play(act, "--record", recording)))
        assert.matches(expected, (play(nil, "--input", recording)))
        assert.matches(
          "^1 nil 0%.?0? false false false 1$",
          (play(act .. "for i = 1, 3 do virtual.finger('up', i, 0, 0) end"))
        )
      end
    )

    it("that is wrong is an error which names the entry", function()
      local scene =
        live.scene { rules = "scene.touch_layout = { { key = 'spcae', x = 1, y = 1 } }" }
      assert.matches("touch_layout%[1%] has an unknown key.*'space'", host.run_scene(scene).stderr)
    end)
  end)
end)
