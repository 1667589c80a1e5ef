-- Runs a game's loads again, in a new Lua state that the shell then throws away.
local script = require "host.script"
local sound_state = require "runtime.game.sound_state"
local run = require "runtime.game.run"
local stage = require "runtime.game.stage"
local standard = require "runtime.game.standard"
local load_result = require "runtime.reload.load_result"

local trial = {}

---@param config graze.Config
---@param steps graze.TrialStep[]
---@param id string?
---@return { is_same: boolean, results: table<integer, graze.LoadResult> } # The results by step.
function trial.run(config, steps, id)
  local outcome, seconds = { is_same = true, results = {} }, script.allow(0)
  run.config, run.id = config, id
  sound_state.set_silent(true)
  for i, step in ipairs(steps) do
    local entry, expected = step.entry, step.expected
    script.allow(seconds)
    -- Many a `load` seeds math.random by the clock.
    run.frame, run.stored, standard.fixed_time = entry.frame, entry.stored, entry.time
    stage.enter(entry)
    local result = load_result.measure(stage.load)
    if expected then
      outcome.results[i] = result
      outcome.is_same = outcome.is_same and load_result.same(result, expected)
    end
  end
  return outcome
end

return trial
