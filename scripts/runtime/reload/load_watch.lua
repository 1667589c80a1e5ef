-- Decides whether an edit changes what `load` builds. Running `load` to find out costs time and
-- repeats its side effects, so that is done only if the edit touched something that `load` used.
local script = require "host.script"
local checksum = require "runtime.game.checksum"
local run = require "runtime.game.run"
local mods = require "runtime.mods.active"
local bytecode = require "runtime.reload.bytecode"
local claims = require "runtime.reload.claims"
local Image = require "runtime.reload.image"

local load_watch = {}

---The functions that ran during `load`.
---@type table<function, true>
local used = {}

---Set once one of them has changed, since it may now call others.
local used_is_stale = false

---@class graze.LoadResult
---@field scene integer The checksum after the scene's own `load`.
---@field all integer? And after the mods'.
---@field mods string Which mods those were.

---@type graze.LoadResult
local original

---@param load fun(after_scene: fun())
---@param trace table?
---@return graze.LoadResult
local function measure(load, trace)
  local result = { mods = "" }
  script.trace(trace)
  load(function()
    script.trace(nil)
    claims.find(run.program)
    result.scene = checksum { run.state, claims.values(run.program) }
    script.trace(trace)
  end)
  script.trace(nil)
  for _, mod in ipairs(mods.list) do
    claims.find(mod.program)
    result.mods = result.mods .. mod.name .. "\0"
  end
  result.all = #mods.list > 0 and checksum(run.state) or nil
  return result
end

---@param load fun(after_scene: fun())
function load_watch.observe(load)
  used, used_is_stale = setmetatable({}, { __mode = "k" }), false
  original = measure(load, used)
end

---Runs `load` again, which spoils the game: the caller restores a snapshot afterwards.
---@param load fun(after_scene: fun())
---@return boolean
function load_watch.builds_the_same(load)
  local result = measure(load, nil)
  return result.scene == original.scene
    and (result.mods ~= original.mods or result.all == original.all)
end

---Whether two definitions hold the same data. Functions are the trace's business.
---@param old graze.Image
---@param new graze.Image
---@param pending table[] Pairs of values; used up.
---@return boolean
local function same_data(old, new, pending)
  local compared = {}
  while #pending > 0 do
    local before, after = table.unpack(table.remove(pending), 1, 2)
    local old_copy, new_copy = old.copies[before] or before, new.copies[after] or after
    if type(before) == "function" or type(after) == "function" then
      if type(before) ~= "function" and before ~= nil or type(after) ~= "function" and after then
        return false
      end
    elseif type(before) == "table" and type(after) == "table" then
      if not compared[before] and not rawequal(before, after) then
        compared[before] = true
        for key, value in next, old_copy do
          pending[#pending + 1] = { value, rawget(new_copy, key) }
        end
        for key, value in next, new_copy do
          if rawget(old_copy, key) == nil then
            pending[#pending + 1] = { nil, value }
          end
        end
      end
    elseif type(before) == "userdata" and type(after) == "userdata" then
      if checksum(before) ~= checksum(after) then
        return false
      end
    elseif not Image.same(before, after) then
      return false
    end
  end
  return true
end

---What the edit did to the things that `load` used.
---@param older graze.Program
---@param newer graze.Program
---@param selves table<any, any>
---@return "code"|"data"|nil
function load_watch.compare(older, newer, selves)
  local old, new = assert(older.image), assert(newer.image)
  local pending = { { old.globals, new.globals } }
  for closure in pairs(Image.shallow_copy(used)) do
    if old.functions[closure] then
      local successor = selves[closure]
      if not bytecode.same(closure, successor) then
        used_is_stale = true
        return "code"
      end
      used[closure], used[successor] = nil, true
      local source = Image.source_of(closure)
      for _, name in Image.upvalues(closure) do
        local before, after = (old.cells[source] or {})[name], (new.cells[source] or {})[name]
        pending[#pending + 1] = { before and before.value, after and after.value }
      end
    end
  end
  return (used_is_stale or not same_data(old, new, pending)) and "data" or nil
end

return load_watch
