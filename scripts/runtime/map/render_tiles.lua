-- Draws a tile layer: cells that follow each other and share a sheet go in one call.
local cells = require "host.cells"
local grid = require "runtime.map.grid"
local tile_placement = require "runtime.map.tile_placement"
local sprites = require "runtime.map.sprites"

local BATCH = 4096 -- numbers, so that a view of a whole map needs no more memory than a screenful

local pass, list = sprites.pass, sprites.list
local view = { left = 0, top = 0, right = 0, bottom = 0 }
local line = {} ---@type table
local box = { width = 0, height = 0, place = { 1, 0, 0, 1, 0, 0 } }

---@type runtime.map.Layer?, runtime.map.Sheet?
local current, sheet -- the layer, and the sheet of the cells in the list

---Draws the cells in the list, each given by its bottom left corner.
---@param level runtime.map.Level
local function flush(level)
  if sheet and sheet.path and list[1] then
    local width, height = tile_placement.cell_size(level, sheet)
    local x, y, w, h = tile_placement.box(sheet, width, height)
    local options = sprites.options(sheet, w, h, 1)
    options.x, options.y, options.origin_y = x, y + h - height, 1
    if not (sheet.grid_sized or sheet.stretched_to) then
      options.width, options.height = nil, nil -- with no size, a diagonal flip swaps the sides
    end
    sprites.flush(sheet)
  elseif sheet and sheet.shapes then
    for i = 1, #list, 4 do
      sprites.fill(sheet, list[i], list[i + 1] - level.tile_height, 1)
    end
  end
  cells.clear(list)
end

---The flags of those cells that cannot be drawn with the rest.
---@param level runtime.map.Level
---@return integer
local function lone_flags(level)
  if level.projection.orientation == "hexagonal" then
    return grid.TURN_60 | grid.TURN_120
  end
  return sheet and (sheet.grid_sized or sheet.stretched_to) and grid.FLIP_DIAGONAL or 0
end

---@type runtime.map.Visitor
local function draw_line(column, row, column_step, row_step, count)
  local layer = current --[[@as runtime.map.Layer]]
  local level, rows, done = layer.level, layer.grid.rows, 0
  local left, top = level.projection:corner(column, row)
  local dx, dy = level.projection:corner(column + column_step, row + row_step)
  local x, y = pass.x + left, pass.y + (top + level.projection.height)
  dx, dy = dx - left, dy - top
  line.column, line.row, line.column_step, line.row_step = column, row, column_step, row_step
  line.count, line.x, line.y, line.dx, line.dy = count, x, y, dx, dy
  while done < count do
    local at, cell =
      cells.gather(rows, line, done, lone_flags(level), sheet, level.sheets, level.frames, list)
    if at or #list >= BATCH then
      flush(level)
    end
    if not at then
      return
    end
    done, sheet = at, level.sheets[cell & grid.GID]
    if cell & lone_flags(level) ~= 0 then
      box.width, box.height = tile_placement.cell_size(level, sheet)
      sprites.tile(level, cell & grid.GID, cell, box, x + at * dx, y + at * dy - box.height, 0, 1)
      done = at + 1
    end
  end
end

---@param layer runtime.map.Layer
return function(layer)
  local level = layer.level
  view.left, view.right = pass.left - level.reach - pass.x, pass.right + level.reach - pass.x
  view.top, view.bottom = pass.top - level.reach - pass.y, pass.bottom + level.reach - pass.y
  current, sheet = layer, nil
  level.projection:each_line(layer.grid, view, draw_line)
  flush(level)
  current, sheet = nil, nil
end
