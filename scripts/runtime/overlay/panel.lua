-- The overlay's panel: figures, layers, settings and mods, with buttons.
local game = require "host.game"
local draw = require "runtime.api.draw"
local style = require "runtime.overlay.style"
local widgets = require "runtime.overlay.widgets"
local history = require "runtime.session.history"
local live = require "runtime.session.live"
local mod_list = require "runtime.mods.mod_list"
local session = require "runtime.session.session"

local panel = {}

local WIDTH, PADDING, SMOOTHING = 250, widgets.PADDING, 0.1

local view = { first = 1 }
local seconds, mod_seconds, timed_frame = 0, {}, 0

---@param key any
---@param value any
---@return graze.Row
local function setting_row(key, value)
  local function set(new_value)
    live.tweak(key, new_value)
  end
  local function button(label, new_value)
    return {
      label = label,
      press = function()
        set(new_value)
      end,
    }
  end
  local row = { label = tostring(key), value = style.show(value) }
  local is_number = type(value) == "number" and math.abs(value) < math.huge
  if is_number or type(value) == "string" then
    row.editor = { key = key, value = value, set = set }
  end
  if is_number then
    row.buttons =
      { button("-", widgets.stepped(value, -1)), button("+", widgets.stepped(value, 1)) }
  elseif type(value) == "boolean" then
    row.buttons = { button(value and "x" or "", not value) }
  end
  return row
end

---@param mod graze.ModSource
---@return graze.Row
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
---@return graze.Row[]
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
  for key, value in pairs(settings) do
    rows[#rows + 1] = setting_row(key, value)
  end
  section("Mods", #mod_list.all > 0)
  for _, mod in ipairs(mod_list.all) do
    rows[#rows + 1] = mod_row(mod)
  end
  return rows
end

---@param lines string[]
---@param width number
---@param height number
local function draw_fields(lines, width, height)
  local text, font = table.concat(lines, "\n"), style.font()
  local w, h = draw.text_size(text, font)
  local x, y = widgets.pointer()
  w, h = w + 2 * PADDING, h + 2 * PADDING
  x, y = math.max(0, math.min(x + 16, width - w)), math.max(0, math.min(y + 16, height - h))
  draw.rounded_rect(x, y, w, h, 5, style.panel)
  draw.text(text, x + PADDING, y + PADDING, style.text, font)
end

---@param inspection graze.Inspection
---@param width number
---@param height number
function panel.draw(inspection, width, height)
  widgets.list(rows_for(inspection), view, width - WIDTH - widgets.MARGIN, WIDTH, height)
  if inspection.fields and not (widgets.under_pointer() or widgets.is_dragging()) then
    draw_fields(inspection.fields, width, height)
  end
end

return panel
