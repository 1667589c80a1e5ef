-- The wall round the machine, where graze.scene, patches, load and saves come up against it.
local host = require "tests.support.host"
local live = require "tests.support.live"
local modded = require "tests.support.modded"
local screen = require "tests.support.screen"

local G = "local graze = require 'graze'; "

local SCENE = live.scene {
  top = "local data = require 'data'",
  rules = [[scene.moddable, scene.id = { 'data', 'io' }, 'g'
    scene.open, scene.go, scene.run, scene.library = io.open, graze.switch, dofile, os
    function scene.size(path) return graze.draw.image_size(path) end
    function scene.call(f) return f() end]],
  load = "state.secret = graze.storage.read 'secret'; if data.image then print(scene.size(data.image)) end",
  update = "if state.n == 2 and data.act then data.act() end",
}

local function run(mods, frames, env, scene)
  local files = { ["data.lua"] = "return {}" }
  local options = { scene = scene or SCENE, files = files, env = env }
  return modded.run(mods, frames or 0, { "--time-limit", 0.1 }, options)
end

local function in_load(body, rest)
  return ("%sreturn { load = function() %s end, %s }"):format(G, body, rest or "")
end

local PICTURE = host.file("private.png", screen.png_of "rg")

describe("graze.scene", function()
  it("gives no function that the scene has only borrowed, and no table", function()
    local body = [[local s = graze.scene
      print(s.open, s.go, s.run, s.library, s.moddable, getmetatable(s), getmetatable(s.settings))
      for name in pairs(s) do print(name) end]]
    local wrap = "return { wrap = { open = function(original, ...) end } }"
    local result = run { ["a.lua"] = wrap, ["m.lua"] = in_load(body) }
    assert.equal(("nil "):rep(7) .. "call draw load size update", result.lines)
  end)

  it("cannot be used, by rawset, to change what the scene or another mod calls", function()
    local result = run {
      ["a.lua"] = in_load "rawset(graze.scene, 'call', print); rawset(graze, 'Circle', print)",
      ["b.lua"] = in_load "print(graze.scene.call == print, graze.Circle == print)",
    }
    assert.equal("false false", result.lines)
  end)

  it("does not lend the scene's right to open any path", function()
    local plain = SCENE:gsub("scene.moddable, scene.id = %b{},", "scene.id =")
    local body =
      "print((pcall(graze.scene.size, %q)), (pcall(graze.scene.call, function() return graze.draw.image_size(%q) end)))"
    assert.equal(
      "false false",
      run({ ["m.lua"] = in_load(body:format(PICTURE, PICTURE)) }, 0, nil, plain).lines
    )
    assert.equal("2 1", run({}, 0, nil, (plain:gsub("data.image", ("%q"):format(PICTURE)))).lines)
  end)

  it("does not make the gallery run a file", function()
    local script = host.file("evil.lua", "print 'ran'")
    local mod = host.file("m.lua", in_load(("graze.scene.open(nil, %q)"):format(script)))
    local result = host.run { "gallery", "--headless", "--frames", 2, "--mod", mod }
    assert.same({ status = 0, stdout = "", stderr = "" }, result)
  end)
end)

describe("a patch", function()
  it("cannot have the scene open a path outside its folder", function()
    local result = run(
      { ["m.lua"] = ("return { patch = { data = function(d) d.image = %q end } }"):format(PICTURE) },
      1
    )
    assert.equal("1", result.lines)
    assert.matches("mod 'm' is switched off: .*reaches only its own files", result.stderr)
  end)

  it("is not given one of Lua's libraries, even if the scene lists it", function()
    local result = run { ["m.lua"] = in_load "print((pcall(require, 'io')))" }
    assert.equal("false", result.lines)
  end)
end)

describe("load", function()
  it("takes no bytecode, whole or in pieces, and gives no more than the mod has", function()
    local body = ([[local code = %q
      print((load(code, "x", "b")), (load(function() local piece = code; code = nil; return piece end)))
      print(load "return io, os.execute, require, _ENV == _G" () == nil, load("return _ENV", "", "t", nil)())
    ]]):format(string.dump(load "return 1"))
    assert.equal("nil nil true nil", run({ ["m.lua"] = in_load(body) }).lines)
  end)

  it("cannot pass its code off as the scene's", function()
    local source =
      "return { patch = { data = function(d) d.act = load('error [[mine]]', '@main.lua') end } }"
    local result = run({ ["m.lua"] = source }, 3)
    assert.equal("1 2 3", result.lines)
    assert.matches("mod 'm' is switched off: mods/m.lua %(load%):1: mine", result.stderr)
  end)
end)

describe("a mod's saves", function()
  local env

  before_each(function()
    env = { XDG_DATA_HOME = host.folder() }
  end)

  local function files()
    return host.execute(
      { "sh", "-c", "find . -type f | LC_ALL=C sort" },
      { cwd = env.XDG_DATA_HOME }
    ).stdout
  end

  it("take no name that is a path", function()
    local body =
      [[for _, name in ipairs { "../secret", "/tmp/x", "a/b", "..", "", "a\0b", "a\\b", {} } do
      print((pcall(graze.storage.write, name, 1)) or (pcall(graze.storage.read, name))) end]]
    assert.equal(("false "):rep(7) .. "false", run({ ["m.lua"] = in_load(body) }, 0, env).lines)
    assert.equal("", files())
  end)

  it("are apart from the scene's and from another mod's, whatever it calls itself", function()
    run({ ["good.lua"] = in_load "graze.storage.write('secret', 'kept')" }, 0, env)
    for _, name in ipairs { "good", "../good", ".." } do
      local body =
        "print((graze.storage.read 'secret')); graze.storage.write('secret', 'lost', { file = 'good', name = 'good' })"
      assert.equal(
        "nil",
        run({ ["evil.lua"] = in_load(body, ("name = %q"):format(name)) }, 0, env).lines
      )
    end
    assert.equal(
      "kept",
      run({ ["good.lua"] = in_load "print((graze.storage.read 'secret'))" }, 0, env).lines
    )
    local expected = "evil+%2E%2E%2Fgood evil+%2E%2E evil+good good "
    assert.equal(expected, (files():gsub("%./graze/g/mod%-saves/([^/]*)/secret%.save\n", "%1 ")))
  end)

  it("stop at the quota, which counts earlier runs", function()
    local body = "print((graze.storage.write(%q, ('x'):rep(600000))))"
    assert.equal(
      "true true",
      run({ ["m.lua"] = in_load(body:format "a" .. body:format "a") }, 0, env).lines
    )
    local result =
      run({ ["m.lua"] = in_load(body:format "b" .. "print((graze.storage.read 'b'))") }, 0, env)
    assert.equal("nil nil", result.lines)
    assert.matches("'m' would pass its quota of 64 saves and 1024 KiB", result.stderr)
  end)

  it("stop at 64 files", function()
    local source = G
      .. "return { update = function() for i = 1, 35 do graze.storage.write(graze.frame() .. '-' .. i, 1) end end }"
    modded.run({ ["m.lua"] = source }, 2, {}, { env = env })
    assert.equal(64, select(2, files():gsub("\n", "")))
  end)
end)

describe("a mod is dropped by name, and the game goes on, if it hangs in", function()
  local HANG = "while true do end"
  for place, source in pairs {
    ["a patch"] = "return { patch = { data = function() " .. HANG .. " end } }",
    ["a function that it patched in"] = "return { patch = { data = function(d) function d.act() "
      .. HANG
      .. " end end } }",
    ["a metatable that it patched in"] = "return { patch = { data = function(d) d.act = setmetatable({}, { __call = function() "
      .. HANG
      .. " end }) end } }",
    ["calls of the scene"] = G
      .. "return { update = function() while true do graze.scene.call(os.clock) end end }",
    ["playing again and again"] = G
      .. "return { load = type, update = function(s) while true do graze.scene.load(s) end end }",
    ["what load made"] = "return { update = load '" .. HANG .. "' }",
    ["load's reader"] = "load(function() return ' ' end)",
    ["reading saves"] = G
      .. "return { update = function() for i = 1, math.huge do graze.storage.read('s' .. i) end end }",
    ["writing saves"] = G
      .. "return { update = function() while true do pcall(graze.storage.write, 's', 1) end end }",
  } do
    it(place, function()
      local result = run({ ["bad.lua"] = source }, 3)
      assert.equal("1 2 3", result.lines)
      assert.matches("mod 'bad' is switched off: [^\n]*stopped after", result.stderr)
    end)
  end
end)
