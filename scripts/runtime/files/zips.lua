-- What each zip holds. The last one that was used stays open, for the reads that follow.
local files = require "host.files"
local iconv = require "host.iconv"
local zip = require "host.zip"
local path = require "runtime.util.path"

local zips = {}

local MAX_MIB, MAX_ENTRIES, MAX_DEPTH = 256, 65535, 64

---@class graze.ZipEntry
---@field size integer? Of a file.
---@field offset integer? Of a file.
---@field names string[]? Of a folder.

---@type table<string, { stamp: string?, entries: table?, problem: string? }>
local indexes = {}

---@type host.Zip?, string?
local opened, opened_file

---Windows lets nobody replace a file that is open.
function zips.close()
  if opened then
    opened:close()
  end
  opened, opened_file = nil, nil
end

---@param file string
---@param method "list"|"read"
---@param ... integer
---@return any
---@return string? problem
local function ask(file, method, ...)
  local problem
  if file ~= opened_file then
    zips.close()
    opened, problem = zip.open(file)
  end
  if not opened then
    return nil, problem
  end
  opened_file = file
  return opened[method](opened, ...)
end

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

---Adds an entry, and the folders that lead to it. The first of two with one name stays.
---@param entries table<string, graze.ZipEntry>
---@param name string
---@param entry graze.ZipEntry
---@return integer # How many were added.
function zips.add(entries, name, entry)
  local folder = name:match "^(.*)/" or ""
  local count = entries[folder] and 0 or zips.add(entries, folder, { names = {} })
  if entries[name] or not (entries[folder] or {}).names then
    return count
  end
  entries[name] = entry
  table.insert(entries[folder].names, name:sub(#folder + (folder == "" and 1 or 2)))
  return count + 1
end

---@param file string
---@return table<string, graze.ZipEntry>?
---@return string? problem
local function read_index(file)
  local listed, reason = ask(file, "list", MAX_ENTRIES + 1)
  if not listed then
    return nil, ("it is not a zip that can be read (%s)"):format(reason)
  end
  local entries, count, total = { [""] = { names = {} } }, 0, 0.0
  for _, item in ipairs(listed) do
    local name = path.tidy(item.name)
    total = total + (item.size < 0 and math.huge or item.size)
    local excess = zips.excess(#listed, select(2, name:gsub("/", "")), total)
    if not (excess or item.is_link or path.leaves(name) or name:find "\0") then
      -- Windows's own zips name their files in the code page of DOS.
      for _, spelling in ipairs { name, not utf8.len(name) and iconv(name, "CP437") or nil } do
        local entry = item.name:find "[/\\]$" and { names = {} } or item
        count = count + zips.add(entries, spelling, entry)
      end
    end
    excess = excess or zips.excess(count, 0, 0)
    if excess then
      return nil, excess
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
    zips.close()
    local entries, problem = read_index(file)
    indexes[file] = { stamp = stamp, entries = entries, problem = problem }
  end
  return indexes[file].entries, indexes[file].problem
end

---@param file string
---@param entry graze.ZipEntry
---@return string? bytes
---@return string? problem
function zips.read(file, entry)
  return ask(file, "read", assert(entry.offset), assert(entry.size))
end

return zips
