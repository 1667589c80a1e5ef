-- The rule itself: after each save, every function does what a fresh start's does, state that the
-- edit did not touch is as it was, and a warning comes just when an edit was not applied.
local generator = require "tests.support.edit_generator"
local host = require "tests.support.host"
local live = require "tests.support.live"

local GAMES, SAVES = 2, 15
if os.getenv("GRAZE_LONG") then
  GAMES, SAVES = 30, 30
end

local function fresh_start(game)
  local files = generator.files(game, true)
  local result = host.run_scene(files["main.lua"], { "--frames", 1 }, { files = files })
  assert.equal("", result.stderr)
  assert.is_nil(result.stdout:find("false"))
  return (result.stdout:gsub("\n$", ""))
end

describe("random edits", function()
  for seed = 1, GAMES do
    it("arrive, and leave the state alone: seed " .. seed, function()
      math.randomseed(seed)
      local game, warnings = generator.new_game(), 0
      local files = generator.files(game)
      local running <close> = live.start(files)
      running:prints("^0\t")
      for save = 1, SAVES do
        warnings = warnings + generator.edit(game)
        running.process:signal("STOP")
        for name, text in pairs(generator.files(game)) do
          if text ~= files[name] then
            files[name] = text
            running:write(name, text)
          end
        end
        running.process:signal("CONT")
        assert.equal(fresh_start(game), running:prints("^" .. save .. "\t.*"))
        local said = running.process:stderr():gsub("graze: reloaded\n", "")
        local others, count =
          said:gsub("graze: [%w.]+:%d+: this coroutine is under way[^\n]*\n", "")
        assert.same({ "", warnings }, { others, count }, "at save " .. save)
      end
    end)
  end
end)
