local host = require "tests.support.host"
local live = require "tests.support.live"

describe("a recording whose run was killed", function()
  -- Frame 4 reads a second save, and then waits to be killed if it is asked to.
  local SOURCE = live.scene {
    rules = "scene.id = 'g'",
    load = "state.a = graze.storage.read 'a'; graze.storage.write('a', 'A')",
    update = [[if state.n == 4 then
      state.b = graze.storage.read 'b'; graze.storage.write('b', 'B')
      if os.getenv 'WAIT' then io.open('waiting', 'w'):close(); while true do end end
    end]],
    show = "state.n, state.a, state.b, graze.input.down 'x'",
  }

  local function killed_by(signal)
    local folder = host.folder { ["main.lua"] = SOURCE, ["in.txt"] = "4 down x" }
    local options = { cwd = folder, env = { XDG_DATA_HOME = folder } }
    host.run({ ".", "--headless", "--frames", 4 }, options)
    options.env.WAIT = 1
    local words = { ".", "--headless", "--input", "in.txt", "--record", "run.txt" }
    table.move({ "--time-limit", 0 }, 1, 2, #words + 1, words)
    local process <close> = host.start(words, options)
    host.poll(function()
      return host.exists(folder .. "/waiting")
    end)
    process:stop(signal)
    return host.read(folder .. "/run.txt")
  end

  local function replay(text)
    return host.run_scene(SOURCE, { "--input", host.file("run.txt", text) })
  end

  it("replays into its last frame, with its saves, and says that it was cut short", function()
    local text = killed_by "KILL"
    for _, tail in ipairs { "", "#: checksum 4 12", "5 do" } do
      local result = replay(text .. tail)
      assert.equal("graze: this recording was cut short, in frame 4\n", result.stderr)
      assert.equal(0, result.status)
      assert.matches("^1\tA\tnil\tfalse\n.*\n4\tA\tB\ttrue\n$", result.stdout)
    end
  end)

  it("replays after its terminal was closed", function()
    local result = replay(killed_by "HUP")
    assert.equal(0, result.status)
    assert.matches("\n3\tA\tnil\tfalse\n", result.stdout)
  end)
end)

describe("a recording's lines of code", function()
  it("do not run without --console", function()
    local input =
      host.file("in.txt", "#: graze recording 2\n2 console state.n = #'1234567'\n#: frames 2\n")
    local result = host.run_scene(live.scene {}, { "--input", input })
    assert.equal("1\n2\n", result.stdout)
    assert.matches("code from frame 2; they run only with %-%-console", result.stderr)
  end)
end)

describe("an empty input file", function()
  it("is reported, as a recording that was lost would never end its replay", function()
    local scene = live.scene { update = "if state.n == 2 then graze.quit(3) end" }
    local result = host.run_scene(scene, { "--input", host.file("in.txt", "") })
    assert.equal(3, result.status)
    assert.matches("in.txt is empty, so it neither plays nor ends this run", result.stderr)
  end)
end)
