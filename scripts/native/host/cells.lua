---@meta host.cells

---Loops over strings of little-endian 32-bit cells. Positions count cells, from 0.
local cells = {}

---Packs numbers that commas or white space separate, or gives the position of a bad one.
---@param text string
---@return string? packed
---@return integer? position
function cells.from_csv(text) end

---Packs an array of numbers, or gives the position of a bad one.
---@param numbers table
---@return string? packed
---@return integer? position
function cells.from_array(numbers) end

---The first and last cells of a range that are not empty.
---@param packed string
---@param from integer
---@param to integer
---@return integer? first
---@return integer last
function cells.filled(packed, from, to) end

---The next run of equal, filled cells whose gid is not a key of `skipped`.
---@param packed string
---@param from integer
---@param skipped table<integer, any>
---@return integer? position
---@return integer cell
---@return integer count
function cells.next_run(packed, from, skipped) end

---Appends x, y, frame and flip for the filled cells of a line: cell i is i steps from column, row,
---and is drawn i times dx, dy from x, y. Stops at one that has another sheet, or any of the flags.
---@param rows table<integer, runtime.map.Row>
---@param from integer
---@param count number
---@param column number
---@param row number
---@param column_step number
---@param row_step number
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param flags integer
---@param sheet any
---@param sheets table<integer, any>
---@param frames table<integer, integer>
---@param list number[]
---@return integer? i
---@return integer cell
function cells.gather(
  rows,
  from,
  count,
  column,
  row,
  column_step,
  row_step,
  x,
  y,
  dx,
  dy,
  flags,
  sheet,
  sheets,
  frames,
  list
)
end

---Empties an array and keeps its memory.
---@param list table
function cells.clear(list) end

return cells
