-- Opens one of Tiled's files. Its content decides whether it is XML or JSON, not its name.
local Record = require "runtime.map.tiled_record"
local assets = require "runtime.game.assets"
local json = require "host.json"
local limits = require "runtime.map.limits"
local tmx = require "runtime.map.tmx"
local to_utf8 = require "runtime.util.to_utf8"

local document = {}

local UNREADABLE = "its encoding cannot be read; save the file as UTF-8"

---@param path string
---@param message string?
---@param line? integer
local function fail(path, message, line)
  error(("%s%s: %s"):format(path, line and ":" .. line or "", message), 0)
end

---@param path string
---@param text string
---@return table
local function parse(path, text)
  local start = text:match("^%s*()")
  local parser = ({ ["<"] = tmx.parse, ["{"] = json.parse })[text:sub(start, start)]
  if not parser then
    fail(path, start > #text and "the file is empty" or "the file is neither XML nor JSON")
  elseif not utf8.len(text) then
    fail(path, UNREADABLE)
  end
  local raw, message, line = parser(text)
  if not raw then
    fail(path, message, line)
  end
  return raw --[[@as table]]
end

---@param path string
---@param kind "map"|"tileset"|"template"|"project"
---@param user? runtime.map.Record The record that names the file.
---@return runtime.map.Record
function document.open(path, kind, user)
  local bytes, why = assets.read(path)
  if not bytes and user then
    user:miss(kind, path, why)
  elseif not bytes then
    error(why, 0)
  elseif #bytes > limits.file_bytes then
    fail(path, ("the file is larger than the limit of %d MiB"):format(limits.file_bytes >> 20))
  end
  ---@cast bytes string
  local declared = bytes:sub(1, 200):match "^%s*<%?xml[^>]*encoding=[\"']([%w_-]+)"
  local text = to_utf8(bytes, declared)
  if not text then
    fail(path, UNREADABLE)
  end
  local root = Record.new(parse(path, text --[[@as string]]), path, "the " .. kind)
  local found = root:string("type", kind)
  if found ~= kind and not (found == "world" and kind == "map" and not user) then
    fail(path, ("expected a Tiled %s, found '%s'"):format(kind, found))
  end
  return root
end

return document
