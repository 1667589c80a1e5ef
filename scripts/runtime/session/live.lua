-- What the user does to a running game: saving a file, restarting, switching a mod, a setting.
local game = require "host.game"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local edit_log = require "runtime.session.edit_log"
local history = require "runtime.session.history"
local lookup = require "runtime.files.lookup"
local mod_list = require "runtime.mods.mod_list"
local report = require "runtime.session.report"
local session = require "runtime.session.session"
local input_log = require "runtime.session.input_log"

local live = {}

---@param failure graze.Failure
local function reject(failure)
  if failure.kind == "quit" or not session.is_loaded then
    session.rejected = nil
    session.fail(failure)
  else
    terminal.flush()
    terminal.log(report.whole(failure))
    session.rejected = failure
  end
end

---@param snapshot userdata
local function go_back_to(snapshot)
  game.restore(snapshot)
  session.describe(select(2, bridge.stage "describe"))
end

---Loads the scene anew, to catch up with a frame. If that fails, the game goes back to `before`.
---@param frame integer
---@param seconds number
---@param before userdata?
---@return boolean
local function reload_whole(frame, seconds, before)
  local failure, is_plain_script = session.load(seconds)
  if is_plain_script then
    session.quit = not session.description and 0 or nil
    local message = bridge.setup.scene.label .. ": a scene's file must end by returning its table"
    failure =
      { kind = "error", summary = message, traceback = "", stack = {}, owner = 0, seconds = 0 }
  end
  if not failure then
    session.replay_to = frame
    input_log.detach()
    return true
  end
  session.is_loaded = before ~= nil
  if before then
    go_back_to(before)
  end
  if not session.quit then
    reject(failure)
  end
  return false
end

---@return integer
local function present_frame()
  return math.max(session.frame, session.replay_to or 0)
end

---@param frame integer
---@return boolean
local function start_over(frame)
  edit_log.end_replay()
  local before, scripts = session.is_loaded and history.capture() or nil, lookup.use_version {}
  local done = reload_whole(frame, bridge.limits.load, before)
  if not done then
    lookup.use_version(scripts)
  end
  history.recycle(before)
  return done
end

---@return boolean
function live.restart()
  return start_over(0)
end

function live.replay()
  start_over(present_frame())
end

---@param field "code_version"|"data_version"|"play_version"|"media_version"
local function count_save(field)
  bridge.setup[field] = (bridge.setup[field] or 0) + 1
end

---Replays, for a change that cannot be merged.
---@param outcome graze.EditOutcome
---@param before userdata?
---@return boolean is_done
---@return boolean is_kept Whether the game goes on as it is.
local function fall_back(outcome, before)
  local place = outcome.place and outcome.place .. ": " or ""
  local text = ("%sa change to %s cannot be merged"):format(place, outcome.obstacle)
  if not session.is_replay_quick() then
    local advice = ", and a replay would take about %.0f s: F5 restarts, F6 replays"
    terminal.say(text .. advice:format(session.played_seconds))
    return true, true
  end
  local frame, undo = present_frame(), edit_log.start_replay()
  local done = undo ~= nil and not session.load(session.edit_limit()) and session.is_loaded
  if done then
    session.replay_to = frame
    input_log.detach()
  else
    -- The edit may need the ones before it.
    if undo then
      undo()
    end
    done = reload_whole(frame, session.edit_limit(), before)
  end
  if done then
    terminal.say(text .. (": replaying %d frames"):format(session.replay_to))
  end
  return done, false
end

---The files that have been saved, and that the game has yet to take in.
---@type graze.WatchedFile[]
local saved = {}

---What `load` or a level's builder reads too comes in by a merge, wherever else it is read.
---@return string? obstacle
local function played_file()
  for _, file in ipairs(saved) do
    if file.uses.play and not file.uses.data then
      return "a file that was read in play"
    end
  end
end

---One transaction: the game takes the change whole, or stays as it was.
---@param rerun boolean Whether files have been saved.
---@param label? string The file to name, if no code has changed.
---@return boolean
local function change(rerun, label)
  if not session.is_loaded or edit_log.end_replay() then
    return start_over(present_frame())
  end
  local before, version = history.capture(), session.version
  local old_scripts = rerun and lookup.use_version {} or {}
  local rejected = not rerun and session.rejected or nil
  if rerun then
    count_save "code_version"
  end
  -- A mod's bad save must not hold up the scene's.
  local failure, outcome = session.apply(
    rerun and "files" or "config",
    before,
    function(mod, mods_failure)
      mods_failure.summary = session.summary_for(mod, mods_failure)
      rejected = lookup.revert(mod.id, old_scripts) and mods_failure or nil
      return rejected ~= nil
    end
  )
  session.next_version(true)
  local done, is_kept = not failure, not failure
  if failure then
    reject(failure)
  elseif outcome then
    local prefix = label and not outcome.place and label .. ": " or ""
    outcome.obstacle, outcome.place =
      outcome.obstacle or rerun and played_file() or nil, outcome.place or label
    if outcome.obstacle then
      done, is_kept = fall_back(outcome, before)
    end
    for _, note in ipairs(is_kept and outcome.notes or {}) do
      terminal.say(prefix .. note)
    end
  end
  -- First, so that the mark takes its memory.
  history.recycle(before)
  if is_kept then
    edit_log.note(session.frame)
    history.mark(session.frame, session.version)
  end
  if done then
    session.failure, session.rejected = nil, rejected
    if rerun and rejected then
      terminal.log(report.whole(rejected))
    end
    session.edits = session.edits + 1
  elseif rerun then
    session.version = version
    lookup.use_version(old_scripts)
  end
  return done
end

---Call before each frame of a replay: makes the edits that were made there.
function live.follow_edits()
  local failure = session.failure
  while not failure and edit_log.advance(session.frame) do
    count_save "code_version"
    session.next_version(true)
    failure = terminal.muted(session.update, "files")
  end
  -- The latest edit and the early code do not go together.
  if failure and (edit_log.end_replay() or not session.failure) then
    reload_whole(present_frame(), bridge.limits.load, nil)
  end
end

---Takes in a change to the list of mods, or to their options.
function live.reconfigure()
  count_save "data_version"
  count_save "media_version"
  change(false)
end

---@param changes graze.Changes
function live.take_in(changes)
  local uses = changes.uses
  local may_mod_come = mod_list.note_save(changes.owners)
  local are_mods_changed = mod_list.scan()
  -- A mod that comes or goes may bring a level of its own.
  if uses.data or are_mods_changed or may_mod_come then
    count_save "data_version"
  end
  if uses.media or are_mods_changed or may_mod_come then
    count_save "media_version"
  end
  if uses.play then
    count_save "play_version"
  end
  for _, file in ipairs(changes.files or {}) do
    saved[#saved + 1] = file
  end
  local rerun = uses.code or uses.data or uses.play or session.rejected ~= nil
  if (rerun or uses.media or are_mods_changed) and change(rerun or false, changes.label) then
    saved = {}
    terminal.say "reloaded"
  end
end

---@param mod graze.ModSource
function live.toggle(mod)
  mod.unwanted = mod.rank ~= nil
  mod_list.forgive(mod.unwanted and {} or { [mod.id] = true })
  live.reconfigure()
end

---@param key any
---@param value any
function live.tweak(key, value)
  local scene, before, tweaks = assert(session.description), bridge.setup.tweaks, {}
  for _, tweak in ipairs(before) do
    tweaks[#tweaks + 1] = (tweak.scene ~= scene.name or tweak.key ~= key) and tweak or nil
  end
  local tweak = { scene = scene.name, is_first_scene = scene.is_first_scene }
  tweak.key, tweak.value, tweak.over = key, value, scene.defaults[key]
  table.insert(tweaks, tweak)
  bridge.setup.tweaks = tweaks
  -- A value that `load` cannot take would fail every later save too.
  if not change(false) then
    bridge.setup.tweaks = before
  end
end

return live
