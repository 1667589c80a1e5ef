-- What the characters of ASCII art stand for.
local draw = require "runtime.api.draw"
local figure = require "runtime.map.figure"
local graze = require "graze"
local map_data = require "runtime.map.map_data"
local solidity = require "runtime.map.solidity"
local sheets = require "runtime.map.sheets"
local transform = require "runtime.map.transform"
local sorted_keys = require "runtime.util.sorted_keys"

local legends = {}

local SOLID_COLOR = "#8a93a6"

local TYPES = {
  object = "string",
  name = "string",
  class = "string",
  shape = "userdata",
  color = "string or table",
  image = "string",
  frame = "number",
}

---@class runtime.map.Entry
---@field def runtime.map.TileDef
---@field object? string
---@field name string
---@field outline? runtime.map.Figure

---@param value any
---@return graze.LegendEntry fields
---@return graze.Properties properties
local function split(value)
  if type(value) == "string" then
    value = solidity.is_solid_name(value) and { class = value, solid = true } or { object = value }
  elseif type(value) ~= "table" then
    error("it must be a string or a table, got " .. type(value), 0)
  end
  local fields, properties = {}, {}
  for key, field in next, value do
    if TYPES[key] and not TYPES[key]:find(type(field), 1, true) then
      error(
        ("%s must be a %s, got %s"):format(
          key,
          key == "shape" and "shape" or TYPES[key],
          type(field)
        ),
        0
      )
    end
    (TYPES[key] and fields or properties)[key] = field
  end
  return fields, properties
end

---@param level runtime.map.Level
---@param fields graze.LegendEntry
---@return runtime.map.Sheet
local function image_sheet(level, fields)
  local sheet = sheets.new(fields.image, draw.image_size(fields.image))
  if fields.frame then
    local count = sheets.cut(sheet, level.tile_width, level.tile_height, 0, 0)
    if fields.frame < 1 or fields.frame > count or fields.frame % 1 ~= 0 then
      error(("%s has frames 1 to %d, not %s"):format(fields.image, count, fields.frame), 0)
    end
  end
  sheet.grid_sized = true
  return sheet
end

---@param level runtime.map.Level
---@param value any
---@param gid integer
---@return runtime.map.Entry
local function read_entry(level, value, gid)
  local fields, properties = split(value)
  local class = fields.object or fields.class or ""
  local tile =
    { gid = gid, id = gid - 1, tileset = "legend", class = class, properties = properties }
  local w, h = level.tile_width, level.tile_height
  local shape = fields.shape and graze.Rect(0, 0, 0, 0).copy(fields.shape)
  local outline = shape and figure.of_shape(shape)
  if shape then -- it may stick out of its cell
    local left, top, width, height = shape:bounds()
    level.reach = math.max(level.reach, -left, -top, left + width - w, top + height - h)
  end
  local sheet = fields.image and image_sheet(level, fields) or sheets.new(nil, w, h)
  local color = fields.color or not fields.image and solidity.read(tile, {}).solid and SOLID_COLOR
  if color then
    sheet.color = { draw.rgba(color) }
    sheet.shapes = not fields.image
        and (outline and figure.shapes(outline) or { graze.Rect(0, 0, w, h) })
      or nil
  end
  local def = { tile = tile, gid = gid, sheet = sheet, frame = fields.frame or 1, figures = {} }
  if outline and not fields.object then
    -- A tile's shapes are in pixels of its image, and the legend's in pixels of the cell.
    local to_image = { sheet.natural_width / w, 0, 0, sheet.natural_height / h, 0, 0 }
    outline.place = transform.compose(to_image, outline.place)
    def.figures[1] = outline
  end
  map_data.add_tile_def(level, def)
  return { def = def, object = fields.object, name = fields.name or "", outline = outline }
end

---@param level runtime.map.Level
---@param legend table
---@return table<string, runtime.map.Entry>
function legends.read(level, legend)
  for key in next, legend do
    if type(key) ~= "string" or utf8.len(key) ~= 1 then
      error(("graze.map.parse: a key of the legend must be one character, got '%s'"):format(key), 0)
    end
  end
  local entries = {}
  for gid, character in ipairs(sorted_keys(legend)) do
    local valid, entry = pcall(read_entry, level, legend[character], gid)
    if not valid then
      error(
        ("graze.map.parse: the legend's entry for '%s' is wrong: %s"):format(character, entry),
        0
      )
    end
    entries[character], level.legend[character] = entry, entry.def
  end
  return entries
end

return legends
