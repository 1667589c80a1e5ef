-- Makes the zip of a packed game.
local pack = require "host.pack"
local disk = require "runtime.files.disk"
local pack_marker = require "runtime.files.pack_marker"
local path = require "runtime.util.path"
local refuse = require "runtime.util.refuse"

---@param program string The bytes that come before the zip.
---@param name string The game's.
---@param entries { name: string, bytes: string }[]
---@param output string minizip writes only to files, so it works beside this one.
---@return string
return function(program, name, entries, output)
  local draft, problem = disk.write_draft(path.folder(output), program)
  problem = problem or select(2, pack.append_zip(assert(draft), entries, pack_marker.comment(name)))
  local bytes
  if draft then
    local handle <close> = io.open(draft, "rb")
    bytes = handle and handle:read "a"
  end
  os.remove(draft or "")
  if problem or not bytes then
    refuse.data(("cannot write %s: %s"):format(output, problem or "its draft has gone"))
  end
  return bytes
end
