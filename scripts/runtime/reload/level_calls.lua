-- A call that makes a world in play builds a level, as `load` does. This notes such calls, and
-- makes one again in a fresh start, so that an edit reaches a level that `load` did not build.
local prototype = require("host.reference_patching").prototype
local script = require "host.script"
local library = require "runtime.game.library"
local random = require "runtime.game.random"
local run = require "runtime.game.run_state"
local contents = require "runtime.reload.contents"

local level_calls = {}

local MOST_CALLERS = 2

---Where a world was made. It lasts as long as that does, so it holds none of the game's data.
---@class graze.LevelSite
---@field builder function
---@field line integer
---@field frame integer
---@field maker function? What it called for the empty world, if only that can be made again.

---@class graze.LevelCall
---@field builder function
---@field site graze.LevelSite
---@field caller graze.LevelCall?
---@field can_repeat boolean
---@field is_filled boolean? Whether the world had shapes when its frame ended.
---@field arguments { value: any, entries: table? }[] With the entries of a table that play made.
---@field held table<string, any> The world, and the objects in the builder's locals.
---@field is_loads boolean Whether `load` ran the builder too.
---@field first_serial integer
---@field last_serial integer? Where its frame ended.
---@field played graze.Snapshot? The plain values that play has left for it.
---@field counted [table, string][]? Those of them that it raised by one, when it was last made.

---The builder that a fresh start is calling, and what it has held so far.
---@type { builder: function, held: table }?
local repeated

---The last that made a world.
---@type integer?
local last_frame

---@param closure function
---@return boolean
local function has_load_run(closure)
  for _, ran in ipairs(run.baseline.loads[#run.baseline.loads].closures) do
    if prototype(ran) == prototype(closure) then
      return true
    end
  end
  return false
end

---The function that makes the world or, as far up as `load` ran them too, the one that called it.
---@param level integer Of the first, as the caller of this counts.
---@return integer?
local function builder_level(level)
  local found
  for at = level, math.maxinteger do
    local call = debug.getinfo(at + 1, "fu")
    if not (call and contents.kind(call.func) == "closure") then
      break
    elseif repeated then
      found = call.func == repeated.builder and at or found
    elseif at == level or has_load_run(call.func) then
      -- One that passes `...` on, as a class's __call does, builds nothing of its own.
      found = (not call.isvararg or at == level) and at or found
    else
      break
    end
  end
  return found
end

---@param call debuginfo
---@return boolean # False for a whole frame of play, and for a mod's function.
local function can_be_repeated(call)
  local scene, owner = run.baseline.defined[run.scene] or {}, select(2, script.origin(call.func))
  return not call.isvararg and owner == 0 and call.func ~= scene.update and call.func ~= scene.draw
end

---@param object table
---@return table # Without the objects that play made, such as the last level, which must be let go.
local function entries_to_lend(object)
  local entries = assert(contents.read(object))
  for key, value in next, entries do
    if contents.IS_OBJECT[type(value)] and not run.baseline.loaded[value] then
      entries[key] = nil
    end
  end
  return entries
end

---@param world graze.World
---@param level integer As the caller of this counts.
---@param callers integer How many of the functions above it to read too.
---@return graze.LevelCall?
local function read_call(world, level, callers)
  local call, held, arguments = debug.getinfo(level + 1, "ful"), {}, {}
  if not (call and contents.kind(call.func) == "closure") then
    return nil
  end
  for i = 1, math.maxinteger do
    local name, value = debug.getlocal(level + 1, i)
    if not name or name == "(temporary)" then
      break
    end
    local kind = contents.kind(value)
    held[name] = (kind == "table" or kind == "world") and value or nil
    if i <= call.nparams then
      local is_plays = kind == "table" and not run.baseline.loaded[value]
      arguments[i] = is_plays and { entries = entries_to_lend(value) } or { value = value }
    end
  end
  held.world = world
  return {
    builder = call.func,
    site = { builder = call.func, line = call.currentline, frame = run.frame },
    arguments = arguments,
    held = held,
    can_repeat = not repeated and can_be_repeated(call),
    is_loads = not repeated and has_load_run(call.func),
    first_serial = script.origin(world),
    caller = callers > 0 and read_call(world, level + 2, callers - 1) or nil,
  }
end

---@param world graze.World
---@param level integer Of the function that made it, as the caller of this counts.
local function note(world, level)
  local at = builder_level(level + 1)
  local call = at and read_call(world, at, MOST_CALLERS)
  if call and repeated then
    repeated.held = call.held
  elseif call then
    run.baseline.worlds[world], last_frame = call.site, run.frame
    run.baseline.calls[prototype(call.builder)] = call.can_repeat and call or nil
  end
end

function level_calls.install()
  local make = library.World
  library.World = script.observe(make, function(...)
    local is_play = run.state and not run.is_loading and run.program.depth == 0
    if repeated or is_play then
      -- Bad arguments are left for the function itself to name.
      local ok, world = pcall(make, ...)
      if ok then
        note(world, 3)
      end
      return ok, world
    end
  end)
end

---Call when a frame has been updated.
---@return boolean # Whether it has made a world.
function level_calls.end_frame()
  for _, call in next, run.baseline.calls do
    if not call.last_serial then
      call.last_serial, call.is_filled = script.origin(), #call.held.world > 0
    end
  end
  return last_frame == run.frame
end

---@param call graze.LevelCall
---@param new_of table<any, any>
---@return [table, string][]
local function counters(call, new_of)
  local counted = {}
  for object, entries in next, call.played do
    local after = contents.read(new_of[object]) or {}
    for key, value in next, entries do
      if math.type(value) == "integer" and after[key] == value + 1 then
        counted[#counted + 1] = { entries, key }
      end
    end
  end
  return counted
end

---Makes a call of the running game's again, in a fresh start.
---@param call graze.LevelCall
---@param new_of table<any, any> The fresh start's object for each of the running game's.
---@return table? held With what it returned. nil if the function is gone, or no longer fits.
function level_calls.make_again(call, new_of)
  -- A traceback gives no name to a `callee`.
  local callee, arguments = new_of[call.builder], {}
  if not callee or debug.getinfo(callee, "u").nparams ~= #call.arguments then
    return nil
  end
  local function fresh(value)
    if contents.IS_OBJECT[type(value)] then
      return new_of[value]
    end
    return value
  end
  for i, argument in ipairs(call.arguments) do
    arguments[i] = argument.entries and {} or fresh(argument.value)
    for key, value in pairs(argument.entries or {}) do
      if fresh(key) ~= nil then
        contents.write(arguments[i], fresh(key), fresh(value))
      end
    end
  end
  for object, entries in next, call.played do
    for key, value in next, new_of[object] and entries or {} do
      contents.write(new_of[object], key, value)
    end
  end
  -- The same luck each time, however much of it an edit to `load` has used.
  random.use_game_stream(run.entry.seed)
  local repetition = { builder = callee, held = {} }
  repeated, run.is_loading = repetition, true
  local _ <close> = setmetatable({}, {
    __close = function()
      repeated, run.is_loading = nil, false
      call.counted = counters(call, new_of)
    end,
  })
  local result = callee(table.unpack(arguments, 1, #call.arguments))
  repetition.held["\0result"] = type(result) == "table" and result or nil
  return repetition.held.world and repetition.held
end

return level_calls
