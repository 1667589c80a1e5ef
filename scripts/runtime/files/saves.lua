-- The files behind graze.storage. Each holds one graze.snapshot, which has its own format version.
local files = require "host.files"
local graze = require "graze"
local terminal = require "runtime.session.terminal"
local disk = require "runtime.files.disk"
local places = require "runtime.files.places"

local saves = {}

---What each save held when the run began, by "id/name"; false if there was none.
---@type table<string, string|false>
saves.at_start = {}

---False while a recording or a test plays: those must not touch a player's progress.
saves.use_disk = true

---@type table<string, string>
local problems = {}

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
  if saves.at_start[key] == nil then
    local file, bytes = file_of(key), nil
    problems[key] = nil
    if saves.use_disk and files.stat(file) then
      bytes, problems[key] = places.read(file)
    end
    local is_whole, message = pcall(graze.restore, bytes)
    if bytes and not is_whole then
      problems[key] = ("cannot read %s: %s"):format(file, message)
    end
    saves.at_start[key] = is_whole and bytes or false
  end
end

---@param id string
---@param name string
---@return string|false bytes
---@return string? problem
function saves.read(id, name)
  local key = key_of(id, name)
  remember(key)
  if problems[key] then
    terminal.warn(problems[key])
  end
  return saves.at_start[key], problems[key]
end

---@param id string
---@param name string
---@param bytes string|false False removes it.
---@return boolean?
---@return string? message
function saves.write(id, name, bytes)
  local key = key_of(id, name)
  remember(key)
  if not saves.use_disk or terminal.mode == "muted" then
    return true
  end
  local file = file_of(key)
  if problems[key] and files.rename(file, file .. ".unreadable") then
    terminal.warn(("kept the unreadable save as %s.unreadable"):format(file))
    problems[key] = nil
  end
  if not bytes then
    os.remove(file)
    return true
  end
  local done, message = disk.replace(file, bytes)
  if not done then
    terminal.warn("cannot save: " .. tostring(message))
  end
  return done, message
end

---A restart sees what has been saved since.
function saves.forget()
  if saves.use_disk then
    saves.at_start = {}
  end
end

return saves
