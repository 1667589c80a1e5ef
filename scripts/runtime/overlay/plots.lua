-- Numbers that are pinned in the inspector, plotted over the last seconds.
local draw = require "runtime.api.draw"
local style = require "runtime.overlay.style"
local widgets = require "runtime.overlay.widgets"
local probe = require "runtime.session.probe"
local session = require "runtime.session.session"

local plots = {}

local SHOWN_FRAMES, KEPT_FRAMES = 240, 1200
local WIDTH, HEIGHT = 270, 64
local COLORS = { "#4cc9f0", "#f78fe3", "#b5e48c", "#ffb35c" }

---@class graze.Pin
---@field path string
---@field label string
---@field color string
---@field values table<integer, number|false> By frame, in a ring.
---@field frames table<integer, integer> Which frame each is of.

---@type graze.Pin[]
local pins = {}

---@param path string
---@return string? color If it is pinned.
---@return integer? position
function plots.color_of(path)
  for i, pin in ipairs(pins) do
    if pin.path == path then
      return pin.color, i
    end
  end
end

---@param path string
---@param label string
function plots.toggle(path, label)
  local _, position = plots.color_of(path)
  if position or #pins == #COLORS then
    table.remove(pins, position or 1)
  end
  local taken = {}
  for _, pin in ipairs(pins) do
    taken[pin.color] = true
  end
  for _, color in ipairs(position and {} or COLORS) do
    if not taken[color] then
      pins[#pins + 1] = { path = path, label = label, color = color, values = {}, frames = {} }
      break
    end
  end
end

---@return boolean
function plots.exist()
  return pins[1] ~= nil
end

---Notes the pinned numbers of the present frame.
function plots.sample()
  local paths, slot = {}, session.frame % KEPT_FRAMES
  for i, pin in ipairs(pins) do
    paths[i] = pin.path
  end
  for i, value in ipairs(pins[1] and probe.ask("runtime.tools.inspect", "numbers", paths) or {}) do
    pins[i].values[slot], pins[i].frames[slot] = value, session.frame
  end
end

---@param pin graze.Pin
---@param x number
---@param y number
local function draw_plot(pin, x, y)
  local values, low, high = {}, math.huge, -math.huge
  for age = 0, SHOWN_FRAMES do
    local frame = session.frame - age
    local value = pin.frames[frame % KEPT_FRAMES] == frame and pin.values[frame % KEPT_FRAMES]
    if value then
      values[age], low, high = value, math.min(low, value), math.max(high, value)
    end
  end
  draw.rounded_rect(x, y, WIDTH, HEIGHT, 6, style.panel)
  local last_x, last_y
  for age = 0, SHOWN_FRAMES do
    if values[age] then
      local share = high > low and (values[age] / 2 - low / 2) / (high / 2 - low / 2) or 0.5
      local at_x = x + WIDTH - 8 - age * (WIDTH - 16) / SHOWN_FRAMES
      local at_y = y + HEIGHT - 6 - share * (HEIGHT - 28)
      draw.line(last_x or at_x, last_y or at_y, at_x, at_y, pin.color, 1.5)
      last_x, last_y = at_x, at_y
    end
  end
  local now = values[0] and " " .. style.show(values[0]) or ""
  draw.text(style.clip(pin.label, 8) .. now, x + 8, y + 3, pin.color, style.font { size = 12 })
  local range = low <= high and ("%.4g to %.4g"):format(low, high) or ""
  draw.text(range, x + WIDTH - 8, y + 3, style.faint, style.font { size = 12, align = "right" })
end

---@param width number
function plots.draw(width)
  plots.sample()
  for i, pin in ipairs(pins) do
    draw_plot(pin, (width - WIDTH) / 2 - 10, widgets.MARGIN + (i - 1) * (HEIGHT + 4))
  end
end

return plots
