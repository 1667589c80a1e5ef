-- Walks folders and writes files.
local files = require "host.files"
local path = require "runtime.util.path"
local places = require "runtime.files.places"
local scene_finder = require "runtime.files.scene_finder"
local refuse = require "runtime.util.refuse"

local disk = {}

---Every ordinary file under a folder, in order, but for hidden ones. Links are followed, unless
---they lead back to a folder that holds them.
---@param root string
---@return string[] # Paths from the root.
function disk.files_under(root)
  local found, entered = {}, {}
  local function enter(folder)
    local identity = files.real_path(path.join(root, folder)) or folder
    if entered[identity] then
      return
    end
    entered[identity] = true
    for _, name in ipairs(places.list(path.join(root, folder))) do
      local relative = path.join(folder, name)
      local kind = not scene_finder.is_litter(name) and files.stat(path.join(root, relative))
      if kind == "folder" then
        enter(relative)
      elseif kind == "file" then
        found[#found + 1] = relative
      end
    end
    entered[identity] = nil
  end
  enter "."
  return found
end

---@param folder string
function disk.make_folders(folder)
  if not files.stat(folder) and path.folder(folder) ~= folder then
    disk.make_folders(path.folder(folder))
    files.make_folder(folder)
  end
end

---@type table<string, true>
local swept = {}

---Removes the drafts that killed writes have left in a folder, once in a run.
---@param folder string
---@param has_saves boolean
local function sweep(folder, has_saves)
  for _, name in ipairs(not swept[folder] and files.list(folder) or {}) do
    -- Release 1.0 named its drafts in the second way.
    if name:find "^%.graze%-%d+%.draft$" or has_saves and name:find "%.save%.new~*$" then
      os.remove(path.join(folder, name))
    end
  end
  swept[folder] = true
end

---@param file string
---@param bytes string
---@return boolean?
---@return string? problem
local function write_whole(file, bytes)
  local handle <close>, message = io.open(file, "wb")
  if not handle then
    return nil, tostring(message):sub(#file + 3)
  end
  local done, problem = handle:write(bytes)
  if done then
    done, problem = handle:flush()
  end
  if done then
    return files.sync(handle)
  end
  return nil, problem
end

---Writes this run's hidden file in a folder.
---@param folder string
---@param bytes string
---@return string? draft
---@return string? problem
function disk.write_draft(folder, bytes)
  disk.make_folders(folder)
  local draft = path.join(folder, (".graze-%d.draft"):format(files.process_id()))
  local written, problem = write_whole(draft, bytes)
  if not written then
    os.remove(draft)
  end
  return written and draft or nil, problem
end

---Writes beside the file and renames, so that a failure leaves the old one whole.
---@param file string
---@param bytes string
---@return boolean?
---@return string? message
function disk.replace(file, bytes)
  local folder = path.folder(file)
  sweep(folder, path.ending(file) == "save")
  while true do
    local draft, problem = disk.write_draft(folder, bytes)
    if not draft then
      return nil, ("%s: %s"):format(file, problem)
    end
    local renamed, message = files.rename(draft, file)
    -- Where the draft is gone, another run's sweep took it.
    if renamed or files.stat(draft) then
      os.remove(draft)
      return renamed, message
    end
  end
end

---@param file string
---@return string
function disk.read_or_refuse(file)
  local bytes, message = places.read(file)
  return bytes or refuse.data(tostring(message)) --[[@as string]]
end

---@param file string
---@param bytes string
function disk.replace_or_refuse(file, bytes)
  local done, message = disk.replace(file, bytes)
  if not done then
    refuse.data("cannot write " .. tostring(message))
  end
end

return disk
