-- The running game as the shell sees it: started, rolled back and brought up to date.
local clock = require "host.clock"
local game = require "host.game"
local blame = require "runtime.session.blame"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local edit_log = require "runtime.session.edit_log"
local history = require "runtime.session.history"
local check_mod_files = require "runtime.mods.file_checks"
local mod_list = require "runtime.mods.mod_list"
local report = require "runtime.session.report"
local input_log = require "runtime.session.input_log"

---Counts edits. A snapshot from an older version is brought up to date when it is restored.
---@class graze.Version
---@field code integer
---@field config integer

---@class graze.Session
---@field frame integer The last good frame.
---@field is_loaded boolean Whether there is a game to go on with.
---@field description graze.Description?
---@field failure graze.Failure? Stops the game until the next good save.
---@field rejected graze.Failure? Why the last save was not taken; the old code goes on.
---@field quit integer? The exit status, once the run is to end.
---@field replay_to integer? The frame to catch up with, in silence.
---@field version graze.Version
---@field commands integer How many console lines and changes in the inspector have run.
---@field edits integer How many changes the user has made.
---@field frame_seconds number What the last frame's update and draw took.
---@field played_seconds number What all frames since the start took.
---@field load_seconds number
---@field work_seconds number The last frame with its rasterising, for graze.frame_time.
---@field on_description fun(description: graze.Description)
---@field before_frame fun(frame: integer) Its input is in the log.
---@field on_frame fun(frame: integer)
local session = {
  frame = 0,
  is_loaded = false,
  version = { code = 0, config = 0 },
  commands = 0,
  edits = 0,
  frame_seconds = 0,
  played_seconds = 0,
  load_seconds = 0,
  work_seconds = 0,
  on_description = function() end,
  before_frame = function() end,
  on_frame = function() end,
}

function history.present()
  return session.frame, session.version
end

local SLOW_REPLAY_SECONDS = 3

---@return boolean
function session.is_replay_quick()
  return session.played_seconds < SLOW_REPLAY_SECONDS
end

---The time limit for loading after a save: short, unless this scene is known to load slowly.
---@return number
function session.edit_limit()
  local frame_limit = bridge.limits.frame
  return frame_limit > 0 and math.max(frame_limit, 4 * session.load_seconds) or 0
end

---@param description graze.Description
function session.describe(description)
  session.description = description
  local tweaks = bridge.setup.tweaks
  for i = #tweaks, 1, -1 do
    if
      tweaks[i].scene == description.name
      and tweaks[i].over ~= description.defaults[tweaks[i].key]
    then
      table.remove(tweaks, i)
    end
  end
  mod_list.accept(description.mods)
  check_mod_files(mod_list.running(), description.source)
  session.on_description(description)
end

---Stops the game on a failure, or ends the run if that is what was asked.
---@param failure graze.Failure
function session.fail(failure)
  terminal.flush()
  session.is_loaded = session.is_loaded and game.alive()
  if failure.kind == "quit" then
    session.quit = bridge.quit_status or 0
  else
    session.failure = failure
    input_log.detach()
    terminal.log(report.whole(failure))
  end
end

---A failure's summary, led by the mod's label if it names no line.
---@param mod graze.ModSource
---@param failure graze.Failure
---@return string
function session.summary_for(mod, failure)
  return failure.line and failure.summary or mod.label .. ": " .. failure.summary
end

---@param mod graze.ModSource
---@param failure graze.Failure
---@param is_indirect boolean
function session.switch_off(mod, failure, is_indirect)
  terminal.discard()
  local reason = is_indirect and "with it the scene fails, and without it not: " .. failure.summary
    or session.summary_for(mod, failure)
  -- The mistake may be in the last save. Any other failure costs too much to meet again.
  mod.awaits = mod.awaits or mod.is_outrun and failure.kind == "error" and not is_indirect
  mod_list.switch_off(mod, reason, failure.traceback)
end

---Output waits while a mod's failure could make the game run the same code again.
function session.choose_output()
  if terminal.mode ~= "muted" then
    terminal.mode = #mod_list.all > 0 and "held" or "direct"
  end
end

---Starts a new game at frame 0, switching off each mod that prevents it.
---@param seconds number
---@return graze.Failure? # The old game is then gone, unless the caller has a snapshot.
---@return boolean is_plain_script
function session.load(seconds)
  session.choose_output()
  while true do
    local started = clock.now()
    local ok, result = bridge.open(seconds, nil, session.on_description)
    if ok then
      terminal.flush()
      history.clear()
      history.keep_wreck(false)
      edit_log.note(0)
      bridge.has_leftovers = false
      session.frame, session.played_seconds, session.failure, session.rejected = 0, 0, nil, nil
      session.load_seconds, session.is_loaded = clock.now() - started, result ~= nil
      if result then
        session.describe(result)
        history.mark(0, session.version)
      end
      return nil, result == nil
    end
    local direct = result.kind ~= "quit" and blame.by_stack(result)
    local mod = direct or result.kind ~= "quit" and blame.by_restart(result, 0)
    if not mod or mod.failure then
      return result, false
    end
    session.switch_off(mod, result, not direct)
    -- A `load` that fails may need only what the scene's next save brings back.
    mod.awaits = mod.awaits or result.kind == "error" and bridge.is_loading
  end
end

---@param name string
---@param ... any
---@return boolean, any, any
local function call_edit(name, ...)
  return bridge.call(session.edit_limit(), "runtime.reload.edit", name, ...)
end

---What has changed. "mods" only takes failed mods out; "config" is any other change but a save.
---@alias graze.ChangeKind "files"|"config"|"mods"

---@param kind graze.ChangeKind
---@return boolean ok
---@return any # A graze.Description or a graze.Failure.
---@return graze.EditOutcome?
local function try_edit(kind)
  if bridge.setup.live then
    local is_ready, failure = terminal.muted(call_edit, "prepare", bridge.config())
    if not is_ready then
      return false, failure
    end
  end
  local ok, result
  if kind == "mods" or not bridge.setup.live then
    return call_edit("configure", bridge.config(), false)
  elseif kind == "files" then
    ok, result = call_edit("examine", bridge.config())
  else
    ok, result = call_edit("configure", bridge.config(), true)
    if ok then
      -- A setting, or a mod's own level, may change what `load` builds.
      ok, result = terminal.muted(call_edit, "examine", bridge.config())
    end
  end
  if ok and result then
    ok, result = terminal.muted(call_edit, "load_again")
  elseif not ok then
    return false, result
  end
  local description, outcome = result, nil
  if ok then
    ok, description, outcome = call_edit "commit"
  end
  bridge.have_files_run = true
  return ok, description, outcome
end

---Brings the game to the shell's config, switching off each new mod that fails.
---@param kind graze.ChangeKind
---@param before userdata? A snapshot of the game as it is.
---@param keep_old? fun(mod: graze.ModSource, failure: graze.Failure): boolean After its bad save.
---@return graze.Failure? # The game is then as it was.
---@return graze.EditOutcome?
function session.apply(kind, before, keep_old)
  session.choose_output()
  while true do
    local ok, result, outcome = try_edit(kind)
    if ok then
      terminal.flush()
      session.describe(result)
      return nil, outcome
    elseif before then
      game.restore(before)
    end
    local mod = result.kind ~= "quit" and game.alive() and blame.by_stack(result)
    if mod and mod.off and not mod_list.skip_unload[mod.id] then
      mod_list.skip_unload[mod.id] = true
      terminal.say(("mod '%s' failed to unload: %s"):format(mod_list.name(mod), result.summary))
    elseif
      mod
      and not mod.off
      and (bridge.have_files_run or not (kind == "files" and mod.rank))
    then
      session.switch_off(mod, result, false)
    elseif not (mod and keep_old and keep_old(mod, result)) then
      terminal.flush()
      session.is_loaded = game.alive()
      return result
    end
  end
end

---Applies, and keeps the outcome in history.
---@param kind graze.ChangeKind
---@return graze.Failure?
function session.update(kind)
  local before = history.capture()
  local failure = session.apply(kind, before)
  history.recycle(before)
  if not failure then
    history.mark(session.frame, session.version)
  end
  return failure
end

---Call when the config has changed, or the code too.
---@param is_code boolean
function session.next_version(is_code)
  local version = session.version
  session.version = { code = version.code + (is_code and 1 or 0), config = version.config + 1 }
end

---@param first integer
---@param last integer
---@return integer # The last frame that ran well.
local function replay(first, last)
  for frame = first, last do
    if not bridge.stage("frame", input_log.logged(frame), "silent") then
      return frame - 1
    end
  end
  return last
end

---Goes back to the end of an earlier frame, under the present code.
---@param frame integer
---@return boolean
function session.go_back(frame)
  local moment = history.restore(frame)
  if not moment then
    return false
  end
  session.frame = terminal.muted(replay, moment.frame + 1, frame)
  if session.frame < frame then
    -- A scene that reads the clock or the disk may fail where it did not before.
    session.frame = assert(history.restore(moment.frame)).frame
  end
  edit_log.rewind(session.frame)
  if moment.version ~= session.version then
    local kind = moment.version.code ~= session.version.code and "config" or "mods"
    session.rejected = terminal.muted(session.update, kind) or session.rejected
  end
  return true
end

---Draws the present frame again, leaving the game as it is.
function session.redraw()
  if session.is_loaded then
    local before = history.capture()
    terminal.muted(bridge.stage, "draw", true)
    if before then
      game.restore(before)
      history.recycle(before)
    end
    session.is_loaded = game.alive()
  end
end

return session
