-- graze.input.
local window = require "host.window"
local camera_state = require "runtime.game.camera_state"
local check = require "runtime.api.check"
local input_names = require "runtime.game.input_names"
local state = require "runtime.game.input_state"

local input = {}

window.scene_text_input(false)

local DEAD_ZONE = 0.15
local PAD = { left = "pad_left", right = "pad_right", up = "pad_up", down = "pad_down" }

-- Remembers what each name stands for, so that asking makes no garbage.
local function resolver(find)
  local known = {}
  return function(caller, name)
    local found = known[name]
    if not found then
      local message
      found, message = find(check.type(caller, "name", name, "string"))
      known[name] = found or error(message, 0)
    end
    return found
  end
end

local buttons_of, axes_of = resolver(input_names.buttons), resolver(input_names.axes)

-- Every name is checked, so that a misspelt one does not hide behind a held one.
local function any_button(caller, test)
  return function(...)
    local found = false
    for i = 1, math.max(select("#", ...), 1) do
      local buttons = buttons_of(caller, (select(i, ...)))
      for j = 1, #buttons do
        found = found or test(buttons[j])
      end
    end
    return found
  end
end

local function was_pressed(button)
  return state.pressed_in[button] == state.frame
end

input.pressed = any_button("pressed", was_pressed)

input.down = any_button("down", function(button)
  return state.held[button] or was_pressed(button)
end)

input.released = any_button("released", function(button)
  return state.released_in[button] == state.frame
end)

function input.pointer()
  return state.x, state.y
end

function input.world_pointer()
  return camera_state.to_world(state.x, state.y)
end

function input.wheel()
  return state.wheel_x, state.wheel_y
end

---What the scene said with `typing`, if it has.
---@type boolean?
local is_typing

function input.typing(on)
  is_typing = check.type("typing", "on", on, "boolean")
  window.scene_text_input(on)
end

function input.text()
  window.scene_text_input(is_typing ~= false)
  return state.text
end

function input.touches()
  local touches = {}
  for id = 1, input_names.MAX_FINGERS do
    local finger = state.fingers[id]
    if finger then
      touches[#touches + 1] = { id = id, x = finger[1], y = finger[2] }
    end
  end
  return touches
end

function input.axis(name, dead_zone)
  dead_zone = check.number("axis", "dead zone", dead_zone or DEAD_ZONE, 0, 1)
  local furthest = 0
  for _, axis in ipairs(axes_of("axis", name)) do
    local value = state.axes[axis] or 0
    if math.abs(value) > math.abs(furthest) then
      furthest = value
    end
  end
  if math.abs(furthest) <= dead_zone then
    return 0
  end
  return (furthest - (furthest > 0 and dead_zone or -dead_zone)) / (1 - dead_zone)
end

local function lean(stick, less, less_key, more, more_key)
  local keys = (input.down(more, more_key, PAD[more]) and 1 or 0)
    - (input.down(less, less_key, PAD[less]) and 1 or 0)
  return keys ~= 0 and keys or input.axis(stick)
end

function input.direction()
  local x = lean("pad_leftx", "left", "a", "right", "d")
  local y = lean("pad_lefty", "up", "w", "down", "s")
  local length = math.sqrt(x * x + y * y)
  if length > 1 then
    return x / length, y / length
  end
  return x, y
end

function input.gamepads()
  local numbers = {}
  for number = 1, input_names.MAX_GAMEPADS do
    if state.gamepads["pad" .. number] then
      numbers[#numbers + 1] = number
    end
  end
  return numbers
end

return input
