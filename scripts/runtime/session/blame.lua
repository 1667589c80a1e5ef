-- Decides whose fault a failure is. Where the stack does not say, the game is tried without mods.
local clock = require "host.clock"
local game = require "host.game"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local history = require "runtime.session.history"
local lookup = require "runtime.files.lookup"
local mod_list = require "runtime.mods.mod_list"
local input_log = require "runtime.session.input_log"

local blame = {}

-- A mod may merely have hurried the scene towards its own mistake, so a trial plays on a little.
local EXTRA_FRAMES, EXTRA_SECONDS = 600, 0.25

---The mod whose code failed, if it was a mod's.
---@param failure graze.Failure
---@return graze.ModSource?
function blame.by_stack(failure)
  -- Whoever takes the last of the memory that all share may not be the one who took the rest.
  if failure.kind == "memory" and failure.owner == 0 then
    return nil
  end
  local script = lookup.scripts[failure.stack[1] and failure.stack[1].source or failure.file]
  return mod_list.by_id(script and script.owner ~= 0 and script.owner or failure.owner)
end

---@param first integer
---@param failed integer The frame that failed.
---@param failure graze.Failure
---@return boolean
local function plays_through(first, failed, failure)
  -- The user has waited for the whole limit once already.
  local deadline, seconds = math.huge, bridge.limits.frame / (failure.kind == "hang" and 5 or 1)
  for frame = first, failed + (failure.kind ~= "hang" and EXTRA_FRAMES or 0) do
    local manner = frame < failed and "silent" or "trial"
    local ok, other =
      bridge.call(seconds, "runtime.game.scene_lifecycle", "frame", input_log.logged(frame), manner)
    if not ok then
      local is_another = other.kind ~= failure.kind
        or other.kind == "error" and other.summary ~= failure.summary
      return frame > failed and is_another
    end
    deadline = frame == failed and clock.worked() + EXTRA_SECONDS or deadline
    if clock.worked() > deadline then
      break
    end
  end
  return true
end

---@param passes fun(without: table<graze.ModSource, true>): boolean
---@return graze.ModSource?
local function search(passes)
  local suspects, without = {}, {}
  for _, mod in ipairs(mod_list.sources()) do
    if not mod.off then
      suspects[#suspects + 1], without[mod] = mod, true
    end
  end
  table.sort(suspects, function(a, b)
    return (a.rank or 0) > (b.rank or 0)
  end)
  if #suspects == 0 or not terminal.muted(passes, without) then
    return nil
  end
  -- Bring them back in load order; the one that brings the failure back is to blame.
  for i = #suspects, 1, -1 do
    without[suspects[i]] = nil
    if not terminal.muted(passes, without) then
      return suspects[i]
    end
  end
end

---Tries the whole run without mods. This replaces the game.
---@param failure graze.Failure
---@param frame integer The one that failed; 0 for `load`.
---@return graze.ModSource?
function blame.by_restart(failure, frame)
  return search(function(without)
    return bridge.open(bridge.limits.load, without) and plays_through(1, frame, failure)
  end)
end

---Tries the failed frame without mods. The game must be just before it, and is left there.
---@param failure graze.Failure
---@param frame integer
---@param may_restart boolean
---@return graze.ModSource?
---@return boolean needs_restart The harm was done in an earlier frame.
function blame.by_trial(failure, frame, may_restart)
  local before = #mod_list.running() > 0 and history.capture()
  if not before then
    return nil, false
  end
  local mod = search(function(without)
    game.restore(before)
    local config = bridge.config(without)
    return bridge.call(bridge.limits.frame, "runtime.reload.edit", "configure", config)
      and plays_through(frame, frame, failure)
  end)
  local earlier = not mod and may_restart and blame.by_restart(failure, frame)
  game.restore(before)
  history.recycle(before)
  return mod or earlier or nil, earlier and true or false
end

return blame
