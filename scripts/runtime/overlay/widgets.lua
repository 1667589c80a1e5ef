-- What the panels are made of: rows with values and buttons, and areas that take the mouse.
local draw = require "runtime.api.draw"
local field = require "runtime.overlay.field"
local style = require "runtime.overlay.style"
local controls = require "runtime.session.controls"

local widgets = { MARGIN = 8, PADDING = 8 }

local BUTTON, VALUE_LETTERS, DRAG_SLACK = 20, 16, 3
local LEFT, RIGHT = style.font(), style.font { align = "right" }
local CENTER = style.font { align = "center" }

---Scene pixels to a unit of the overlay.
widgets.scale = 1

---@class graze.Area
---@field x number
---@field y number
---@field w number
---@field h number
---@field press function? When the button goes down.
---@field drag fun(dx: number)? With how far the pointer is from where that was.
---@field click function? When it comes up with no drag.
---@field scroll fun(rows: integer)?

---@class graze.Row
---@field label string
---@field color string?
---@field indent integer?
---@field value string?
---@field press function? For a click on the label.
---@field editor graze.Editor? Lets the value be changed.
---@field buttons { label: string, press: function, color: string? }[]?

---@class graze.Editor
---@field key any Tells it from the others.
---@field value number|string
---@field set fun(value: any)

---@type graze.Area[]
local areas = {}

---The press that the mouse is in.
---@type { area: graze.Area, x: number, y: number, is_drag: boolean?, has_moved: boolean? }?
local hold

function widgets.clear()
  areas = {}
end

---@param area graze.Area Later ones lie on top.
function widgets.add(area)
  areas[#areas + 1] = area
end

---@return number x
---@return number y
function widgets.pointer()
  return controls.pointer.x / widgets.scale, controls.pointer.y / widgets.scale
end

---@param having? string
---@return graze.Area?
function widgets.under_pointer(having)
  local x, y = widgets.pointer()
  for i = #areas, 1, -1 do
    local area = areas[i]
    local is_inside = x >= area.x and x < area.x + area.w and y >= area.y and y < area.y + area.h
    if is_inside and (not having or area[having]) then
      return area
    end
  end
end

---@return boolean
function widgets.is_dragging()
  return hold ~= nil and hold.is_drag == true
end

---Call once a tick: a drag acts once, however many events have come.
function widgets.tick()
  if hold and hold.has_moved and hold.area.drag then
    hold.has_moved = false
    hold.area.drag(widgets.pointer() - hold.x)
  end
end

---@param event table
---@param elsewhere fun(): graze.Area? What a press on no panel takes hold of.
---@return boolean # Whether the event was the overlay's, and so not the game's.
function widgets.handle(event, elsewhere)
  local x, y = widgets.pointer()
  if event[1] == "pointer" and hold then
    hold.is_drag = hold.is_drag or math.abs(x - hold.x) + math.abs(y - hold.y) > DRAG_SLACK
    hold.has_moved = hold.is_drag
  elseif event[1] == "wheel" and widgets.under_pointer "scroll" then
    assert(widgets.under_pointer "scroll").scroll(-math.floor(event[3] + 0.5))
    return true
  elseif event[1] == "down" and event[2] == "mouse1" then
    field.close()
    local area = widgets.under_pointer() or elsewhere()
    hold = area and { area = area, x = x, y = y }
    if area and area.press then
      area.press()
    end
    return area ~= nil
  elseif event[1] == "up" and event[2] == "mouse1" and hold then
    widgets.tick()
    local click = not hold.is_drag and hold.area.click
    hold = nil
    if click then
      click()
    end
    return true
  end
  return false
end

---A number moved by some steps: a whole one by at least 1 each, and any by about a tenth.
---@param value number
---@param steps number
---@return number
function widgets.stepped(value, steps)
  local magnitude = value == 0 and 0 or math.floor(math.log(math.abs(value), 10))
  local step = 10.0 ^ (magnitude - 1)
  if math.type(value) == "integer" then
    return value + math.floor(steps * math.max(1, step) + 0.5)
  end
  return tonumber(("%.10e"):format(value + steps * step)) or value
end

---@param editor graze.Editor
---@param area graze.Area
local function make_editable(editor, area)
  function area.click()
    field.open(editor.key, editor.value, editor.set)
  end
  local last = editor.value
  if type(last) == "number" then
    function area.drag(dx)
      local value = widgets.stepped(editor.value --[[@as number]], dx // 1 / 5)
      if value ~= last then
        last = value
        editor.set(value)
      end
    end
  end
end

---@param row graze.Row
---@param x number
---@param y number
---@param width number
local function draw_row(row, x, y, width)
  local right, editor = x + width, row.editor
  local is_typed = editor ~= nil and field.key == editor.key
  local buttons = not is_typed and row.buttons or {}
  if row.press then
    widgets.add { x = x, y = y, w = width, h = style.LINE, press = row.press }
  end
  for i = #buttons, 1, -1 do
    right = right - BUTTON
    widgets.add { x = right, y = y, w = BUTTON, h = style.LINE, press = buttons[i].press }
    draw.rounded_rect(right + 2, y + 1, BUTTON - 2, style.LINE - 2, 3, style.button)
    draw.text(buttons[i].label, right + 1 + BUTTON / 2, y, buttons[i].color or style.text, CENTER)
  end
  local value = is_typed and style.clip(field.text, 1 - VALUE_LETTERS) .. "_"
    or style.clip(row.value or "", VALUE_LETTERS)
  right = right - (buttons[1] and 4 or 0)
  local letter = draw.text_size("m", LEFT)
  local letters = is_typed and VALUE_LETTERS
    or math.max(utf8.len(value) or #value, editor and 3 or 0)
  if editor then
    local box =
      { x = right - letters * letter - 6, y = y, w = letters * letter + 6, h = style.LINE }
    make_editable(editor, box)
    widgets.add(box)
    right = right - 3
    draw.rounded_rect(box.x, y + 1, box.w, box.h - 2, 3, is_typed and style.button or style.field)
  end
  draw.text(value, right, y, is_typed and style.warning or style.text, RIGHT)
  x = x + (row.indent or 0) * letter
  local room = math.floor((right - x - 4) / letter) - letters - 1
  draw.text(style.clip(row.label, math.max(room, 0)), x, y, row.color or style.faint, LEFT)
end

---Draws a panel that the wheel scrolls.
---@param rows graze.Row[]
---@param view { first: integer } Where it is scrolled to.
---@param x number
---@param width number
---@param room number The most that it may take of the height.
function widgets.list(rows, view, x, width, room)
  local padding = widgets.PADDING
  local shown =
    math.max(0, math.min(#rows, (room - 2 * widgets.MARGIN - 2 * padding) // style.LINE))
  view.first = math.floor(math.max(1, math.min(view.first, #rows - shown + 1)))
  local whole = { x = x, y = widgets.MARGIN, w = width, h = shown * style.LINE + 2 * padding }
  function whole.scroll(count)
    view.first = view.first + count
  end
  widgets.add(whole)
  draw.rounded_rect(whole.x, whole.y, whole.w, whole.h, 6, style.panel)
  if shown < #rows then
    local top, length = whole.h * (view.first - 1) / #rows, whole.h * shown / #rows
    draw.rounded_rect(x + width - 4, whole.y + top, 3, math.max(length, 4), 1, style.faint)
  end
  for i = 0, math.floor(shown) - 1 do
    draw_row(
      rows[view.first + i],
      x + padding,
      whole.y + padding + i * style.LINE,
      width - 2 * padding
    )
  end
end

return widgets
