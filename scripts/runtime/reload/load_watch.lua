-- Decides whether an edit changes what a `load` of this run built. Only a trial can say for sure,
-- but that takes time and repeats side effects, so it is left out where the edit cannot matter.
local script = require "host.script"
local loose_files = require "runtime.game.loose_files"
local run = require "runtime.game.run"
local standard = require "runtime.game.standard"
local mods = require "runtime.mods.active"
local bytecode = require "runtime.reload.bytecode"
local claims = require "runtime.reload.claims"
local Image = require "runtime.reload.image"
local load_inputs = require "runtime.reload.load_inputs"
local load_result = require "runtime.reload.load_result"

local load_watch = {}

local QUICK_SECONDS, MAX_LOADS = 0.02, 16

---@class graze.PastLoad
---@field entry graze.SceneEntry
---@field result graze.LoadResult
---@field seconds number
---@field has_reached_out boolean
---@field is_suspect boolean? Whether the last edit may have changed it.
---@field is_luck_tried boolean? Whether other random numbers have had their trial.

---In order; the last is the present scene's.
---@type graze.PastLoad[]
local loads = {}

---Makes room for the next load.
local function thin_out()
  local last = loads[#loads]
  -- A bundled scene is a game of its own.
  if last and last.entry.source.root ~= run.source.root then
    loads = {}
  end
  for i = #loads - 1, 1, -1 do
    local entry = loads[i].entry
    if entry.source.file == last.entry.source.file and entry.data == last.entry.data then
      table.remove(loads)
      break
    end
  end
  if #loads == MAX_LOADS then
    table.remove(loads, 2)
  end
end

---Runs the present scene's `load`.
---@param run_load fun(after_scene: fun())
function load_watch.observe(run_load)
  thin_out()
  local started = os.clock()
  loose_files.has_reached_out = false
  local load = { entry = run.entry, result = load_result.measure(run_load) }
  load.seconds, load.has_reached_out = os.clock() - started, loose_files.has_reached_out
  run.entry.time, loads[#loads + 1] = standard.first_time, load
end

---Runs the `load` of mods that have just been switched on.
---@param added graze.Mod[]
function load_watch.observe_mods(added)
  local trace, first_serial = run.config.live and load_inputs.new_trace() or nil, script.origin()
  script.trace(trace)
  mods.load_each(added)
  script.trace(nil)
  if trace then
    for _, mod in ipairs(added) do
      claims.find(mod.program, trace)
    end
    load_inputs.add(loads[#loads].result.inputs, trace, first_serial)
  end
end

---@return boolean
function load_watch.uses_userdata()
  return loads[#loads].result.uses_userdata
end

---Whether the loads are so quick, and so harmless, that they can be tried after every save.
---@return boolean
local function are_free()
  local seconds = 0
  for _, load in ipairs(loads) do
    seconds = seconds + (load.has_reached_out and math.huge or load.seconds)
  end
  return seconds < QUICK_SECONDS
end

---@param succession graze.Succession
---@param load graze.PastLoad
---@return boolean
local function is_same_function(succession, load)
  local is_mod = succession.older.owner ~= 0
  local function load_in(program)
    local main = program.modules[is_mod and program.main or Image.MAIN .. load.entry.source.file]
    return (program.image.copies[main] or {}).load
  end
  return bytecode.same(load_in(succession.older), load_in(succession.newer))
end

---What a save did to the loads. "load": they must run again. "data": something that one used has
---changed. "code": a function that one ran has. "unknown": only a trial can say.
---@alias graze.LoadEffect "load"|"code"|"data"|"unknown"

local WEIGHTS = { data = 1, code = 2, load = 3 }

---@param successions graze.Succession[]
---@param changed { size: boolean, luck: boolean, media: boolean? } Luck: the state of math.random.
---@return graze.LoadEffect?
function load_watch.judge(successions, changed)
  local effect = nil
  local function suspect(load, reason)
    if reason then
      -- It may call other functions now, until a trial says which.
      load.is_suspect, load.result.inputs.is_partial = true, true
      effect = WEIGHTS[reason] > (WEIGHTS[effect] or 0) and reason or effect
    end
  end
  for _, load in ipairs(loads) do
    load.is_suspect = false
    suspect(load, changed.media and load.result.inputs.has_read_media and "data")
    for _, succession in ipairs(successions) do
      suspect(load, load_inputs.compare(load.result.inputs, succession, successions))
      suspect(load, not (succession.is_whole and is_same_function(succession, load)) and "load")
    end
  end
  local present = loads[#loads]
  suspect(present, changed.size and "data")
  -- Files that seed by the clock leave other numbers at every save. One trial shows that up.
  local doubts_luck = changed.luck and not present.is_luck_tried
  if doubts_luck then
    present.is_suspect, present.is_luck_tried = true, true
  end
  return effect or (doubts_luck or #successions > 0 and are_free()) and "unknown" or nil
end

---@class graze.TrialStep
---@field entry graze.SceneEntry
---@field expected graze.LoadResult? Absent if it runs only for the sake of a later one.

---The loads to try: those up to the last suspect. With no suspect, the present one is that.
---@return graze.TrialStep[]
---@return string? id The game's.
function load_watch.plan_trial()
  local steps, last = {}, nil
  for i, load in ipairs(loads) do
    steps[i] = { entry = load.entry, expected = load.is_suspect and load.result or nil }
    last = load.is_suspect and i or last
  end
  last = last or #loads
  steps[last].expected = loads[last].result
  return table.move(steps, 1, last, 1, {}), run.id
end

---Makes a trial's results the ones that the next edit is judged against. A trial has no play, so
---a later load that differs may have taken another path than the game's, such as another level.
---@param results table<integer, graze.LoadResult> By step.
function load_watch.accept_trial(results)
  for i, result in next, results do
    local load = loads[i]
    if not load.entry.data or load_result.same(result, load.result) then
      result.uses_userdata = load.result.uses_userdata
      load_inputs.check_known(result.inputs)
      load.result = result
    end
  end
end

return load_watch
