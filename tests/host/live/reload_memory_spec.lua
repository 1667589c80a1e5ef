local live = require "tests.support.live"

local RELOADS = os.getenv("GRAZE_LONG") and 1000 or 40

describe(RELOADS .. " reloads", function()
  it("do not grow memory", function()
    local function version(n)
      return live.scene {
        top = ("local N = %d; local Class = { name = ('x'):rep(2e4) .. N }; Class.__index = Class"):format(
          n
        ),
        load = "state.object = setmetatable({}, Class); state.f = function() return Class end",
        update = "if state.shown == N then return end; state.shown = N; collectgarbage()",
        show = "N, collectgarbage('count')",
      }
    end
    -- Unpaced, each save takes a few milliseconds rather than two ticks.
    local options =
      { env = { GRAZE_UNPACED = "1", ASAN_OPTIONS = "quarantine_size_mb=1" }, timeout = 600 }
    local game <close> = live.start(
      { ["main.lua"] = version(0) },
      { "--headless", "--watch" },
      options
    )
    local early_kb, early_mib, kb
    for n = 0, 30 + RELOADS do
      if n > 0 then
        game:write("main.lua", version(n))
      end
      kb = tonumber(game:prints("^" .. n .. "\t(.+)"))
      if n == 30 then
        early_kb, early_mib = kb, game:resident_mib()
      end
    end
    -- Keeping each version would take 20 KB.
    assert.is_true(kb < early_kb + 100, ("%d KB grew to %d"):format(early_kb // 1, kb // 1))
    assert.is_true(
      game:resident_mib() < early_mib + 12,
      early_mib .. " MiB grew to " .. game:resident_mib()
    )
  end)
end)

describe("a run that can reload", function()
  it("lets go of each level that play has left", function()
    local game <close> = live.start {
      ["main.lua"] = live.scene {
        top = "local seen = setmetatable({}, { __mode = 'v' });"
          .. "local function advance(self) self.world = graze.World(); seen[graze.frame()] = self.world end",
        update = "state.game = state.game or {}; advance(state.game); collectgarbage();"
          .. "local count = 0; for _ in pairs(seen) do count = count + 1 end",
        show = "state.n, count",
      },
    }
    assert.equal("5\t1", game:prints "^5\t.*")
  end)
end)
