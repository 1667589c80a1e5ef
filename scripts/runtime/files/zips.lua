-- What each zip holds. A zip is opened anew for each read, so a changed one is never stale.
local files = require "host.files"
local zip = require "host.zip"

local zips = {}

local MAX_MIB, MAX_ENTRIES, MAX_DEPTH = 256, 65535, 64

---@class graze.ZipEntry
---@field size integer? Of a file.
---@field names string[]? Of a folder.

---@type table<string, { stamp: string?, entries: table?, problem: string? }>
local indexes = {}

---Why a zip with this much in it is refused, if it is.
---@param count integer Of files and folders.
---@param depth integer
---@param bytes number
---@return string?
function zips.excess(count, depth, bytes)
  if count > MAX_ENTRIES or depth > MAX_DEPTH then
    local text = "it holds more than the limit of %d files, or %d levels of folders"
    return text:format(MAX_ENTRIES, MAX_DEPTH)
  elseif bytes > MAX_MIB << 20 then
    return ("it unpacks to more than the limit of %d MiB"):format(MAX_MIB)
  end
end

---@return table<string, graze.ZipEntry>?
---@return string? problem
local function read_index()
  local entries, folders, count, total = {}, { "" }, 0, 0.0
  for _, folder in ipairs(folders) do
    entries[folder] = { names = zip.list(folder) or {} }
    for _, name in ipairs(entries[folder].names) do
      local entry = folder == "" and name or folder .. "/" .. name
      local kind, size = zip.stat(entry)
      local bytes = kind == "file" and (size < 0 and math.huge or size) or 0
      count, total = count + 1, total + bytes
      local excess = zips.excess(count, select(2, entry:gsub("/", "")), total)
      if excess then
        return nil, excess
      elseif kind == "folder" then
        folders[#folders + 1] = entry
      elseif kind then
        entries[entry] = { size = size }
      end
    end
  end
  return entries
end

---@param file string
---@return table<string, graze.ZipEntry>? # By path; the root is "".
---@return string? problem
function zips.entries(file)
  local stamp = select(3, files.stat(file))
  if not indexes[file] or indexes[file].stamp ~= stamp then
    local index = { stamp = stamp }
    local opened, reason = zip.open(file)
    if opened then
      index.entries, index.problem = read_index()
    else
      index.problem = ("it is not a zip that can be read (%s)"):format(reason)
    end
    zip.close()
    indexes[file] = index
  end
  return indexes[file].entries, indexes[file].problem
end

---@param file string
---@param entry string
---@param size integer
---@return string? bytes
---@return string? problem
function zips.read(file, entry, size)
  local bytes, problem
  local opened, reason = zip.open(file)
  if opened then
    bytes, problem = zip.read(entry, size)
  end
  zip.close()
  return bytes, problem or reason
end

return zips
