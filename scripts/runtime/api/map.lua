-- graze.map: levels from Tiled's files and from ASCII art.
local check = require "runtime.api.check"
local ascii = require "runtime.map.ascii"
local document = require "runtime.map.document"
local methods = require "runtime.map.methods"
local tiled = require "runtime.map.tiled"
local world_file = require "runtime.map.world_file"
local world_methods = require "runtime.map.world_methods"

local map = {}

---@param path string
---@param options? graze.MapLoadOptions
---@return graze.Map|graze.MapWorld
function map.load(path, options)
  check.argument("load", 1, path, "string")
  options = check.options("load", options, { project = "string" })
  local root = document.open(path, "map")
  if world_file.is_world(root) then
    return world_methods.attach(world_file.read(root, options))
  end
  return methods.attach(tiled.read(root, options, 0, 0))
end

---@param text string
---@param legend table<string, string|graze.LegendEntry>
---@param options? graze.MapParseOptions
---@return graze.Map
function map.parse(text, legend, options)
  check.argument("parse", 1, text, "string")
  check.argument("parse", 2, legend, "table")
  local sizes = check.options("parse", options, { tile_width = "number", tile_height = "number" })
  return methods.attach(ascii.parse(text, legend, sizes))
end

return map
