local host = require "tests.support.host"
local live = require "tests.support.live"
local modded = require "tests.support.modded"

local run = modded.run
local TRIPLE = "return { settings = { speed = 3 } }"

local function announcing(name, fields)
  return ("return { load = function() print(%q) end, %s }"):format(name, fields or "")
end

local function square(red)
  return host.read(host.write_png(host.file("a.png", ""), 4, 4, function()
    return red, 0, 0
  end))
end

describe("--mod takes", function()
  local PACKAGE = { ["mod.lua"] = "return require 'lib.body'", ["lib/body.lua"] = TRIPLE }

  local function speed_with(argument)
    local result = run({}, 1, { "--mod", argument })
    assert.same({ 0, "" }, { result.status, result.stderr })
    return result.lines
  end

  it("a file, a folder, a folder of mods and a bundled name", function()
    assert.equal("1:3", speed_with(host.file("a.lua", "\xEF\xBB\xBF" .. TRIPLE .. "\r\n")))
    assert.equal("1:3", speed_with(host.folder(PACKAGE) .. "/"))
    assert.equal(
      "1:3",
      speed_with(host.folder { ["a/Mod.lua"] = TRIPLE, ["README.md"] = "", [".#a.lua"] = "?" })
    )
    assert.equal("1:2", speed_with "double-speed")
  end)

  it("a zip, with its files at the root or one folder down", function()
    assert.equal("1:3", speed_with(modded.zip("a.zip", PACKAGE)))
    local nested = { ["__MACOSX/a/mod.lua"] = "?", [".DS_Store"] = "?" }
    for name, text in pairs(PACKAGE) do
      nested["a/" .. name] = text
    end
    assert.equal("1:3", speed_with(modded.zip("A.ZIP", nested)))
  end)

  it("one mod once, however often it is named", function()
    local result = run(
      { ["a.lua"] = announcing "a" },
      0,
      { "--mod", "mods", "--mod", "./mods/a.lua" }
    )
    assert.same({ "a", "" }, { result.lines, result.stderr })
  end)
end)

describe("a scene in a zip", function()
  it("finds its modules, its assets and its mods", function()
    local zip = modded.zip("game.zip", {
      ["game/main.lua"] = live.scene {
        settings = "speed = 1",
        show = "require 'util', scene.settings.speed, (graze.draw.image_size('art/a.png'))",
      },
      ["game/util.lua"] = "return 'util'",
      ["game/art/a.png"] = square(1),
      ["game/mods/fast.lua"] = TRIPLE,
    })
    assert.equal("util\t3\t4\n", host.run({ zip, "--headless", "--frames", 1 }).stdout)
  end)
end)

describe("a mod", function()
  it("runs after the scene, and wraps around earlier mods' wraps", function()
    local result = run({
      ["a.lua"] = "return { wrap = { stride = function(original) return original() + 1 end } }",
      ["b.lua"] = [[return { wrap = { stride = function(original) return original() * 10 end },
        update = function(state, dt) print(state.x, dt * 60) end, draw = function() print("drawn") end }]],
    }, 1)
    assert.equal("1:20 20 1.0 drawn", result.lines)
  end)

  it("sets settings above the scene's and below --set, and reads them", function()
    local mods = {
      ["a.lua"] = "return { settings = { speed = 3 }, load = function() print(require('graze').setting('speed')) end }",
    }
    assert.equal("3 1:3", run(mods, 1).lines)
    assert.equal("5 1:5", run(mods, 1, { "--set", "speed=5" }).lines)
  end)

  it("replaces an asset", function()
    local scene = live.scene { draw = "graze.draw.image('art/a.png', 0, 0)" }
    local mods = { ["skin/mod.lua"] = "return {}", ["skin/art/a.png"] = square(200) }
    local result = run(
      mods,
      1,
      { "--screenshot", "s.png" },
      { scene = scene, files = { ["art/a.png"] = square(100) } }
    )
    assert.equal("#c80000", host.read_png(result.folder .. "/s.png"):color(2, 2))
  end)

  it("opens its own assets while its file runs, and is told where one was looked for", function()
    local source = "print((require('graze').draw.image_size('own.png'))); return {}"
    local result = run({ ["a/mod.lua"] = source, ["a/own.png"] = square(1), ["b.lua"] = source }, 0)
    assert.equal("4", result.lines)
    assert.matches(
      "'b' is switched off: .*no such file in a mod's folder, or beside",
      result.stderr
    )
  end)

  it("uses what a mod that it requires exports, whatever that mod's file is called", function()
    local result = run({
      ["a.lua"] = [[local lib = require "lib"; return { requires = { "lib >= 1.2" }, settings = { speed = lib.twice(4) } }]],
      ["z.lua"] = [[return { name = "lib", version = "1.10", exports = { twice = function(n) return 2 * n end } }]],
    }, 1)
    assert.same({ "1:8", "" }, { result.lines, result.stderr })
  end)

  it("loads after those that it requires or follows, and otherwise by name", function()
    local result = run({
      ["1.lua"] = announcing("d", "name = 'd'"),
      ["a.lua"] = announcing("a", "requires = { 'd' }"),
      ["b.lua"] = announcing("b", "after = { 'c', 'absent' }"),
      ["c.lua"] = announcing "c",
    }, 0)
    assert.same({ "c b d a", "" }, { result.lines, result.stderr })
  end)

  it("can call a class that another exports", function()
    local result = run({
      ["a.lua"] = "return { requires = { 'lib' }, settings = { speed = require('lib').Five() } }",
      ["lib.lua"] = "return { Five = setmetatable({}, { __call = function() return 5 end }) }",
    }, 1)
    assert.same({ "1:5", "" }, { result.lines, result.stderr })
  end)

  it("is told of a misspelt field", function()
    assert.matches(
      "'setings' %(did you mean 'settings'",
      run({ ["a.lua"] = "return { setings = {} }" }).stderr
    )
  end)

  it("is idle in a scene that it is not for", function()
    local result = run { ["a.lua"] = "return { scenes = { 'other' }, settings = { unknown = 1 } }" }
    assert.same({ 0, "1:1 2:2" }, { result.status, result.lines })
  end)

  it("that sets what another sets is reported, with the winner", function()
    local result = run({ ["a.lua"] = TRIPLE, ["b.lua"] = "return { settings = { speed = 4 } }" }, 1)
    assert.same({ 0, "1:4" }, { result.status, result.lines })
    assert.equal("graze: the mods 'a' and 'b' both set 'speed'; 'b' wins, with 4\n", result.stderr)
  end)
end)

describe("a mod that does not fit is named, and the scene goes on:", function()
  for pattern, mods in pairs {
    ["requires the mod 'lib', which is missing"] = {
      ["bad.lua"] = "return { requires = { 'lib' } }",
    },
    ["'lib' at version 1.10 or later, but 1.9.9 is too old"] = {
      ["bad.lua"] = "return { requires = { lib = '1.10' } }",
      ["lib.lua"] = "return { version = '1.9.9' }",
    },
    ["cycle of requires and after: bad %-> other %-> bad"] = {
      ["bad.lua"] = "return { requires = { 'other' } }",
      ["other.lua"] = "return { after = { 'bad' } }",
    },
    ["duplicate: mods/a.lua has it too"] = {
      ["a.lua"] = "return { name = 'bad' }",
      ["bad.lua"] = TRIPLE,
    },
    ["no setting 'sped' %(did you mean 'speed'"] = {
      ["bad.lua"] = "return { settings = { sped = 2 } }",
    },
    ["'speed' must be a number"] = { ["bad.lua"] = "return { settings = { speed = 'x' } }" },
    ["wraps 'strid', but the scene has no such function"] = {
      ["bad.lua"] = "return { wrap = { strid = print } }",
    },
    ["mods/bad.lua: .*must end by returning its table"] = { ["bad.lua"] = "" },
    ["mod.update must be a function"] = { ["bad.lua"] = "return { update = 1 }" },
    ["mod.requires must list it"] = {
      ["bad.lua"] = "require 'lib'; return {}",
      ["lib.lua"] = "return {}",
    },
    ["mods/bad.lua:2: unexpected symbol"] = { ["bad.lua"] = "\nreturn {" },
    ["module 'a' requires itself"] = {
      ["bad/mod.lua"] = "require 'a'",
      ["bad/a.lua"] = "require 'a'",
    },
    ["bad argument #1 to 'fill'"] = {
      ["bad.lua"] = "return { draw = function() require('graze').draw.fill(1) end }",
    },
    ["it is not a zip"] = { ["bad.zip"] = "text" },
  } do
    it(pattern, function()
      local result = run(mods)
      assert.same({ 1, "1:1 2:2" }, { result.status, result.lines })
      assert.matches("graze: mod 'bad' is switched off: [^\n]*" .. pattern, result.stderr)
    end)
  end
end)

describe("in a running game a mod", function()
  local SPEED = live.scene { settings = "speed = 1", show = "scene.settings.speed, state.guest" }

  local function guest(speed)
    return ("return { settings = { speed = %d }, load = function(s) s.guest = s.n > 0 end,"):format(
      speed
    ) .. " unload = function(s) s.guest = nil end }"
  end

  it("loads when dropped in, reloads on save, and unloads when taken out", function()
    local game <close> = live.start { ["main.lua"] = SPEED }
    assert.equal("1 nil", game:line())
    assert.equal("2 true", game:save { ["mods/guest/mod.lua"] = guest(2) })
    assert.equal("3 true", game:save { ["mods/guest/mod.lua"] = guest(3) })
    game:write("mods/guest/mod.lua", "return {")
    game:says("^mods/guest/mod.lua:1: ")
    assert.equal("3 true", game:line())
    assert(os.remove(game.folder .. "/mods/guest/mod.lua"))
    game:prints("^1\tnil$")
  end)

  for _, name in ipairs { "mods/guest.lua", "mods/guest/mod.lua" } do
    it("is waited for while a new " .. name .. " is empty", function()
      local game <close> = live.start { ["main.lua"] = SPEED }
      game:line()
      game:write(name, "")
      for _ = 1, 3 do
        game:line()
      end
      assert.equal("2 true", game:save { [name] = guest(2) })
      assert.equal("graze: reloaded\n", game.process:stderr())
    end)
  end

  it("that changes what the scene's load builds has it loaded again", function()
    local source = live.scene {
      settings = "speed = 1",
      load = "state.built = scene.settings.speed",
      show = "state.built",
    }
    local game <close> = live.start { ["main.lua"] = source }
    assert.equal("1", game:line())
    assert.equal("3", game:save { ["mods/a.lua"] = TRIPLE })
  end)

  it("keeps its objects and its locals across a save, with the new methods", function()
    local function version(word)
      return ([[local Pet, made = {}, 0; Pet.__index = Pet
        function Pet:name() Pet.asked = true; return %q .. made end
        return {
          load = function(s) made = made + 1; s.pet = setmetatable({}, Pet) end,
          update = function(s) s.guest = getmetatable(s.pet) == Pet and s.pet:name() end }]]):format(
        word
      )
    end
    local game <close> = live.start { ["main.lua"] = SPEED, ["mods/a.lua"] = version "cat" }
    game:prints("^1\tcat1$")
    game:write("mods/a.lua", version "dog")
    game:prints("^1\tdog1$")
    assert.equal("graze: reloaded\n", game.process:stderr())
  end)

  it("reloads from a changed zip", function()
    local function zipped(speed)
      return host.read(modded.zip("guest.zip", { ["mod.lua"] = guest(speed) }))
    end
    local game <close> = live.start { ["main.lua"] = SPEED, ["mods/guest.zip"] = zipped(2) }
    assert.equal("2 false", game:line())
    assert.equal("3 false", game:save { ["mods/guest.zip"] = zipped(3) })
  end)

  it("that failed comes back when it is fixed, with those that require it", function()
    local game <close> = live.start {
      ["main.lua"] = SPEED,
      ["mods/lib.lua"] = "error('not yet')",
      ["mods/user.lua"] = "return { requires = { 'lib' }, settings = { speed = require('lib').speed } }",
    }
    assert.equal("1 nil", game:line())
    assert.equal("6 nil", game:save { ["mods/lib.lua"] = "return { exports = { speed = 6 } }" })
  end)

  it("keeps its wraps, once each, when the scene reloads", function()
    local function scene(n)
      return live.scene {
        rules = "function scene.rule() return " .. n .. " end",
        load = "state.rule = scene.rule",
        show = "scene.rule(), state.rule()",
      }
    end
    local mod = "return { wrap = { rule = function(original) return original() * 10 end } }"
    local game <close> = live.start { ["main.lua"] = scene(1), ["mods/a.lua"] = mod }
    assert.equal("10 10", game:line())
    assert.equal("20 20", game:save { ["main.lua"] = scene(2) })
  end)
end)
