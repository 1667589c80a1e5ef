-- The input of each frame so far. After a rewind, or with --input, it reaches into the future.
local is_command = require("runtime.game.commands").is_command

local input_log = {}

---@type table<integer, table[]>
local log = {}

---Frames up to this one take their input from the log.
local length = 0

---What the user has done since the last frame.
local pending = {}

---The last event of each button, axis, finger and pad, as the user's hands are now.
---@type table<string, table>
local physical = {}

---Whether the log may have left other buttons down than the user's hands have.
local is_detached = false

---Buttons that an input file holds stay down until the user takes over.
local has_taken_over = false

local OPPOSITES = { down = "up", touch = "lift", connect = "disconnect" }
local SLOTS = { up = "down", lift = "touch", disconnect = "connect", axis = "axis" }

---@param event table
---@return string?
local function slot_of(event)
  local kind = OPPOSITES[event[1]] and event[1] or SLOTS[event[1]]
  return kind and kind .. " " .. event[2] or event[1] == "pointer" and "pointer" or nil
end

---@param events table<integer, table[]>
---@param frames integer
function input_log.reset(events, frames)
  log, length, pending, is_detached = {}, frames, {}, next(physical) ~= nil
  for frame, list in next, events do
    log[frame] = list
  end
end

---@param frame integer
---@return table[]?
function input_log.logged(frame)
  return log[frame]
end

---@return integer
function input_log.length()
  return length
end

---Adds an event to a frame, and keeps the input that follows it.
---@param frame integer
---@param event table
function input_log.insert(frame, event)
  local before = log[frame] or {}
  log[frame] = table.move(before, 1, #before, 1, {})
  log[frame][#before + 1] = event
end

---Call when the game stops following the user's hands: a pause, a rewind, an error.
function input_log.detach()
  pending, is_detached = {}, next(physical) ~= nil
end

---Takes an event from the user. A press while logged input is playing takes over from it.
---@param event table
---@param frame integer? The last frame run; nil while the game stands still.
function input_log.add(event, frame)
  local slot = slot_of(event)
  if slot then
    physical[slot] = event
  end
  if frame and frame < length and event[1] == "down" then
    -- The game may have run the next frame's commands already.
    local following = log[frame + 1] or {}
    for later in next, log do
      log[later] = later <= frame and log[later] or nil
    end
    for _, logged in ipairs(following) do
      if is_command(logged) then
        input_log.insert(frame + 1, logged)
      end
    end
    length, is_detached, has_taken_over = frame, true, true
  end
  if frame and frame >= length and not is_detached then
    pending[#pending + 1] = event
  else
    is_detached = true
  end
end

---The events that bring the logged state to that of the user's hands.
---@return table[]
local function reconcile()
  local logged, events = {}, {}
  for _, list in pairs(log) do
    for _, event in ipairs(list) do
      logged[slot_of(event) or ""] = event
    end
  end
  for slot, event in pairs(logged) do
    if has_taken_over and not physical[slot] and (OPPOSITES[event[1]] or event[1] == "axis") then
      events[#events + 1] =
        { OPPOSITES[event[1]] or "axis", event[2], event[1] == "axis" and 0 or nil }
    end
  end
  for slot, event in pairs(physical) do
    local is_known = logged[slot] and table.concat(logged[slot], " ") == table.concat(event, " ")
    if not is_known and (logged[slot] or event[1] == "axis" or not SLOTS[event[1]]) then
      -- A pad must be connected before its buttons count.
      table.insert(events, event[1] == "connect" and 1 or #events + 1, event)
    end
  end
  return events
end

---The input for a frame: from the log, or else the user's, which is then logged.
---@param frame integer
---@return table[]?
function input_log.events_for(frame)
  if frame > length then
    if is_detached then
      pending = reconcile()
      is_detached, has_taken_over = false, false
    end
    if #pending > 0 then
      local list = log[frame] or {}
      log[frame], pending = table.move(pending, 1, #pending, #list + 1, list), {}
    end
    length = frame
  end
  return log[frame]
end

return input_log
