-- Notices saves, by polling the files that the game has asked for.
local clock = require "host.clock"
local files = require "host.files"
local path = require "runtime.util.path"
local terminal = require "runtime.session.terminal"
local places = require "runtime.files.places"
local zips = require "runtime.files.zips"

local watcher = {}

-- An editor may empty or remove a file before it writes it.
local EMPTY_FILE_PATIENCE = 0.5

local SEARCH_PAUSE = 0.25

-- Each costs a system call a tick, and a script can ask for missing files without end.
local MAX_FILES, MAX_MISSING = 8192, 4096

---@alias graze.FileUse "code"|"data"|"play"|"media"|"mods"

---@class graze.WatchedFile
---@field stamp string As the game last saw it.
---@field seen string As the last poll saw it.
---@field seen_at number
---@field was_missing boolean? When the game first asked for it.
---@field uses table<graze.FileUse, true>
---@field owners table<integer, true>
---@field label string? As the game named it, if that is not its place.
---@field is_loose boolean? Whether the game has reached it only by Lua's own functions.
---@field is_suspect boolean? Whether it is watched only because a frame that failed has read it.

---@type table<string, graze.WatchedFile>
local watched = {}
local file_count, missing_count = 0, 0

---The files that play has read for the first time in the present frame.
---@type graze.WatchedFile[]
local newly_played = {}

---@param place string
local function forget(place)
  local was_missing = watched[place].was_missing
  watched[place], file_count = nil, file_count - 1
  missing_count = missing_count - (was_missing and 1 or 0)
end

---Call before looking for the file, or give its stamp from then: else a save meanwhile is lost.
---@param place string It need not exist.
---@param use graze.FileUse
---@param owner? integer
---@param stamp? string
function watcher.watch(place, use, owner, stamp)
  if watched[place] and watched[place].is_suspect then
    forget(place)
  end
  if not watched[place] then
    stamp = stamp or places.stamp(place)
    if stamp == "" and missing_count == MAX_MISSING then
      return
    elseif file_count == MAX_FILES then
      return terminal.warn(("only the first %d files are watched for saves"):format(MAX_FILES))
    end
    file_count, missing_count = file_count + 1, missing_count + (stamp == "" and 1 or 0)
    watched[place] = { stamp = stamp, seen = stamp, seen_at = 0, uses = {}, owners = {} }
    watched[place].was_missing = stamp == ""
  end
  if use == "play" and not watched[place].uses.play then
    newly_played[#newly_played + 1] = watched[place]
  end
  watched[place].uses[use], watched[place].owners[owner or 0] = true, true
  watched[place].is_loose = nil
end

local next_search = 0

---Watches each missing file that has come in another letter case. This lists folders, so it rests.
function watcher.seek_missing()
  if clock.now() < next_search then
    return
  end
  local come = {}
  for place, file in next, watched do
    local found = file.seen == "" and not file.is_loose and places.find(".", place)
    if found and not watched[found] and places.kind(found) == "file" then
      come[found] = file
    end
  end
  for place, file in next, come do
    for use in next, file.uses do
      for owner in next, file.owners do
        watcher.watch(place, use, owner, "")
      end
    end
  end
  next_search = clock.now() + SEARCH_PAUSE
end

---The loose files that the game writes itself. Taking in such a change would cause the next.
---@type table<string, true>
local written = {}
local has_process_run = false

---One name for a file, which need not exist.
---@param place string
---@return string
local function identity_of(place)
  if place:find "\0" then
    return place
  end
  local folder = files.real_path(path.folder(place))
  return files.real_path(place) or folder and path.join(folder, path.name(place)) or place
end

---Watches a file that the game reads by Lua's own functions.
---@param file string
---@param use graze.FileUse
---@param stamp? string
function watcher.watch_loose(file, use, stamp)
  local place = identity_of(file)
  local is_system = select(4, files.stat(place))
  if not (written[place] or is_system) and (places.kind(place) or "file") == "file" then
    local is_loose = not watched[place] or watched[place].is_loose
    watcher.watch(place, use, 0, stamp)
    if watched[place] then
      watched[place].is_loose, watched[place].label = is_loose, file
    end
  end
end

---What the present frame has read by `io`, with each file's stamp.
---@type table<string, string>
local read_in_frame = {}

function watcher.start_frame()
  read_in_frame = next(read_in_frame) and {} or read_in_frame
  newly_played = newly_played[1] and {} or newly_played
end

---The game holds nothing of what only an undone frame has read, so a save of that needs no replay.
function watcher.undo_frame()
  for _, file in ipairs(newly_played) do
    file.uses.play, file.uses.code = nil, true
  end
end

---@param file string
---@return string stamp
function watcher.note_read(file)
  read_in_frame[file] = places.stamp(file)
  return read_in_frame[file]
end

---A frame that failed may have met a mistake in what it read: that is watched until the next save.
function watcher.suspect_reads()
  for file, stamp in next, read_in_frame do
    local place = identity_of(file)
    if not watched[place] then
      watcher.watch_loose(file, "code", stamp)
      if watched[place] then
        watched[place].is_suspect = true
      end
    end
  end
end

---@param file string
function watcher.note_written(file)
  local place = identity_of(file)
  written[place] = true
  if watched[place] and watched[place].is_loose then
    forget(place)
  end
end

---A loose file that has changed by the next poll counts as that process's work.
function watcher.note_process()
  has_process_run = true
end

---Whether a folder of mods, or a mod's, has a file that may be still to be written.
---@param folder string
---@param depth integer
---@return boolean
local function holds_empty_file(folder, depth)
  for _, name in ipairs(depth > 0 and files.list(folder) or {}) do
    local place = path.join(folder, name)
    local kind, size = files.stat(place)
    if kind == "file" and size == 0 or kind == "folder" and holds_empty_file(place, depth - 1) then
      return true
    end
  end
  return false
end

---@class graze.Changes
---@field label string Of one of the files.
---@field files graze.WatchedFile[]?
---@field uses table<graze.FileUse, true>
---@field owners table<integer, true>

---What has changed, once two polls agree on every file: files saved together arrive together.
---@return graze.Changes?
function watcher.poll()
  zips.close()
  places.forget_listings()
  local changed, is_settled, now = nil, true, clock.now()
  local last
  for place, file in next, watched do
    local stamp, is_empty = places.stamp(place)
    if stamp ~= file.seen and file.is_loose and has_process_run then
      -- Only this once: it may as well have been a save.
      file.seen, file.stamp = stamp, stamp
    elseif stamp ~= file.seen then
      file.seen, file.seen_at, is_settled = stamp, now, false
    elseif stamp ~= file.stamp then
      if now - file.seen_at < EMPTY_FILE_PATIENCE then
        is_settled = is_settled and not (is_empty or file.uses.mods and holds_empty_file(place, 2))
      end
      changed = changed or {}
      changed[#changed + 1], last = file, file.label or place
    end
  end
  has_process_run = false
  if not (changed and is_settled) then
    return nil
  end
  local changes = { uses = {}, owners = {}, label = places.label(last), files = changed }
  for _, file in ipairs(changed) do
    file.stamp = file.seen
    for _, set in ipairs { "uses", "owners" } do
      for member in next, file[set] do
        changes[set][member] = true
      end
    end
  end
  for place, file in next, watched do
    if file.is_suspect then
      forget(place)
    end
  end
  return changes
end

return watcher
