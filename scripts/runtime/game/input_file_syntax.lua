-- Events to and from the words of an input file. An event is an array: { "pointer", 120, 80 }.
local check = require "runtime.api.check"
local input_names = require "runtime.game.input_names"

local input_events = {}

-- Where a name stands for several things, as "pad_a" does, a file means the first.
local function name_from(find)
  return function(word)
    local names, message = find(word)
    return names and names[1], message
  end
end

local function number_in(least, most, whole)
  return function(word)
    local value = tonumber(word)
    if whole then
      value = value and math.tointeger(value)
    end
    if value and value >= least and value <= most then
      return value
    end
    local range = (whole and "a whole number from %d to %d" or "a number from %g to %g")
    return nil, ("expected %s, got %s"):format(range:format(least, most), check.describe(word))
  end
end

local button = name_from(input_names.buttons)
local gamepad = name_from(input_names.gamepads)
local number = number_in(-1e9, 1e9)
local finger = number_in(1, input_names.MAX_FINGERS, true)

local FORMS = {
  down = { button, usage = "KEY" },
  up = { button, usage = "KEY" },
  pointer = { number, number, usage = "X Y" },
  wheel = { number, number, usage = "X Y" },
  touch = { finger, number, number, usage = "FINGER X Y" },
  lift = { finger, usage = "FINGER" },
  text = { number_in(1, 0x10ffff, true), usage = "CODEPOINT" },
  axis = { name_from(input_names.axes), number_in(-1, 1), usage = "AXIS VALUE" },
  connect = { gamepad, usage = "GAMEPAD" },
  disconnect = { gamepad, usage = "GAMEPAD" },
}

local KINDS = "down, up, pointer, wheel, touch, lift, text, axis, connect or disconnect"

---@param words string[]
---@return table? event
---@return string? message
function input_events.parse(words)
  if not words[1] then
    return nil, "expected an event: " .. KINDS
  end
  local kind = words[1]:lower()
  local form = FORMS[kind]
  if not form then
    return nil, ("unknown event %s (expected %s)"):format(check.describe(words[1]), KINDS)
  elseif #words ~= #form + 1 then
    return nil, ("expected '%s %s'"):format(kind, form.usage)
  end
  local event = { kind } ---@type (string|number)[]
  for i, read in ipairs(form) do
    local value, message = read(words[i + 1])
    if not value then
      return nil, message
    end
    event[i + 1] = value
  end
  return event
end

local function word_of(value)
  local word = tostring(value)
  if math.type(value) ~= "float" or tonumber(word) == value then
    return word
  end
  return ("%.17g"):format(value)
end

---The words that parse reads back as the same event.
---@param event table
---@return string
function input_events.format(event)
  local words = {}
  for i, value in ipairs(event) do
    words[i] = word_of(value)
  end
  return table.concat(words, " ")
end

return input_events
