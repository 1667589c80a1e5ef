-- What the inspector shows, read in the game's state.
local objects = require "runtime.game.userdata_kinds"
local run = require "runtime.game.run_state"
local fields = require "runtime.tools.fields"
local paths = require "runtime.tools.paths"
local show = require "runtime.tools.show"

local inspect = {}

local PAGE, MAX_ROWS, MAX_DEPTH = 50, 2000, 12

---@class graze.TreeRow
---@field path string
---@field label string
---@field depth integer
---@field text string?
---@field value number|string|boolean|nil If it can be edited.
---@field can_open boolean?
---@field is_more boolean? Whether it stands for the rest of a long table.

---@param rows graze.TreeRow[]
---@param row graze.TreeRow
---@param value any
---@param opened table<string, integer> How many pages are shown, by path.
local function add(rows, row, value, opened)
  local kind = type(value)
  rows[#rows + 1], row.text, row.can_open = row, show.briefly(value), fields.can_open(value)
  row.text = objects.is_shape(value) and value.kind or row.text
  if kind == "number" or kind == "boolean" or kind == "string" and #value <= 200 then
    row.value = value
  end
  if not (row.can_open and opened[row.path]) or row.depth == MAX_DEPTH then
    return
  end
  local keys, has_more = fields.keys(value, PAGE * opened[row.path])
  for rank, key in ipairs(keys) do
    if #rows < MAX_ROWS then
      local label = show.is_name(key) and key or show.briefly(key)
      local child = { path = paths.join(row.path, key, rank), label = label, depth = row.depth + 1 }
      add(rows, child, fields.get(value, key), opened)
    end
  end
  local more =
    { path = row.path, label = "more...", depth = row.depth + 1, text = "", is_more = true }
  rows[#rows + 1] = has_more and more or nil
end

---@param selected string?
---@param opened table<string, integer>
---@return graze.TreeRow[]
function inspect.rows(selected, opened)
  local rows, shape = {}, selected and paths.follow(selected)
  if selected and shape then
    local label = (paths.find(shape) or selected):gsub("^state%.", "")
    add(rows, { path = selected, label = label, depth = 0 }, shape, opened)
  end
  add(rows, { path = "state", label = "state", depth = 0 }, run.state, opened)
  return rows
end

---@param wanted string[]
---@return (number|false)[]
function inspect.numbers(wanted)
  local numbers = {}
  for i, path in ipairs(wanted) do
    local value = paths.follow(path)
    numbers[i] = type(value) == "number" and math.abs(value) < math.huge and value
  end
  return numbers
end

---@type graze.Shape?
local followed

---@param path string? Needed for the first call only.
---@return number? x Of the shape's centre.
---@return number? y
function inspect.center(path)
  if path then
    followed = paths.follow(path)
  end
  if followed and objects.is_shape(followed) then
    return followed:center()
  end
end

return inspect
