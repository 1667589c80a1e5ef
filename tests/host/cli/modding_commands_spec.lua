local host = require "tests.support.host"

describe("graze list SCENE", function()
  it("shows its functions, settings, moddable modules and assets, with their comments", function()
    local folder = host.folder {
      ["main.lua"] = [[
print "noise"
local scene = { moddable = { "waves" }, open = io.open }
scene.settings = {
  pace = 2, -- pixels a frame
  name = "x",
}

-- Takes a life.
-- Or two.
---@param state table
function scene.hurt(state, ...) end
function scene.load() error "not run" end
return scene]],
      ["waves.lua"] = "-- One for each minute.\nreturn {}",
      ["art/a.png"] = "",
      ["notes.txt"] = "",
    }
    local result = host.run { "list", folder }
    assert.equal(
      [[
Functions (mod.wrap.NAME, graze.scene.NAME):
  hurt(state, ...)
      Takes a life.
      Or two.
  load()

Settings (mod.settings, --set):
  name = 'x'
  pace = 2  -- pixels a frame

Modules (mod.patch.NAME, require):
  waves
      One for each minute.

Assets (a mod's file of the same path replaces one):
  art/a.png
]],
      result.stdout
    )
  end)

  it("names only the assets that a scene of one file uses", function()
    assert.matches("one%):\n  circle.png\n$", host.run({ "list", "circles" }).stdout)
  end)

  it("reports a scene that is missing or broken", function()
    assert.matches("did you mean 'breakout'", host.run({ "list", "brakeout" }).stderr)
    local result = host.run { "list", host.file("main.lua", "error 'boom'") }
    assert.equal(1, result.status)
    assert.matches("main.lua:1: boom", result.stderr)
  end)
end)

describe("a packed game", function()
  local MAIN = "return { settings = { pace = 2 }, load = function() print((require 'a')) end }"
  local folder, options

  before_each(function()
    folder = host.folder { ["game/main.lua"] = MAIN, ["game/a.lua"] = "return 7" }
    options = { cwd = folder }
    assert.equal(0, host.run({ "pack", "game", "-o", "play" }, options).status)
  end)

  it("is a scene to graze, which lists, copies and runs it", function()
    assert.matches("\n  pace = 2\n", host.run({ "list", "play" }, options).stdout)
    assert.equal(0, host.run({ "new", "--from", "play", "copy" }, options).status)
    assert.is_true(MAIN == host.read(folder .. "/copy/main.lua"))
    assert.equal("return 7", host.read(folder .. "/copy/a.lua"))
    assert.equal("7\n", host.run({ "play", "--headless", "--frames", 1 }, options).stdout)
  end)

  it("lists itself, and has a help of its own #linux", function()
    options.binary = folder .. "/play"
    assert.matches("\n  pace = 2\n", host.run({ "list" }, options).stdout)
    assert.matches(
      "^Usage: [^\n]*play %[options%].*play list\n",
      host.run({ "--help" }, options).stdout
    )
  end)
end)

describe("graze new --from", function()
  for _, name in ipairs { "platformer", "circles" } do
    it("copies " .. name .. " out of an installed program, to draw as it does #linux", function()
      local folder = host.folder()
      host.execute { "cp", host.binary, folder }
      local options = { binary = folder .. "/graze", cwd = folder }
      assert.equal(0, host.run({ "new", "--from", name, "mine" }, options).status)
      for _, scene in ipairs { name, "mine" } do
        host.run({ scene, "--headless", "--frames", 3, "--screenshot", scene .. ".png" }, options)
      end
      assert.is_true(
        assert(host.read(folder .. "/mine.png")) == host.read(folder .. "/" .. name .. ".png")
      )
    end)
  end

  it("overwrites nothing", function()
    local folder = host.folder { ["levels.lua"] = "mine" }
    assert.equal(1, host.run({ "new", "--from", "breakout", folder }).status)
    assert.same(
      { "mine", false },
      { host.read(folder .. "/levels.lua"), host.exists(folder .. "/main.lua") }
    )
  end)
end)
