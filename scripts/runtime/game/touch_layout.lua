-- Reads scene.touch_layout into plain data for the shell.
local input_names = require "runtime.game.input_names"
local wording = require "runtime.util.wording"

local STICKS = { left = true, right = true, wasd = true, arrows = true }
local STICK_RADIUS, BUTTON_RADIUS, MAX_RADIUS = 64, 44, 1000

---@param entry any
---@return graze.TouchControl?
---@return string? problem
local function read_control(entry)
  if type(entry) ~= "table" or (entry.stick == nil) == (entry.key == nil) then
    return nil, "must be a table with either a stick or a key"
  end
  local radius = entry.radius or entry.stick and STICK_RADIUS or BUTTON_RADIUS
  local control = { x = entry.x, y = entry.y, radius = radius }
  for _, name in ipairs { "x", "y", "radius" } do
    if type(control[name]) ~= "number" or control[name] - control[name] ~= 0 then
      return nil, ("needs a number for %s, got %s"):format(name, wording.value(control[name]))
    end
  end
  if radius <= 0 or radius > MAX_RADIUS then
    return nil, ("needs a radius above 0, and up to %d"):format(MAX_RADIUS)
  elseif entry.stick then
    control.stick = entry.stick
    local problem = "has the stick %s; write 'left', 'right', 'wasd' or 'arrows'"
    return STICKS[entry.stick] and control or nil, problem:format(wording.value(entry.stick))
  end
  local names, message = input_names.buttons(tostring(entry.key))
  control.key, control.label = names and names[1], tostring(entry.label or entry.key)
  return names and control, "has an unknown key: " .. tostring(message)
end

---@param layout table?
---@return graze.TouchControl[]?
---@return string? problem
return function(layout)
  local controls = {}
  for i, entry in ipairs(layout or {}) do
    local control, problem = read_control(entry)
    if not control then
      return nil, ("scene.touch_layout[%d] %s"):format(i, problem)
    end
    controls[i] = control
  end
  return controls
end
