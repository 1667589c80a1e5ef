-- The methods of what a .world file gives: those of a map, over all of its maps.
local check = require "runtime.api.check"
local methods = require "runtime.map.methods"
local object_index = require "runtime.map.object_index"
local render = require "runtime.map.render"
local solids = require "runtime.map.solids"
local run = require "runtime.game.run_state"

local world_methods = {}

---@type table<table, runtime.map.World>
local world_behind = setmetatable({}, { __mode = "k" })

---@param public any
---@param name string
---@return runtime.map.World
local function world_of(public, name)
  return world_behind[public]
    or error(("'%s' needs a map: write map:%s(...)"):format(name, name), 0)
end

local MapWorld = {}

function MapWorld:draw()
  for _, level in ipairs(world_of(self, "draw").levels) do
    render.draw(level)
  end
end

---@param world graze.World
---@param options? graze.MapAddOptions
---@return graze.Shape[]
function MapWorld:add_to(world, options)
  local behind = world_of(self, "add_to")
  return solids.add(behind.levels, behind.path, world, options)
end

---@return number, number, number, number
function MapWorld:bounds()
  local left, top, right, bottom = 0.0, 0.0, 0.0, 0.0
  for index, level in ipairs(world_of(self, "bounds").levels) do
    local x, y, w, h = level.map:bounds()
    if index == 1 then
      left, top, right, bottom = x, y, x, y
    end
    left, top = math.min(left, x), math.min(top, y)
    right, bottom = math.max(right, x + w), math.max(bottom, y + h)
  end
  return left, top, right - left, bottom - top
end

---@param x number
---@param y number
---@return graze.Map?
function MapWorld:map_at(x, y)
  local all = world_of(self, "map_at").levels
  check.argument("map_at", 1, x, "number")
  check.argument("map_at", 2, y, "number")
  for index = #all, 1, -1 do
    local level = all[index]
    local area, column, row = level.area, level.projection:cell_at(x - level.x, y - level.y)
    if area and column >= area[1] and row >= area[2] and column < area[3] and row < area[4] then
      return level.map
    end
  end
  return nil
end

---@param name string|integer
---@return graze.MapObject?
function MapWorld:object(name)
  return object_index.find(world_of(self, "object") and self.objects, name)
end

---@param class string
---@return graze.MapObject[]
function MapWorld:objects_of(class)
  return object_index.of_class(world_of(self, "objects_of") and self.objects, class)
end

local WORLD = { __index = MapWorld, __name = "graze.MapWorld", __metatable = "graze.MapWorld" }

---Makes a world file's maps ready for scripts.
---@param world runtime.map.World
---@return graze.MapWorld
function world_methods.attach(world)
  local maps, objects = {}, {}
  for index, level in ipairs(world.levels) do
    local map, name = methods.attach(level), world.names[index]
    maps[index], maps[name] = map, maps[name] or map
    table.move(map.objects, 1, #map.objects, #objects + 1, objects)
  end
  local public =
    setmetatable({ maps = maps, objects = objects, properties = world.properties }, WORLD)
  world_behind[public] = world
  return public
end

if run.count_arguments then
  run.count_arguments("MapWorld", MapWorld, true)
end

return world_methods
