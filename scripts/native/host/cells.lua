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

---Cell i is i steps from the first, and is drawn i times dx, dy from x, y.
---@class host.cells.Line
---@field count number
---@field column number
---@field row number
---@field column_step number
---@field row_step number
---@field x number
---@field y number
---@field dx number
---@field dy number

---Appends x, y, frame and flip for the filled cells of a line. Stops at one that has another sheet,
---or any of the flags.
---@param rows table<integer, runtime.map.Row>
---@param line host.cells.Line
---@param from integer
---@param flags integer
---@param sheet any
---@param sheets table<integer, any>
---@param frames table<integer, integer>
---@param list number[]
---@return integer? i
---@return integer cell
function cells.gather(rows, line, from, flags, sheet, sheets, frames, list) end

---Empties an array and keeps its memory.
---@param list table
function cells.clear(list) end

return cells
