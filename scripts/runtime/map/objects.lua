-- The objects of an object layer.
local figure = require "runtime.map.figure"
local grid = require "runtime.map.grid"
local map_data = require "runtime.map.map_data"
local limits = require "runtime.map.limits"
local tile_placement = require "runtime.map.tile_placement"
local properties = require "runtime.map.properties"
local templates = require "runtime.map.templates"
local tilesets = require "runtime.map.tilesets"
local transform = require "runtime.map.transform"

local objects = {}

---@class runtime.map.Object
---@field public graze.MapObject
---@field level runtime.map.Level
---@field shape graze.Shape
---@field shape_x number Where that shape was at first.
---@field shape_y number
---@field box runtime.map.Figure
---@field outline? runtime.map.Figure Its shape within that box, if not the whole of it.
---@field angle number
---@field reach number How far its tile can show from the corner of that box.
---@field def? runtime.map.TileDef
---@field cell? integer
---@field text? runtime.map.Text
---@field figures table<graze.Shape, runtime.map.Figure> Which collision shape of its tile each is.

---@class runtime.map.Text
---@field options graze.TextOptions
---@field color string
---@field across number Where in its box it is aligned, as a fraction.
---@field down number

local FRACTIONS = { center = 0.5, right = 1, bottom = 1 }

---@param record runtime.map.Record
---@param width number
---@param angle number
---@return runtime.map.Text
local function read_text(record, width, angle)
  local across = FRACTIONS[record:string("halign", "")] or 0
  local down = FRACTIONS[record:string("valign", "")] or 0
  local family = record:string("fontfamily", ""):lower()
  local options = {
    angle = angle,
    size = math.max(1, math.min(record:number("pixelsize", 16), 256)),
    font = (family:find("mono") or family:find("courier")) and "mono" or "sans",
    wrap = record:boolean("wrap", false) and width > 0 and width or nil,
    align = ({ [0] = "left", [0.5] = "center", [1] = "right" })[across],
    valign = ({ [0] = "top", [0.5] = "middle", [1] = "bottom" })[down],
  }
  return {
    options = options,
    color = record:color("color") or "#000000ff",
    across = across,
    down = down,
  }
end

---@param loader runtime.map.Loader
---@param record runtime.map.Record
---@param template_tileset runtime.map.Record?
---@return runtime.map.TileDef?
---@return integer cell
local function read_tile(loader, record, template_tileset)
  local cell = record:integer("gid", 0, -(1 << 31), 0xffffffff) & 0xffffffff
  local gid = cell & grid.GID
  if gid == 0 then
    return nil, 0
  end
  local def, why
  if record.raw.gid == nil and template_tileset then
    def, why = tilesets.template_tile(loader, template_tileset, gid)
  else
    def, why = map_data.tile_def(loader.level, gid)
  end
  if not def then
    record:fail("has gid %d, %s", gid, why)
  end
  return def, cell
end

---Moves a tile's box from its anchor. Old files give tile objects no size.
---@param box runtime.map.Figure
---@param def runtime.map.TileDef
---@param is_isometric boolean
local function align(box, def, is_isometric)
  box.kind, box.points = "tile", nil
  box.width = box.width ~= 0 and box.width or def.sheet.natural_width
  box.height = box.height ~= 0 and box.height or def.sheet.natural_height
  local anchor = def.anchor or { is_isometric and 0.5 or 0, 1 }
  box.place[5], box.place[6] =
    transform.apply(box.place, -anchor[1] * box.width, -anchor[2] * box.height)
end

---@param object runtime.map.Object
---@return graze.Shape[]
local function tile_shapes(object)
  local def, box, shapes = assert(object.def), object.box, {}
  local inner = tile_placement.transform(
    object.level,
    def.sheet,
    object.cell,
    0,
    box.height,
    box.width,
    box.height
  )
  for _, outline in ipairs(def.figures) do
    for _, shape in ipairs(figure.shapes(outline, transform.compose(box.place, inner))) do
      shapes[#shapes + 1], object.figures[shape] = shape, outline
    end
  end
  return shapes
end

---Gives an object new shapes, where the map has it.
---@param object runtime.map.Object
function objects.make_shapes(object)
  local public, box = object.public, object.box
  public.shapes = object.outline and figure.shapes(object.outline, box.place) or figure.shapes(box)
  object.figures = {}
  public.shape = public.shapes[1]
  if object.def and object.def.figures[1] then
    public.shapes = tile_shapes(object)
  end
  public.shape.data = public
  for _, shape in ipairs(public.shapes) do
    shape.data = public
  end
  object.shape, object.shape_x, object.shape_y = public.shape, public.shape.x, public.shape.y
end

---Gives an object its shapes, and puts it in its layer and its map.
---@param layer runtime.map.Layer
---@param object table With `public`, `box` and `angle`, and what it shows.
function objects.add(layer, object)
  local public, box = object.public, object.box
  object.level = layer.level
  objects.make_shapes(object)
  public.kind, public.width, public.height = box.kind, box.width, box.height
  public.angle, public.layer = object.angle, layer.public.name
  public.points = box.points and figure.transformed(box.place, box.points)
  public.tile = object.def and object.def.tile
  table.insert(layer.objects, object)
  table.insert(layer.public.objects, public)
  table.insert(layer.level.map.objects, public)
  if object.def then
    local sheet, size = object.def.sheet, math.abs(box.width) + math.abs(box.height)
    local stretch = size / math.min(sheet.natural_width, sheet.natural_height)
    object.reach = 2 * size + layer.level.reach * math.max(stretch, 1)
  end
  if object.def or object.text then
    table.insert(layer.drawables, object)
  end
end

---@param loader runtime.map.Loader
---@param layer runtime.map.Layer
---@param record runtime.map.Record
local function read_object(loader, layer, record)
  local id = record:integer("id", 0, 0, 1 << 31)
  record.what = ("object %d"):format(id)
  local def, cell = read_tile(loader, record, templates.apply(loader, record))
  local projection = loader.level.projection
  local box = figure.read(record, layer.x, layer.y, projection.objects)
  local public = { id = id, name = record:string("name", ""), x = box.place[5], y = box.place[6] }
  public.class = record:class()
  public.visible, public.opacity = record:boolean("visible", true), record:number("opacity", 1)
  local object = { public = public, box = box, def = def, cell = cell }
  object.angle = math.rad(record:number("rotation", 0))
  if def then
    align(box, def, projection.orientation == "isometric")
    public.class = public.class ~= "" and public.class or def.tile.class
  elseif box.kind == "text" then
    local text = assert(record:child("text"))
    public.text, object.text = text:string("text", ""), read_text(text, box.width, object.angle)
  end
  public.properties = properties.read(
    loader.properties,
    "object",
    public.class,
    def and def.record,
    record.base,
    record
  )
  local built, why = pcall(objects.add, layer, object)
  if not built then
    record:fail("has no valid shape: %s", why)
  end
end

---@param loader runtime.map.Loader
---@param layer runtime.map.Layer
---@param record runtime.map.Record
function objects.read(loader, layer, record)
  local children = record:children("objects", "an object")
  if #loader.level.map.objects + #children > limits.objects then
    record:fail("takes the map past the limit of %d objects", limits.objects)
  end
  for _, child in ipairs(children) do
    read_object(loader, layer, child)
  end
  if record:string("draworder", "topdown") == "topdown" then
    local order = {}
    for index, object in ipairs(layer.drawables) do
      order[object] = index
    end
    table.sort(layer.drawables, function(a, b)
      return a.public.y < b.public.y or a.public.y == b.public.y and order[a] < order[b]
    end)
  end
end

return objects
