-- Where a tile's image lands, so that its collision shapes can land there too.
local grid = require "runtime.map.grid"
local transform = require "runtime.map.transform"

local tile_placement = {}

---The box that a sheet's frame fills, when it is asked to fill one of this size at 0, 0.
---@param sheet runtime.map.Sheet
---@param width number
---@param height number
---@return number x
---@return number y
---@return number width
---@return number height
function tile_placement.box(sheet, width, height)
  local across, down = width / sheet.natural_width, height / sheet.natural_height
  local w, h = width, height
  if sheet.fit then
    across = math.min(across, down)
    down = across
    w, h = sheet.natural_width * across, sheet.natural_height * down
  end
  return (width - w) / 2 + sheet.offset_x * across, (height - h) / 2 + sheet.offset_y * down, w, h
end

---The size that a sheet's frames are asked to fill in a tile layer.
---@param level runtime.map.Level
---@param sheet runtime.map.Sheet
---@return number width
---@return number height
function tile_placement.cell_size(level, sheet)
  if sheet.grid_sized then
    return level.tile_width, level.tile_height
  end
  sheet = sheet.stretched_to or sheet
  return sheet.natural_width, sheet.natural_height
end

---A hexagonal map has no diagonal flip: its tiles turn about their middle, after the other flips.
---@param level runtime.map.Level
---@param cell integer
---@return integer degrees
---@return boolean is_diagonal
function tile_placement.turn(level, cell)
  if level.projection.orientation ~= "hexagonal" then
    return 0, cell & grid.FLIP_DIAGONAL ~= 0
  end
  return (cell & grid.TURN_60 ~= 0 and 60 or 0) + (cell & grid.TURN_120 ~= 0 and 120 or 0), false
end

---From a frame's pixels to a box of this size whose bottom left is at left, bottom.
---@param level runtime.map.Level
---@param sheet runtime.map.Sheet
---@param cell integer Its flags say how it is flipped.
---@param left number
---@param bottom number
---@param width number
---@param height number
---@return runtime.map.Transform
function tile_placement.transform(level, sheet, cell, left, bottom, width, height)
  local x, y, w, h = tile_placement.box(sheet, width, height)
  local t =
    { w / sheet.natural_width, 0, 0, h / sheet.natural_height, left + x, bottom - height + y }
  local degrees, is_diagonal = tile_placement.turn(level, cell)
  if is_diagonal then
    local shift = (height - h - width + w) / 2
    t = { 0, t[1], t[4], 0, t[5] + shift, t[6] + h - w + shift }
    w, h = h, w
  end
  if cell & grid.FLIP_X ~= 0 then
    t[1], t[3], t[5] = -t[1], -t[3], t[5] + w
  end
  if cell & grid.FLIP_Y ~= 0 then
    t[2], t[4], t[6] = -t[2], -t[4], t[6] + h
  end
  if degrees ~= 0 then
    local middle_x, middle_y = transform.apply(t, sheet.natural_width / 2, sheet.natural_height / 2)
    t[5], t[6] = t[5] - middle_x, t[6] - middle_y
    return transform.compose(transform.place(middle_x, middle_y, degrees), t)
  end
  return t
end

return tile_placement
