-- The layer that is being drawn, and how one of its sheets is drawn. None of this makes garbage.
local cells = require "host.cells"
local draw = require "runtime.api.draw"
local grid = require "runtime.map.grid"
local tile_placement = require "runtime.map.tile_placement"
local transform = require "runtime.map.transform"

local sprites = {}

local FIELDS = { "x", "y", "frame", "flip" }

-- These are filled anew for each use.
local list, options, tint = {}, {}, {}

---Where the layer is, and the view and colour that apply to it.
local pass = { x = 0, y = 0, left = 0, top = 0, right = 0, bottom = 0, r = 1, g = 1, b = 1, a = 1 }

sprites.pass, sprites.list = pass, list

---@param layer runtime.map.Layer
function sprites.begin(layer)
  cells.clear(list) -- an error may have left some
  local level = layer.level
  local x, y, across, down, r, g, b, a = level.x, level.y, 1, 1, 1, 1, 1, 1
  local at = layer ---@type runtime.map.Layer?
  while at do
    local public = at.public
    x, y, a = x + public.offset_x, y + public.offset_y, a * public.opacity
    across, down = across * public.parallax_x, down * public.parallax_y
    if public.tint then
      local red, green, blue, alpha = draw.rgba(public.tint)
      r, g, b, a = r * red, g * green, b * blue, a * alpha
    end
    at = at.parent
  end
  local left, top, width, height = draw.view()
  pass.x = x + (1 - across) * (left + width / 2 - level.x - level.parallax_x)
  pass.y = y + (1 - down) * (top + height / 2 - level.y - level.parallax_y)
  pass.left, pass.top, pass.right, pass.bottom = left, top, left + width, top + height
  pass.r, pass.g, pass.b, pass.a = r, g, b, a
  pass.filter = level.map.filter
end

---@param color graze.Color?
---@param opacity number
---@return number[]
function sprites.tinted(color, opacity)
  local r, g, b, a = 1, 1, 1, 1
  if color then
    r, g, b, a = draw.rgba(color)
  end
  tint[1], tint[2], tint[3] = r * pass.r, g * pass.g, b * pass.b
  tint[4] = math.max(0, math.min(a * pass.a * opacity, 1))
  return tint
end

---@param sheet runtime.map.Sheet
---@param width number
---@param height number
---@param opacity number
---@return table
function sprites.options(sheet, width, height, opacity)
  options.source, options.spacing, options.color_key = sheet.source, sheet.spacing, sheet.color_key
  options.frame_width, options.frame_height = sheet.frame_width, sheet.frame_height
  options.width, options.height, options.tint = width, height, sprites.tinted(sheet.color, opacity)
  options.filter, options.fields, options.angle, options.scale = pass.filter, FIELDS, 0, 1
  options.x, options.y, options.origin_x, options.origin_y = 0, 0, 0, 0
  return options
end

---@param sheet runtime.map.Sheet
---@param x number
---@param y number
---@param opacity number
function sprites.fill(sheet, x, y, opacity)
  for _, shape in ipairs(sheet.shapes) do
    local home_x, home_y = shape.x, shape.y
    shape.x, shape.y = home_x + x, home_y + y
    draw.fill(shape, sprites.tinted(sheet.color, opacity))
    shape.x, shape.y = home_x, home_y
  end
end

---Draws the list with those options, and empties it.
---@param sheet runtime.map.Sheet
function sprites.flush(sheet)
  draw.sprites(sheet.path, list, options)
  cells.clear(list)
end

---Draws one tile in a box.
---@param level runtime.map.Level
---@param gid integer
---@param cell integer Its flags say how it is flipped.
---@param box { width: number, height: number, place: runtime.map.Transform }
---@param dx number
---@param dy number
---@param angle number
---@param opacity number
function sprites.tile(level, gid, cell, box, dx, dy, angle, opacity)
  local sheet = level.sheets[gid]
  if sheet.shapes then
    sprites.fill(sheet, box.place[5] + dx, box.place[6] + dy, opacity)
  elseif sheet.path then
    local degrees, is_diagonal = tile_placement.turn(level, cell)
    local x, y, w, h = tile_placement.box(sheet, box.width, box.height)
    x, y = x + w / 2, y + h / 2
    if is_diagonal then
      local shift = (box.height - box.width) / 2
      x, y, w, h = x + shift, y + shift, h, w
    end
    x, y = transform.apply(box.place, x, y)
    sprites.options(sheet, math.abs(w), math.abs(h), opacity)
    options.origin_x, options.origin_y, options.angle = 0.5, 0.5, angle + math.rad(degrees)
    local flip_x, flip_y =
      (cell & grid.FLIP_X ~= 0) ~= (w < 0), (cell & grid.FLIP_Y ~= 0) ~= (h < 0)
    list[1], list[2], list[3] = x + dx, y + dy, level.frames[gid]
    list[4] = (flip_x and 1 or 0) | (flip_y and 2 or 0) | (is_diagonal and 4 or 0)
    sprites.flush(sheet)
  end
end

return sprites
