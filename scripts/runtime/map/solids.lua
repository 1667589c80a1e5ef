-- Finds the solids of a level and adds them to a world.
local check = require "runtime.api.check"
local figure = require "runtime.map.figure"
local graze = require "graze"
local grid = require "runtime.map.grid"
local map_data = require "runtime.map.map_data"
local limits = require "runtime.map.limits"
local merge = require "runtime.map.merge"
local objects = require "runtime.map.objects"
local tile_placement = require "runtime.map.tile_placement"
local solidity = require "runtime.map.solidity"
local wording = require "runtime.util.wording"

local solids = {}

local OPTIONS =
  { layers = "string or table", merge = "boolean", fields = "table", filter = "function" }

---One call of add_to.
---@class runtime.map.Job
---@field level runtime.map.Level The one that is being searched.
---@field options graze.MapAddOptions
---@field shapes graze.Shape[]
---@field fields table[] For each shape.

---One shape of a tile, measured from its cell's top left.
---@class runtime.map.Part
---@field shape any
---@field fields table
---@field tile graze.MapTile
---@field class string
---@field properties graze.Properties
---@field key? string The same for shapes that may be joined.
---@field is_cell? boolean Whether it is the outline of a cell that is no Rect.
---@field across? boolean Whether it spans its cell's width.
---@field down? boolean

---@param ... table?
---@return table
local function overlay(...)
  local result = {}
  for index = 1, select("#", ...) do
    for key, value in next, select(index, ...) or {} do
      result[key] = value
    end
  end
  return result
end

---@param job runtime.map.Job
---@param source graze.MapTile|graze.MapObject
---@param layer runtime.map.Layer
---@return boolean? wanted
---@return table? fields
local function ask_filter(job, source, layer)
  local answer = job.options.filter and job.options.filter(source, layer.public)
  if answer == nil then
    return nil
  end
  return answer ~= false, type(answer) == "table" and answer or nil
end

---The body fields of one shape, or nil if it is not solid.
---@param job runtime.map.Job
---@param flags runtime.map.Solidity By its tile or object.
---@param outline runtime.map.Figure? The collision shape that it came from.
---@param wanted boolean?
---@param extra table?
---@param fixed boolean
---@return table?
local function body_fields(job, flags, outline, wanted, extra, fixed)
  flags = outline and solidity.read(outline, flags) or flags
  if wanted == nil then
    wanted = flags.solid or flags.solid == nil and outline ~= nil
  end
  local own = { one_way = flags.one_way, sensor = flags.sensor, layer = flags.layer }
  return wanted and overlay({ fixed = fixed }, job.options.fields, own, extra) or nil
end

---The same text for tables with the same content. An object that a property names counts as itself.
---@param value any
---@param depth? integer
---@return string
local function signature(value, depth)
  depth = depth or 1
  if type(value) ~= "table" or depth > 8 or type(value.shape) == "userdata" then
    return type(value) == "userdata" and ("%p"):format(value) or ("%q"):format(tostring(value))
  end
  local words = {}
  for key, member in next, value do
    words[#words + 1] = tostring(key) .. "=" .. signature(member, depth + 1)
  end
  table.sort(words)
  return "{" .. table.concat(words, ",") .. "}"
end

---@param level runtime.map.Level
---@param part runtime.map.Part
local function set_merge_key(level, part)
  local shape = part.shape
  if part.is_cell and level.projection.can_merge then
    part.across = not part.fields.one_way -- joining could bury a side that is stood on
    part.down = part.across
  elseif shape.kind == "rect" and level.projection.orientation == "orthogonal" then
    part.across = shape.x == 0 and shape.w == level.tile_width
    part.down = shape.y == 0 and shape.h == level.tile_height and not part.fields.one_way
  end
  if part.across or part.down then
    local box = ("%q %a %a %a %a"):format(part.class, shape:bounds())
    part.key = box .. signature(part.fields) .. "|" .. signature(part.properties)
  end
end

---@param job runtime.map.Job
---@param layer runtime.map.Layer
---@param inherited runtime.map.Solidity
---@param cell integer
---@return runtime.map.Part[]
local function parts_of(job, layer, inherited, cell)
  local level, parts = job.level, {}
  local def = level.tile_defs[cell & grid.GID]
  local tile, flags = def.tile, solidity.read(def.tile, inherited)
  local wanted, extra = ask_filter(job, tile, layer)
  local place = tile_placement.transform(
    level,
    def.sheet,
    cell,
    0,
    level.projection.height,
    tile_placement.cell_size(level, def.sheet)
  )
  for index = 1, math.max(#def.figures, 1) do
    local outline = def.figures[index]
    local fields = body_fields(job, flags, outline, wanted, extra, true)
    local is_cell = not outline and level.projection.orientation ~= "orthogonal"
    local shapes = outline and figure.shapes(outline, place)
      or is_cell and { graze.Polygon(level.projection:outline(1, 1)) }
      or { graze.Rect(0, 0, level.tile_width, level.tile_height) }
    for _, shape in ipairs(fields and shapes or {}) do
      local part = { shape = shape, fields = fields, tile = tile, is_cell = is_cell }
      part.class = outline and outline.class ~= "" and outline.class or tile.class
      part.properties = overlay(tile.properties, outline and outline.properties)
      if job.options.merge then
        set_merge_key(level, part)
      end
      parts[#parts + 1] = part
    end
  end
  return parts
end

---@param job runtime.map.Job
---@param count integer
local function check_count(job, count)
  if #job.shapes + count > limits.solids then
    local message =
      "%s: more than the limit of %d solids; add_to(world, { merge = true }) makes fewer"
    error(message:format(job.level.path, limits.solids), 0)
  end
end

---@param job runtime.map.Job
---@param layer runtime.map.Layer
---@param inherited runtime.map.Solidity
---@return runtime.map.Block[]
local function solid_blocks(job, layer, inherited)
  local parts_by_cell, scenery, blocks = {}, {}, merge.new()
  for column, row, cell, count in grid.runs(layer.grid, scenery) do
    local parts = parts_by_cell[cell] or parts_of(job, layer, inherited, cell)
    parts_by_cell[cell], scenery[cell & grid.GID] = parts, not parts[1] or nil
    local stride = #parts == 1 and parts[1].across and count or 1
    for at = column, column + count - 1, stride do
      for index = 1, #parts do
        merge.add(blocks, parts[index], at, row, stride)
      end
      check_count(job, #blocks.done)
    end
  end
  return merge.finish(blocks)
end

---@param job runtime.map.Job
---@param layer runtime.map.Layer
---@param inherited runtime.map.Solidity
local function find_tiles(job, layer, inherited)
  local x, y = map_data.offset(layer)
  local projection = job.level.projection
  local blocks = solid_blocks(job, layer, inherited)
  for index, block in ipairs(blocks) do
    blocks[index] = nil -- a large map needs the memory
    local part, column, row = block.part, block.column, block.row
    local left, top = projection:corner(column, row)
    local shape = part.shape:copy()
    if part.key and part.is_cell then
      shape = graze.Polygon(projection:outline(block.columns, block.rows)) --[[@as any]]
    elseif part.key then
      shape.w, shape.h = shape.w * block.columns, shape.h * block.rows
    end
    shape:translate(x + left, y + top)
    shape.data = {
      tile = part.tile,
      layer = layer.public.name,
      class = part.class,
      properties = part.properties,
      column = column,
      row = row,
    }
    table.insert(job.shapes, shape)
    table.insert(job.fields, part.fields)
  end
end

---@param job runtime.map.Job
---@param layer runtime.map.Layer
---@param inherited runtime.map.Solidity
local function find_objects(job, layer, inherited)
  for _, object in ipairs(layer.objects) do
    local public = object.public
    local flags, wanted, extra = solidity.read(public, inherited), ask_filter(job, public, layer)
    local fields, taken = {}, false
    for index, shape in ipairs(public.shapes) do
      fields[index] = body_fields(job, flags, object.figures[shape], wanted, extra, not public.tile)
      taken = taken or fields[index] ~= nil and shape.id ~= nil
    end
    if taken then -- a shape can be in one world only
      objects.make_shapes(object)
    end
    for index, shape in ipairs(public.shapes) do
      if fields[index] then
        table.insert(job.shapes, shape)
        table.insert(job.fields, fields[index])
      end
    end
  end
end

---@param all runtime.map.Level[]
---@param path string
---@param names string|string[]
---@return table<runtime.map.Layer, boolean>
local function chosen_layers(all, path, names)
  local chosen = {}
  for _, name in ipairs(type(names) == "table" and names or { names }) do
    local known, is_known, found = {}, {}, false
    for _, level in ipairs(all) do
      for _, layer in ipairs(level.all_layers) do
        local full_name = map_data.path_of(layer)
        known[#known + 1], is_known[full_name] = not is_known[full_name] and full_name or nil, true
        if name == layer.public.name or name == full_name then
          chosen[layer], found = true, true
        end
      end
    end
    if not found then
      error(("%s has no layer '%s' (it has: %s)"):format(path, name, table.concat(known, ", ")), 0)
    end
  end
  return chosen
end

---@param job runtime.map.Job
---@param chosen table<runtime.map.Layer, boolean>?
local function find_all(job, chosen)
  local flags_of = {}
  for _, layer in ipairs(job.level.all_layers) do
    local flags = solidity.read(layer.public, flags_of[layer.parent] or {})
    flags_of[layer] = flags
    if chosen and (chosen[layer] or chosen[layer.parent]) then
      chosen[layer], flags.solid = true, true
    elseif flags.solid == nil and solidity.is_solid_name(layer.public.name) then
      flags.solid = true
    end
    if not chosen or chosen[layer] then
      if layer.grid then
        find_tiles(job, layer, flags)
      elseif layer.objects then
        find_objects(job, layer, flags)
      end
    end
  end
end

---@param all runtime.map.Level[] A map, or those of a world file.
---@param path string
---@param world graze.World
---@param options? graze.MapAddOptions
---@return graze.Shape[]
function solids.add(all, path, world, options)
  if not pcall(graze.World().has, world, graze.Rect(0, 0, 0, 0)) then
    wording.bad_argument(1, "add_to", "World", world)
  end
  options = check.options("add_to", options, OPTIONS)
  local job = { options = options, shapes = {}, fields = {} }
  local chosen = options.layers and chosen_layers(all, path, options.layers) or nil
  for _, level in ipairs(all) do
    job.level = level
    find_all(job, chosen)
  end
  for index, shape in ipairs(job.shapes) do
    world:add(shape, job.fields[index])
  end
  return job.shapes
end

return solids
