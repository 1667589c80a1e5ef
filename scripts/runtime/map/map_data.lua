-- What lies behind a map, out of the reach of scripts, and the steps that every loader shares.
local lattice = require "runtime.map.lattice"

local map_data = {}

---@class runtime.map.Level
---@field map graze.Map
---@field path string
---@field tile_width integer
---@field tile_height integer
---@field infinite boolean
---@field area? integer[] The first column and row, and those just past the last.
---@field cell_count integer
---@field projection runtime.map.Projection
---@field x number Where a world file puts it.
---@field y number
---@field parallax_x number The point at which parallax shifts nothing.
---@field parallax_y number
---@field layers runtime.map.Layer[] Those outside any group.
---@field all_layers runtime.map.Layer[] All of them, each group before its content.
---@field find fun(gid: integer): runtime.map.TileDef?, string? Makes one, or says why not.
---@field tile_defs table<integer, runtime.map.TileDef> The tiles met so far, by gid.
---@field legend table<string, runtime.map.TileDef> The tiles of ASCII art, by character.
---@field animated runtime.map.TileDef[]
---@field sheets table<integer, runtime.map.Sheet> By gid: what it shows now.
---@field frames table<integer, integer>
---@field reach number How far any tile's image can lie outside its cell.

---An image and how to cut it up.
---@class runtime.map.Sheet
---@field source? number[]
---@field frame_width? integer
---@field frame_height? integer
---@field spacing? integer
---@field color_key? string
---@field path? string
---@field shapes? graze.Shape[] Shapes to fill, in place of an image.
---@field color? number[]
---@field natural_width number The size of a frame.
---@field natural_height number
---@field offset_x number In pixels of the frame.
---@field offset_y number
---@field fit? boolean Keeps its proportions when stretched.
---@field grid_sized? boolean Is stretched to the cell.
---@field stretched_to? runtime.map.Sheet In an animation, that of a tile of another size.

---@class runtime.map.TileDef
---@field tile graze.MapTile
---@field gid integer
---@field sheet runtime.map.Sheet
---@field frame integer
---@field figures runtime.map.Figure[] Its collision shapes.
---@field anchor? number[] Where an object is held, as fractions of its size.
---@field record? runtime.map.Record
---@field animation? { def: runtime.map.TileDef, ends: number }[]

---@class runtime.map.Layer
---@field public graze.MapLayer
---@field level runtime.map.Level
---@field parent? runtime.map.Layer
---@field children? runtime.map.Layer[]
---@field grid? runtime.map.Grid
---@field objects? runtime.map.Object[]
---@field drawables? runtime.map.Object[] The objects that can be drawn, in that order.
---@field sheet? runtime.map.Sheet
---@field record? runtime.map.Record Of an image layer.
---@field repeat_x? boolean
---@field repeat_y? boolean
---@field x number Its offset in the world when it was loaded.
---@field y number

---@param path string
---@param width integer
---@param height integer
---@param tile_width integer
---@param tile_height integer
---@return runtime.map.Level
function map_data.new(path, width, height, tile_width, tile_height)
  local map = { width = width, height = height, tile_width = tile_width, tile_height = tile_height }
  map.class, map.properties, map.layers, map.objects = "", {}, {}, {}
  map.tilesets, map.filter = {}, "nearest"
  return {
    map = map,
    path = path,
    tile_width = tile_width,
    tile_height = tile_height,
    infinite = false,
    area = { 0, 0, width, height },
    cell_count = 0,
    projection = lattice.orthogonal(tile_width, tile_height),
    x = 0,
    y = 0,
    parallax_x = 0,
    parallax_y = 0,
    layers = {},
    all_layers = {},
    find = function()
      return nil, "which no tile has"
    end,
    tile_defs = {},
    legend = {},
    animated = {},
    sheets = {},
    frames = {},
    reach = 0,
  }
end

---Grows an infinite map to hold some cells.
---@param level runtime.map.Level
---@param column integer
---@param row integer
---@param width integer
---@param height integer
function map_data.cover(level, column, row, width, height)
  if level.infinite then
    local area = level.area or { column, row, column, row }
    area[1], area[2] = math.min(area[1], column), math.min(area[2], row)
    area[3], area[4] = math.max(area[3], column + width), math.max(area[4], row + height)
    level.area, level.map.width, level.map.height = area, area[3] - area[1], area[4] - area[2]
  end
end

---Allows for tiles that are larger than a cell, or offset from it.
---@param level runtime.map.Level
---@param sheet runtime.map.Sheet
function map_data.make_room(level, sheet)
  local sized = sheet.stretched_to or sheet
  local size =
    math.max(sized.natural_width, sized.natural_height, level.tile_width, level.tile_height)
  local offset = math.max(math.abs(sheet.offset_x), math.abs(sheet.offset_y))
  local stretch = (sheet.grid_sized or sheet.stretched_to)
      and size / math.min(sheet.natural_width, sheet.natural_height)
    or 1
  local turned = level.projection.orientation == "hexagonal" and size / 2 or 0
  local excess = size - math.min(level.tile_width, level.tile_height)
  level.reach = math.max(level.reach, excess + turned + offset * stretch)
end

---@param level runtime.map.Level
---@param def runtime.map.TileDef
function map_data.add_tile_def(level, def)
  level.tile_defs[def.gid], level.sheets[def.gid], level.frames[def.gid] = def, def.sheet, def.frame
  map_data.make_room(level, def.sheet)
end

---@param level runtime.map.Level
---@param gid integer
---@return runtime.map.TileDef?
---@return string? why
function map_data.tile_def(level, gid)
  if level.tile_defs[gid] then
    return level.tile_defs[gid]
  end
  return level.find(gid)
end

---@param layer runtime.map.Layer
---@return string
function map_data.path_of(layer)
  return (layer.parent and map_data.path_of(layer.parent) .. "/" or "") .. layer.public.name
end

---@param level runtime.map.Level
---@param parent runtime.map.Layer?
---@param kind "tiles"|"objects"|"image"|"group"
---@param name string
---@return runtime.map.Layer
function map_data.add_layer(level, parent, kind, name)
  local public =
    { kind = kind, name = name, class = "", properties = {}, visible = true, opacity = 1 }
  public.offset_x, public.offset_y, public.parallax_x, public.parallax_y = 0, 0, 1, 1
  local layer = { public = public, level = level, parent = parent, x = 0, y = 0 }
  table.insert(level.all_layers, layer)
  table.insert(parent and parent.children or level.layers, layer)
  if parent then
    public.parent = parent.public
    table.insert(parent.public.layers, public)
  end
  local by_name, path = level.map.layers, map_data.path_of(layer)
  by_name[name], by_name[path] = by_name[name] or public, by_name[path] or public
  if kind == "group" then
    layer.children, public.layers = {}, {}
  else
    table.insert(by_name, public)
  end
  if kind == "objects" then
    layer.objects, layer.drawables, public.objects = {}, {}, {}
  end
  return layer
end

---Where a layer is now, with the offsets of its groups and its map.
---@param layer runtime.map.Layer
---@return number x
---@return number y
function map_data.offset(layer)
  local x, y = layer.level.x, layer.level.y
  local at = layer ---@type runtime.map.Layer?
  while at do
    x, y, at = x + at.public.offset_x, y + at.public.offset_y, at.parent
  end
  return x, y
end

return map_data
