-- The projections in which every other line of cells is shifted by half a cell. A staggered
-- diamond is a hexagon whose straight sides have no length.

---A line is a row, or a column if the stagger axis is x. "Along" and "across" refer to lines.
---@class runtime.map.Staggered: runtime.map.Projection
---@field by_columns boolean
---@field parity integer Of the lines that are shifted.
---@field length integer Of a cell, along its line.
---@field tip integer How far a line reaches into the next.
---@field pitch integer From one line to the next.
local Staggered = {}
Staggered.__index = Staggered

---Between x, y and along, across, either way.
---@generic T
---@param a T
---@param b T
---@return T, T
function Staggered:swapped(a, b)
  if self.by_columns then
    return b, a
  end
  return a, b
end

---@param line number
---@return integer
function Staggered:shift(line)
  return line % 2 == self.parity and self.length // 2 or 0
end

function Staggered:corner(column, row)
  local index, line = self:swapped(column, row)
  return self:swapped(index * self.length + self:shift(line), line * self.pitch)
end

function Staggered:cell_at(x, y)
  local along, across = self:swapped(x, y)
  local line, half = across // self.pitch, self.length / 2
  local off_middle = math.abs((along - self:shift(line)) % self.length - half)
  if across % self.pitch * half < self.tip * off_middle then
    line = line - 1
  end
  return self:swapped((along - self:shift(line)) // self.length, line)
end

function Staggered:outline()
  local length, half, tip, pitch = self.length, self.length // 2, self.tip, self.pitch
  local points = pitch == tip and { half, 0, length, tip, half, 2 * tip, 0, tip }
    or { half, 0, length, tip, length, pitch, half, pitch + tip, 0, pitch, 0, tip }
  for i = 1, #points, 2 do
    points[i], points[i + 1] = self:swapped(points[i], points[i + 1])
  end
  return points
end

function Staggered:bounds(column, row, columns, rows)
  local index, line = self:swapped(column, row)
  local count, lines = self:swapped(columns, rows)
  local start = index * self.length + (lines > 1 and 0 or self:shift(line))
  local x, y = self:swapped(start, line * self.pitch)
  local length = count * self.length + (lines > 1 and self.length // 2 or 0)
  return x, y, self:swapped(length, lines * self.pitch + self.tip)
end

function Staggered:each_line(grid, view, visit)
  local step_x, step_y = self:swapped(self.length, self.pitch)
  local left = math.max(grid.left, view.left // step_x - 1)
  local right = math.min(grid.right, view.right // step_x)
  local top = math.max(grid.top, view.top // step_y - 1)
  for step = 0, math.min(grid.bottom, view.bottom // step_y) + 0.0 - top do
    local row = top + step
    if grid.rows[row] and self.by_columns then
      for is_shifted = 0, 1 do -- the shifted columns lie lower, and so come later
        local from = left + (left + self.parity + 1 + is_shifted) % 2
        visit(from, row, 2, 0, (right - from) // 2 + 1)
      end
    elseif grid.rows[row] then
      visit(left, row, 1, 0, right - left + 1)
    end
  end
end

local staggered = {}

---Odd sizes are rounded down, as by Tiled.
---@param width integer
---@param height integer
---@param by_columns boolean
---@param shifts_even boolean
---@param side? integer The length of a hexagon's straight sides.
---@return runtime.map.Staggered
function staggered.new(width, height, by_columns, shifts_even, side)
  local self = setmetatable({ by_columns = by_columns, height = height & ~1 }, Staggered)
  local length, breadth = self:swapped(width & ~1, height & ~1)
  self.orientation, self.parity = side and "hexagonal" or "staggered", shifts_even and 0 or 1
  self.length, self.tip = length, math.max(0, breadth - (side or 0)) // 2
  self.pitch = self.tip + (side or 0)
  return self
end

return staggered
