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

---Appends `x + position * width, y, frames[gid], flip` to `list` for each filled cell of a range, in
---either direction. Stops at the first cell for which `sheets[gid]` is not `sheet`, and returns it.
---@param packed string
---@param from integer
---@param to integer
---@param x number
---@param y number
---@param width number
---@param sheet any
---@param sheets table<integer, any>
---@param frames table<integer, integer>
---@param list number[]
---@return integer? position
---@return integer gid
function cells.gather(packed, from, to, x, y, width, sheet, sheets, frames, list) end

---Empties an array and keeps its memory.
---@param list table
function cells.clear(list) end

return cells
