-- Packs a game as a page: a folder for a static host, or a zip of that folder.
local files = require "host.files"
local disk = require "runtime.files.disk"
local pack_zip = require "runtime.cli.pack_zip"
local pack_marker = require "runtime.files.pack_marker"
local path = require "runtime.util.path"
local refuse = require "runtime.util.refuse"

local pack_web = {}

local RUNTIME_FILES = { "LICENSES.txt", "graze.js", "graze.wasm", "index.html" }

---Whether this is a folder that an earlier pack wrote.
---@param folder string
---@return boolean
function pack_web.is_output(folder)
  return files.stat(path.join(folder, "graze.wasm")) ~= nil
    and pack_marker.name_in(path.join(folder, "game.zip")) ~= nil
end

---@param output string
---@return boolean
local function is_zip(output)
  return path.ending(output) == "zip"
end

---@param output string
---@param _ string? The target.
function pack_web.check_output(output, _)
  local kind = files.stat(output)
  local is_ours = is_zip(output) and kind == "file" and pack_marker.name_in(output)
    or not is_zip(output)
      and kind == "folder"
      and (pack_web.is_output(output) or #assert(files.list(output)) == 0)
  if kind and not is_ours then
    local text = "cannot write %s: it exists, and is not a packed game; give -o another name"
    refuse.data(text:format(output))
  end
end

---@param text string
---@return string
local function escaped(text)
  return (text:gsub("[&<>\"']", function(mark)
    return ("&#%d;"):format(mark:byte())
  end))
end

---@param game graze.GameToPack
---@param runtime string One of the runtime's files.
---@param output string
---@return integer bytes
function pack_web.write(game, runtime, output)
  local contents = {}
  for _, name in ipairs(RUNTIME_FILES) do
    contents[name] = disk.read_or_refuse(path.join(path.folder(runtime), name))
  end
  local place = is_zip(output) and output or path.join(output, "game.zip")
  local zip = pack_zip("", game.name, game.entries, place)
  local entries, total = { { name = "game.zip", bytes = zip } }, #zip
  local fields = { name = escaped(game.name), bytes = #zip + #contents["graze.wasm"] }
  contents["index.html"] = contents["index.html"]:gsub("{{(%a+)}}", fields)
  for _, name in ipairs(RUNTIME_FILES) do
    entries[#entries + 1], total = { name = name, bytes = contents[name] }, total + #contents[name]
  end
  if is_zip(output) then
    local bytes = pack_zip("", game.name, entries, output)
    disk.replace_or_refuse(output, bytes)
    return #bytes
  end
  for _, entry in ipairs(entries) do
    disk.replace_or_refuse(path.join(output, entry.name), entry.bytes)
  end
  return total
end

return pack_web
