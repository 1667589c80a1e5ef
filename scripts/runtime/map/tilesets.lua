-- Tilesets, embedded or external, of one image or of many. A tile is made when it is first used.
local Record = require "runtime.map.tiled_record"
local document = require "runtime.map.document"
local figure = require "runtime.map.figure"
local grid = require "runtime.map.grid"
local lattice = require "runtime.map.lattice"
local map_data = require "runtime.map.map_data"
local limits = require "runtime.map.limits"
local properties = require "runtime.map.properties"
local sheets = require "runtime.map.sheets"
local templates = require "runtime.map.templates"

local tilesets = {}

local ANCHORS = {
  topleft = { 0, 0 },
  top = { 0.5, 0 },
  topright = { 1, 0 },
  left = { 0, 0.5 },
  center = { 0.5, 0.5 },
  right = { 1, 0.5 },
  bottomleft = { 0, 1 },
  bottom = { 0.5, 1 },
  bottomright = { 1, 1 },
}

---@class runtime.map.Tileset
---@field record runtime.map.Record
---@field name string
---@field file? string
---@field first_gid integer
---@field tiles table<integer, runtime.map.Record> What the file says of single tiles.
---@field sheet? runtime.map.Sheet
---@field count? integer The frames of that sheet.

---JSON before Tiled 1.2 keeps tiles, their properties and the types in three records, by id.
---@param record runtime.map.Record
---@return table<integer, runtime.map.Record>
local function tiles_by_id(record)
  local tiles = {}
  for _, tile in ipairs(record:children("tiles", "a tile")) do
    tiles[tile:integer("id", nil, 0, grid.GID)] = tile
  end
  for _, part in ipairs {
    { "tiles" },
    { "tileproperties", "properties" },
    { "tilepropertytypes", "propertytypes" },
  } do
    local listed = record:child(part[1])
    for key in next, listed and listed.raw or {} do
      local id = type(key) == "string" and math.tointeger(tonumber(key) or 0.5)
      if id and part[2] then
        tiles[id] = tiles[id] or Record.new({}, record.path, "a tile")
        tiles[id].raw[part[2]] = assert(listed).raw[key]
      elseif id then
        tiles[id] = assert(listed):child(key)
      end
    end
  end
  return tiles
end

---@param reference runtime.map.Record A map's or a template's entry for it.
---@param first_gid integer
---@return runtime.map.Tileset
local function open(reference, first_gid)
  local file = reference:file("source")
  local record = file and document.open(file, "tileset", reference) or reference
  local name = record:string("name", "")
  record.what = ("tileset '%s'"):format(name)
  return {
    record = record,
    name = name,
    file = file,
    first_gid = first_gid,
    tiles = tiles_by_id(record),
  }
end

---@param record runtime.map.Record The tileset's.
---@param sheet runtime.map.Sheet
local function style(record, sheet)
  local offset = record:child("tileoffset")
  if offset then
    sheet.offset_x, sheet.offset_y = offset:number("x", 0), offset:number("y", 0)
  end
  sheet.grid_sized = record:string("tilerendersize", "") == "grid"
  sheet.fit = record:string("fillmode", "") == "preserve-aspect-fit"
end

---@param tileset runtime.map.Tileset
local function load_atlas(tileset)
  local record, size = tileset.record, limits.tile_size
  local sheet = sheets.read(record)
  if sheet then
    local width, height =
      record:integer("tilewidth", nil, 1, size), record:integer("tileheight", nil, 1, size)
    local margin, spacing =
      record:integer("margin", 0, 0, size), record:integer("spacing", 0, 0, size)
    tileset.sheet, tileset.count = sheet, sheets.cut(sheet, width, height, margin, spacing)
    style(record, sheet)
  end
end

---@param tileset runtime.map.Tileset
---@param record runtime.map.Record A tile of a collection. It may show a part of its image.
---@return runtime.map.Sheet?
local function own_sheet(tileset, record)
  local sheet = sheets.read(record)
  if sheet then
    local width, height = math.floor(sheet.natural_width), math.floor(sheet.natural_height)
    local x, y = record:integer("x", 0, 0, width - 1), record:integer("y", 0, 0, height - 1)
    local w, h =
      record:integer("width", 0, 0, limits.tile_size),
      record:integer("height", 0, 0, limits.tile_size)
    width, height =
      math.min(w > 0 and w or width, width - x), math.min(h > 0 and h or height, height - y)
    sheet.source, sheet.natural_width, sheet.natural_height = { x, y, width, height }, width, height
    style(tileset.record, sheet)
  end
  return sheet
end

---Tiled draws the shapes of an isometric tileset on one cell of its grid, at the tile's foot.
---@param tileset runtime.map.Tileset
---@param sheet runtime.map.Sheet
---@return runtime.map.Transform?
local function shape_projection(tileset, sheet)
  local cell, most = tileset.record:child("grid"), limits.tile_size
  if not cell or cell:choice("orientation", "orthogonal", "isometric") == "orthogonal" then
    return nil
  end
  local width, height = cell:integer("width", nil, 1, most), cell:integer("height", nil, 1, most)
  local projected = assert(lattice.isometric(width, height, 1).objects)
  projected[6] = sheet.natural_height - height
  return projected
end

---@param loader runtime.map.Loader
---@param tileset runtime.map.Tileset
---@param tile runtime.map.Record?
---@param sheet runtime.map.Sheet
---@return runtime.map.Figure[]
local function collision_figures(loader, tileset, tile, sheet)
  local group, figures = tile and tile:child("objectgroup"), {}
  if not group then
    return figures
  end
  local projected = shape_projection(tileset, sheet)
  for index, record in ipairs(group:children("objects", "a shape of " .. group.what)) do
    templates.apply(loader, record)
    local outline =
      figure.read(record, group:number("offsetx", 0), group:number("offsety", 0), projected)
    outline.class = record:class()
    outline.properties =
      properties.read(loader.properties, "object", outline.class, record.base, record)
    figures[index] = outline
  end
  return figures
end

---@param loader runtime.map.Loader
---@param tileset runtime.map.Tileset
---@param id integer
---@return runtime.map.TileDef?
local function still_tile(loader, tileset, id)
  local gid, record = tileset.first_gid + id, tileset.tiles[id]
  if not tileset.sheet then
    load_atlas(tileset)
  end
  if record then
    record.what = ("tile %d of %s"):format(id, tileset.record.what)
  end
  local sheet = tileset.sheet and id < tileset.count and tileset.sheet
  sheet = sheet or record and own_sheet(tileset, record)
  if not sheet then
    return nil
  end
  local class = record and record:class() or ""
  local tile = { gid = gid, id = id, tileset = tileset.name, class = class }
  tile.properties = properties.read(loader.properties, "tile", class, record)
  return {
    tile = tile,
    gid = gid,
    sheet = sheet,
    frame = sheet == tileset.sheet and id + 1 or 1,
    figures = collision_figures(loader, tileset, record, sheet),
    anchor = ANCHORS[tileset.record:string("objectalignment", "")],
    record = record,
  }
end

---@param loader runtime.map.Loader
---@param tileset runtime.map.Tileset
---@param def runtime.map.TileDef
local function animate(loader, tileset, def)
  local frames, time = {}, 0
  for index, frame in ipairs(def.record and def.record:children("animation") or {}) do
    local id = frame:integer("tileid", nil, 0, grid.GID)
    local shown = still_tile(loader, tileset, id)
    if not shown then
      frame:fail("is animated with tile %d, which the tileset does not have", id)
    end
    ---@cast shown -nil
    local own, sheet = def.sheet, shown.sheet
    if sheet.natural_width ~= own.natural_width or sheet.natural_height ~= own.natural_height then
      sheet = sheets.stretched(sheet, own)
      shown.sheet = sheet
    end
    local duration = frame:integer("duration", 0, 0, 1 << 31)
    time = duration > 0 and time + duration or math.huge -- Tiled stops on a frame of no length
    frames[index] = { def = shown, ends = time }
    map_data.make_room(loader.level, sheet)
  end
  if frames[1] then
    def.animation = frames
    table.insert(loader.level.animated, def)
  end
end

---@param loader runtime.map.Loader
---@param tileset runtime.map.Tileset
---@param id integer
---@return runtime.map.TileDef?
---@return string? why
local function tile_in(loader, tileset, id)
  local known = loader.level.tile_defs[tileset.first_gid + id]
  if known then
    return known
  end
  local def = still_tile(loader, tileset, id)
  if not def then
    local has = tileset.count and ("%d tiles"):format(tileset.count) or ("no tile %d"):format(id)
    return nil,
      ("which is out of range: %s starts at gid %d and has %s"):format(
        tileset.record.what,
        tileset.first_gid,
        has
      )
  end
  animate(loader, tileset, def)
  map_data.add_tile_def(loader.level, def)
  return def
end

---Opens a map's tilesets, and lets the level find their tiles.
---@param loader runtime.map.Loader
---@param root runtime.map.Record
function tilesets.read(loader, root)
  for index, record in ipairs(root:children("tilesets", "the map")) do
    local tileset = open(record, record:integer("firstgid", 1, 1, grid.GID))
    local class = tileset.record:string("class", "")
    loader.tilesets[index] = tileset
    loader.level.map.tilesets[index] = {
      name = tileset.name,
      class = class,
      first_gid = tileset.first_gid,
      properties = properties.read(loader.properties, "tileset", class, tileset.record),
    }
  end
  function loader.level.find(gid)
    local owner
    for _, tileset in ipairs(loader.tilesets) do
      -- An empty tileset shares its first gid with the next one.
      if tileset.first_gid <= gid and tileset.first_gid >= (owner and owner.first_gid or 0) then
        owner = tileset
      end
    end
    if not owner then
      return nil, "which is out of range: no tileset holds it"
    end
    return tile_in(loader, owner, gid - owner.first_gid)
  end
end

---A template numbers tiles by a tileset entry of its own, and the map need not have that tileset.
---@param loader runtime.map.Loader
---@param reference runtime.map.Record
---@param gid integer
---@return runtime.map.TileDef?
---@return string? why
function tilesets.template_tile(loader, reference, gid)
  local file, id = reference:file("source"), gid - reference:integer("firstgid", 1, 1, grid.GID)
  if not file or id < 0 then
    return nil, "which is out of range: no tileset holds it"
  end
  for _, tileset in ipairs(loader.tilesets) do
    if tileset.file == file then
      return tile_in(loader, tileset, id)
    end
  end
  local tileset = open(reference, (#loader.tilesets + 1) * (grid.GID + 1))
  table.insert(loader.tilesets, tileset)
  return tile_in(loader, tileset, id)
end

return tilesets
