-- graze.storage. A run reads what was stored when it began, and then its own writes, which live
-- in the heap: so a replay or a rewind sees what the first pass saw.
local graze = require "graze"
local script = require "host.script"
local wording = require "runtime.util.wording"
local run = require "runtime.game.run"

local storage = {}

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
  run.stored[name] = value ~= nil and graze.snapshot(value)
  return script.ask("write_save", id, name, run.stored[name])
end

return storage
