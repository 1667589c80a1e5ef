-- The methods of maps and layers.
local check = require "runtime.api.check"
local grid = require "runtime.map.grid"
local map_data = require "runtime.map.map_data"
local limits = require "runtime.map.limits"
local object_index = require "runtime.map.object_index"
local objects = require "runtime.game.userdata_kinds"
local tile_placement = require "runtime.map.tile_placement"
local render = require "runtime.map.render"
local run = require "runtime.game.run_state"
local solids = require "runtime.map.solids"
local wording = require "runtime.util.wording"

local methods = {}

---@type table<table, runtime.map.Level>, table<table, runtime.map.Layer>
local level_behind, layer_behind =
  setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })

---@param map any
---@param name string
---@return runtime.map.Level
local function level_of(map, name)
  return level_behind[map] or error(("'%s' needs a map: write map:%s(...)"):format(name, name), 0)
end

---@param layer any
---@param name string
---@return runtime.map.Layer
local function layer_of(layer, name)
  return layer_behind[layer]
    or error(("'%s' needs a layer: write layer:%s(...)"):format(name, name), 0)
end

---@param public any
---@param name string
---@return runtime.map.Grid
---@return runtime.map.Level
local function grid_of(public, name)
  local layer = layer_of(public, name)
  if not layer.grid then
    error(("'%s' needs a tile layer, and '%s' is not one"):format(name, public.name), 0)
  end
  return layer.grid, layer.level
end

local Map, Layer = {}, {}

function Map:draw()
  render.draw(level_of(self, "draw"))
end

---@param world graze.World
---@param options? graze.MapAddOptions
---@return graze.Shape[]
function Map:add_to(world, options)
  local level = level_of(self, "add_to")
  return solids.add({ level }, level.path, world, options)
end

---@return number, number, number, number
function Map:bounds()
  local level = level_of(self, "bounds")
  local area = level.area
  if not area then
    return level.x, level.y, 0, 0
  end
  local x, y, w, h = level.projection:bounds(area[1], area[2], area[3] - area[1], area[4] - area[2])
  return level.x + x, level.y + y, w, h
end

---@param x number
---@param y number
---@return integer, integer
function Map:cell_at(x, y)
  local level = level_of(self, "cell_at")
  check.argument("cell_at", 1, x, "number")
  check.argument("cell_at", 2, y, "number")
  local column, row = level.projection:cell_at(x - level.x, y - level.y)
  return check.integer("cell_at", 1, column), check.integer("cell_at", 2, row)
end

---@param column integer
---@param row integer
---@return number, number
function Map:cell_center(column, row)
  local level = level_of(self, "cell_center")
  column, row = check.integer("cell_center", 1, column), check.integer("cell_center", 2, row)
  local x, y, w, h = level.projection:bounds(column, row, 1, 1)
  return level.x + x + w / 2, level.y + y + h / 2
end

---@param name string|integer
---@return graze.MapObject?
function Map:object(name)
  return object_index.find(level_of(self, "object").map.objects, name)
end

---@param class string
---@return graze.MapObject[]
function Map:objects_of(class)
  return object_index.of_class(level_of(self, "objects_of").map.objects, class)
end

---@param level runtime.map.Level
---@param name string
---@param position integer
---@param key any A gid, or a character of a legend.
---@return runtime.map.TileDef?
local function tile_def_of(level, name, position, key)
  if type(key) == "string" then
    return level.legend[key]
  end
  return (map_data.tile_def(level, check.integer(name, position, key)))
end

---@param gid integer|string
---@return graze.MapTile?
function Map:tile(gid)
  local def = tile_def_of(level_of(self, "tile"), "tile", 1, gid)
  return def and def.tile
end

function Layer:draw()
  local layer = layer_of(self, "draw")
  render.draw(layer.level, layer)
end

---@param column integer
---@param row integer
---@return graze.MapTile?, boolean?, boolean?, boolean?, number?
function Layer:get(column, row)
  local cells, level = grid_of(self, "get")
  local cell = grid.get(cells, check.integer("get", 1, column), check.integer("get", 2, row))
  local def = level.tile_defs[cell & grid.GID]
  if not def then
    return nil
  end
  local flip_x, flip_y = cell & grid.FLIP_X ~= 0, cell & grid.FLIP_Y ~= 0
  local degrees, is_diagonal = tile_placement.turn(level, cell)
  if level.projection.orientation == "hexagonal" then
    return def.tile, flip_x, flip_y, is_diagonal, math.rad(degrees)
  end
  return def.tile, flip_x, flip_y, is_diagonal
end

---@param level runtime.map.Level
---@param tile any
---@return integer
local function gid_of(level, tile)
  if not tile or tile == 0 then
    return 0
  end
  local def = tile_def_of(level, "set", 3, type(tile) == "table" and tile.gid or tile)
  if not def or def.gid > grid.GID or type(tile) == "table" and def.tile ~= tile then
    wording.bad_argument(3, "set", "a tile of this map", tile)
  end
  return assert(def).gid
end

---@param cells runtime.map.Grid
---@param level runtime.map.Level
---@param column integer
---@param row integer
---@param gid integer
local function set_cell(cells, level, column, row, gid)
  grid.set(cells, column, row, gid)
  if gid ~= 0 then
    map_data.cover(level, column, row, 1, 1)
  end
end

---@param column integer
---@param row integer
---@param tile graze.MapTile|integer|string|nil
function Layer:set(column, row, tile)
  local cells, level = grid_of(self, "set")
  local far = limits.column
  local area = level.infinite and { -far, -far, far, far } or assert(level.area)
  column, row = check.integer("set", 1, column), check.integer("set", 2, row)
  if column < area[1] or row < area[2] or column >= area[3] or row >= area[4] then
    error(("column %d, row %d is outside the map"):format(column, row), 0)
  end
  local gid = gid_of(level, tile)
  set_cell(cells, level, column, row, gid)
  if objects.hidden[self] then
    objects.hidden[self][row << 32 | column & 0xffffffff] = gid
  end
end

-- A reload gives each map the cells that its file has now, and keeps what scripts have set.
function objects.after_patching.maps()
  for public, layer in next, layer_behind do
    for place, gid in next, objects.hidden[public] or {} do
      if gid == 0 or layer.level.tile_defs[gid] then
        local column, row = string.unpack("<i4i4", string.pack("<i8", place))
        set_cell(layer.grid, layer.level, column, row, gid)
      end
    end
  end
end

---@return fun(): integer?, integer?, graze.MapTile?
function Layer:cells()
  local cells, level = grid_of(self, "cells")
  local next_run, column, row, cell, left = grid.runs(cells, {}), 0, 0, 0, 0
  return function()
    if left == 0 then
      local first
      first, row, cell, left = next_run()
      if not first then
        return nil
      end
      column = first - 1
    end
    column, left = column + 1, left - 1
    return column, row, level.tile_defs[cell & grid.GID].tile
  end
end

---The orientation is inherited, since stored recordings hold checksums of a map's own fields.
---@param orientation graze.MapOrientation
---@return table
local function map_metatable(orientation)
  local members = { orientation = orientation }
  for name, method in next, Map do
    members[name] = method
  end
  return { __index = members, __name = "graze.Map", __metatable = "graze.Map" }
end

local LAYER = { __index = Layer, __name = "graze.MapLayer", __metatable = "graze.MapLayer" }

---Makes a finished level ready for scripts.
---@param level runtime.map.Level
---@return graze.Map
function methods.attach(level)
  for _, layer in ipairs(level.all_layers) do
    layer_behind[setmetatable(layer.public, LAYER)] = layer
    objects.hidden[layer.public] = run.baseline and layer.grid and {} or nil
  end
  level_behind[setmetatable(level.map, map_metatable(level.projection.orientation))] = level
  return level.map
end

if run.count_arguments then
  run.count_arguments("Map", Map, true)
  run.count_arguments("MapLayer", Layer, true)
end

return methods
