-- Starts the game anew from the files on disk, beside the running one, which is left as it was.
local script = require "host.script"
local assets = require "runtime.game.assets"
local watched_io = require "runtime.game.watched_io"
local modules = require "runtime.game.modules"
local random = require "runtime.game.random"
local run = require "runtime.game.run_state"
local sound_state = require "runtime.game.sound_state"
local stage = require "runtime.game.scene_lifecycle"
local standard = require "runtime.game.stdlib_overrides"
local mods = require "runtime.mods.active"
local patches = require "runtime.mods.patches"
local Baseline = require "runtime.reload.baseline"
local contents = require "runtime.reload.contents"
local camera_and_sound = require "runtime.reload.camera_and_sound"
local level_calls = require "runtime.reload.level_calls"
local Pairing = require "runtime.reload.object_matching"
local Revision = require "runtime.reload.function_matching"
local shallow_copy = require "runtime.util.shallow_copy"

---@class graze.FreshStart
---@field baseline graze.Baseline
---@field first_serial integer
---@field has_loaded boolean
---@field program graze.Program
---@field scene table
---@field defaults table
---@field values table
---@field has_patches boolean
---@field setting string
---@field mods graze.Mod[]
---@field camera_and_sound graze.DeviceStates

---@param object table
---@param from table
---@param to table
local function rewrite(object, from, to)
  contents.each_change(from, to, function(key)
    contents.write(object, key, to[key])
  end)
end

---Takes all that a snapshot built out of the tables that both games use, until it is closed.
---@param built graze.Snapshot
---@return table
local function set_aside(built)
  local fields, list, states, shared = shallow_copy(run), mods.list, camera_and_sound.save(), {}
  for object, entries in next, Baseline.pristine do
    shared[object] = contents.read(object)
    rewrite(object, built[object] or entries, entries)
  end
  local end_detour = random.detour()
  sound_state.set_silent(true)
  sound_state.volume(1)
  return setmetatable({}, {
    __close = function(_, failure)
      for object, entries in next, shared do
        rewrite(object, assert(contents.read(object)), entries)
      end
      rewrite(run, shallow_copy(run), fields)
      end_detour()
      standard.use_readings(nil)
      camera_and_sound.restore(states)
      mods.activate(list)
      assets.use(run.source, mods.roots())
      if failure then
        patches.apply(list)
      end
    end,
  })
end

---The loads whose scenes are to be entered. Without `load`, once is enough for each.
---@param loads graze.PastLoad[]
---@param with_loads boolean
---@return graze.PastLoad[]
local function itinerary(loads, with_loads)
  local chosen, present = {}, loads[#loads]
  local met = { [present.entry.source.file] = true }
  for i = 1, #loads - 1 do
    local file = loads[i].entry.source.file
    local exists = file == run.config.scene.file or script.ask("read_script", file, 0)
    chosen[#chosen + 1] = exists and (with_loads or not met[file]) and loads[i] or nil
    met[file] = true
  end
  chosen[#chosen + 1] = present
  return chosen
end

---@param older graze.Baseline
---@return graze.Pairing # With the fresh start, as far as that has come.
local function pair_with(older)
  local newer = assert(run.baseline)
  local revision = Revision.between(older.chunks, shallow_copy(newer.chunks))
  local pairing = Pairing.between(older.loaded, newer.loaded, revision)
  pairing:spread()
  return pairing
end

---Gives the new modules the plain values that play had left in the old ones for a `load`.
---@param older graze.Baseline
---@param load graze.PastLoad
local function carry_play(older, load)
  local pairing = pair_with(older)
  for object, entries in next, load.played do
    for key, value in next, pairing.new_of[object] and entries or {} do
      if value == Baseline.NIL then
        contents.write(pairing.new_of[object], key, nil)
      elseif not (contents.IS_OBJECT[type(key)] or contents.IS_OBJECT[type(value)]) then
        contents.write(pairing.new_of[object], key, value)
      end
    end
  end
end

---@param with_loads boolean Whether to go on from the files to `load`.
---@param level? graze.LevelCall To be made after that.
---@param trial? graze.LevelChoice In place of the present load's own.
---@return graze.FreshStart
return function(with_loads, level, trial)
  local older, older_program = assert(run.baseline), run.program
  local fresh = { first_serial = script.origin(), has_loaded = with_loads }
  local _ <close> = set_aside(with_loads and older.loaded or older.defined)
  local _ <close> = level_calls.expect(level)
  fresh.baseline = Baseline.new()
  run.baseline, run.program = fresh.baseline, nil
  local seconds = script.allow(0)
  for i, load in ipairs(itinerary(older.loads, with_loads)) do
    script.allow(seconds)
    run.frame, run.stored = load.entry.frame, shallow_copy(load.entry.stored)
    stage.enter(load.entry, i == 1 and {} or mods.list)
    if with_loads then
      if next(load.played) then
        carry_play(older, load)
      end
      local is_present = load == older.loads[#older.loads]
      local choice = is_present and trial or level == older.level and load.choice or nil
      local _ <close> = choice
        and not (is_present and level)
        and choice.arrange(pair_with(older).new_of)
      stage.load(load.mods)
      local repeated = fresh.baseline.loads[#fresh.baseline.loads]
      repeated.played, repeated.choice = load.played, choice
    end
  end
  standard.use_readings(nil)
  fresh.setting = Baseline.setting()
  modules.catch_up(older_program)
  if level then
    local new_of, choice =
      pair_with(older).new_of, fresh.baseline.loads[#fresh.baseline.loads].choice
    local _ <close> = choice and choice.arrange(new_of)
    fresh.baseline:load_level(level, function()
      return level_calls.make_again(level, new_of)
    end)
  end
  watched_io.check_late(older_program)
  fresh.program, fresh.scene, fresh.defaults = run.program, run.scene, run.defaults
  fresh.values, fresh.has_patches = run.values, patches.exist()
  fresh.mods, fresh.camera_and_sound = mods.list, camera_and_sound.save()
  return fresh
end
