-- The inspector: a tree of `state`, and the body that is selected.
local plots = require "runtime.overlay.plots"
local style = require "runtime.overlay.style"
local widgets = require "runtime.overlay.widgets"
local probe = require "runtime.session.probe"
local controls = require "runtime.session.controls"

local inspector = {}

local WIDTH, CLEARANCE = 230, 20

---The path of the selected body.
---@type string?
inspector.selected = nil

---How many pages are shown of each table that is open, by path.
---@type table<string, integer>
local opened = { state = 1 }
local view = { first = 1 }

---Where the panel must end: it grows by a selected body's fields, and would hide one below it.
---@type number?
local floor

---@param node graze.TreeRow
---@return graze.Row
local function row_of(node)
  local path, value = node.path, node.value
  local row = { label = "  " .. node.label, indent = node.depth, value = node.text }
  row.color = node.depth == 0 and style.warning or nil
  local function set(new_value)
    probe.set(path, new_value)
  end
  if node.is_more then
    function row.press()
      opened[path] = opened[path] + 1
    end
  elseif node.can_open then
    row.label = (opened[path] and "- " or "+ ") .. node.label
    row.value = opened[path] and node.text == "{...}" and "" or node.text
    function row.press()
      opened[path] = not opened[path] and 1 or nil
    end
  elseif type(value) == "boolean" then
    row.buttons = {
      {
        label = value and "x" or "",
        press = function()
          set(not value)
        end,
      },
    }
  elseif type(value) == "string" then
    row.editor = { key = path, value = value, set = set }
  elseif value and math.abs(value) < math.huge then
    row.value, row.editor = style.show(value), { key = path, value = value, set = set }
    row.buttons = {
      {
        label = "~",
        color = plots.color_of(path) or style.faint,
        press = function()
          plots.toggle(path, node.label)
        end,
      },
    }
  end
  return row
end

---@param room number
function inspector.draw(room)
  local rows = {}
  for i, node in
    ipairs(probe.ask("runtime.tools.inspect", "rows", inspector.selected, opened) or {})
  do
    rows[i] = row_of(node)
  end
  if rows[1] then
    widgets.list(rows, view, widgets.MARGIN, WIDTH, math.min(room, floor or room))
  end
end

---Selects the body under the pointer, or none.
---@return graze.Area? # What dragging it does.
function inspector.pick()
  local pointer = controls.pointer
  local grip = probe.ask("runtime.overlay.worlds", "grip", pointer.x, pointer.y)
  inspector.selected = grip and grip.path
  floor = grip and pointer.x < widgets.MARGIN + WIDTH and pointer.y - CLEARANCE or nil
  if not grip then
    return nil
  end
  opened[grip.path], view.first = opened[grip.path] or 1, 1
  local area = { x = 0, y = 0, w = 0, h = 0 }
  local start_x, start_y = pointer.x, pointer.y
  -- By the view as it was gripped: a camera that follows the body would run away with it.
  function area.drag()
    local dx, dy = pointer.x - start_x, pointer.y - start_y
    probe.set(grip.path .. ".x", grip.x + dx * grip.across[1] + dy * grip.down[1])
    probe.set(grip.path .. ".y", grip.y + dx * grip.across[2] + dy * grip.down[2])
  end
  return area
end

return inspector
