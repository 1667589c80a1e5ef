local host = require "tests.support.host"
local modded = require "tests.support.modded"

local function zipped(files, ...)
  local folder = host.folder(files)
  assert.equal(0, host.execute({ "zip", "-qr", "game.zip", ".", ... }, { cwd = folder }).status)
  return host.read(folder .. "/game.zip")
end

local function run(bytes, options)
  return host.run({ host.file("game.zip", bytes), "--headless" }, options)
end

describe("a zip", function()
  it("with a changed byte is refused by its CRC", function()
    local bytes = zipped({ ["main.lua"] = "print 'abc'" }, "-0")
    assert.equal("abc\n", run(bytes).stdout)
    local result = run((bytes:gsub("'abc'", "'abd'")))
    assert.same({ 1, "" }, { result.status, result.stdout })
    assert.matches("main.lua: the zip is damaged %(its CRC", result.stderr)
  end)

  it("opens for a user with no home folder", function()
    local bytes = zipped { ["main.lua"] = "print 'abc'" }
    assert.equal("abc\n", run(bytes, { env = { HOME = false, XDG_DATA_HOME = false } }).stdout)
  end)

  it("may have backslashes in its names, and no entries for its folders", function()
    local bytes =
      zipped({ ["main.lua"] = "print((require 'a.b'))", ["a/b.lua"] = "return 7" }, "-D")
    assert.equal("7\n", run((bytes:gsub("a/b%.lua", "a\\b.lua"))).stdout)
  end)

  it("says so if it needs a password", function()
    assert.matches("needs a password", run(zipped({ ["main.lua"] = "" }, "-P", "x")).stderr)
  end)

  it("in the Zip64 format runs, or says that this system's minizip cannot read it", function()
    local result = run(zipped({ ["main.lua"] = "print 'abc'" }, "-fz"))
    assert.is_truthy(result.stdout == "abc\n" or result.stderr:find "in the Zip64 format")
  end)

  it("hides its links, and names that lead out of it", function()
    local folder = host.folder { ["mod.lua"] = "return {}", ["xx/a.lua"] = "" }
    host.execute { "ln", "-s", "mod.lua", folder .. "/main.lua" }
    host.execute({ "zip", "-qryD", "game.zip", "." }, { cwd = folder })
    local bytes = host.read(folder .. "/game.zip"):gsub("xx/a%.lua", "../a.lua")
    assert.matches("it has no main.lua", run(bytes).stderr)
    assert.equal("1:1 2:2", modded.run({ ["m.zip"] = bytes }).lines)
  end)
end)

describe("graze pack", function()
  local function pack(files)
    local folder = host.folder(files)
    local result = host.run({ "pack", "game", "-o", "play" }, { cwd = folder })
    result.binary = folder .. "/play"
    return result
  end

  it("ships a file with a colon in its name #linux", function()
    local result =
      pack { ["game/main.lua"] = "print((require 'boss:1'))", ["game/boss:1.lua"] = "return 7" }
    assert.equal("7\n", host.run({ "--headless" }, result).stdout)
  end)

  it("refuses a game that names files which it would not hold #linux", function()
    local result = pack {
      ["art.png"] = "",
      ["game/.secret.wav"] = "",
      ["game/main.lua"] = "-- '../art.png'\nlocal a, b = 'it\\'s', '../art.png'\nb = '.secret.wav'",
      ["game/maps/a.tsx"] = '<image source="../../art.png"/><export target="../../art.png"/>',
    }
    assert.equal(1, result.status)
    assert.equal(
      "game/main.lua:2: ../art.png is outside the game's folder; move it in\n"
        .. "game/main.lua:3: .secret.wav is hidden or a test, and so is left out; rename it\n"
        .. "game/maps/a.tsx:1: ../../art.png is outside the game's folder; move it in\n",
      result.stderr:match "\n(.*)"
    )
    assert.is_false(host.exists(result.binary))
  end)

  it("warns of what may not work", function()
    local result = pack {
      ["art/a.png"] = "",
      ["game/main.lua"] = "local folder = '../art/'\nio.lines('level.txt')",
      ["game/level.txt"] = "",
      ["game/later.lua"] = "if",
    }
    assert.equal(0, result.status)
    assert.matches(
      "later.lua:1: .*main.lua:1: ../art/ leads out.*main.lua:2: io.lines",
      result.stderr
    )
  end)
end)
