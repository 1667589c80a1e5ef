-- graze.storage. A run reads what was stored when it began, and then its own writes, which live
-- in the heap: so a replay or a rewind sees what the first pass saw.
local graze = require "graze"
local script = require "host.script"
local wording = require "runtime.util.wording"
local run = require "runtime.game.run"

local storage = {}

-- No larger file could be read back.
local MAX_MIB = 256

---@param caller string
---@param name any
---@return string id
local function check(caller, name)
  if type(name) ~= "string" or #name > 64 or not name:match "^[%w_][%w_%-]*$" then
    wording.bad_argument(1, caller, "a name of up to 64 letters, digits, '_' and '-'", name)
  end
  return run.id or error("graze.storage is not ready until the scene's load", 0)
end

function storage.read(name)
  local id = check("read", name)
  local bytes, problem = run.stored[name], nil
  if bytes == nil then
    bytes, problem = script.ask("read_save", id, name)
  end
  if bytes then
    return graze.restore(bytes)
  end
  return nil, problem
end

function storage.write(name, value)
  local id = check("write", name)
  local bytes = value ~= nil and graze.snapshot(value)
  if bytes and #bytes > MAX_MIB << 20 then
    local message = ("the save '%s' is larger than the limit of %d MiB"):format(name, MAX_MIB)
    script.ask("warn", "cannot save: " .. message)
    return nil, message
  end
  run.writes = run.writes + 1
  local done, message = script.ask("write_save", id, name, bytes, run.writes)
  if not done then
    return nil, message
  end
  run.stored[name] = bytes
  return true
end

return storage
