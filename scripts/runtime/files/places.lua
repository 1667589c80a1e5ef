-- Files on disk, in zips and in the program itself, read alike. A place is a path on disk, or a
-- zip's path, a zero byte and "/entry"; an empty path before the zero byte means built in.
local bundle = require "host.bundle"
local files = require "host.files"
local path = require "runtime.util.path"
local zips = require "runtime.files.zips"

local places = {}

local MAX_FILE_MIB = 256

places.BUILT_IN = "\0"

---@type table<string, graze.ZipEntry>?
local built_in

---@return table<string, graze.ZipEntry>
local function built_in_entries()
  if not built_in then
    built_in = { [""] = { names = {} } }
    for _, file in ipairs(bundle.paths()) do
      zips.add(built_in, file, { size = 1 })
    end
  end
  return built_in
end

---@param place string
---@return string? archive
---@return graze.ZipEntry? entry
---@return string name
local function in_archive(place)
  local archive, name = place:match "^([^\0]*)\0/?(.*)$"
  local entries = archive and (archive == "" and built_in_entries() or zips.entries(archive))
  return archive, entries and entries[name], name
end

---@param file string
---@return string # The place of the zip's root.
function places.zip_root(file)
  return file .. "\0"
end

---The place as messages show it.
---@param place string
---@return string
function places.label(place)
  return (place:gsub("^\0/", ""):gsub("\0", ""))
end

---@param place string
---@return "file"|"folder"|"other"|nil
function places.kind(place)
  local archive, entry = in_archive(place)
  if archive then
    return entry and (entry.names and "folder" or "file")
  end
  return (files.stat(place))
end

---@param place string
---@return string stamp It changes with each save; "" if there is no such file.
---@return boolean is_empty
function places.stamp(place)
  local on_disk = place:match "^[^\0]*"
  local kind, size, stamp = files.stat(on_disk)
  return on_disk == "" and "built in" or kind and stamp or "", not kind or size == 0
end

---@param place string
---@return string[] names Sorted.
function places.list(place)
  local archive, entry = in_archive(place)
  local found = archive and (entry and entry.names or {}) or files.list(place) or {}
  local names = table.move(found, 1, #found, 1, {})
  table.sort(names)
  return names
end

---@param file string
---@return string? bytes
---@return string? problem
local function read_from_disk(file)
  local kind, size = files.stat(file)
  if not kind or kind == "folder" then
    return nil, kind and "it is a folder" or tostring(size)
  end
  local limit = MAX_FILE_MIB << 20
  local handle <close>, message = io.open(file, "rb")
  if not handle then
    return nil, tostring(message):sub(#file + 3)
  end
  -- A pipe has no size to check beforehand.
  local bytes = size <= limit and (handle:read(kind == "file" and "a" or limit + 1) or "")
  if not bytes or #bytes > limit then
    return nil, ("it is larger than the limit of %d MiB"):format(MAX_FILE_MIB)
  end
  return bytes
end

---@param place string
---@return string? bytes
---@return string? message
function places.read(place)
  local archive, entry, name = in_archive(place)
  local bytes, problem
  if not archive then
    bytes, problem = read_from_disk(place)
  elseif entry and entry.size then
    bytes, problem = bundle.read(name), nil
    if archive ~= "" then
      bytes, problem = zips.read(archive, entry)
    end
  end
  if bytes then
    return bytes
  end
  return nil, ("cannot read %s: %s"):format(places.label(place), problem or "no such file")
end

---@type table<string, { stamp: string, names: table<string, string> }>
local listings = {}

---A folder's stamp may miss a change that comes within the same few milliseconds.
function places.forget_listings()
  listings = {}
end

---@param folder string
---@return table<string, string> # Of names that differ only in case, the first.
local function names_by_lower_case(folder)
  local stamp, listing = places.stamp(folder), listings[folder]
  if not listing or listing.stamp ~= stamp then
    listing = { stamp = stamp, names = {} }
    for _, name in ipairs(places.list(folder)) do
      listing.names[name:lower()] = listing.names[name:lower()] or name
    end
    listings[folder] = listing
  end
  return listing.names
end

---The file or folder at a tidy path, in whatever letter case it was saved.
---@param root string
---@param relative string
---@return string? place
function places.find(root, relative)
  if places.kind(path.join(root, relative)) then
    return path.join(root, relative)
  end
  local start, rest = path.root(relative)
  local place = start or root
  for part in rest:gmatch "[^/]+" do
    local match = places.kind(path.join(place, part)) and part
      or names_by_lower_case(place)[part:lower()]
    if not match then
      return nil
    end
    place = path.join(place, match)
  end
  return place
end

---Whether a place lies within a root, once links are followed.
---@param place string
---@param root string
---@return boolean
function places.is_inside(place, root)
  if root:find("\0", 1, true) then
    return true
  end
  local real_place, real_root = files.real_path(place), files.real_path(root)
  local prefix = real_root and path.join(real_root, "")
  return real_place ~= nil and prefix ~= nil and real_place:sub(1, #prefix) == prefix
end

return places
