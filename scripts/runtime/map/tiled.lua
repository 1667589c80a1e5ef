-- Builds a level from a Tiled map.
local map_data = require "runtime.map.map_data"
local limits = require "runtime.map.limits"
local objects = require "runtime.map.objects"
local projection = require "runtime.map.projection"
local properties = require "runtime.map.properties"
local sheets = require "runtime.map.sheets"
local tile_data = require "runtime.map.tile_data"
local tilesets = require "runtime.map.tilesets"

local tiled = {}

---@class runtime.map.Loader
---@field level runtime.map.Level
---@field properties runtime.map.PropertyReader
---@field tilesets runtime.map.Tileset[]
---@field templates table<string, runtime.map.Record>

local KINDS =
  { tilelayer = "tiles", objectgroup = "objects", imagelayer = "image", group = "group" }

---@param loader runtime.map.Loader
---@param layer runtime.map.Layer
---@param record runtime.map.Record
local function read_common(loader, layer, record)
  local public = layer.public
  local image = public.kind == "image" -- before Tiled 0.15 its offset was x and y
  public.class = record:string("class", "")
  public.properties = properties.read(loader.properties, "layer", public.class, record)
  public.visible, public.opacity = record:boolean("visible", true), record:number("opacity", 1)
  public.tint = record:color("tintcolor")
  public.offset_x = record:number("offsetx", image and record:number("x", 0) or 0)
  public.offset_y = record:number("offsety", image and record:number("y", 0) or 0)
  public.parallax_x, public.parallax_y =
    record:number("parallaxx", 1), record:number("parallaxy", 1)
  layer.x, layer.y = map_data.offset(layer)
end

---@param loader runtime.map.Loader
---@param parent runtime.map.Layer?
---@param holder runtime.map.Record
local function read_layers(loader, parent, holder)
  for _, record in ipairs(holder:children("layers", "a layer")) do
    local name = record:string("name", "")
    record.what = ("layer '%s'"):format(name)
    local kind = KINDS[record:string("type")]
    if not kind then
      record:refuse("type", "tilelayer, objectgroup, imagelayer or group")
    end
    local layer = map_data.add_layer(loader.level, parent, kind, name)
    read_common(loader, layer, record)
    if kind == "tiles" then
      layer.grid = tile_data.read(loader.level, record)
    elseif kind == "objects" then
      objects.read(loader, layer, record)
    elseif kind == "image" then
      -- A hidden image is often a sketch that stayed on its author's disk.
      layer.record, layer.sheet = record, layer.public.visible and sheets.read(record) or nil
      layer.public.image = record:file("image")
      layer.repeat_x, layer.repeat_y =
        record:boolean("repeatx", false), record:boolean("repeaty", false)
    else
      read_layers(loader, layer, record)
    end
  end
end

---@param root runtime.map.Record
---@return runtime.map.Level
local function read_header(root)
  if not root:get("tilewidth") and not root:get("layers") then
    root:fail("has no tilewidth and no layers: is this a map that Tiled saved?")
  end
  local infinite = root:boolean("infinite", false)
  local level = map_data.new(
    root.path,
    infinite and 0 or root:integer("width", nil, 0, limits.column),
    infinite and 0 or root:integer("height", nil, 0, limits.column),
    root:integer("tilewidth", nil, 1, limits.tile_size),
    root:integer("tileheight", nil, 1, limits.tile_size)
  )
  if infinite then
    level.infinite, level.area = true, nil
  end
  level.projection = projection.read(root, level.tile_width, level.tile_height)
  level.parallax_x, level.parallax_y =
    root:number("parallaxoriginx", 0), root:number("parallaxoriginy", 0)
  level.map.class, level.map.background = root:string("class", ""), root:color("backgroundcolor")
  return level
end

---@param root runtime.map.Record
---@param options graze.MapLoadOptions
---@param x number Where its origin goes.
---@param y number
---@return runtime.map.Level
function tiled.read(root, options, x, y)
  local level = read_header(root)
  level.x, level.y = x, y
  local reader = properties.reader(options.project)
  local loader = { level = level, properties = reader, tilesets = {}, templates = {} }
  level.map.properties = properties.read(reader, "map", level.map.class, root)
  tilesets.read(loader, root)
  read_layers(loader, nil, root)
  properties.link(reader, level.map.objects)
  return level
end

return tiled
