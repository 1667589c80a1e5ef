-- Decodes the cells of a tile layer, in every encoding, whole or in chunks.
local cells = require "host.cells"
local decompress = require "host.decompress"
local grid = require "runtime.map.grid"
local map_data = require "runtime.map.map_data"
local limits = require "runtime.map.limits"

local tile_data = {}

local CODECS = { zlib = decompress.inflate, gzip = decompress.inflate, zstd = decompress.zstd }

---@param layer runtime.map.Record
---@param block runtime.map.Record
---@param count integer
---@return string
local function from_base64(layer, block, count)
  local bytes, why = decompress.base64(block:string("data"))
  local compression = layer:string("compression", ""):lower()
  if compression ~= "" and not CODECS[compression] then
    layer:refuse("compression", "zlib, gzip or zstd")
  elseif bytes and compression ~= "" then
    bytes, why = CODECS[compression](bytes, 4 * count + 4)
  end
  if not bytes then
    block:fail("has damaged %s data: %s", compression == "" and "base64" or compression, why)
  end
  return bytes --[[@as string]]
end

---@param layer runtime.map.Record
---@param block runtime.map.Record The layer itself, or one of its chunks.
---@param width integer
---@param height integer
---@return string
local function decode(layer, block, width, height)
  local encoding, data = layer:string("encoding", "csv"):lower(), block:get("data")
  local packed, bad
  if type(data) == "table" then
    packed, bad = cells.from_array(data)
  elseif encoding == "csv" or encoding == "" then
    packed, bad = cells.from_csv(block:string("data"))
  elseif encoding == "base64" then
    packed = from_base64(layer, block, width * height)
  else
    layer:refuse("encoding", "csv or base64")
  end
  if not packed then
    block:fail("has something that is not a gid in column %d, row %d", bad % width, bad // width)
  elseif #packed ~= 4 * width * height then
    local found = #packed > 4 * width * height and "more" or #packed // 4
    block:fail("should have %d x %d = %d cells, and has %s", width, height, width * height, found)
  end
  return packed --[[@as string]]
end

---@param level runtime.map.Level
---@param record runtime.map.Record
---@param count integer
local function count_cells(level, record, count)
  level.cell_count = level.cell_count + count
  if level.cell_count > limits.cells then
    record:fail("takes the map past the limit of %d cells in all layers", limits.cells)
  end
end

---@param level runtime.map.Level
---@param layer runtime.map.Record
---@param block runtime.map.Record
---@param rows table<integer, runtime.map.Row[]> The pieces of each row so far.
local function read_block(level, layer, block, rows)
  local x = block:integer("x", 0, -limits.column, limits.column)
  local y = block:integer("y", 0, -limits.column, limits.column)
  local width = block:integer("width", level.map.width, 0, limits.column)
  local height = block:integer("height", level.map.height, 0, limits.column)
  if width * height == 0 then
    return
  end
  count_cells(level, block, width * height)
  local packed = decode(layer, block, width, height)
  local at, cell = cells.next_run(packed, 0, level.tile_defs)
  while at do
    local gid = cell & grid.GID
    local def, why = map_data.tile_def(level, gid)
    if not def then
      local column, row = x + at % width, y + at // width
      block:fail("has gid %d in column %d, row %d, %s", gid, column, row, why)
    end
    at, cell = cells.next_run(packed, at, level.tile_defs)
  end
  for row = y, y + height - 1 do
    local piece = grid.piece(packed, (row - y) * width, width, x)
    if piece then
      map_data.cover(level, piece.first, row, piece.last - piece.first + 1, 1)
      rows[row] = rows[row] or {}
      table.insert(rows[row], piece)
    end
  end
end

---@param a runtime.map.Row
---@param b runtime.map.Row
---@return boolean
local function is_left_of(a, b)
  return a.first < b.first
end

---@param level runtime.map.Level
---@param layer runtime.map.Record
---@return runtime.map.Grid
function tile_data.read(level, layer)
  local rows, data = {}, layer:get("data")
  local blank = data == nil or type(data) == "string" and data:find("^%s*$")
  local no_elements = data == "" and not layer:get("encoding") -- <data/>
  if layer:get("chunks") or level.infinite and blank or no_elements then
    for _, chunk in ipairs(layer:children("chunks", "a chunk of " .. layer.what)) do
      read_block(level, layer, chunk, rows)
    end
  else
    read_block(level, layer, layer, rows)
  end
  local result = grid.new()
  for row, pieces in next, rows do
    table.sort(pieces, is_left_of)
    for index = 2, #pieces do
      local gap = pieces[index].first - pieces[index - 1].last - 1
      if gap < 0 then
        layer:fail("has chunks that overlap in row %d", row)
      end
      count_cells(level, layer, gap)
    end
  end
  for row, pieces in next, rows do
    grid.join(result, row, pieces)
  end
  return result
end

return tile_data
