-- The files behind graze.storage. Each holds one graze.snapshot, which has its own format version.
local files = require "host.files"
local graze = require "graze"
local terminal = require "runtime.session.terminal"
local disk = require "runtime.files.disk"
local path = require "runtime.util.path"
local places = require "runtime.files.places"

local saves = {}

local MOD_QUOTA_KIB, MOD_QUOTA_SAVES, MOD_QUOTA_NAMES = 1024, 64, 1024

---All that a run learns from the disk, which a replay must learn again. A key is "id/name".
---@class graze.SaveLog
---@field at_start table<string, string|false> What each save held; false if there was none.
---@field unreadable table<string, string> Why a save could not be read.
---@field unwritten table<integer, string> Why a write failed, by its number in the run.
---@field sizes table<string, table<string, integer>> For quotas, by folder; a replay needs neither.
---@field names table<string, integer>

---@return graze.SaveLog
function saves.new_log()
  return { at_start = {}, unreadable = {}, unwritten = {}, sizes = {}, names = {} }
end

saves.log = saves.new_log()

---Called when the log gains an entry.
---@type fun(part: string, key: string|integer)
saves.on_log = function() end

---False while a recording or a test plays: those must not touch a player's progress.
saves.use_disk = true

---The saves that are unreadable, and still in their place.
---@type table<string, true>
local damaged = {}

---@param part string
---@param key string|integer
---@param value string|false|nil
local function note(part, key, value)
  saves.log[part][key] = value
  if value ~= nil then
    saves.on_log(part, key)
  end
end

---A mod, by the name of its file and the name that it gives itself.
---@alias graze.SaveOwner { file: string, name: string? }

---@param text string
---@param unsafe string A pattern.
---@return string
local function escape(text, unsafe)
  return (
    text:gsub(unsafe, function(character)
      return ("%%%02X"):format(character:byte())
    end)
  )
end

---@param id string
---@param name string
---@param mod graze.SaveOwner?
---@return string
local function key_of(id, name, mod)
  local folder = escape(id, "[^%w_%-\x80-\xFF]")
  if mod then
    -- Some systems take two letter cases for one name.
    local file, own = escape(mod.file, "[^%l%d_%-]"), escape(assert(mod.name), "[^%l%d_%-]")
    folder = folder .. "/mod-saves/" .. file .. (own == file and "" or "+" .. own)
  end
  return folder .. "/" .. name
end

---The folder of all that is kept for a game.
---@param id string
---@return string
function saves.folder_of(id)
  return ("%s/graze/%s"):format(files.data_folder() or ".", key_of(id, ""):sub(1, -2))
end

---@param key string
---@return string
local function file_of(key)
  return ("%s/graze/%s.save"):format(files.data_folder() or ".", key)
end

---@param key string
---@param mod graze.SaveOwner?
---@return string? refusal
local function remember(key, mod)
  local log, folder = saves.log, path.folder(key)
  if log.at_start[key] ~= nil then
    return
  end
  -- The log is outside the mod's share of memory.
  log.names[folder] = (log.names[folder] or 0) + 1
  if mod and log.names[folder] > MOD_QUOTA_NAMES then
    return ("the mod '%s' has used more than %d names of saves"):format(mod.name, MOD_QUOTA_NAMES)
  end
  local file, bytes, problem = file_of(key), nil, nil
  if saves.use_disk and files.stat(file) then
    bytes, problem = places.read(file)
  end
  local is_whole, message = pcall(graze.restore, bytes)
  if bytes and not is_whole then
    local cause = message:match "^bad argument #1 to '.-' %((.*)%)$" or message
    problem = ("cannot read %s: %s"):format(file, cause)
  end
  damaged[key] = problem and true
  note("at_start", key, is_whole and bytes or false)
  note("unreadable", key, problem)
end

---@param id string
---@param name string
---@param mod graze.SaveOwner?
---@return string|false bytes
---@return string? problem
function saves.read(id, name, mod)
  local key = key_of(id, name, mod)
  local refusal = remember(key, mod)
  if damaged[key] then
    terminal.warn(saves.log.unreadable[key])
  end
  return saves.log.at_start[key], refusal or saves.log.unreadable[key]
end

---@param file string
---@return boolean?
---@return string? message
local function set_aside(file)
  local kept, number = file .. ".unreadable", 1
  while files.stat(kept) do
    number = number + 1
    kept = file .. ".unreadable-" .. number
  end
  local done, message = files.rename(file, kept)
  if done then
    terminal.warn("kept the unreadable save as " .. kept)
  end
  return done, message
end

---@param key string
---@param bytes string|false
---@return boolean?
---@return string? message
local function write_file(key, bytes)
  local file = file_of(key)
  if not saves.use_disk then
    return true
  elseif damaged[key] and files.stat(file) then
    local done, message = set_aside(file)
    if not done then
      return nil, message
    end
  end
  damaged[key] = nil
  if bytes then
    return disk.replace(file, bytes)
  elseif files.stat(file) then
    return os.remove(file)
  end
  return true
end

---The size of each of a mod's saves, by its folder. A replay has none from the disk.
---@param folder string
---@return table<string, integer>
local function sizes_in(folder)
  local sizes = saves.log.sizes[folder]
  if not sizes then
    sizes = {}
    local place = path.folder(file_of(folder .. "/"))
    for _, file in ipairs(saves.use_disk and places.list(place) or {}) do
      sizes[file] = tonumber((select(2, files.stat(path.join(place, file)))))
    end
    saves.log.sizes[folder] = sizes
  end
  return sizes
end

---@param key string
---@param bytes string|false
---@param mod graze.SaveOwner
---@return boolean?
---@return string? message
local function write_within_quota(key, bytes, mod)
  local sizes, file = sizes_in(path.folder(key)), path.name(key) .. ".save"
  local count, total = 1, bytes and #bytes or 0
  for other, size in next, sizes do
    if other ~= file then
      count, total = count + 1, total + size
    end
  end
  if bytes and (count > MOD_QUOTA_SAVES or total > MOD_QUOTA_KIB << 10) then
    local text = "the mod '%s' would pass its quota of %d saves and %d KiB"
    return nil, text:format(mod.name, MOD_QUOTA_SAVES, MOD_QUOTA_KIB)
  end
  local done, message = write_file(key, bytes)
  if done then
    sizes[file] = bytes and #bytes or nil
  end
  return done, message
end

---@param id string
---@param name string
---@param bytes string|false False removes it.
---@param number integer Counts the run's writes.
---@param mod graze.SaveOwner?
---@return boolean?
---@return string? message
function saves.write(id, name, bytes, number, mod)
  local key = key_of(id, name, mod)
  local refusal = remember(key, mod)
  if refusal then
    return nil, refusal
  elseif terminal.mode ~= "muted" and (saves.use_disk or not saves.log.unwritten[number]) then
    local _, message
    if mod then
      _, message = write_within_quota(key, bytes, mod)
    else
      _, message = write_file(key, bytes)
    end
    note("unwritten", number, message)
    if message then
      terminal.warn("cannot save: " .. message)
    end
  end
  local message = saves.log.unwritten[number]
  return not message or nil, message
end

---A restart sees what has been saved since.
function saves.forget()
  if saves.use_disk then
    saves.log = saves.new_log()
  end
end

return saves
