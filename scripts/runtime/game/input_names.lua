-- The names of keys, mouse buttons and the parts of gamepads.
local check = require "runtime.api.check"
local set_of = require "runtime.util.set_of"
local window = require "host.window"

local input_names = { MAX_GAMEPADS = 8, MAX_FINGERS = 10 }

local KEYS = set_of(table.concat(window.key_names(), " ") .. " mouse1 mouse2 mouse3 mouse4 mouse5")
local PAD_BUTTONS = set_of [[a b x y back guide start leftstick rightstick leftshoulder
  rightshoulder up down left right]]
local PAD_AXES = set_of "leftx lefty rightx righty lefttrigger righttrigger"

-- stylua: ignore
local ALIASES = {
  enter = "return", esc = "escape", del = "delete", kpenter = "kp_enter",
  ["-"] = "minus", ["="] = "equals", ["["] = "leftbracket", ["]"] = "rightbracket",
  ["\\"] = "backslash", [";"] = "semicolon", ["'"] = "apostrophe", ["`"] = "grave",
  [","] = "comma", ["."] = "period", ["/"] = "slash",
}

local EITHER_SIDE = set_of "shift ctrl alt gui"

-- The names that "pad2_a" stands for; "pad_a" stands for that part of every gamepad.
local function gamepad_parts(name, parts)
  local number, part = name:match "^pad([1-8]?)_(%l+)$"
  if not parts[part] then
    return nil
  elseif number ~= "" then
    return { name }
  end
  local all = {}
  for pad = 1, input_names.MAX_GAMEPADS do
    all[pad] = ("pad%d_%s"):format(pad, part)
  end
  return all
end

---The buttons that a name stands for, in any letter case, as events name them.
---@param name string
---@return string[]? buttons
---@return string? message
function input_names.buttons(name)
  local lower = name:lower()
  lower = ALIASES[lower] or lower
  local buttons = KEYS[lower] and { lower }
    or EITHER_SIDE[lower] and { "l" .. lower, "r" .. lower }
    or gamepad_parts(lower, PAD_BUTTONS)
  if buttons then
    return buttons
  elseif gamepad_parts(lower, PAD_AXES) then
    return nil, ("%s is an axis, not a button"):format(check.describe(name))
  end
  local examples = "such as 'w', 'left', 'space', 'return', 'lshift', 'mouse1' or 'pad_a'"
  return nil, ("unknown key %s (expected a name %s)"):format(check.describe(name), examples)
end

---@param name string
---@return string[]? axes
---@return string? message
function input_names.axes(name)
  local axes = gamepad_parts(name:lower(), PAD_AXES)
  if axes then
    return axes
  end
  local message = "unknown axis %s (expected pad_ or pad1_ to pad8_, then leftx, lefty, rightx, "
    .. "righty, lefttrigger or righttrigger)"
  return nil, message:format(check.describe(name))
end

---@param name string
---@return string[]? gamepads
---@return string? message
function input_names.gamepads(name)
  if name:lower():find "^pad[1-8]$" then
    return { name:lower() }
  end
  return nil, ("unknown gamepad %s (expected pad1 to pad8)"):format(check.describe(name))
end

return input_names
