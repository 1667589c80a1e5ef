-- The host's own keys: pause, step, rewind, restart, replay, overlay and screenshot.
local files = require "host.files"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local edit_log = require "runtime.session.edit_log"
local history = require "runtime.session.history"
local live = require "runtime.session.live"
local rendering = require "runtime.session.rendering"
local saves = require "runtime.files.saves"
local session = require "runtime.session.session"
local input_log = require "runtime.session.input_log"

local controls = { paused = false, shows_overlay = false }

---Where the mouse is, in scene pixels, whether or not the game has been told.
controls.pointer = { x = -1000, y = -1000 }

-- A held step key repeats after a moment, and then speeds up.
local REPEAT_TICKS, DOUBLING_TICKS, MAX_DOUBLINGS = 18, 40, 4

---@type graze.InputFile
controls.input = nil

---@type "f3"|"f4"|nil
local held_key
local held_ticks = 0

---@param on boolean
local function pause(on)
  controls.paused = on
  input_log.detach()
end

---@param frames integer
local function step_back(frames)
  if edit_log.is_replaying() then
    return
  end
  pause(true)
  local oldest = history.oldest()
  if not oldest or session.frame <= oldest or not session.is_loaded then
    return terminal.show(oldest and "this is as far back as history goes" or "history is off")
  end
  -- The error belongs to a later frame, and comes again if that is reached unfixed.
  session.failure, session.replay_to = nil, nil
  session.go_back(math.max(oldest, session.frame - frames))
end

---Pauses at a frame of history, or of the input that follows.
---@param frame integer
function controls.seek(frame)
  if edit_log.is_replaying() then
    return
  end
  pause(true)
  session.replay_to = nil
  if frame < session.frame then
    step_back(session.frame - frame)
  elseif frame > session.frame and not session.failure then
    session.replay_to = frame
  end
end

---Whether the developer's keys and tools are on: in a packed game, only if they are asked for.
---@return boolean
function controls.has_tools()
  if session.description then
    return session.description.tools
  end
  return bridge.setup.tools ~= nil
end

local function screenshot()
  local number = 1
  while files.stat(("graze-%03d.png"):format(number)) do
    number = number + 1
  end
  local file = ("graze-%03d.png"):format(number)
  local saved, message = rendering.screenshot(file)
  terminal.say(saved and "saved " .. file or tostring(message))
end

local function restart()
  local log = saves.log
  saves.forget()
  if live.restart() then
    input_log.reset(controls.input.events, controls.input.frames or controls.input.last_frame)
    controls.paused = false
  else
    saves.log = log
  end
end

---@type table<string, function>
local ACTIONS = {
  f1 = function()
    controls.shows_overlay = not controls.shows_overlay
  end,
  f2 = function()
    pause(not controls.paused)
  end,
  f5 = restart,
  f6 = live.replay,
  f12 = screenshot,
}

---Steps take a tick each, and the keys that follow one wait their turn.
---@type string[]
local waiting = {}

---@return boolean
function controls.has_waiting_keys()
  return #waiting > 0
end

---@param event table An event of one of the host's keys.
function controls.handle(event)
  local key = event[2]
  if event[1] ~= "down" then
    held_key = key ~= held_key and held_key or nil
  elseif not ACTIONS[key] then
    held_key, held_ticks, waiting[#waiting + 1] = key, 0, key
  elseif #waiting > 0 then
    waiting[#waiting + 1] = key
  else
    ACTIONS[key]()
  end
end

---Call once a tick. Steps back if that is asked.
---@return integer # How many frames to step forward, while paused.
function controls.tick()
  while ACTIONS[waiting[1]] do
    ACTIONS[table.remove(waiting, 1)]()
  end
  local key, frames = table.remove(waiting, 1), 1
  held_ticks = held_ticks + 1
  if not key and held_ticks > REPEAT_TICKS then
    key, frames =
      held_key, 1 << math.min((held_ticks - REPEAT_TICKS) // DOUBLING_TICKS, MAX_DOUBLINGS)
  end
  if key == "f3" then
    step_back(frames)
  elseif key == "f4" then
    pause(true)
    return frames
  end
  return 0
end

return controls
