-- The overlay's panel: figures, layers, settings and mods, with buttons.
local game = require "host.game"
local draw = require "runtime.api.draw"
local field = require "runtime.overlay.field"
local style = require "runtime.overlay.style"
local controls = require "runtime.session.controls"
local history = require "runtime.session.history"
local live = require "runtime.session.live"
local mod_list = require "runtime.mods.mod_list"
local session = require "runtime.session.session"

local panel = {}

local WIDTH, MARGIN, PADDING, BUTTON = 250, 8, 8, 20
local LEFT, RIGHT = style.font(), style.font { align = "right" }
local CENTER = style.font { align = "center" }
local SMOOTHING, VALUE_LETTERS = 0.1, 16

---Scene pixels to a unit of the overlay.
panel.scale = 1

---@class graze.PanelRow
---@field label string
---@field color string?
---@field value string?
---@field press function? For a click on the value.
---@field is_typed boolean?
---@field buttons { label: string, press: function }[]?

---@type { x: number, y: number, w: number, h: number, press: function? }[]
local areas = {}
local first_row, owns_click = 1, false
local seconds, mod_seconds, timed_frame = 0, {}, 0

---@return table? # The topmost area under the pointer.
local function area_under_pointer()
  local x, y = controls.pointer.x / panel.scale, controls.pointer.y / panel.scale
  for i = #areas, 1, -1 do
    local area = areas[i]
    if x >= area.x and x < area.x + area.w and y >= area.y and y < area.y + area.h then
      return area
    end
  end
end

---@param event table
---@return boolean # Whether the event was the panel's, and so not the game's.
function panel.handle(event)
  local area = area_under_pointer()
  if field.handle(event) then
    return true
  elseif event[1] == "wheel" and area then
    first_row = math.max(1, first_row - math.floor(event[3] + 0.5))
    return true
  elseif event[1] == "down" and event[2] == "mouse1" then
    owns_click = area ~= nil
    field.close()
    if area and area.press then
      area.press()
    end
  end
  return event[2] == "mouse1" and owns_click
end

---One step up or down: a whole number by at least 1, and any number by about a tenth.
---@param value number
---@param direction 1|-1
---@return number
local function stepped(value, direction)
  local magnitude = value == 0 and 0 or math.floor(math.log(math.abs(value), 10))
  local step = 10.0 ^ (magnitude - 1)
  if math.type(value) == "integer" then
    return value + direction * math.max(1, math.floor(step))
  end
  return tonumber(("%.10e"):format(value + direction * step)) or value
end

---@param key any
---@param value any
---@return graze.PanelRow
local function setting_row(key, value)
  local function button(label, new_value)
    return {
      label = label,
      press = function()
        live.tweak(key, new_value)
      end,
    }
  end
  local row = { label = tostring(key), value = style.show(value) }
  local is_number = type(value) == "number" and math.abs(value) < math.huge
  if field.key == key then
    row.value, row.is_typed = field.text, true
  elseif is_number or type(value) == "string" then
    function row.press()
      field.open(key, value)
    end
  end
  if row.is_typed then
    return row
  elseif is_number then
    row.buttons = { button("-", stepped(value, -1)), button("+", stepped(value, 1)) }
  elseif type(value) == "boolean" then
    row.buttons = { button(value and "x" or "", not value) }
  end
  return row
end

---@param mod graze.ModSource
---@return graze.PanelRow
local function mod_row(mod)
  local row = { label = mod_list.name(mod), value = "off", color = style.faint }
  if mod.rank then
    row.value, row.color = ("%.2f ms"):format((mod_seconds[mod.id] or 0) * 1e3), style.good
  elseif mod.failure or mod.problem then
    row.value, row.color = "failed", style.bad
  elseif not mod.unwanted then
    row.value = "idle"
  end
  local function press()
    live.toggle(mod)
  end
  row.buttons = { { label = mod.rank and "x" or "", press = press } }
  return row
end

local function take_times()
  local frames = session.frame - timed_frame
  if frames ~= 0 then
    -- After a gap, a mod's total covers frames that cannot be counted.
    local weight = frames > 0 and frames < 10 and SMOOTHING or 0
    seconds = seconds + (session.frame_seconds - seconds) * (weight > 0 and weight or 1)
    for _, mod in ipairs(mod_list.all) do
      local before = mod_seconds[mod.id] or 0
      mod_seconds[mod.id] = before + (game.take_seconds(mod.id) / frames - before) * weight
    end
    timed_frame = session.frame
  end
end

---@param inspection graze.Inspection
---@return graze.PanelRow[]
local function rows_for(inspection)
  take_times()
  local reach = (session.frame - (history.oldest() or session.frame)) / 60
  local rows = {
    { label = "frame " .. session.frame, value = ("%.2f ms"):format(seconds * 1e3) },
    { label = "memory", value = ("%.1f MiB"):format(game.memory() / 2 ^ 20) },
    { label = "history", value = ("%.1f s, %.0f MiB"):format(reach, history.bytes() / 2 ^ 20) },
  }
  local function section(title, is_wanted, value)
    rows[#rows + 1] = is_wanted and { label = title, color = style.warning, value = value } or nil
  end
  section("Layers in view", inspection.shapes > 0, "of " .. inspection.shapes)
  for _, layer in ipairs(inspection.layers) do
    rows[#rows + 1] = { label = layer.name, color = layer.color, value = tostring(layer.count) }
  end
  local settings = session.description and session.description.settings or {}
  section("Settings", next(settings) ~= nil)
  if settings[field.key] == nil then
    field.close()
  end
  for key, value in pairs(settings) do
    rows[#rows + 1] = setting_row(key, value)
  end
  section("Mods", #mod_list.all > 0)
  for _, mod in ipairs(mod_list.all) do
    rows[#rows + 1] = mod_row(mod)
  end
  return rows
end

---@param row graze.PanelRow
---@param x number
---@param y number
local function draw_row(row, x, y)
  local right = x + WIDTH - 2 * PADDING
  for i = #(row.buttons or {}), 1, -1 do
    right = right - BUTTON
    local button = row.buttons[i]
    areas[#areas + 1] = { x = right, y = y, w = BUTTON, h = style.LINE, press = button.press }
    draw.rounded_rect(right + 2, y + 1, BUTTON - 2, style.LINE - 2, 3, style.button)
    draw.text(button.label, right + 1 + BUTTON / 2, y, style.text, CENTER)
  end
  local value = style.clip(row.value or "", row.is_typed and 1 - VALUE_LETTERS or VALUE_LETTERS)
  value, right = value .. (row.is_typed and "_" or ""), right - (row.buttons and 4 or 0)
  local letter = draw.text_size("m", LEFT)
  local letters = row.is_typed and VALUE_LETTERS
    or math.max(utf8.len(value) or #value, row.press and 3 or 0)
  if row.press or row.is_typed then
    local box =
      { x = right - letters * letter - 6, y = y, w = letters * letter + 6, h = style.LINE }
    areas[#areas + 1], box.press, right = box, row.press, right - 3
    draw.rounded_rect(
      box.x,
      y + 1,
      box.w,
      box.h - 2,
      3,
      row.is_typed and style.button or style.field
    )
  end
  draw.text(value, right, y, row.is_typed and style.warning or style.text, RIGHT)
  local room = math.floor((right - x - 4) / letter) - letters - 1
  draw.text(style.clip(row.label, math.max(room, 0)), x, y, row.color or style.faint, LEFT)
end

---@param lines string[]
---@param width number
---@param height number
local function draw_fields(lines, width, height)
  local text = table.concat(lines, "\n")
  local w, h = draw.text_size(text, LEFT)
  w, h = w + 2 * PADDING, h + 2 * PADDING
  local x = math.max(0, math.min(controls.pointer.x / panel.scale + 16, width - w))
  local y = math.max(0, math.min(controls.pointer.y / panel.scale + 16, height - h))
  draw.rounded_rect(x, y, w, h, 5, style.panel)
  draw.text(text, x + PADDING, y + PADDING, style.text, LEFT)
end

---@param inspection graze.Inspection
---@param width number
---@param height number
function panel.draw(inspection, width, height)
  local rows = rows_for(inspection)
  local shown = math.min(#rows, math.floor((height - 2 * MARGIN - 2 * PADDING) / style.LINE))
  first_row = math.min(first_row, #rows - shown + 1)
  local whole =
    { x = width - WIDTH - MARGIN, y = MARGIN, w = WIDTH, h = shown * style.LINE + 2 * PADDING }
  areas = { whole }
  draw.rounded_rect(whole.x, whole.y, whole.w, whole.h, 6, style.panel)
  for i = 0, shown - 1 do
    draw_row(rows[first_row + i], whole.x + PADDING, whole.y + PADDING + i * style.LINE)
  end
  if inspection.fields and not area_under_pointer() then
    draw_fields(inspection.fields, width, height)
  end
end

return panel
