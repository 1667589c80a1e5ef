-- Finds and reads the scripts and assets that the game asks for, and keeps mods within bounds.
local path = require "runtime.util.path"
local places = require "runtime.files.places"
local text = require "runtime.files.text"
local watcher = require "runtime.files.watcher"

local lookup = {}

local MAX_PATH_BYTES = 4096

---Each script that was read, by its label: for errors to quote, and to say whose it is.
---@type table<string, { source: string, owner: integer }>
lookup.scripts = {}

---Whether a script names a key. One that the host has come to use since then stays the game's.
---@param ... string Its names, in lower case.
---@return boolean
function lookup.names_key(...)
  for _, script in next, lookup.scripts do
    local source = script.source:lower()
    for _, name in ipairs { ... } do
      if source:find("[\"']" .. name .. "[\"']") then
        return true
      end
    end
  end
  return false
end

---The bytes of each script of the version in use, by place. The disk may hold a rejected save.
---@type table<string, string>
local version = {}

---@return table<string, string>
function lookup.version()
  return version
end

---Makes scripts come from another version; from the disk, if it is a new table.
---@param other table<string, string>
---@return table<string, string> # The version that was in use.
function lookup.use_version(other)
  version, other = other, version
  return other
end

---Takes one owner's scripts back to an older version.
---@param owner integer
---@param older table<string, string>
---@return boolean # Whether any was different.
function lookup.revert(owner, older)
  local is_changed = false
  for place, bytes in next, older do
    if version[place] ~= bytes and (lookup.scripts[places.label(place)] or {}).owner == owner then
      version[place], is_changed = bytes, true
    end
  end
  return is_changed
end

---@param place string
---@param bytes string
---@param owner integer
---@return string? source
---@return string label_or_message
local function as_script(place, bytes, owner)
  local label = places.label(place)
  if bytes:sub(1, 1) == "\27" then
    return nil, label .. ": this is compiled Lua; graze runs only source"
  end
  local source, problem = text.decode(bytes)
  if not source then
    return nil, label .. ": " .. problem
  end
  source = source:gsub("^#[^\n]*", "")
  lookup.scripts[label] = { source = source, owner = owner }
  return source, label
end

---@param place string
---@param owner integer
---@return string? source
---@return string label_or_message
function lookup.read_script(place, owner)
  watcher.watch(place, "code", owner)
  ---@type string?, string?
  local bytes, message = version[place], nil
  if not bytes then
    bytes, message = places.read(place)
  end
  if not bytes then
    return nil, tostring(message)
  end
  version[place] = bytes
  return as_script(place, bytes, owner)
end

---@param root string
---@param file string
---@param confined boolean
---@return string? place
local function find_file(root, file, confined)
  if confined and path.leaves(file) then
    return nil
  end
  local place = places.find(root, file)
  if place and (not confined or places.is_inside(place, root)) then
    return places.kind(place) == "file" and place or nil
  end
end

---For `dofile` and `loadfile`. It is always read anew, as the game may have written it.
---@param file string From the working directory, or failing that from the root.
---@param root string
---@param use? graze.FileUse|false To watch it.
---@return string? source nil for all that is left to Lua: no such file, a pipe, compiled code.
---@return string? label
function lookup.read_loose_script(file, root, use)
  if #file > MAX_PATH_BYTES or file:find "\0" then
    return nil
  end
  local function watch(place)
    if use and place then
      watcher.watch_loose(place, use)
    end
  end
  watch(file)
  ---@type string?
  local place = file
  if not places.kind(file) then
    watch(path.join(root, path.tidy(file)))
    place = find_file(root, path.tidy(file), false)
    watch(place)
  end
  local bytes = place and places.kind(place) == "file" and places.read(place)
  if place and bytes then
    return as_script(place, bytes, 0)
  end
end

---@param root string?
---@param name string
---@param owner integer
---@param templates? string[]
---@return string? source
---@return string label_or_message
function lookup.find_module(root, name, owner, templates)
  if not root or #name > MAX_PATH_BYTES or name:find "\0" then
    return nil, "no such file"
  end
  local is_mods, tried = owner ~= 0, {}
  for i, template in ipairs { "?.lua", "?/init.lua", table.unpack(templates or {}) } do
    local file = path.tidy((template:gsub("%?", { ["?"] = name:gsub("%.", "/") })))
    if not (is_mods and path.leaves(file)) then
      watcher.watch(path.join(root, file), "code", owner)
    end
    -- To Lua, what a scene adds to package.path starts in the working directory.
    local place = find_file(root, file, is_mods) or i > 2 and find_file(".", file, false)
    place = place
      or not path.leaves(file) and version[path.join(root, file)] and path.join(root, file)
    if place then
      local source, label = lookup.read_script(place, owner)
      return source or error(label, 0), label
    end
    tried[i] = ("no file '%s'"):format(places.label(path.join(root, file)))
  end
  return nil, table.concat(tried, "\n\t")
end

---@param file string
---@param use graze.FileUse
---@param scene graze.SceneSource
---@param mod_roots string[]
---@param mod_ids integer[] The mod of each root.
---@param confined boolean Whether a mod is asking.
---@param asker integer A mod's id, or 0 for the scene.
---@return string? key
---@return string|integer # Why not, or which of the mods' roots has the file; under 1 for none.
function lookup.find_asset(file, use, scene, mod_roots, mod_ids, confined, asker)
  if #file > MAX_PATH_BYTES or file:find "\0" then
    return nil, ("a path must have no zero byte, and at most %d bytes"):format(MAX_PATH_BYTES)
  end
  local relative = path.tidy(file)
  if confined and path.leaves(relative) then
    return nil, ("cannot open %s: a mod reaches only its own files and the scene's"):format(file)
  end
  local roots = { scene.shared_assets, scene.root, table.unpack(mod_roots) }
  for i = path.leaves(relative) and 2 or #roots, 1, -1 do
    local is_mods = i > 2
    local function watch(place)
      watcher.watch(place, use, asker)
      watcher.watch(place, use, mod_ids[i - 2] or asker)
    end
    -- A file that is missing now is watched too, in case it comes.
    watch(path.join(roots[i], relative))
    local place = find_file(roots[i], relative, confined or is_mods)
    if place then
      watch(place)
      return place .. "\0" .. places.stamp(place), i - 2
    end
  end
  local also = confined and "in a mod's folder, or " or ""
  return nil, ("cannot open %s: no such file %sbeside %s"):format(file, also, scene.label)
end

---@param key string
---@return string? bytes
---@return string? message
function lookup.read_asset(key)
  return places.read(key:match "^(.*)\0")
end

---The last two versions of each file that a level was read from, newest first.
---@type table<string, { key: string, bytes: string }[]>
local versions = {}

---As `read_asset`, but an earlier version of the file may still be had.
---@param key string
---@param is_past boolean
---@return string? bytes
---@return string? message
function lookup.read_version(key, is_past)
  local place = key:match "^(.*)\0"
  local known = versions[place] or {}
  for _, kept in ipairs(is_past and known or {}) do
    if kept.key == key then
      return kept.bytes
    end
  end
  if is_past then
    return nil, "that version of the file is gone"
  end
  local bytes, message = lookup.read_asset(key)
  if bytes then
    versions[place] =
      { { key = key, bytes = bytes }, known[known[1] and known[1].key == key and 2 or 1] }
  end
  return bytes, message
end

---@param key string An asset's.
---@return string[] # The files in its folder, sorted.
function lookup.list_beside(key)
  local folder, names = path.folder(key:match "^(.*)\0"), {}
  for _, name in ipairs(places.list(folder)) do
    names[#names + 1] = places.kind(path.join(folder, name)) == "file" and name or nil
  end
  return names
end

return lookup
