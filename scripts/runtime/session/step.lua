-- Runs one frame of the session, and recovers if it fails.
local clock = require "host.clock"
local game = require "host.game"
local blame = require "runtime.session.blame"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local history = require "runtime.session.history"
local session = require "runtime.session.session"
local input_log = require "runtime.session.input_log"
local watcher = require "runtime.files.watcher"

---The frame that is being run again without a mod.
---@type integer?
local switched_off_at

---The frames up to this one are being run again without a mod. A recording keeps their first pass,
---as its replay will meet the same failure.
local rebuilt_to = 0

---Runs the whole game again to this frame, where a rollback cannot undo a mod's harm.
---@param frame integer
local function rebuild(frame)
  local failure = terminal.muted(session.load, bridge.limits.load)
  if failure then
    session.is_loaded = false
    session.fail(failure)
  end
  session.replay_to, rebuilt_to = math.max(frame, session.replay_to or 0), frame
end

---Rolls a failed frame back; then either switches a mod off, or stops the game.
---@param failure graze.Failure
---@param frame integer
local function recover(failure, frame)
  if failure.kind == "quit" then
    return session.fail(failure)
  end
  history.keep_wreck(failure.locals ~= nil)
  local is_rolled_back = session.go_back(frame - 1)
  session.is_loaded = game.alive()
  local direct = blame.by_stack(failure)
  local mod, needs_restart = direct, not is_rolled_back and session.is_replay_quick()
  if not direct and is_rolled_back then
    mod, needs_restart = blame.by_trial(failure, session.frame + 1, session.is_replay_quick())
  end
  if is_rolled_back then
    watcher.undo_frame()
  end
  local may_be_leftover = bridge.has_leftovers and session.is_replay_quick()
  if not (mod or may_be_leftover or switched_off_at == frame) then
    watcher.suspect_reads()
    return session.fail(failure)
  end
  -- With no new mod to blame, this is what one that is off has left behind.
  local is_leftover = not mod or not mod.rank
  if mod and mod.rank then
    session.switch_off(mod, failure, not direct)
  end
  terminal.discard()
  session.next_version(false)
  needs_restart = needs_restart
    or is_leftover
    or not session.is_loaded
    or session.update "mods" ~= nil
  switched_off_at = not needs_restart and frame or nil
  if needs_restart then
    rebuild(frame - 1)
  end
end

---Runs the next frame. If it fails, the game stays before it.
---@param manner "shown"|"unseen"|"silent"
---@return boolean
return function(manner)
  local frame, started = session.frame + 1, clock.now()
  terminal.mode = manner == "silent" and "muted" or "direct"
  session.choose_output()
  local events = input_log.events_for(frame)
  local is_recorded = frame > rebuilt_to or manner ~= "silent"
  if is_recorded then
    rebuilt_to = 0
    session.before_frame(frame)
  end
  watcher.start_frame()
  local ok, result, description = bridge.stage("frame", events, manner, session.work_seconds)
  if ok then
    terminal.flush()
    session.frame, session.frame_seconds = frame, clock.now() - started
    session.played_seconds = session.played_seconds + session.frame_seconds
    session.quit = session.quit or manner ~= "silent" and result or nil
    if description then
      session.load_seconds = math.max(session.load_seconds, session.frame_seconds)
      session.describe(description)
    end
    if is_recorded then
      session.on_frame(frame)
    end
    if history.wreck then
      history.keep_wreck(false)
    end
    history.note(frame, session.version, session.frame_seconds)
  else
    recover(result, frame)
  end
  terminal.mode = "direct"
  return ok
end
