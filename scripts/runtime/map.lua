-- graze.map: levels from Tiled's files and from ASCII art.
local arguments = require "runtime.map.arguments"
local ascii = require "runtime.map.ascii"
local methods = require "runtime.map.methods"
local tiled = require "runtime.map.tiled"

local map = {}

---@param path string
---@param options? graze.MapLoadOptions
---@return graze.Map
function map.load(path, options)
  arguments.check("load", 1, path, "string")
  return methods.attach(
    tiled.load(path, arguments.options("load", options, { project = "string" }))
  )
end

---@param text string
---@param legend table<string, string|graze.LegendEntry>
---@param options? graze.MapParseOptions
---@return graze.Map
function map.parse(text, legend, options)
  arguments.check("parse", 1, text, "string")
  arguments.check("parse", 2, legend, "table")
  local sizes =
    arguments.options("parse", options, { tile_width = "number", tile_height = "number" })
  return methods.attach(ascii.parse(text, legend, sizes))
end

return map
