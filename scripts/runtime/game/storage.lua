-- graze.storage. A run reads what was stored when it began, and then its own writes, which live
-- in the heap: so a replay or a rewind sees what the first pass saw.
local graze = require "graze"
local script = require "host.script"
local wording = require "runtime.util.wording"
local run = require "runtime.game.run_state"

local storage = {}

-- No larger file could be read back.
local MAX_MIB = 256

-- A write waits for the disk, which the watchdog does not count.
local MOD_WRITES_PER_FRAME = 64

---@param caller string
---@param name any
---@param mod graze.SaveOwner?
---@return string id
---@return string key
local function check(caller, name, mod)
  if type(name) ~= "string" or #name > 64 or not name:match "^[%w_][%w_%-]*$" then
    wording.bad_argument(1, caller, "a name of up to 64 letters, digits, '_' and '-'", name)
  elseif not run.id or mod and not mod.name then
    error("graze.storage is not ready until the scene's load", 0)
  end
  return run.id,
    table.concat({ run.id, name, mod and mod.file, mod and mod.name }, "\0", 1, mod and 4 or 2)
end

---@param name string
---@param mod graze.SaveOwner?
local function read(name, mod)
  local id, key = check("read", name, mod)
  local bytes, problem = run.stored[key], nil
  if bytes == nil then
    bytes, problem = script.ask("read_save", id, name, mod)
  end
  if bytes then
    return graze.restore(bytes)
  end
  return nil, problem
end

---@param name string
---@param value any
---@param mod graze.SaveOwner?
local function write(name, value, mod)
  local id, key = check("write", name, mod)
  local bytes = value ~= nil and graze.snapshot(value)
  if bytes and #bytes > MAX_MIB << 20 then
    local message = ("the save '%s' is larger than the limit of %d MiB"):format(name, MAX_MIB)
    script.ask("warn", "cannot save: " .. message)
    return nil, message
  end
  run.writes = run.writes + 1
  local done, message = script.ask("write_save", id, name, bytes, run.writes, mod)
  if not done then
    return nil, message
  end
  run.stored[key] = bytes
  return true
end

storage.of_scene = {
  read = function(name)
    return read(name)
  end,
  write = function(name, value)
    return write(name, value)
  end,
}

---The name that each mod gave itself, by id.
---@type table<integer, string>
storage.mod_names = {}

---@param source graze.ModSource
---@return table
function storage.of_mod(source)
  local frame, count = 0, 0
  -- A mod may call itself anything, but the player chooses its file.
  local function owner()
    return { file = source.name, name = storage.mod_names[source.id] }
  end
  storage.mod_names[source.id] = nil
  return {
    read = function(name)
      return read(name, owner())
    end,
    write = function(name, value)
      frame, count = run.frame, frame == run.frame and count + 1 or 1
      if count > MOD_WRITES_PER_FRAME then
        error(("a mod may write at most %d saves in a frame"):format(MOD_WRITES_PER_FRAME), 0)
      end
      return write(name, value, owner())
    end,
  }
end

return storage
