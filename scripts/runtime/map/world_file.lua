-- Reads a .world file, which places maps beside each other by a list or by their file names.
local Record = require "runtime.map.tiled_record"
local assets = require "runtime.game.assets"
local document = require "runtime.map.document"
local limits = require "runtime.map.limits"
local name_pattern = require "runtime.map.name_pattern"
local properties = require "runtime.map.properties"
local tiled = require "runtime.map.tiled"

local world_file = {}

---@class runtime.map.World
---@field path string
---@field levels runtime.map.Level[]
---@field names string[] Of each level's file, as the world file has it.
---@field properties graze.Properties

---A file that was written by hand need not state its type.
---@param root runtime.map.Record
---@return boolean
function world_file.is_world(root)
  return root:get("type") == "world" or (root:get("maps") or root:get("patterns")) ~= nil
end

---Adds the entries that a pattern stands for.
---@param pattern runtime.map.Record
---@param entries runtime.map.Record[]
local function expand(pattern, entries)
  local match, why = name_pattern.compile(pattern:string("regexp"))
  if not match then
    return pattern:refuse("regexp", why --[[@as string]])
  end
  for _, name in ipairs(assets.list_beside(pattern.path)) do
    local column, row = match(name)
    if column and row then
      local raw = {
        fileName = name,
        x = column * pattern:number("multiplierX", 1) + pattern:number("offsetX", 0),
        y = row * pattern:number("multiplierY", 1) + pattern:number("offsetY", 0),
      }
      table.insert(entries, Record.new(raw, pattern.path, pattern.what))
    end
  end
end

---@param root runtime.map.Record
---@param options graze.MapLoadOptions
---@return runtime.map.World
function world_file.read(root, options)
  root.what = "the world"
  local entries = root:children("maps", "a map of the world")
  for _, pattern in ipairs(root:children("patterns", "a pattern of the world")) do
    expand(pattern, entries)
    if #entries > limits.maps then
      break
    end
  end
  if #entries > limits.maps then
    root:fail("has more than the limit of %d maps", limits.maps)
  end
  local world = { path = root.path, levels = {}, names = {} }
  local reader = properties.reader(options.project)
  world.properties = properties.read(reader, "world", root:string("class", ""), root)
  for index, entry in ipairs(entries) do
    local file = entry:file("fileName") or entry:refuse("fileName", "the path of a map")
    local map = document.open(file --[[@as string]], "map", entry)
    world.levels[index] = tiled.read(map, options, entry:number("x", 0), entry:number("y", 0))
    world.names[index] = entry:string("fileName")
  end
  return world
end

return world_file
