-- What lets a mod add to a game: the scene's functions and modules, options, saves and libraries.
local host = require "tests.support.host"
local live = require "tests.support.live"
local modded = require "tests.support.modded"

local G = "local graze = require 'graze'; "

-- It prints its levels and how many bodies it has, and plays again in frame 2.
local SCENE = live.scene {
  top = "local levels = require 'levels'; require 'private'",
  settings = "speed = 1",
  rules = "scene.moddable = { 'levels' }; function scene.hit(n) return n + 1 end",
  load = "state.world = graze.World(); state.world:add(graze.Circle(0, 0, 1)); state.count = #levels",
  update = "if graze.frame() == 2 then scene.load(state) end",
  show = "table.concat(levels, ',') .. ':' .. #state.world:shapes()",
}
local MODULES = { ["levels.lua"] = "return { 'a' }", ["private.lua"] = "return {}" }

local function with_modules(files)
  for name, text in pairs(MODULES) do
    files[name] = text
  end
  return files
end

local function run(mods, frames, args, env)
  return modded.run(mods, frames or 1, args, { scene = SCENE, files = with_modules {}, env = env })
end

local function adding(level, rest)
  return ("return { patch = { levels = function(l) l[#l + 1] = %q end }, %s }"):format(
    level,
    rest or ""
  )
end

describe("graze.scene", function()
  it("calls a function through the wraps of earlier and of later mods", function()
    local wrap = "return { wrap = { hit = function(original, n) return original(n) * %d end } }"
    local result = run({
      ["a.lua"] = wrap:format(10),
      ["m.lua"] = G
        .. "local hit = graze.scene.hit; return { load = function() print(hit(1)) end }",
      ["z.lua"] = wrap:format(3),
    }, 0)
    assert.equal("60", result.lines)
  end)

  it("reads the settings in force, and says how to change one", function()
    local body = "assert(graze.scene.settings.speed == 5); graze.scene.settings.speed = 2"
    local result = run(
      { ["m.lua"] = G .. "return { load = function() " .. body .. " end }" },
      0,
      { "--set", "speed=5" }
    )
    assert.matches(
      "m.lua:1: a mod cannot set graze.scene.settings.speed; use mod.settings",
      result.stderr
    )
  end)
end)

describe("a patch", function()
  it("changes a module before load, in the mods' order", function()
    local result = run { ["x.lua"] = adding("x", "after = { 'y' }"), ["y.lua"] = adding "y" }
    assert.same({ "a,y,x:1", "" }, { result.lines, result.stderr })
  end)

  it("is seen in what require gave the mod", function()
    local reader =
      "local levels = require 'levels'; return { load = function() print(#levels) end }"
    assert.equal("2", run({ ["a.lua"] = reader, ["b.lua"] = adding "b" }, 0).lines)
  end)

  it("follows a save of the mod or of the module, and goes with its mod", function()
    local game <close> =
      live.start(with_modules { ["main.lua"] = SCENE, ["mods/m.lua"] = adding "b" })
    assert.equal("a,b:1", game:line())
    assert.equal("a,c:1", game:save { ["mods/m.lua"] = adding "c" })
    assert.equal("z,y,c:1", game:save { ["levels.lua"] = "return { 'z', 'y' }" })
    assert.equal("z,y,c:1", game:save { ["main.lua"] = SCENE .. "\n" })
    os.remove(game.folder .. "/mods/m.lua")
    assert.equal("z,y:1", game:save {})
  end)

  for cause, source in pairs {
    ["it patches 'private', which is not in scene.moddable"] = "return { patch = { private = print } }",
    ["m.lua:1: module 'private' is not in the mod or in scene.moddable"] = "require 'private'; return {}",
    ["do that in mod.patch.levels"] = "require('levels')[1] = 'x'; return {}",
    ["must change the table that it is given"] = "return { patch = { levels = function() return {} end } }",
    ["m.lua:1: half done"] = "return { patch = { levels = function(l) l[1] = 'x'; error 'half done' end } }",
  } do
    it("is refused, and leaves the module whole: " .. cause, function()
      local result = run { ["m.lua"] = source }
      assert.equal("a:1", result.lines)
      assert.matches(cause, result.stderr, 1, true)
    end)
  end

  it("for a later scene does not mind the first one's lack of its module", function()
    local source = "local levels = require 'bricks'; return { scenes = { 'later' } }"
    assert.equal("", run({ ["m.lua"] = source }).stderr)
  end)
end)

describe("a mod's bodies", function()
  local ADDS = G .. "return { load = function(s) s.world:add(graze.Rect(5, 5, 1, 1)) end, %s }"

  it("are there again when the game plays again", function()
    assert.equal("a:2 a:2 a:2", run({ ["m.lua"] = ADDS:format "" }, 3).lines)
  end)

  it("are not doubled by a game that keeps its world", function()
    local scene = SCENE:gsub(
      "state.world = graze.World%(%);[^;]*",
      "state.world = state.world or graze.World()"
    )
    local options = { scene = scene, files = with_modules {} }
    assert.equal("a:1 a:1 a:1", modded.run({ ["m.lua"] = ADDS:format "" }, 3, {}, options).lines)
  end)

  it("go when it fails", function()
    local source = ADDS:format "update = function() assert(graze.frame() < 4) end"
    assert.equal("a:2 a:2 a:2 a:1 a:1", run({ ["m.lua"] = source }, 5).lines)
  end)

  it("go when it is switched off, and come back once", function()
    local game <close> =
      live.start(with_modules { ["main.lua"] = SCENE, ["mods/m.lua"] = ADDS:format "" })
    assert.equal("a:2", game:line())
    os.remove(game.folder .. "/mods/m.lua")
    assert.equal("a:1", game:save {})
    assert.equal("a:2", game:save { ["mods/m.lua"] = ADDS:format "" })
  end)
end)

describe("an option", function()
  local MOD = [[local mod = { options = { chance = 0.3, word = "w" } }
    mod.patch = { levels = function(l) l[2], l[3] = mod.options.chance, mod.options.word end }
    return mod]]

  it("has its default, or what --set gives, which a recording keeps", function()
    assert.equal("a,0.3,w:1", run({ ["m.lua"] = MOD }).lines)
    local recording = host.file("run.txt", "")
    assert.equal(
      "a,1,w:1",
      run({ ["m.lua"] = MOD }, 1, { "--set", "m.chance=1", "--record", recording }).lines
    )
    assert.equal("a,1,w:1", run({ ["m.lua"] = MOD }, 1, { "--input", recording }).lines)
  end)

  it("is checked as a setting is", function()
    assert.matches(
      "did you mean 'm.chance'",
      run({ ["m.lua"] = MOD }, 1, { "--set", "m.chanse=1" }).stderr
    )
    assert.matches(
      "must be a number",
      run({ ["m.lua"] = MOD }, 1, { "--set", "m.chance=x" }).stderr
    )
  end)

  it("takes a new default from a save", function()
    local game <close> = live.start(
      with_modules { ["main.lua"] = SCENE, ["mods/m.lua"] = MOD },
      { "--set", "m.word=v" }
    )
    game:line()
    assert.equal("a,0.5,v:1", game:save { ["mods/m.lua"] = MOD:gsub("0.3", "0.5") })
  end)
end)

describe("a mod", function()
  it("keeps saves from run to run", function()
    local source = G
      .. [[return { load = function()
      local runs = (graze.storage.read "runs" or 0) + 1
      graze.storage.write("runs", runs); print(runs) end }]]
    local env = { XDG_DATA_HOME = host.folder() }
    run({ ["m.lua"] = source }, 0, { "--set", "speed=1" }, env)
    local first = host.folder(with_modules { ["main.lua"] = SCENE, ["mods/m.lua"] = source })
    for runs = 1, 2 do
      assert.equal(
        runs .. "\n",
        host.run({ first, "--headless", "--frames", 0 }, { env = env }).stdout
      )
    end
  end)

  it("is left out beside one that it conflicts with", function()
    local result = run { ["a.lua"] = adding("1", "conflicts = { 'b' }"), ["b.lua"] = adding "2" }
    assert.equal("a,2:1", result.lines)
    assert.matches("mod 'a' is switched off: .*conflicts with the mod 'b'", result.stderr)
  end)

  it("stays on if the one that it conflicts with is itself left out", function()
    local mods = { ["a.lua"] = adding("1", "conflicts = { 'b' }"), ["b.lua"] = adding "2" }
    mods["c.lua"] = adding("3", "conflicts = { 'a' }")
    assert.equal("a,2,3:1", run(mods).lines)
    mods["c.lua"] = adding("3", "requires = { 'a' }")
    mods["d.lua"] = adding("4", "conflicts = { 'c' }")
    assert.equal("a,2,4:1", run(mods).lines)
  end)

  it("gives way to an earlier one if each conflicts with the other", function()
    local a, b = adding("1", "conflicts = { 'b' }"), adding("2", "conflicts = { 'a' }")
    assert.equal("a,1:1", run({ ["a.lua"] = a, ["b.lua"] = b }).lines)
  end)

  it("may try again a module that failed", function()
    local result = run({
      ["m/mod.lua"] = "print((pcall(require, 'lib'))); READY = 7; print(require 'lib'); return {}",
      ["m/lib.lua"] = "return assert(READY)",
    }, 0)
    assert.equal("false 7", result.lines)
  end)

  it("sets the size of the picture", function()
    local result = run(
      { ["m.lua"] = "return { width = 30, height = 20 }" },
      1,
      { "--screenshot", "s.png" }
    )
    local picture = host.read_png(result.folder .. "/s.png")
    assert.same({ 30, 20 }, { picture.width, picture.height })
  end)

  it("compiles text in its own environment, or in one that it gives", function()
    local source =
      "X = 1; print(load 'return X, SECRET' (), load('return X', 'n', 't', { X = 2 })()); return {}"
    assert.equal("1 2", run({ ["m.lua"] = source }, 0).lines)
  end)

  it("may guard its globals with a metatable", function()
    local source = "setmetatable(_G, { __index = function() return 7 end }); print(Q); return {}"
    assert.equal("7", run({ ["m.lua"] = source }, 0).lines)
  end)

  it("may require its own copies of Lua's libraries", function()
    local source = "print(require 'string' == string, require 'math' == math); return {}"
    assert.equal("true true", run({ ["m.lua"] = source }, 0).lines)
  end)

  for warning, mods in pairs {
    ["mod 'm': graze does not read the option 'keys'"] = {
      ["m.lua"] = "return { options = { keys = { 'a' } } }",
    },
    ["mod 'm': graze does not read 'updat' (did you mean 'update'?)"] = {
      ["m.lua"] = "return { updat = print }",
    },
    ["mod 'm': graze does not read 'on_frame'"] = { ["m.lua"] = "return { on_frame = print }" },
    ["mod 'm': its levels.lua replaces nothing"] = {
      ["m/mod.lua"] = "return {}",
      ["m/levels.lua"] = "return {}",
    },
    ["the mods 'a' and 'b' both have art/x.png; 'b' wins"] = {
      ["a/mod.lua"] = "return {}",
      ["a/art/x.png"] = "",
      ["b/mod.lua"] = "return {}",
      ["b/art/x.png"] = "",
    },
    ["m.lua:1: a mod cannot use 'io'"] = {
      ["m.lua"] = "pcall(function() io.write 'x' end); return {}",
    },
  } do
    it("is told that " .. warning, function()
      local result = run(mods)
      assert.same({ 0, "a:1" }, { result.status, result.lines })
      assert.matches(warning, result.stderr, 1, true)
    end)
  end

  it("is told nothing of a module that it requires, or of a library's functions", function()
    local result = run {
      ["m/mod.lua"] = "require 'levels'; return { requires = { 'lib' } }",
      ["m/levels.lua"] = "return {}",
      ["lib.lua"] = "return { helper = print }",
    }
    assert.equal("", result.stderr)
  end)
end)
