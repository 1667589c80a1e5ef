-- Builds a level from a Tiled map.
local levels = require "runtime.map.levels"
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
---@field templates table<string, runtime.map.Node>

local KINDS =
  { tilelayer = "tiles", objectgroup = "objects", imagelayer = "image", group = "group" }

---@param loader runtime.map.Loader
---@param layer runtime.map.Layer
---@param node runtime.map.Node
local function read_common(loader, layer, node)
  local public = layer.public
  local image = public.kind == "image" -- before Tiled 0.15 its offset was x and y
  public.class = node:string("class", "")
  public.properties = properties.read(loader.properties, "layer", public.class, node)
  public.visible, public.opacity = node:boolean("visible", true), node:number("opacity", 1)
  public.tint = node:color("tintcolor")
  public.offset_x = node:number("offsetx", image and node:number("x", 0) or 0)
  public.offset_y = node:number("offsety", image and node:number("y", 0) or 0)
  public.parallax_x, public.parallax_y = node:number("parallaxx", 1), node:number("parallaxy", 1)
  layer.x, layer.y = levels.offset(layer)
end

---@param loader runtime.map.Loader
---@param parent runtime.map.Layer?
---@param holder runtime.map.Node
local function read_layers(loader, parent, holder)
  for _, node in ipairs(holder:children("layers", "a layer")) do
    local name = node:string("name", "")
    node.what = ("layer '%s'"):format(name)
    local kind = KINDS[node:string("type")]
    if not kind then
      node:refuse("type", "tilelayer, objectgroup, imagelayer or group")
    end
    local layer = levels.add_layer(loader.level, parent, kind, name)
    read_common(loader, layer, node)
    if kind == "tiles" then
      layer.grid = tile_data.read(loader.level, node)
    elseif kind == "objects" then
      objects.read(loader, layer, node)
    elseif kind == "image" then
      -- A hidden image is often a sketch that stayed on its author's disk.
      layer.node, layer.sheet = node, layer.public.visible and sheets.read(node) or nil
      layer.public.image = node:file("image")
      layer.repeat_x, layer.repeat_y =
        node:boolean("repeatx", false), node:boolean("repeaty", false)
    else
      read_layers(loader, layer, node)
    end
  end
end

---@param root runtime.map.Node
---@return runtime.map.Level
local function read_header(root)
  if not root:get("tilewidth") and not root:get("layers") then
    root:fail("has no tilewidth and no layers: is this a map that Tiled saved?")
  end
  local infinite = root:boolean("infinite", false)
  local level = levels.new(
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

---@param root runtime.map.Node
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
