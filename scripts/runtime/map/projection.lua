-- Where a map's cells and objects are drawn, by its orientation.
local lattice = require "runtime.map.lattice"
local limits = require "runtime.map.limits"
local staggered = require "runtime.map.staggered"

local projection = {}

---Positions are pixels from the map's origin. It has these methods:
---`corner(column, row)`, the top left of a cell's box; `cell_at(x, y)`;
---`outline(columns, rows)`, the points round a block of cells, from its first cell's `corner`;
---`bounds(column, row, columns, rows)`; `each_line(grid, view, visit)`, in the order of drawing.
---@class runtime.map.Projection
---@field orientation graze.MapOrientation
---@field height integer Of a cell's box, on whose bottom left a tile stands.
---@field objects? runtime.map.Transform From an object's place in the file, unless that is pixels.
---@field can_merge? boolean Whether a block of several cells has an outline.
---@field corner fun(self, column: number, row: number): number, number
---@field cell_at fun(self, x: number, y: number): number, number
---@field outline fun(self, columns: integer, rows: integer): number[]
---@field bounds fun(self, ...: integer): number, number, number, number
---@field each_line fun(self, grid: runtime.map.Grid, view: table, visit: runtime.map.Visitor)

---@alias runtime.map.View { left: number, top: number, right: number, bottom: number }

---Takes a line of cells: the first, the step to the next, and a count that may be under 1.
---@alias runtime.map.Visitor fun(column: number, row: number, dc: integer, dr: integer, n: number)

---@param root runtime.map.Record
---@param width integer
---@param height integer
---@param is_hexagonal boolean
---@return runtime.map.Projection
local function read_staggered(root, width, height, is_hexagonal)
  if width < 2 or height < 2 then
    root:fail("is staggered, so its tiles must be at least 2 x 2")
  end
  return staggered.new(
    width,
    height,
    root:choice("staggeraxis", "y", "x") == "x",
    root:choice("staggerindex", "odd", "even") == "even",
    is_hexagonal and root:integer("hexsidelength", 0, 0, limits.tile_size) or nil
  )
end

---@param root runtime.map.Record A map.
---@param width integer Of a tile.
---@param height integer
---@return runtime.map.Projection
function projection.read(root, width, height)
  local orientation =
    root:choice("orientation", "orthogonal", "isometric", "staggered", "hexagonal", "oblique")
  if orientation == "isometric" then
    return lattice.isometric(width, height, root:integer("height", 0, 0, limits.column))
  elseif orientation == "staggered" or orientation == "hexagonal" then
    return read_staggered(root, width, height, orientation == "hexagonal")
  end
  local result = lattice.orthogonal(width, height)
  if orientation == "oblique" then
    local skew_x, skew_y = root:number("skewx", 0), root:number("skewy", 0)
    if skew_x * skew_y == width * height then
      root:fail("is so skewed that its cells have no area")
    end
    result = lattice.oblique(width, height, skew_x, skew_y)
  end
  local order = root:string("renderorder", ""):lower()
  result.right_to_left, result.bottom_up = order:find("^left") ~= nil, order:find("up$") ~= nil
  return result
end

return projection
