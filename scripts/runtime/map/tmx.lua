-- Reads Tiled's XML into the layout of its JSON, so that one loader serves both.
local xml = require "host.xml"

local tmx = {}

-- A table for each of a million <tile> elements would cost far more than the map.
local FOLDS = { data = { "tile", "gid" }, chunk = { "tile", "gid" } }

---What each element does to the record of the element that holds it.
---@type table<string, fun(parent: table, element: host.xml.Element)>
local readers = {}

---@param element host.xml.Element
---@return table
local function record(element)
  local raw = element.attributes --[[@as table]]
  raw[0] = element.line
  for _, child in ipairs(element) do
    if readers[child.name] then
      readers[child.name](raw, child)
    end
  end
  return raw
end

---@param parent table
---@param key string
---@param raw table
local function append(parent, key, raw)
  if type(parent[key]) ~= "table" then
    parent[key] = {}
  end
  table.insert(parent[key], raw)
end

for name, kind in pairs {
  layer = "tilelayer",
  objectgroup = "objectgroup",
  imagelayer = "imagelayer",
  group = "group",
} do
  readers[name] = function(parent, element)
    local raw = record(element)
    raw.type = kind
    append(parent, "layers", raw)
  end
end

for name, key in pairs { tileset = "tilesets", object = "objects", frame = "animation" } do
  readers[name] = function(parent, element)
    append(parent, key, record(element))
  end
end

for _, name in ipairs { "ellipse", "capsule", "point" } do
  readers[name] = function(parent)
    parent[name] = true
  end
end

for _, name in ipairs { "polygon", "polyline" } do
  readers[name] = function(parent, element)
    local points = {}
    for point in (element.attributes.points or ""):gmatch("%S+") do
      points[#points + 1] = { x = point:match("^[^,]*"), y = point:match(",(.*)") }
    end
    parent[name] = points
  end
end

for _, name in ipairs { "properties", "animation" } do
  readers[name] = function(parent, element)
    local wrapper = record(element)
    parent[name] = wrapper[name] or {}
  end
end

function readers.tile(parent, element)
  local raw = record(element)
  raw.objectgroup = type(raw.layers) == "table" and raw.layers[1] or nil
  append(parent, "tiles", raw)
end

for _, name in ipairs { "tileoffset", "grid" } do
  readers[name] = function(parent, element)
    parent[name] = record(element)
  end
end

function readers.text(parent, element)
  parent.text = record(element)
  parent.text.text = element.text
end

function readers.image(parent, element)
  local raw = record(element)
  parent.image, parent.transparentcolor = raw.source, raw.trans
  parent.embedded_image = not raw.source and raw.data ~= nil
end

function readers.data(parent, element)
  local raw = record(element)
  parent.encoding, parent.compression, parent.chunks = raw.encoding, raw.compression, raw.chunks
  parent.data = element.text or ""
end

function readers.chunk(parent, element)
  local raw = record(element)
  raw.data = element.text or ""
  append(parent, "chunks", raw)
end

---@param element host.xml.Element
---@return table
local function property(element)
  local raw = record(element)
  if raw.type == "list" then
    raw.value = raw.items or {}
  elseif raw.type ~= "class" then
    raw.value = raw.value or element.text -- text of several lines is the element's content
  end
  return raw
end

function readers.property(parent, element)
  append(parent, "properties", property(element))
end

function readers.item(parent, element)
  append(parent, "items", property(element))
end

---@param text string
---@return table? raw
---@return string? message
---@return integer? line
function tmx.parse(text)
  -- XML allows nothing before the declaration. Moving blank lines after it keeps the line numbers.
  local blank, declaration, rest = text:match("^(%s+)(<%?xml[^>]*>)()")
  local root, message, line =
    xml.parse(blank and declaration .. blank .. text:sub(rest) or text, FOLDS)
  if not root then
    return nil, message, line
  end
  local raw = record(root)
  raw.type = root.name
  if root.name == "template" then
    raw.object = type(raw.objects) == "table" and raw.objects[1] or nil
    raw.tileset = type(raw.tilesets) == "table" and raw.tilesets[1] or nil
  end
  return raw
end

return tmx
