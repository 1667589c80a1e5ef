-- graze.map: levels from Tiled's files and from ASCII art.
local check = require "runtime.api.check"
local ascii = require "runtime.map.ascii"
local methods = require "runtime.map.methods"
local tiled = require "runtime.map.tiled"

local map = {}

---@param path string
---@param options? graze.MapLoadOptions
---@return graze.Map
function map.load(path, options)
  check.argument("load", 1, path, "string")
  return methods.attach(tiled.load(path, check.options("load", options, { project = "string" })))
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
