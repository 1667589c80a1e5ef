-- Snapshots of the game's heap. A frame between two is reached by replaying from the earlier.
local game = require "host.game"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"

local history = {}

local KEPT_FRAMES = 15 * 60
local KEY_FRAME_GAP, MAX_KEY_FRAMES = 30, 32
local SMALL_HEAP_BYTES, LARGE_HEAP_GAP = 8 << 20, 120

-- A copy is made when the frames since the last have taken this many times as long as it will.
local FRAME_TIME_PER_COPY, COPIED_BYTES_PER_SECOND = 40, 10e9

-- A large game gets the memory for its next copy a little at a time.
local FRAMES_TO_PREPARE = 16

local OBSTACLES = {
  file = "history is off while the scene holds an open file: no rewind, and no rollback",
  size = "history is off, as the game is larger than its limit (--history-limit changes it)",
  native = "history is off, as the scene loaded a C module: no rewind, and no rollback",
}

---@class graze.Moment
---@field snapshot userdata
---@field bytes integer
---@field frame integer
---@field version graze.Version

---Oldest first. The last is written over until it is far enough from the one before.
---@type graze.Moment[]
local moments = {}
local last_is_kept = false
local seconds_since_last = 0

---Written over next: the system is slower to give fresh pages than memcpy is to fill them.
---@type userdata?
local spare

---The only moment's snapshot, while a caller has it: a large game has room for no second one.
---@type userdata?
local lent

---The frame and version that the game is at.
---@type fun(): integer, graze.Version
history.present = nil

---Whether snapshots are wanted at all.
history.enabled = false

---@param snapshot userdata?
function history.recycle(snapshot)
  if snapshot and snapshot == lent then
    lent = nil
    if spare == snapshot or moments[1] and moments[1].snapshot == snapshot then
      return
    end
  end
  if spare and snapshot then
    game.release(snapshot)
  end
  spare = spare or snapshot
end

---@param index integer
local function drop(index)
  local snapshot = table.remove(moments, index).snapshot
  if snapshot == lent then
    spare = spare or lent
  else
    history.recycle(snapshot)
  end
end

---@param frame integer
local function drop_after(frame)
  while #moments > 0 and moments[#moments].frame > frame do
    drop(#moments)
    last_is_kept = true
  end
end

function history.clear()
  drop_after(-1)
end

local frames_obstructed = 0

---@return number # How many copies of the game fit in the limit.
local function room()
  return (bridge.limits.history << 20) / game.image_size()
end

---@return boolean
local function is_possible()
  if not (history.enabled and game.alive()) then
    return false
  end
  -- The file may be one that the scene has dropped without closing it.
  if game.obstacle() == "file" and frames_obstructed % 60 == 0 then
    bridge.stage "collect"
  end
  local obstacle = game.obstacle() ---@type string?
  if not obstacle and room() < 1 then
    -- It may be garbage that does not fit.
    if frames_obstructed % 600 == 0 then
      bridge.call(bridge.limits.load, "runtime.game.scene_lifecycle", "collect", true)
    end
    obstacle = room() < 1 and "size" or nil
  end
  frames_obstructed = obstacle and frames_obstructed + 1 or 0
  if obstacle then
    terminal.warn(OBSTACLES[obstacle])
    history.clear()
  end
  return not obstacle and game.alive()
end

---@return userdata?
---@return integer bytes
local function take()
  if room() < 2 then
    history.clear()
  end
  local reused = spare
  spare = nil
  return game.snapshot(reused)
end

---A snapshot for the caller to keep, and then to recycle.
---@return userdata?
function history.capture()
  if not is_possible() then
    return nil
  elseif room() >= 2 then
    return (take())
  end
  history.mark(history.present())
  lent = moments[1] and moments[1].snapshot
  return lent
end

---The game as a frame left it that failed, for the console to read that frame's locals.
---@type userdata?
history.wreck = nil

---@param is_wanted boolean
function history.keep_wreck(is_wanted)
  history.recycle(history.wreck)
  local has_room = game.alive() and room() > 4
  history.wreck = is_wanted and has_room and history.capture() or nil
end

---@return integer
function history.bytes()
  local total = 0
  for _, moment in ipairs(moments) do
    total = total + moment.bytes
  end
  return total
end

local function thin_out()
  local newest = moments[#moments]
  while #moments > 1 and newest.frame - moments[2].frame >= KEPT_FRAMES do
    drop(1)
  end
  -- The spare counts too, and so may a wreck.
  local budget = (bridge.limits.history << 20) - newest.bytes * (room() > 4 and 2 or 1)
  while #moments > MAX_KEY_FRAMES or (#moments > 1 and history.bytes() > budget) do
    local least, gap = 1, math.huge
    for i = 2, newest.frame - moments[1].frame < 2 * KEPT_FRAMES and #moments - 1 or 0 do
      if moments[i + 1].frame - moments[i - 1].frame < gap then
        least, gap = i, moments[i + 1].frame - moments[i - 1].frame
      end
    end
    drop(least)
  end
end

---@param frame integer
---@param version graze.Version
---@param keep boolean
local function add(frame, version, keep)
  if not is_possible() then
    return
  end
  local snapshot, bytes = take()
  if snapshot then
    seconds_since_last = 0
    drop_after(frame - 1)
    if not last_is_kept and #moments > 0 then
      drop(#moments)
    end
    local previous = moments[#moments]
    moments[#moments + 1] = { snapshot = snapshot, bytes = bytes, frame = frame, version = version }
    last_is_kept = keep or not previous or frame - previous.frame >= KEY_FRAME_GAP
    if last_is_kept then
      moments[#moments].bytes = game.trim(snapshot)
      thin_out()
    end
  end
end

---Keeps this moment: it follows a load or an edit, so no replay from before would reach it.
---@param frame integer
---@param version graze.Version
function history.mark(frame, version)
  add(frame, version, true)
end

---Call after each good frame.
---@param frame integer
---@param version graze.Version
---@param seconds number What the frame took.
function history.note(frame, version, seconds)
  if not history.enabled then
    return
  end
  local size, last = game.memory(), moments[#moments]
  local is_small = size < SMALL_HEAP_BYTES
  seconds_since_last = seconds_since_last + seconds
  -- Counted from the last that stays, so that slow frames do not change which moments are kept.
  local kept = is_small and not last_is_kept and moments[#moments - 1] or last
  local is_due = not last
    or frame - kept.frame >= (is_small and KEY_FRAME_GAP or LARGE_HEAP_GAP)
    or seconds_since_last > FRAME_TIME_PER_COPY * size / COPIED_BYTES_PER_SECOND
  -- A frame that read the clock or wrote a file should not have to be replayed to undo the next.
  if (game.take_outside_use() and is_small) or is_due or game.obstacle() then
    add(frame, version, false)
  elseif not is_small and room() >= 2 then
    spare = game.prepare(spare, size // FRAMES_TO_PREPARE)
  end
end

---The first frame that can be gone back to.
---@return integer?
function history.oldest()
  return moments[1] and moments[1].frame
end

---Restores the last moment at or before this frame, and forgets those after it.
---@param frame integer
---@return graze.Moment?
function history.restore(frame)
  if not moments[1] or moments[1].frame > frame or game.obstacle() == "native" then
    return nil
  end
  drop_after(frame)
  game.restore(moments[#moments].snapshot)
  return moments[#moments]
end

return history
