-- Games that are large beside the limits of history.
local host = require "tests.support.host"
local live = require "tests.support.live"

local function version(update)
  return live.scene {
    load = "state.rows = { ('x'):rep(2e7) }; for i = 2, 3000 do state.rows[i] = { i } end",
    update = update,
  }
end

describe("a large game", function()
  it("with room for one copy still undoes a mistake and a bad save", function()
    local mistake = version "if state.n == 5 then state.n = 0; error 'x' end"
    local game <close> = live.start({ ["main.lua"] = mistake }, { "--history-limit", 32 })
    game:prints("^4$")
    game:says("^main.lua:4: x")
    game:write("main.lua", version "" .. " oops")
    game:says("^main.lua:7: ")
    game:write("main.lua", version "")
    assert.equal("5", game:prints(".+"))
    assert.equal(0, game:count_said "history is off")
  end)

  it("with room for none says so, and takes saves", function()
    local game <close> = live.start({ ["main.lua"] = version "" }, { "--history-limit", 8 })
    game:says("history is off, as the game is larger than its limit")
    game:write("main.lua", version "print 'new'")
    game:prints("^new$")
  end)

  it("is recorded with checksums of a sample, which still tell a replay that differs", function()
    local args = { "--frames", 40, "--record", "run.txt" }
    local recording = host.run_scene(version "", args).folder .. "/run.txt"
    assert.equal(0, host.run_scene(version "", { "--input", recording }).status)
    local other = host.run_scene(version "state.rows[9][1] = 0", { "--input", recording })
    assert.matches("diverges from the recording at frame 1", other.stderr)
  end)
end)
