-- The cells of a tile layer. A row keeps only its filled span, so far-flung maps stay small.
local cells = require "host.cells"

---@class runtime.map.Row
---@field first integer The column of its first cell.
---@field last integer
---@field cells string

---@class runtime.map.Grid
---@field rows table<integer, runtime.map.Row>
---@field top integer The first row; no cell lies outside these four.
---@field bottom integer
---@field left integer
---@field right integer

local grid = {}

grid.GID = 0x0fffffff
grid.FLIP_X, grid.FLIP_Y, grid.FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
grid.TURN_60, grid.TURN_120 = grid.FLIP_DIAGONAL, 1 << 28 -- in a hexagonal map

local EMPTY = "\0\0\0\0"
local FAR = 1 << 40

---@return runtime.map.Grid
function grid.new()
  return { rows = {}, top = FAR, bottom = -FAR, left = FAR, right = -FAR }
end

---The filled part of some packed cells, as a piece of a row.
---@param packed string
---@param from integer The position of the first cell to take.
---@param count integer
---@param column integer The column of that cell.
---@return runtime.map.Row?
function grid.piece(packed, from, count, column)
  local first, last = cells.filled(packed, from, from + count - 1)
  return first
    and {
      first = column + first - from,
      last = column + last - from,
      cells = packed:sub(4 * first + 1, 4 * last + 4),
    }
end

---Makes a row of pieces that are in order and do not overlap.
---@param self runtime.map.Grid
---@param row integer
---@param pieces runtime.map.Row[]
function grid.join(self, row, pieces)
  self.top, self.bottom = math.min(self.top, row), math.max(self.bottom, row)
  self.left = math.min(self.left, pieces[1].first)
  self.right = math.max(self.right, pieces[#pieces].last)
  if #pieces == 1 then
    self.rows[row] = pieces[1]
    return
  end
  local parts, column = {}, pieces[1].first
  for index, piece in ipairs(pieces) do
    parts[2 * index - 1], parts[2 * index] = EMPTY:rep(piece.first - column), piece.cells
    column = piece.last + 1
  end
  self.rows[row] = { first = pieces[1].first, last = column - 1, cells = table.concat(parts) }
end

---@param self runtime.map.Grid
---@param column integer
---@param row integer
---@return integer cell A gid under its flags.
function grid.get(self, column, row)
  local span = self.rows[row]
  if not span or column < span.first or column > span.last then
    return 0
  end
  return (("<I4"):unpack(span.cells, 4 * (column - span.first) + 1))
end

---@param self runtime.map.Grid
---@param column integer
---@param row integer
---@param cell integer
function grid.set(self, column, row, cell)
  local span, piece = self.rows[row], { first = column, last = column, cells = ("<I4"):pack(cell) }
  if span and column >= span.first and column <= span.last then
    local at = 4 * (column - span.first)
    span.cells = span.cells:sub(1, at) .. piece.cells .. span.cells:sub(at + 5)
  elseif cell ~= 0 then
    grid.join(self, row, span and column > span.last and { span, piece } or { piece, span })
  end
end

---Iterates over the runs of equal, filled cells: column, row, cell and count.
---@param self runtime.map.Grid
---@param skipped table<integer, any> The gids to pass over; it may grow meanwhile.
---@return fun(): integer?, integer, integer, integer
function grid.runs(self, skipped)
  local row, column = self.top, math.mininteger
  return function()
    while row <= self.bottom do
      local span = self.rows[row]
      if span then
        local from = math.max(column, span.first) - span.first
        local at, cell, count = cells.next_run(span.cells, from, skipped)
        if at then
          column = span.first + at + count
          return span.first + at, row, cell, count
        end
      end
      row, column = row + 1, math.mininteger
    end
    return nil, 0, 0, 0
  end
end

return grid
