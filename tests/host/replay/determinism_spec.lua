local host = require "tests.support.host"
local live = require "tests.support.live"

local FIXTURES = host.root .. "/tests/fixtures/recordings/"
local SCENE = FIXTURES .. "scene.lua"

local function play(args, options)
  local shot = host.file("shot.png", "")
  local result =
    host.run({ SCENE, "--headless", "--screenshot", shot, table.unpack(args) }, options)
  result.pixels = result.status == 0 and host.read_png(shot).bytes
  return result
end

describe("a recording", function()
  local recording, original

  setup(function()
    recording = host.file("run.txt", "")
    local mod = host.file(
      "my mod.lua",
      "return { update = function(s) s.ranking.x = s.ranking.x + math.random() end }"
    )
    local input = host.file("in.txt", "5 down d\n20 up d\n22 pointer 3.25 4\n")
    original = play {
      "--frames",
      60,
      "--seed",
      99,
      "--set",
      "pace=2",
      "--mod",
      mod,
      "--input",
      input,
      "--record",
      recording,
    }
    assert.equal(0, original.status, original.stderr)
  end)

  it("holds its format, seed, settings, mods and events #linux", function()
    local text = host.read(recording)
    assert.matches(
      "^#: graze recording 2\n#: seed 99\n#: set pace=2\n#: mod /.*/my%%20mod.lua\n",
      text
    )
    assert.equal("5 down d\n20 up d\n22 pointer 3.25 4\n", (text:gsub("#:[^\n]*\n", "")))
  end)

  -- CI names builds by gcc and clang, at -O0 and -O2.
  for binary in (host.binary .. " " .. (os.getenv("GRAZE_BUILDS") or "")):gmatch("%S+") do
    it("gives the same state and pixels in " .. binary, function()
      for _ = 1, 3 do
        local replay = play({ "--input", recording }, { binary = binary })
        assert.same({ 0, "", original.stdout }, { replay.status, replay.stderr, replay.stdout })
        assert.is_true(original.pixels == replay.pixels)
      end
    end)
  end

  it("plays the same in a run that can reload", function()
    local replay = play { "--input", recording, "--watch", "--frames", 60 }
    assert.same({ "", original.stdout }, { replay.stderr, replay.stdout })
  end)

  it("says at which frame a replay diverges", function()
    local replay = play { "--input", recording, "--set", "pace=3" }
    assert.equal(1, replay.status)
    assert.equal("graze: the replay diverges from the recording at frame 5\n", replay.stderr)
  end)

  it("plays after Windows has saved it", function()
    local text = "\xEF\xBB\xBF" .. host.read(recording):gsub("\n", "\r\n")
    assert.equal(original.stdout, play({ "--input", host.file("run.txt", text) }).stdout)
  end)

  it("from a later format is refused", function()
    local result = play { "--input", host.file("run.txt", "#: graze recording 3\n") }
    assert.equal(1, result.status)
    assert.matches("run.txt:1: this is a recording of format 3", result.stderr)
  end)

  it("of format 1 still plays, with every checksum and its saved progress", function()
    local result = play { "--input", FIXTURES .. "format-1.txt" }
    assert.same({ 0, "" }, { result.status, result.stderr })
    assert.matches("\n30 [^\n]*\n$", result.stdout)
  end)

  it("plays in a copy of the game, with that copy's mods, one of which fails", function()
    local options =
      { files = { ["mods/a.lua"] = "return { update = function(s) assert(s.n < 3) end }" } }
    local file = host.file("run.txt", "")
    local first = host.run_scene(live.scene {}, { "--frames", 5, "--record", file }, options)
    local second = host.run_scene(live.scene {}, { "--input", file }, options)
    assert.matches("#: checksum 5 ", host.read(file))
    assert.same({ first.stdout, first.stderr }, { second.stdout, second.stderr })
  end)

  it("says that the game was edited while it was made", function()
    local game <close> = live.start({ ["main.lua"] = live.scene {} }, { "--record", "run.txt" })
    game:line()
    game:save { ["main.lua"] = live.scene { update = "state.extra = 1" } }
    game.process:stop()
    local replay = host.run(
      { "main.lua", "--headless", "--input", "run.txt" },
      { cwd = game.folder }
    )
    assert.equal(0, replay.status)
    assert.matches("^graze: the game was edited at frame %d+", replay.stderr)
  end)

  it("reaches the frame that failed", function()
    local source = live.scene { update = "assert(not graze.input.down('x'), 'boom')" }
    local first = host.run_scene(
      source,
      { "--input", host.file("in.txt", "4 down x"), "--record", recording .. "2" }
    )
    local second = host.run_scene(source, { "--input", recording .. "2" })
    assert.matches("boom", first.stderr)
    assert.same({ first.stdout, first.stderr }, { second.stdout, second.stderr })
  end)
end)

describe("math.random in draw", function()
  it("does not change what update draws", function()
    local function numbers(draw)
      return host.run_scene(
        live.scene { show = "math.random(1e9)", draw = draw },
        { "--frames", 5 }
      ).stdout
    end
    assert.equal(numbers "", numbers "math.random()")
  end)
end)
