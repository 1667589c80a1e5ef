local host = require "tests.support.host"
local ports = require "tests.support.ports"

local function sample(name)
  return assert(host.read(host.root .. "/tests/fixtures/samples/" .. name))
end

describe("a game packed for Linux", function()
  it("needs the C library alone, and opens no other for pictures and sound", function()
    local game = ports.pack({
      ["tune.wav"] = sample "tune.wav",
      ["main.lua"] = [[local graze = require "graze"
        return { update = function() graze.audio.play "tune.wav" end, draw = function()
          graze.draw.text("words", 0, 0)
          io.write(io.open("/proc/self/maps"):read "a")
        end }]],
    }, "linux", "game")
    local result = host.execute { game, "--headless", "--frames", 1, "--screenshot", "shot.png" }
    assert.same({ 0, "" }, { result.status, result.stderr })
    local libraries = {}
    for name in result.stdout:gmatch "/(lib[^/.]+)%.so" do
      libraries[name] = true
    end
    assert.same({ libc = true, libm = true }, libraries)
  end)

  it("plays in a window", function()
    assert.equal(
      0,
      ports.play({ ports.pack({ ["main.lua"] = ports.KEY_GAME }, "linux", "game") }).status
    )
  end)

  it("carries the licences of what it holds", function()
    local game = ports.pack({ ["main.lua"] = "return {}" }, "linux", "game")
    local licences = host.execute({ game, "--licenses" }).stdout
    for _, holder in ipairs {
      "PUC-Rio",
      "Sam Lantinga",
      "FreeType",
      "Mark Adler",
      "Bigelow",
      "Petri Lehtinen",
    } do
      assert.matches(holder, licences, 1, true)
    end
  end)
end)

describe("make install", function()
  it("installs the runtimes where pack finds them, and uninstall takes them away", function()
    local prefix = host.folder()
    local function make(goal)
      local words =
        { "make", "-s", "-C", host.root, goal, "PREFIX=" .. prefix, "BUILD=" .. host.build }
      -- Other tests are running these two, so they must not be linked again.
      words[#words + 1] = "--old-file=" .. host.build .. "/graze"
      words[#words + 1] = "--old-file=" .. host.build .. "/graze.so"
      local result = host.execute(words, { env = { MAKEFLAGS = false }, timeout = 600 })
      assert.equal(0, result.status, result.stderr)
    end
    make "install"
    local game = host.folder { ["main.lua"] = "return {}" }
    for target, output in pairs { linux = "game", windows = "game.exe", web = "web.zip" } do
      local result =
        host.execute { prefix .. "/bin/graze", "pack", game, "--target", target, "-o", output }
      assert.same({ 0, "" }, { result.status, result.stderr })
    end
    make "uninstall"
    assert.equal("", host.execute({ "find", prefix, "-type", "f" }).stdout)
  end)
end)
