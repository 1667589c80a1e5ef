-- The files behind graze.storage. Each holds one graze.snapshot, which has its own format version.
local files = require "host.files"
local graze = require "graze"
local terminal = require "runtime.session.terminal"
local disk = require "runtime.files.disk"
local places = require "runtime.files.places"

local saves = {}

---All that a run learns from the disk, which a replay must learn again. A key is "id/name".
---@class graze.SaveLog
---@field at_start table<string, string|false> What each save held; false if there was none.
---@field unreadable table<string, string> Why a save could not be read.
---@field unwritten table<integer, string> Why a write failed, by its number in the run.

---@return graze.SaveLog
function saves.new_log()
  return { at_start = {}, unreadable = {}, unwritten = {} }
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

---@param id string
---@param name string
---@return string
local function key_of(id, name)
  local folder = id:gsub("[^%w_%-\x80-\xFF]", function(character)
    return ("%%%02X"):format(character:byte())
  end)
  return folder .. "/" .. name
end

---@param key string
---@return string
local function file_of(key)
  return ("%s/graze/%s.save"):format(files.data_folder() or ".", key)
end

---@param key string
local function remember(key)
  if saves.log.at_start[key] ~= nil then
    return
  end
  local file, bytes, problem = file_of(key), nil, nil
  if saves.use_disk and files.stat(file) then
    bytes, problem = places.read(file)
  end
  local is_whole, message = pcall(graze.restore, bytes)
  if bytes and not is_whole then
    problem = ("cannot read %s: %s"):format(file, message)
  end
  damaged[key] = problem and true
  note("at_start", key, is_whole and bytes or false)
  note("unreadable", key, problem)
end

---@param id string
---@param name string
---@return string|false bytes
---@return string? problem
function saves.read(id, name)
  local key = key_of(id, name)
  remember(key)
  if damaged[key] then
    terminal.warn(saves.log.unreadable[key])
  end
  return saves.log.at_start[key], saves.log.unreadable[key]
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
  if damaged[key] and files.stat(file) then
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

---@param id string
---@param name string
---@param bytes string|false False removes it.
---@param number integer Counts the run's writes.
---@return boolean?
---@return string? message
function saves.write(id, name, bytes, number)
  local key = key_of(id, name)
  remember(key)
  if saves.use_disk and terminal.mode ~= "muted" then
    local _, message = write_file(key, bytes)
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
