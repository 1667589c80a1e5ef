-- A scene's touch layout: sticks and buttons on the screen. The game sees only keys and axes.
local draw = require "runtime.api.draw"
local session = require "runtime.session.session"

local touch = {}

local STICK_KEYS = { wasd = { "a", "d", "w", "s" }, arrows = { "left", "right", "up", "down" } }
-- Shares of a radius. A thumb lands wide of what it cannot see.
local REACH, KEY_PUSH = 1.3, 0.35

---From the first touch until a key is pressed.
local is_shown = false

---Each finger that is down: on a control, or false if it is the game's.
---@type table<integer, { control: graze.TouchControl?, dx: number, dy: number }|false>
local fingers = {}

---The keys and axes that the fingers hold.
---@type table<string, true|number>
local held = {}

---@return graze.TouchControl[]
local function layout()
  return session.description and session.description.touch_layout or {}
end

---@param x number
---@param y number
---@return graze.TouchControl?
local function control_at(x, y)
  local nearest, least = nil, REACH
  for _, control in ipairs(layout()) do
    local distance = math.sqrt((x - control.x) ^ 2 + (y - control.y) ^ 2) / control.radius
    if distance < least then
      nearest, least = control, distance
    end
  end
  return nearest
end

---@return table<string, true|number>
local function holdings()
  local now = {}
  for _, finger in pairs(fingers) do
    local control = finger and finger.control
    local keys = control and STICK_KEYS[control.stick]
    if finger and keys then
      for i, push in ipairs { -finger.dx, finger.dx, -finger.dy, finger.dy } do
        now[keys[i]] = push > KEY_PUSH or now[keys[i]]
      end
    elseif finger and control and control.stick then
      now["pad1_" .. control.stick .. "x"], now["pad1_" .. control.stick .. "y"] =
        finger.dx, finger.dy
    elseif control then
      now[control.key] = true
    end
  end
  return now
end

---@param add fun(event: table)
local function send_changes(add)
  local now = holdings()
  for name, value in pairs(held) do
    if not now[name] then
      add(value == true and { "up", name } or { "axis", name, 0 })
    end
  end
  for name, value in pairs(now) do
    if held[name] ~= value then
      add(value == true and { "down", name } or { "axis", name, value })
    end
  end
  held = now
end

---@param number integer
---@param x number
---@param y number
local function move(number, x, y)
  local finger = fingers[number]
  if finger == nil then
    local control = control_at(x, y)
    finger = control and { control = control, dx = 0, dy = 0 } or false
    fingers[number] = finger
  end
  local control = finger and finger.control
  if finger and control and control.stick then
    local dx, dy = (x - control.x) / control.radius, (y - control.y) / control.radius
    local length = math.max(1, math.sqrt(dx * dx + dy * dy))
    finger.dx, finger.dy =
      math.floor(dx / length * 100 + 0.5) / 100, math.floor(dy / length * 100 + 0.5) / 100
  elseif finger then
    -- A thumb may slide from one button to the next.
    control = control_at(x, y)
    finger.control = control and control.key and control or nil
  end
end

---Passes an event on, or in its place those of the control that it works.
---@param event table
---@param add fun(event: table)
function touch.route(event, add)
  local kind, number = event[1], event[2]
  if kind == "touch" then
    is_shown = true
    move(number, event[3], event[4])
  elseif kind == "down" and not number:find "^mouse" then
    is_shown = false
  end
  local is_ours = (kind == "touch" or kind == "lift") and fingers[number]
  if kind == "lift" then
    fingers[number] = nil
  end
  if is_ours then
    send_changes(add)
  else
    add(event)
  end
end

---@return boolean
function touch.is_shown()
  return is_shown and #layout() > 0
end

---Draws in scene pixels.
function touch.draw()
  for _, control in ipairs(layout()) do
    local x, y, radius, dx, dy = control.x, control.y, control.radius, 0, 0
    for _, finger in pairs(fingers) do
      if finger and finger.control == control then
        dx, dy = finger.dx, finger.dy
      end
    end
    draw.circle(x, y, radius, held[control.key] and "#ffffff60" or "#12151c60")
    draw.circle(x, y, radius, "#ffffff90", 2)
    if control.stick then
      draw.circle(x + dx * radius * 0.6, y + dy * radius * 0.6, radius * 0.4, "#ffffff90")
    else
      local font = { align = "center", valign = "middle", size = math.max(1, radius * 0.42) }
      draw.text(control.label, x, y, "#ffffffe0", font)
    end
  end
end

return touch
