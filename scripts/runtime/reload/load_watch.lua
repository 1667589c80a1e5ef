-- Decides whether an edit changes what `load` builds. Only running `load` again can say for sure,
-- but that takes time and repeats its side effects, so this also keeps track of what it used.
local script = require "host.script"
local checksum = require "runtime.game.checksum"
local run = require "runtime.game.run"
local standard = require "runtime.game.standard"
local mods = require "runtime.mods.active"
local bytecode = require "runtime.reload.bytecode"
local claims = require "runtime.reload.claims"
local Image = require "runtime.reload.image"
local shallow_copy = require "runtime.shallow_copy"

local load_watch = {}

local QUICK_SECONDS = 0.04

---The functions that ran during `load`.
---@type table<function, true>
local used = {}

---Set once one of them has changed, since it may now call others.
local used_is_stale = false

---@class graze.LoadResult
---@field scene integer The checksum after the scene's own `load`.
---@field all integer? And after the mods'.
---@field mods string Which mods those were.
---@field globals table Those that the scene's `load` set.
---@field uses_userdata boolean Whether it took up a shape or a world that a file defines.

---@type graze.LoadResult
local original
local time_of_load, is_free = 0, false

---@param code function|table
---@return string?
local function name_of(code)
  local image = assert(run.program.image)
  local is_named = image.functions[code] or image.classes[code] or code == run.scene.settings
  return is_named and image.names[code] or nil
end

---@param before table The globals as they were.
---@param trace table<function, true>
---@return graze.LoadResult
local function sum_up_scene(before, trace)
  local result = { mods = "", globals = {}, uses_userdata = false }
  for key, value in next, _G do
    if before[key] == nil and not run.program.foreign[key] then
      result.globals[key] = not run.program.defined[_G][key] and { value } or nil
    end
  end
  claims.find(run.program, trace)
  local sum, _, held = checksum({ run.state, result.globals, claims.built(run.program) }, name_of)
  for object in next, run.program.image.sums do
    result.uses_userdata = result.uses_userdata or held[object] ~= nil
  end
  result.scene = sum
  return result
end

---@param load fun(after_scene: fun())
---@return graze.LoadResult
---@return table<function, true> trace
local function measure(load)
  local before, trace = shallow_copy(_G), {}
  local result ---@type graze.LoadResult
  script.trace(trace)
  load(function()
    script.trace(nil)
    result = sum_up_scene(before, trace)
    script.trace(trace)
  end)
  script.trace(nil)
  for _, mod in ipairs(mods.list) do
    claims.find(mod.program, trace)
    result.mods = result.mods .. mod.name .. "\0"
  end
  result.all = #mods.list > 0 and checksum(run.state) or nil
  return result, trace
end

---@param load fun(after_scene: fun())
function load_watch.observe(load)
  local started = os.clock()
  time_of_load, standard.has_reached_out, used_is_stale = os.time(), false, false
  original, used = measure(load)
  setmetatable(used, { __mode = "k" })
  is_free = os.clock() - started < QUICK_SECONDS and not standard.has_reached_out
  for key in next, original.globals do
    original.globals[key] = true
  end
end

---Runs the `load` of mods that have just been switched on.
---@param added graze.Mod[]
function load_watch.observe_mods(added)
  script.trace(run.config.live and used or nil)
  mods.load_each(added)
  script.trace(nil)
  for _, mod in ipairs(run.config.live and added or {}) do
    claims.find(mod.program, used)
  end
end

---Whether `load` is so quick, and so harmless, that it can be tried after every save.
---@return boolean
function load_watch.is_free()
  return is_free
end

---@return boolean
function load_watch.uses_userdata()
  return original.uses_userdata
end

---Runs `load` again, which spoils the game: the caller restores a snapshot afterwards.
---@param run_files fun()
---@param load fun(after_scene: fun())
---@return boolean
function load_watch.builds_the_same(run_files, load)
  for key in next, original.globals do
    rawset(_G, key, nil)
  end
  -- Many a `load` seeds math.random by the clock.
  standard.fixed_time = time_of_load
  run_files()
  local result = measure(load)
  local is_comparable = result.mods == original.mods
  return result.scene == original.scene and (not is_comparable or result.all == original.all)
end

---Whether two definitions hold the same data. What functions do is the trace's business.
---@param succession graze.Succession
---@param pending table[] Pairs of values; used up.
---@return boolean
local function same_data(succession, pending)
  local old, new, compared = succession.old, succession.fresh, {}
  while #pending > 0 do
    local before, after = table.unpack(table.remove(pending), 1, 2)
    if old.copies[before] and new.copies[after] then
      if not compared[before] then
        compared[before] = true
        pending[#pending + 1] = { old.metatables[before], new.metatables[after] }
        for key, value in next, old.copies[before] do
          pending[#pending + 1] = { value, new.copies[after][succession.selves[key] or key] }
        end
        for key, value in next, new.copies[after] do
          local is_added = type(key) ~= "table" and old.copies[before][key] == nil
          pending[#pending + 1] = is_added and { nil, value } or nil
        end
      end
    elseif type(before) == "function" or type(after) == "function" then
      if before and after and type(before) ~= type(after) then
        return false
      end
    elseif not Image.same(old.sums[before] or before, new.sums[after] or after) then
      return false
    end
  end
  return true
end

---What the edit did to the things that `load` used.
---@param succession graze.Succession
---@return "code"|"data"|nil
function load_watch.compare(succession)
  local old, new, selves, pending = succession.old, succession.fresh, succession.selves, {}
  for _, definitions in ipairs { old.globals, new.globals } do
    for key in next, definitions do
      pending[#pending + 1] = { old.globals[key], new.globals[key] }
    end
  end
  for _, name in ipairs(succession.older.late) do
    pending[#pending + 1] = { old.modules[name], new.modules[name] }
  end
  for closure in pairs(shallow_copy(used)) do
    if old.functions[closure] then
      if not bytecode.same(closure, selves[closure]) then
        used_is_stale = true
        return "code"
      end
      used[closure], used[selves[closure]] = nil, true
      for index in Image.upvalues(closure) do
        local cell = old:cell_at(closure, index)
        pending[#pending + 1] = cell and { cell.value, (selves[cell] or {}).value } or nil
      end
    end
  end
  return (used_is_stale or not same_data(succession, pending)) and "data" or nil
end

return load_watch
