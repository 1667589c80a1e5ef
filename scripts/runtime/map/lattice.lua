-- The projections whose cells are equal parallelograms: orthogonal, isometric and oblique.
local transform = require "runtime.map.transform"

---@class runtime.map.Lattice: runtime.map.Projection
---@field cells runtime.map.Transform From columns and rows to pixels.
---@field inset number From the left of a cell's box to its first corner.
---@field slack number How far that box can stick out of the cell.
---@field right_to_left? boolean
---@field bottom_up? boolean
local Lattice = {}
Lattice.__index = Lattice

function Lattice:corner(column, row)
  local x, y = transform.apply(self.cells, column, row)
  return x - self.inset, y
end

function Lattice:cell_at(x, y)
  local t = self.cells
  if self.orientation == "orthogonal" then
    return x // t[1], y // t[4]
  end
  local area, dx, dy = t[1] * t[4] - t[2] * t[3], x - t[5], y - t[6]
  return (dx * t[4] - dy * t[3]) // area, (dy * t[1] - dx * t[2]) // area
end

function Lattice:outline(columns, rows)
  local t, points = self.cells, { 0, 0, columns, 0, columns, rows, 0, rows }
  for i = 1, #points, 2 do
    local column, row = points[i], points[i + 1]
    points[i], points[i + 1] = self.inset + t[1] * column + t[3] * row, t[2] * column + t[4] * row
  end
  return points
end

function Lattice:bounds(column, row, columns, rows)
  local t = self.cells
  local x, y = transform.apply(t, column, row)
  return x + math.min(t[1] * columns, 0) + math.min(t[3] * rows, 0),
    y + math.min(t[2] * columns, 0) + math.min(t[4] * rows, 0),
    math.abs(t[1] * columns) + math.abs(t[3] * rows),
    math.abs(t[2] * columns) + math.abs(t[4] * rows)
end

---Isometric cells go down the screen, a diagonal of the grid at a time.
---@param self runtime.map.Lattice
---@param grid runtime.map.Grid
---@param view runtime.map.View
---@param visit runtime.map.Visitor
local function each_diagonal(self, grid, view, visit)
  local half_width, half_height, middle = self.cells[1], self.cells[2], self.cells[5]
  local left, right = (view.left - middle) / half_width - 1, (view.right - middle) / half_width + 1
  local first = math.max(grid.left + grid.top, view.top // half_height - 1)
  local last = math.min(grid.right + grid.bottom, view.bottom // half_height)
  for step = 0, last + 0.0 - first do
    local sum = first + step
    local from = math.max(grid.left, sum - grid.bottom, (sum + left) // 2)
    local to = math.min(grid.right, sum - grid.top, (sum + right) // 2)
    visit(from, sum - from, 1, -1, to - from + 1)
  end
end

function Lattice:each_line(grid, view, visit)
  if self.orientation == "isometric" then
    return each_diagonal(self, grid, view, visit)
  end
  local slack = self.slack
  local c1, r1 = self:cell_at(view.left - slack, view.top - slack)
  local c2, r2 = self:cell_at(view.right + slack, view.top - slack)
  local c3, r3 = self:cell_at(view.left - slack, view.bottom + slack)
  local c4, r4 = self:cell_at(view.right + slack, view.bottom + slack)
  local left, right = math.min(c1, c2, c3, c4), math.max(c1, c2, c3, c4)
  local top = math.max(grid.top, math.min(r1, r2, r3, r4))
  local bottom = math.min(grid.bottom, math.max(r1, r2, r3, r4))
  for step = 0, bottom + 0.0 - top do
    local row = self.bottom_up and bottom - step or top + step
    local span = grid.rows[row]
    if span then
      local from, to = math.max(span.first, left), math.min(span.last, right)
      local leftwards = self.right_to_left
      visit(leftwards and to or from, row, leftwards and -1 or 1, 0, to - from + 1)
    end
  end
end

local lattice = {}

---@param width integer
---@param height integer
---@return runtime.map.Lattice
function lattice.orthogonal(width, height)
  return setmetatable({
    orientation = "orthogonal",
    height = height,
    cells = { width, 0, 0, height, 0, 0 },
    inset = 0,
    slack = 0,
    can_merge = true,
  }, Lattice)
end

---Tiled measures objects along both axes in units of the cell's height.
---@param width integer
---@param height integer
---@param rows integer Of the map, whose left corner lies at x = 0.
---@return runtime.map.Lattice
function lattice.isometric(width, height, rows)
  local self, middle = lattice.orthogonal(width, height), rows * width // 2
  self.orientation, self.inset = "isometric", width / 2
  self.cells = { width / 2, height / 2, -width / 2, height / 2, middle, 0 }
  self.objects = { width / height / 2, 0.5, -width / height / 2, 0.5, middle, 0 }
  return self
end

---@param width integer
---@param height integer
---@param skew_x number How far each row lies to the right of the last.
---@param skew_y number How far each column lies below the last.
---@return runtime.map.Lattice
function lattice.oblique(width, height, skew_x, skew_y)
  local self = lattice.orthogonal(width, height)
  self.orientation, self.inset = "oblique", -skew_x
  self.slack = math.abs(skew_x) + math.abs(skew_y)
  self.cells = { width, skew_y, skew_x, height, 0, 0 }
  self.objects = { 1, skew_y / width, skew_x / height, 1, 0, 0 }
  return self
end

return lattice
