-- Walks folders and writes files.
local files = require "host.files"
local path = require "runtime.util.path"
local places = require "runtime.files.places"
local project = require "runtime.files.project"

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
      local kind = not project.is_litter(name) and files.stat(path.join(root, relative))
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

---Writes beside the file and renames, so that a failure leaves the old one whole.
---@param file string
---@param bytes string
---@return boolean?
---@return string? message
function disk.replace(file, bytes)
  disk.make_folders(path.folder(file))
  local draft = file .. ".new"
  while files.stat(draft) do
    draft = draft .. "~"
  end
  local handle, message = io.open(draft, "wb")
  if not handle then
    return nil, file .. tostring(message):sub(#draft + 1)
  end
  local written, write_problem = handle:write(bytes)
  local closed, close_problem = handle:close()
  if not (written and closed) then
    os.remove(draft)
    return nil, ("%s: %s"):format(file, write_problem or close_problem)
  end
  return files.rename(draft, file)
end

return disk
