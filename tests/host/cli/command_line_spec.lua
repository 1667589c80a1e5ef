local host = require "tests.support.host"
local live = require "tests.support.live"

local COUNTER = live.scene { settings = "speed = 1, name = 'a', on = false" }

local function assert_refused(result, status, pattern)
  assert.equal(status, result.status, result.stderr)
  assert.matches("^graze: [^\n]*\n$", result.stderr)
  assert.matches(pattern, result.stderr)
end

describe("the command line", function()
  it("has help, a version and a list", function()
    assert.matches("%-%-headless.*Exit status", host.run({ "--help" }).stdout)
    assert.matches("^graze %d+%.%d+%.%d+\n$", host.run({ "--version" }).stdout)
    assert.matches("  circles +Two circles.*Mods.*  double%-speed ", host.run({ "list" }).stdout)
  end)

  it("runs exactly the frames asked for, with dt 1/60", function()
    local source =
      [[return { update = function(_, dt) print(require("graze").frame(), dt == 1 / 60) end }]]
    local result = host.run_scene(source, { "--frames=2" })
    assert.same({ 0, "1\ttrue\n2\ttrue\n", "" }, { result.status, result.stdout, result.stderr })
    assert.equal("", host.run_scene(source, { "--frames", 0 }).stdout)
  end)

  it("runs a plain script once, with no display", function()
    local result =
      host.run { host.file("plain.lua", "print(require('graze').Circle(0, 0, 2).radius)") }
    assert.same({ 0, "2.0\n" }, { result.status, result.stdout })
  end)

  it("ends with the status given to graze.quit", function()
    local result = host.run_scene(live.scene { update = "if state.n == 2 then graze.quit(7) end" })
    assert.same({ 7, "1\n2\n" }, { result.status, result.stdout })
    result = host.run_scene("require('graze').quit(3); print('after')")
    assert.same({ 3, "" }, { result.status, result.stdout })
  end)

  it("ends whole on os.exit", function()
    local source = live.scene {
      settings = "speed = 1",
      update = "if state.n == 2 then print('last'); os.exit(4) end",
    }
    local result = host.run_scene(source, { "--mod", "double-speed", "--screenshot", "s.png" })
    assert.same({ 4, "1\nlast\n", "" }, { result.status, result.stdout, result.stderr })
    assert.equal(800, host.read_png(result.folder .. "/s.png").width)
  end)

  it("gives --set the type of the setting", function()
    local source = live.scene {
      settings = "speed = 1, name = 'a', on = false",
      show = "scene.settings.speed * 2, type(scene.settings.name), scene.settings.on == true",
    }
    local args = { "--frames", 1, "--set", "speed=2.5", "--set", "name=12", "--set", "on=True" }
    assert.equal("5.0\tstring\ttrue\n", host.run_scene(source, args).stdout)
  end)

  it("seeds math.random as stock Lua does, with 0 by default", function()
    for seed, args in pairs { [0] = {}, [42] = { "--seed", 42 } } do
      math.randomseed(seed)
      assert.equal(math.random(1e9) .. "\n", host.run_scene("print(math.random(1e9))", args).stdout)
    end
  end)

  for pattern, args in pairs {
    ["unknown option '%-%-frmes' %(did you mean '%-%-frames'"] = { "--frmes", 1 },
    ["%-%-frames needs a whole number.*'%-1'"] = { "--frames", -1 },
    ["%-%-seed needs"] = { "--seed" },
    ["%-%-set needs KEY=VALUE"] = { "--set", "speed" },
    ["no setting 'sped' %(did you mean 'speed'"] = { "--set", "sped=2" },
    ["'speed' must be a number, got 'nan'"] = { "--set", "speed=nan" },
    ["would be written over main.lua"] = { "--record", "main.lua" },
    ["one scene at a time"] = { "other.lua" },
    ["cannot read none.txt"] = { "--input", "none.txt" },
    ["no such mod: 'gravty'.*'gravity'"] = { "--mod", "gravty" },
  } do
    it("refuses " .. table.concat(args, " ") .. " as wrong usage", function()
      assert_refused(host.run_scene(COUNTER, args), 2, pattern)
    end)
  end

  it("names a missing scene, and a window that cannot be had #linux", function()
    assert_refused(host.run { "circels" }, 2, "no such scene: 'circels'.*'circles'")
    assert_refused(host.run { host.folder {} }, 2, "it has no main.lua")
    assert_refused(host.run { host.file("game.zip", "not a zip") }, 1, "game.zip: it is not a zip")
    assert_refused(host.run { "circles" }, 2, "no display")
  end)

  it("says once that the disk is full", function()
    local result = host.run_scene(COUNTER, { "--frames", 1, "--screenshot", "/dev/full" })
    assert_refused(result, 1, "^graze: cannot write the screenshot /dev/full: ")
  end)

  it("refuses a file that cannot be written before it runs a frame", function()
    for _, flag in ipairs { "--screenshot", "--record" } do
      local result = host.run_scene(COUNTER, { "--frames", 1, flag, "none/out" })
      assert_refused(result, 1, "cannot write the %a+ none/out: No such file")
      assert.equal("", result.stdout)
    end
  end)
end)

describe("an input file", function()
  local KEYS = live.scene { show = "graze.input.down('d'), graze.input.pointer()" }
  local function play(text)
    return host.run_scene(
      KEYS,
      { "--frames", 3, "--input", "in.txt" },
      { files = { ["in.txt"] = text } }
    )
  end

  it("is seen by each frame's update, however it was saved", function()
    local expected = "^false\t0%.?0?\t0%.?0?\ntrue\t12%.?0?\t8.5\nfalse\t12%.?0?\t8.5\n$"
    local clean = "2 down d\n2 pointer 12 8.5\n3 up d\n"
    for _, text in ipairs {
      clean,
      "\xEF\xBB\xBF# a comment\r\n\r\n 2\tDOWN\tD  # why\r\n2 Pointer 12 8.5\r\n3 up d",
      "3 up d\r2 down d\r2 pointer 12 8.5\r",
      "\xFF\xFE" .. clean:gsub(".", "%0\0"),
    } do
      assert.matches(expected, play(text).stdout)
    end
  end)

  for line, pattern in pairs {
    ["down d"] = "frame number",
    ["0 down d"] = "frame number",
    ["1 dwn d"] = "dwn",
    ["1 down nokey"] = "nokey",
    ["1 pointer 5"] = "pointer",
    ["1 pointer nan 5"] = "nan",
  } do
    it("names the line of '" .. line .. "'", function()
      assert_refused(play("1 down a\n\n" .. line .. "\n"), 1, "in.txt:3: .*" .. pattern)
    end)
  end
end)

describe("a script", function()
  it(
    "runs with a byte order mark, CRLF and a #! line, from a path with spaces and accents #linux",
    function()
      local folder = host.folder {
        ["mön jeu %s/Main.LUA"] = "\xEF\xBB\xBF#!/usr/bin/env graze\r\n\r\nprint(require 'lib.util')\r\nerror('%s')",
        ["mön jeu %s/lib/util.lua"] = "\xEF\xBB\xBFreturn [[a\r\nb]]",
      }
      local result = host.run { folder .. "/mön jeu %s/", "--headless" }
      assert.equal("a\nb\t" .. folder .. "/mön jeu %s/lib/util.lua\n", result.stdout)
      assert.equal(folder .. "/mön jeu %s/Main.LUA:4: %s", result.stderr:match("[^\n]*"))
    end
  )

  it("fails with file, line, message and the user's frames alone", function()
    local source =
      "local function inner()\n  require('graze').Circle(0, 0 / 0, 1)\nend\nreturn { update = function()\n  inner()\nend }"
    local result = host.run_scene(source, { "--frames", 1 })
    assert.equal(1, result.status)
    local message, traceback = result.stderr:match("^(.-)\n(.*)")
    assert.matches("^main.lua:2: bad argument #2 to 'Circle' %(y ", message)
    assert.equal(
      "stack traceback:\n\tmain.lua:2: in function 'inner'\n\tmain.lua:5: in function 'update'\n",
      traceback
    )
  end)

  it("gets its own position on an error that has none", function()
    for call, pattern in pairs {
      ["graze.input.down('nokey')"] = "nokey",
      ["graze.quit('x')"] = "bad argument #1 to 'quit'",
      ["error({})"] = "the error value is table",
      ["error()"] = "the error value is nil",
      ["coroutine.wrap(function() error('deep', 0) end)()"] = "deep",
    } do
      assert.matches(
        "^main.lua:4: [^\n]*" .. pattern,
        host.run_scene(live.scene { update = call }).stderr
      )
    end
  end)

  it("is named in full when its path is long", function()
    local file = host.file(("long-folder/"):rep(9) .. "main.lua", "\nlocal = 1")
    assert.equal(file .. ":2: <name> expected near '='\n", host.run({ file, "--headless" }).stderr)
  end)

  it("is told what is wrong with the table that it returns", function()
    for source, pattern in pairs {
      ["return 5"] = "must end by returning its table",
      ["return { update = 5 }"] = "scene.update must be a function, got 5",
      ["return { width = -1 }"] = "scene.width must be a whole number from 1 to 8192",
    } do
      local result = host.run_scene(source)
      assert.equal(1, result.status)
      assert.matches("^main.lua: .*" .. pattern, result.stderr)
    end
  end)

  it("cannot break the host by changing the standard library", function()
    local vandal = "local print = print; for k in pairs(table) do table[k] = nil end; pairs, type, ipairs = nil;"
      .. "setmetatable(_G, { __index = function(_, k) return error(k) end })"
    assert.equal("1\n2\n", host.run_scene(live.scene { top = vandal }, { "--frames", 2 }).stdout)
  end)
end)
