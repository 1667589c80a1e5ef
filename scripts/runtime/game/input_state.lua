-- What the devices hold in this frame. It follows from the events alone, so a replay repeats it.
local input_state = {}

function input_state.reset()
  input_state.frame = 1
  input_state.held = {} ---@type table<string, true>
  input_state.pressed_in = {} ---@type table<string, integer> the last frame in which each was
  input_state.released_in = {} ---@type table<string, integer>
  input_state.x, input_state.y = 0, 0
  input_state.wheel_x, input_state.wheel_y = 0, 0
  input_state.text = ""
  input_state.fingers = {} ---@type table<integer, number[]>
  input_state.leading_finger = nil ---@type integer?
  input_state.axes = {} ---@type table<string, number>
  input_state.gamepads = {} ---@type table<string, true>
end

local apply = {}

-- A file that uses a gamepad need not say that it was plugged in.
local function note_gamepad(name)
  local gamepad = name:match "^pad%d"
  if gamepad then
    input_state.gamepads[gamepad] = true
  end
end

function apply.down(name)
  if not input_state.held[name] then
    input_state.held[name], input_state.pressed_in[name] = true, input_state.frame
    note_gamepad(name)
  end
end

function apply.up(name)
  if input_state.held[name] then
    input_state.held[name], input_state.released_in[name] = nil, input_state.frame
  end
end

function apply.pointer(x, y)
  input_state.x, input_state.y = x, y
end

function apply.wheel(x, y)
  input_state.wheel_x, input_state.wheel_y = input_state.wheel_x + x, input_state.wheel_y + y
end

function apply.touch(finger, x, y)
  if next(input_state.fingers) == nil then
    input_state.leading_finger = finger
    apply.down "mouse1"
  end
  input_state.fingers[finger] = { x, y }
  if finger == input_state.leading_finger then
    apply.pointer(x, y)
  end
end

function apply.lift(finger)
  input_state.fingers[finger] = nil
  if finger == input_state.leading_finger then
    input_state.leading_finger = nil
    apply.up "mouse1"
  end
end

function apply.text(codepoint)
  input_state.text = input_state.text .. utf8.char(codepoint)
end

function apply.axis(name, value)
  input_state.axes[name] = value
  note_gamepad(name)
end

apply.connect = note_gamepad

-- These are for runtime.game.commands.
function apply.console() end
apply.edit = apply.console

function apply.disconnect(gamepad)
  input_state.gamepads[gamepad] = nil
  for name in next, input_state.held do
    if name:sub(1, #gamepad) == gamepad then
      apply.up(name)
    end
  end
  for name in next, input_state.axes do
    if name:sub(1, #gamepad) == gamepad then
      input_state.axes[name] = nil
    end
  end
end

---Starts a frame with the events that it sees.
---@param events? table[]
function input_state.advance(events)
  input_state.frame = input_state.frame + 1
  input_state.wheel_x, input_state.wheel_y, input_state.text = 0, 0, ""
  for i = 1, events and #events or 0 do
    local event = assert(events)[i]
    apply[event[1]](event[2], event[3], event[4])
  end
end

input_state.reset()

return input_state
