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

local LONG = ("abc"):rep(100)

-- Moves the sizes and the offset of a zip's only entry to an extra field, and may add to its size.
local function as_zip64(bytes, more)
  local record, ending, mark = bytes:find "PK\1\2", bytes:find "PK\5\6", 0xffffffff
  local compressed, size, name_length = string.unpack("<I4I4I2", bytes, record + 20)
  local extra = string.pack("<I2I2I8I8I8", 1, 24, size + (more or 0), compressed, 0)
  local directory = bytes:sub(record, record + 19)
    .. string.pack("<I4I4I2I2", mark, mark, name_length, #extra)
    .. bytes:sub(record + 32, record + 41)
    .. string.pack("<I4", mark)
    .. bytes:sub(record + 46, ending - 1)
    .. extra
  return bytes:sub(1, record - 1)
    .. directory
    .. bytes:sub(ending, ending + 11)
    .. string.pack("<I4I4I2", #directory, record - 1, 0)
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

  it("in the Zip64 format runs, and is refused if a byte is changed", function()
    local files = { ["main.lua"] = "print(#require 'a')", ["a.lua"] = ("return %q"):format(LONG) }
    assert.equal(#LONG .. "\n", run(zipped(files, "-fz")).stdout)
    local stored = zipped(files, "-fz", "-0")
    assert.equal(#LONG .. "\n", run(stored).stdout)
    assert.matches("its CRC", run((stored:gsub("abc", "abd", 1))).stderr)
  end)

  it("runs with each of its numbers in a Zip64 field, as Java's and Node's writers can", function()
    local plain = zipped({ ["main.lua"] = ("print(#%q)"):format(LONG) }, "-X")
    assert.equal(#LONG .. "\n", run(as_zip64(plain)).stdout)
    assert.matches("more than the limit", run(as_zip64(plain, 1 << 32)).stderr)
  end)

  it("may have names in the code page of DOS #linux", function()
    local bytes = zipped { ["main.lua"] = "print((require 'café'))", ["cafX.lua"] = "return 7" }
    assert.equal("7\n", run((bytes:gsub("cafX", "caf\x82"))).stdout)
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
