-- The methods of maps and layers.
local check = require "runtime.api.check"
local graze = require "graze"
local grid = require "runtime.map.grid"
local levels = require "runtime.map.levels"
local limits = require "runtime.map.limits"
local render = require "runtime.map.render"
local solids = require "runtime.map.solids"
local wording = require "runtime.util.wording"

local methods = {}

local ADD_OPTIONS =
  { layers = "string or table", merge = "boolean", fields = "table", filter = "function" }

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
  if not pcall(graze.World().has, world, graze.Rect(0, 0, 0, 0)) then
    wording.bad_argument(1, "add_to", "World", world)
  end
  return solids.add(level, world, check.options("add_to", options, ADD_OPTIONS))
end

---@return number, number, number, number
function Map:bounds()
  local level = level_of(self, "bounds")
  local area, w, h = level.area or { 0, 0, 0, 0 }, level.tile_width, level.tile_height
  return area[1] * w, area[2] * h, (area[3] - area[1]) * w, (area[4] - area[2]) * h
end

---@param x number
---@param y number
---@return integer, integer
function Map:cell_at(x, y)
  local level = level_of(self, "cell_at")
  check.argument("cell_at", 1, x, "number")
  check.argument("cell_at", 2, y, "number")
  return check.integer("cell_at", 1, x // level.tile_width),
    check.integer("cell_at", 2, y // level.tile_height)
end

---@param name string|integer
---@return graze.MapObject?
function Map:object(name)
  local level, key = level_of(self, "object"), "id"
  if type(name) ~= "number" then
    check.argument("object", 1, name, "string")
    key = "name"
  end
  for _, object in ipairs(level.map.objects) do
    if object[key] == name then
      return object
    end
  end
  return nil
end

---@param class string
---@return graze.MapObject[]
function Map:objects_of(class)
  local level, found = level_of(self, "objects_of"), {}
  check.argument("objects_of", 1, class, "string")
  for _, object in ipairs(level.map.objects) do
    if object.class == class then
      found[#found + 1] = object
    end
  end
  return found
end

---@param level runtime.map.Level
---@param name string
---@param position integer
---@param key any A gid, or a character of a legend.
---@return runtime.map.Look?
local function look_of(level, name, position, key)
  if type(key) == "string" then
    return level.legend[key]
  end
  return (levels.look(level, check.integer(name, position, key)))
end

---@param gid integer|string
---@return graze.MapTile?
function Map:tile(gid)
  local look = look_of(level_of(self, "tile"), "tile", 1, gid)
  return look and look.tile
end

function Layer:draw()
  local layer = layer_of(self, "draw")
  render.draw(layer.level, layer)
end

---@param column integer
---@param row integer
---@return graze.MapTile?, boolean?, boolean?, boolean?
function Layer:get(column, row)
  local cells, level = grid_of(self, "get")
  local cell = grid.get(cells, check.integer("get", 1, column), check.integer("get", 2, row))
  local look = level.looks[cell & grid.GID]
  if not look then
    return nil
  end
  return look.tile, cell & grid.FLIP_X ~= 0, cell & grid.FLIP_Y ~= 0, cell & grid.FLIP_DIAGONAL ~= 0
end

---@param level runtime.map.Level
---@param tile any
---@return integer
local function gid_of(level, tile)
  if not tile or tile == 0 then
    return 0
  end
  local look = look_of(level, "set", 3, type(tile) == "table" and tile.gid or tile)
  if not look or look.gid > grid.GID or type(tile) == "table" and look.tile ~= tile then
    wording.bad_argument(3, "set", "a tile of this map", tile)
  end
  return assert(look).gid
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
  grid.set(cells, column, row, gid_of(level, tile))
  if tile then
    levels.cover(level, column, row, 1, 1)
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
    return column, row, level.looks[cell & grid.GID].tile
  end
end

local MAP = { __index = Map, __name = "graze.Map", __metatable = "graze.Map" }
local LAYER = { __index = Layer, __name = "graze.MapLayer", __metatable = "graze.MapLayer" }

---Makes a finished level ready for scripts.
---@param level runtime.map.Level
---@return graze.Map
function methods.attach(level)
  for _, layer in ipairs(level.all_layers) do
    layer_behind[setmetatable(layer.public, LAYER)] = layer
  end
  level_behind[setmetatable(level.map, MAP)] = level
  return level.map
end

return methods
