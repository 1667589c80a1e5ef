-- A packed game is the graze program with a zip at its end. The zip's comment names the game.
local pack = require "host.pack"

local packed = {}

local MARK = "graze game: "
local MAX_NAME_BYTES = 255
local END_RECORD, END_RECORD_BYTES = "PK\5\6", 22

-- Zip 2.0, UTF-8 names, deflate, and the first day of 1980 so that packing twice gives one file.
local ENTRY_KIND = string.pack("<I2I2I2I2I2", 20, 1 << 11, 8, 0, 33)

---The name of the game in this file, if it holds one.
---@param file string
---@return string?
function packed.name_in(file)
  local handle <close> = io.open(file, "rb")
  local size = handle and handle:seek "end"
  if handle and size then
    handle:seek("set", math.max(0, size - END_RECORD_BYTES - #MARK - MAX_NAME_BYTES))
    local pattern = END_RECORD .. ("."):rep(END_RECORD_BYTES - #END_RECORD) .. MARK .. "(.*)$"
    return (handle:read "a" or ""):match(pattern)
  end
end

---@param program string The bytes of the graze program.
---@param name string
---@param entries { name: string, bytes: string }[]
---@return string
function packed.assemble(program, name, entries)
  local parts, directory, size = { program }, {}, #program
  for i, entry in ipairs(entries) do
    local stream, crc = pack.deflate(entry.bytes)
    local facts = ENTRY_KIND
      .. string.pack("<I4I4I4I2I2", crc, #stream, #entry.bytes, #entry.name, 0)
    local place = string.pack("<I2I2I2I4I4", 0, 0, 0, 0, size)
    directory[i] = "PK\1\2" .. string.pack("<BB", 20, 0) .. facts .. place .. entry.name
    parts[i + 1] = "PK\3\4" .. facts .. entry.name .. stream
    size = size + #parts[i + 1]
  end
  local listing, comment = table.concat(directory), MARK .. name:sub(1, MAX_NAME_BYTES)
  local totals = string.pack("<I2I2I2I2I4I4s2", 0, 0, #entries, #entries, #listing, size, comment)
  parts[#parts + 1] = listing .. END_RECORD .. totals
  return table.concat(parts)
end

return packed
