-- Builds a level from ASCII art.
local cells = require "host.cells"
local figure = require "runtime.map.figure"
local grid = require "runtime.map.grid"
local legends = require "runtime.map.legends"
local map_data = require "runtime.map.map_data"
local limits = require "runtime.map.limits"
local objects = require "runtime.map.objects"

local ascii = {}

local BLANK = { [" "] = true, ["."] = true }

---@param format string
---@param ... any
local function fail(format, ...)
  error("graze.map.parse: " .. format:format(...), 0)
end

---The rows of the art, without the blank lines around it or the indentation that all share.
---@param text string
---@return string[]
local function rows_of(text)
  local rows, last, indent = {}, 0, math.maxinteger
  text = text:gsub("^\xef\xbb\xbf", ""):gsub("\r\n?", "\n")
  for line in (text .. "\n"):gmatch("([^\n]*)\n") do
    local start = line:find("%S")
    if start or last > 0 then
      rows[#rows + 1] = start and line:match("^.*%S") or ""
    end
    if start then
      last, indent = #rows, math.min(indent, start - 1)
    end
    if #rows > limits.column then
      fail("the text has more than the limit of %d rows", limits.column)
    end
  end
  local trimmed = {}
  for row = 1, last do
    trimmed[row] = rows[row]:sub(indent + 1)
  end
  return trimmed
end

---@param rows string[]
---@return integer
local function width_of(rows)
  local width = 0
  for row, line in ipairs(rows) do
    width = math.max(width, utf8.len(line) or fail("row %d is not UTF-8", row - 1) or 0)
  end
  if width > limits.column or width * #rows > limits.cells then
    fail(
      "%d x %d is past the limit of %d across and %d cells",
      width,
      #rows,
      limits.column,
      limits.cells
    )
  end
  return width
end

---@param size any
---@param name string
---@return integer
local function check_size(size, name)
  local whole = math.tointeger(size)
  if not whole or whole < 1 or whole > limits.tile_size then
    fail("%s must be a whole number from 1 to %d, got %s", name, limits.tile_size, size)
  end
  return whole --[[@as integer]]
end

---@param layer runtime.map.Layer
---@param entry runtime.map.Entry
---@param column integer
---@param row integer
local function add_object(layer, entry, column, row)
  local level = layer.level
  if #layer.objects == limits.objects then
    fail("the text has more than the limit of %d objects", limits.objects)
  end
  local x, y = column * level.tile_width, row * level.tile_height
  local public = { id = #layer.objects + 1, name = entry.name, class = entry.object, x = x, y = y }
  public.visible, public.opacity, public.properties = true, 1, {}
  for key, value in next, entry.def.tile.properties do
    public.properties[key] = value
  end
  local box = figure.box(x, y, level.tile_width, level.tile_height)
  objects.add(
    layer,
    { public = public, box = box, outline = entry.outline, angle = 0, def = entry.def, cell = 0 }
  )
end

---@param text string
---@param legend table
---@param options graze.MapParseOptions
---@return runtime.map.Level
function ascii.parse(text, legend, options)
  local tile_width = check_size(options.tile_width or 16, "tile_width")
  local tile_height = check_size(options.tile_height or tile_width, "tile_height")
  local rows = rows_of(text)
  local level = map_data.new("the parsed map", width_of(rows), #rows, tile_width, tile_height)
  local entries = legends.read(level, legend)
  local tiles = map_data.add_layer(level, nil, "tiles", "tiles")
  local things = map_data.add_layer(level, nil, "objects", "objects")
  tiles.grid = grid.new()
  for index, line in ipairs(rows) do
    local gids, row = {}, index - 1
    for character in line:gmatch(utf8.charpattern) do
      local entry, column = entries[character], #gids
      if not entry and not BLANK[character] then
        local name = character == "\t" and "a tab" or "'" .. character .. "'"
        fail("the legend has no entry for %s, in column %d, row %d", name, column, row)
      elseif entry and entry.object then
        add_object(things, entry, column, row)
      end
      gids[column + 1] = entry and not entry.object and entry.def.gid or 0
    end
    local piece = gids[1] and grid.piece(assert(cells.from_array(gids)), 0, #gids, 0)
    if piece then
      grid.join(tiles.grid, row, { piece })
    end
  end
  return level
end

return ascii
