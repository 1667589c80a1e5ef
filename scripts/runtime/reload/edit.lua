-- Changes a running game: new code, other mods, other settings. For new code, the game is started
-- afresh beside itself, and the difference from its own start is merged in.
local script = require "host.script"
local assets = require "runtime.game.assets"
local objects = require "runtime.game.userdata_kinds"
local random = require "runtime.game.random"
local run = require "runtime.game.run_state"
local stage = require "runtime.game.scene_lifecycle"
local mods = require "runtime.mods.active"
local anchor = require "runtime.reload.anchor"
local Baseline = require "runtime.reload.baseline"
local contents = require "runtime.reload.contents"
local camera_and_sound = require "runtime.reload.camera_and_sound"
local start_afresh = require "runtime.reload.fresh_start"
local level_adoption = require "runtime.reload.level_adoption"
local level_calls = require "runtime.reload.level_calls"
local level_choice = require "runtime.reload.level_choice"
local load_dependencies = require "runtime.reload.load_dependencies"
local merge = require "runtime.reload.merge"
local Migration = require "runtime.reload.migration"
local Pairing = require "runtime.reload.object_matching"
local patched_tables = require "runtime.reload.patched_tables"
local Revision = require "runtime.reload.function_matching"
local snapshot = require "runtime.reload.snapshot"
local stale_levels = require "runtime.reload.stale_levels"

local edit = {}

-- A collection costs about a millisecond for each of these, and keeps snapshots small.
local COLLECT_BELOW_KB = 8 * 1024

local MOST_NAMED = 3

---A save on its way in.
---@class graze.PendingEdit
---@field fresh graze.FreshStart
---@field pairing graze.Pairing Of what the files define.
---@field edited table<graze.PastLoad, boolean> Whether each load may build something else now.
---@field entries graze.EditedEntries
---@field obstacle string?

---@type graze.PendingEdit?
local pending

---The ids of the mods that are on, and whose `load` waits for the merge to bring in their patches.
---@type table<integer, true>
local unloaded = {}

---@class graze.EditOutcome
---@field notes string[] What could not be applied.
---@field place string? Where the save first differs, as `file:line`.
---@field obstacle string? What only a replay can bring in.

---@param fresh graze.FreshStart
---@return graze.Pairing
local function pair_definitions(fresh)
  local older = assert(run.baseline)
  local revision = Revision.between(older.chunks, fresh.baseline.chunks)
  local pairing = Pairing.between(older.defined, fresh.baseline.defined, revision)
  pairing:spread()
  return pairing
end

---Whether a load could have read an object that play made, which a fresh start cannot have.
---@param load graze.PastLoad
---@param revision graze.Revision
---@return boolean
local function needs_play(load, revision)
  return load_dependencies.reach(load, assert(run.baseline).loaded, revision, function(object)
    local keys = {}
    for key, value in next, load.played[object] or {} do
      local is_plain = not (contents.IS_OBJECT[type(key)] or contents.IS_OBJECT[type(value)])
      keys[#keys + 1] = not is_plain and key or nil
    end
    return keys
  end)
end

---@param config graze.Config The one that is to come.
---@return boolean
local function can_build_as_before(config)
  local older = assert(run.baseline)
  -- The old code must build from the old data, and of that only maps outlast a save.
  local is_same_data = config.data_version == older.versions.data
    and config.play_version == older.versions.play
  return config.media_version == older.versions.media
    and (is_same_data or not older.has_loose_reads)
    and not needs_play(older.loads[#older.loads], Revision.between(older.chunks, older.chunks))
end

---Call before a change. If play has built a level, the change is then merged into that.
---@param config graze.Config
function edit.prepare(config)
  level_calls.end_frame()
  if next(run.baseline.calls) and can_build_as_before(config) then
    level_adoption.take_latest_call()
  end
end

---The mods that were on already, and have a `load` for the first time. No trace has met those.
---@param fresh graze.FreshStart
---@return table<integer, true> ids
local function with_first_load(fresh)
  local had_none, ids = {}, {}
  for _, mod in ipairs(mods.list) do
    had_none[mod.id] = not mod.hooks.load
  end
  for _, mod in ipairs(fresh.mods) do
    ids[mod.id] = had_none[mod.id] and mod.hooks.load and true or nil
  end
  return ids
end

---Runs the files again. The game is not touched yet.
---@param config graze.Config
---@return boolean # Whether `load` must run again too, by `edit.load_again`.
function edit.examine(config)
  run.config, pending = config, nil
  local fresh, older = start_afresh(false), assert(run.baseline)
  script.ask "note_files_ran"
  local pairing, edited, is_any = pair_definitions(fresh), {}, false
  local versions, present = fresh.baseline.versions, older.loads[#older.loads]
  for _, load in ipairs(older.loads) do
    edited[load] = load.is_partial
      or fresh.has_patches
      or versions.data ~= older.versions.data and load.has_read_data
      or versions.play ~= older.versions.play and load.has_read_data and older.level ~= nil
      or versions.media ~= older.versions.media and load.has_read_assets
      or load == present and (load.setting ~= fresh.setting or not pairing:same(
        load.first,
        (fresh.baseline.defined[fresh.scene] or {}).load or false
      ))
      or load_dependencies.are_edited(load, pairing)
    is_any = is_any or edited[load]
  end
  local entries = level_choice.edited_entries(present, pairing)
  pending = { fresh = fresh, pairing = pairing, edited = edited, entries = entries }
  is_any = is_any or next(entries) ~= nil
  local first_loads = with_first_load(fresh)
  for id in pairs(first_loads) do
    if present.mods[id] then
      edited[present], is_any = true, true
    end
  end
  for id, closures in pairs(older.late_loads) do
    if first_loads[id] or load_dependencies.is_code_edited(closures, pairing.revision) then
      pending.obstacle = "the load of a mod that was switched on in play"
    end
  end
  if is_any and needs_play(present, pairing.revision) then
    pending.obstacle, is_any = "a load that reads what play has made", false
  end
  return is_any
end

function edit.load_again()
  local waiting = assert(pending)
  pending = nil
  if can_build_as_before(run.config) then
    level_choice.adopt(waiting.entries)
  end
  local fresh = start_afresh(true, run.baseline.level)
  if fresh.baseline.level == run.baseline.level then
    waiting.fresh, waiting.pairing = fresh, pair_definitions(fresh)
  else
    waiting.obstacle = "the function that built this level"
  end
  pending = waiting
end

---@param waiting graze.PendingEdit
---@return graze.Pairing
---@return graze.Snapshot? in_play
local function pair_loads(waiting)
  local defined, built, in_play =
    waiting.pairing, anchor.to_play(assert(run.baseline), Baseline.root)
  local pairing = Pairing.between(built, waiting.fresh.baseline.loaded, defined.revision)
  for _, old in ipairs(defined.order) do
    pairing:join(old, defined.new_of[old], table.unpack(defined.reached[old] or {}, 1, 2))
  end
  pairing:spread()
  return pairing, in_play
end

---@param waiting graze.PendingEdit
---@return boolean # Whether the load of a scene that has been left builds another state now.
local function has_past_changed(waiting)
  local olds, sums = assert(run.baseline).loads, {}
  for _, load in ipairs(waiting.fresh.baseline.loads) do
    sums[load.entry] = load.sum
  end
  local present = olds[#olds]
  for _, load in ipairs(olds) do
    local is_in_doubt = waiting.edited[load]
    if load.entry.source.file == present.entry.source.file then
      -- An edit to this very level is no reason to play its earlier visits again.
      is_in_doubt = sums[present.entry] == present.sum
    end
    if is_in_doubt and (sums[load.entry] or load.sum) ~= load.sum then
      return true
    end
  end
  return false
end

---@param merged graze.Merge
---@return string?
local function conflict_note(merged)
  local names, pairing, seen = {}, merged.pairing, {}
  for _, conflict in ipairs(merged.conflicts) do
    local name = pairing:name_of(conflict.holder, conflict.key)
    names[#names + 1], seen[name] = not seen[name] and name or nil, true
  end
  table.sort(names)
  if #names > 0 then
    local place = pairing.revision:place_of(names[1]:match "([%w_]+)$")
    local list = table.concat(names, ", ", 1, math.min(#names, MOST_NAMED))
    local more = #names > MOST_NAMED and (" and %d more"):format(#names - MOST_NAMED) or ""
    local text = "%splay has changed %s%s, and play wins over the edit; F6 replays"
    return text:format(place and place .. ": " or "", list, more)
  end
end

local function do_nothing() end

---@param gone graze.Mod[]
---@param migration graze.Migration?
---@return fun(code: function|thread, is_faint: boolean): function?, boolean?
local function code_mover(gone, migration)
  local silenced = {}
  for _, mod in ipairs(gone) do
    for source in pairs(mod.program.sources) do
      silenced[source] = true
    end
  end
  return function(code, is_faint)
    if type(code) == "thread" then
      return migration and migration:move_coroutine(code, is_faint)
    elseif contents.kind(code) ~= "closure" then
      local successor = mods.successor_of_wrap(code)
      return successor, not mods.is_wrap(code)
    elseif silenced[debug.getinfo(code, "S").source] then
      if is_faint then
        return nil
      end
      -- The scene may go on calling what a mod that is now off left in state.
      script.ask "note_leftover"
      return do_nothing
    elseif migration then
      return migration:move_closure(code, is_faint)
    end
    return nil, true
  end
end

---@param gone graze.Mod[]
local function unload(gone)
  mods.unload_each(gone)
  for _, mod in ipairs(run.baseline and gone or {}) do
    run.baseline.loads[#run.baseline.loads].mods[mod.id], run.baseline.late_loads[mod.id] = nil, nil
  end
end

---@param added graze.Mod[]
local function finish(added)
  random.use_game_stream()
  for _, mod in ipairs(added) do
    local function load()
      mods.load_each { mod }
    end
    if run.baseline then
      run.baseline:load_late(mod.id, load)
    else
      load()
    end
  end
end

local function collect()
  if collectgarbage "count" < COLLECT_BELOW_KB then
    collectgarbage()
  end
end

---@return graze.Mod[] added
---@return graze.EditOutcome
local function take_in()
  local waiting = assert(pending)
  pending = nil
  local fresh, older = waiting.fresh, assert(run.baseline)
  local newer, obstacle = fresh.baseline, waiting.obstacle
  local loaded = {}
  for _, mod in ipairs(mods.list) do
    loaded[#loaded + 1] = not unloaded[mod.id] and mod or nil
  end
  local added, gone = mods.difference(loaded, fresh.mods)
  unloaded = {}
  random.use_side_stream(run.entry.seed)
  unload(gone)
  mods.activate {}
  local stale = stale_levels(older, waiting.pairing)
  local merged = fresh.has_loaded and merge(pair_loads(waiting)) or merge(waiting.pairing)
  if fresh.has_loaded then
    for _, conflict in ipairs(older.level and older.level.conflicts or {}) do
      table.insert(merged.conflicts, conflict)
    end
    camera_and_sound.merge(
      older.loads[#older.loads].camera_and_sound,
      newer.loads[#newer.loads].camera_and_sound,
      fresh.camera_and_sound
    )
    obstacle = obstacle or has_past_changed(waiting) and "the load of an earlier scene" or nil
  else
    newer.loads, newer.base = older.loads, { older.loaded, older.defined }
  end
  local outcome = { obstacle = obstacle or merged.obstacle, notes = { conflict_note(merged) } }
  run.scene, run.defaults, run.values = merged:survivor(fresh.scene), fresh.defaults, fresh.values
  run.baseline, run.program, newer.late_loads = newer, fresh.program, older.late_loads
  newer.calls, newer.worlds, newer.level = older.calls, older.worlds, older.level
  newer.has_loose_reads = newer.has_loose_reads or older.has_loose_reads
  mods.activate(fresh.mods)

  local migration = Migration.new(merged, fresh.first_serial)
  Migration.patch(
    merged.successors,
    { [newer] = true },
    fresh.first_serial,
    code_mover(gone, migration)
  )
  if newer.base then
    newer.loaded = snapshot.rebase(newer.base[1], newer.base[2], newer.defined)
    newer.base = nil
  end
  for _, fix in pairs(objects.after_patching) do
    fix()
  end
  for _, notes in ipairs { stale, migration.notes } do
    for note in pairs(notes) do
      outcome.notes[#outcome.notes + 1] = note
    end
  end
  outcome.place = merged.pairing.revision:place_of()
  return added, outcome
end

---Brings the game to what `examine` found.
---@return graze.Description
---@return graze.EditOutcome
function edit.commit()
  local is_save = run.config.code_version ~= run.baseline.versions.code
  -- The merge is graze's own work, and no hang of the game's.
  local limit = script.allow(run.config.load_limit)
  local added, outcome = take_in()
  script.allow(limit)
  assets.use(run.source, mods.roots())
  local description = stage.fit()
  local successors = patched_tables()
  if next(successors) then
    Migration.patch(successors, { [run.baseline] = true }, script.origin(), code_mover {})
  end
  finish(added)
  -- What only a replay brings in may be the very fields that `reload` expects.
  if is_save and not outcome.obstacle then
    if run.scene.reload then
      run.scene.reload(run.state)
    end
    mods.call_each("reload", run.state)
  end
  collect()
  return description, outcome
end

---Brings the game to other mods or settings, with the code that it has.
---@param config graze.Config
---@param is_merge_next boolean
---@return graze.Description
function edit.configure(config, is_merge_next)
  local before = mods.list
  run.config = config
  random.use_side_stream(run.entry.seed)
  local _ <close> = setmetatable({}, {
    __close = function()
      random.use_game_stream()
    end,
  })
  local after = mods.choose(before)
  script.ask "note_files_ran"
  local added, gone = mods.difference(before, after)
  unload(gone)
  mods.activate(after)
  local description = stage.dress()
  for _, mod in ipairs(run.baseline and gone or {}) do
    run.baseline:forget(mod.program.prefix)
  end
  local successors = run.baseline and patched_tables() or {}
  if #added + #gone > 0 or next(successors) then
    Migration.patch(
      successors,
      { [run.baseline or edit] = true },
      script.origin(),
      code_mover(gone)
    )
  end
  for _, mod in ipairs(is_merge_next and added or {}) do
    unloaded[mod.id] = true
  end
  finish(is_merge_next and {} or added)
  collect()
  return description
end

return edit
