-- What the user does to a running game: saving a file, restarting, switching a mod, a setting.
local game = require "host.game"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local history = require "runtime.session.history"
local lookup = require "runtime.files.lookup"
local mod_list = require "runtime.mods.mod_list"
local report = require "runtime.session.report"
local session = require "runtime.session.session"
local timeline = require "runtime.session.timeline"

local live = {}

local TRIAL, WATCH = "runtime.reload.trial", "runtime.reload.load_watch"

---A map or the like has changed, and no replay has yet taken that in.
local is_data_changed = false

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
    session.replay_to, is_data_changed = frame, false
    timeline.detach()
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

---Runs the loads again, as a restart would, and then puts the game back.
---@return boolean? # Whether they built what they did before; nil if they cannot be tried.
---@return table? # The trial's outcome, or a graze.Failure.
local function try_loads()
  local before, seconds = history.capture(), session.edit_limit()
  if not before then
    return nil
  end
  local ok, steps, id = bridge.call(seconds, WATCH, "plan_trial")
  local outcome
  if ok then
    bridge.start()
    ok, outcome = terminal.muted(bridge.call, seconds, TRIAL, "run", bridge.config(), steps, id)
  end
  game.restore(before)
  history.recycle(before)
  return ok and outcome.is_same, outcome
end

---@param effect graze.LoadEffect?
---@param old_scripts table<string, string>
---@return boolean
---@return graze.Failure? hang Not worth waiting for a second time.
local function would_load_differ(effect, old_scripts)
  if effect == nil or effect == "load" then
    return effect ~= nil
  end
  local is_same, outcome = try_loads()
  if is_same == false and effect == "unknown" then
    -- A `load` that reads the clock differs from itself, whatever the edit was.
    local new_scripts = lookup.use_version(old_scripts)
    is_same = not try_loads()
    lookup.use_version(new_scripts)
  elseif is_same == nil and effect == "data" then
    terminal.say "load may have changed, but with history off it cannot be tried: F6 replays"
  end
  if outcome and outcome.results then
    bridge.call(session.edit_limit(), WATCH, "accept_trial", outcome.results)
  end
  local hang = is_same == false and outcome and outcome.kind == "hang" and outcome or nil
  return is_same == false or is_same == nil and effect == "code", hang
end

---One transaction: the game takes the change, and loads again if need be, or stays as it was.
---@param rerun boolean
---@param least_effect "data"|nil
---@return boolean
local function change(rerun, least_effect)
  if not session.is_loaded then
    return start_over(present_frame())
  end
  local before, version = history.capture(), session.version
  local old_scripts = rerun and lookup.use_version {} or {}
  local rejected = not rerun and session.rejected or nil
  -- A mod's bad save must not hold up the scene's.
  local failure, effect = session.apply(rerun, before, function(mod, mods_failure)
    rejected = lookup.revert(mod.id, old_scripts) and mods_failure or nil
    return rejected ~= nil
  end)
  session.next_version(rerun)
  effect = effect ~= "unknown" and effect or least_effect or effect
  local must_load = rerun and is_data_changed
  if not (failure or must_load) then
    must_load, failure = would_load_differ(effect, old_scripts)
    if failure then
      go_back_to(assert(before))
    end
  end
  local done, is_kept = not failure, false
  if failure then
    reject(failure)
  elseif not must_load then
    is_kept = true
  elseif session.is_replay_quick() then
    done = reload_whole(present_frame(), session.edit_limit(), before)
    if done then
      terminal.say(("load has changed: replaying %d frames"):format(session.replay_to))
    end
  else
    local text = "load has changed, but a replay would take about %.0f s: F5 restarts, F6 replays"
    terminal.say(text:format(session.played_seconds))
    is_kept, is_data_changed = true, false
  end
  -- First, so that the mark takes its memory.
  history.recycle(before)
  if is_kept then
    history.mark(session.frame, session.version)
  end
  if done then
    session.failure, session.rejected = nil, rejected
    if rerun and rejected then
      terminal.log(report.whole(rejected))
    end
    session.edits, session.is_media_changed = session.edits + 1, false
  elseif rerun then
    session.version = version
    lookup.use_version(old_scripts)
  end
  return done
end

---@param changes graze.Changes
function live.take_in(changes)
  local uses = changes.uses
  mod_list.forgive(changes.owners)
  local are_mods_changed = mod_list.scan()
  is_data_changed = is_data_changed or uses.data or false
  session.is_media_changed = session.is_media_changed or uses.media
  local rerun = uses.code or uses.data or session.rejected ~= nil
  local is_news = uses.code or uses.data or uses.media or are_mods_changed
  -- A mod that comes or goes may bring a level, or a setting that `load` reads.
  if is_news and change(rerun, are_mods_changed and "data" or nil) then
    terminal.say "reloaded"
  end
end

---Takes in a change to the list of mods, or to their options.
function live.reconfigure()
  change(false, "data")
end

---@param mod graze.ModSource
function live.toggle(mod)
  mod.unwanted = mod.rank ~= nil
  mod_list.forgive(mod.unwanted and {} or { [mod.id] = true })
  change(false, "data")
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
  if not change(false, "data") then
    bridge.setup.tweaks = before
  end
end

return live
