-- A call that makes or refills a world in play builds a level, as `load` does. This notes such
-- calls, and makes one again in a fresh start, so that an edit reaches that level too.
local prototype = require("host.reference_patching").prototype
local script = require "host.script"
local library = require "runtime.game.library"
local random = require "runtime.game.random"
local run = require "runtime.game.run_state"
local objects = require "runtime.game.userdata_kinds"
local contents = require "runtime.reload.contents"
local level_detection = require "runtime.reload.level_detection"
local same_value = require "runtime.util.same_value"

local level_calls = {}

local MOST_CALLERS = 2

---Where a world was made or refilled. It lasts as long as that, so it holds none of play's data.
---@class graze.LevelSite
---@field builder function
---@field line integer
---@field frame integer
---@field inputs table[] The builder's arguments that the files define.
---@field count integer? How many shapes its frame added.
---@field serials [integer, integer]? The first and last of a refill's shapes.
---@field maker function? What it called for the empty world, if only that can be made again.

---@class graze.LevelCall
---@field builder function
---@field site graze.LevelSite
---@field caller graze.LevelCall?
---@field can_repeat boolean
---@field refill graze.Refill?
---@field added integer? How many shapes the refill added, when it was last made.
---@field arguments { value: any, entries: table? }[] With the entries of a table that play made.
---@field parameter_count integer How many of them have names.
---@field held table<string, any> The world, and the objects in the builder's locals.
---@field is_loads boolean Whether `load` ran the builder too.
---@field first_serial integer
---@field last_serial integer? Where its frame ended.
---@field played graze.Snapshot? The plain values that play has left for it.
---@field covered graze.Snapshot? What `load` had put in their places, when it was last made.
---@field conflicts graze.Conflict[]? Those of them that an edit had changed.
---@field counted [table, string][]? The played values that it raised by one, when it was last made.

---The builder that a fresh start is calling, and what it has held so far.
---@type { builder: function, held: table, call: graze.LevelCall, new_of: table }?
local repeated

---While a fresh start loads for a refill: the functions that were running as each shape was added.
---@type table<graze.Shape, table<function, true>>?
local adders

---The last that built a level.
---@type integer?
local last_frame

---In this frame.
---@type graze.LevelCall[]
local noted = {}

---@param closure function
---@return boolean
function level_calls.has_load_run(closure)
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
    elseif at == level or level_calls.has_load_run(call.func) then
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
  return owner == 0 and call.func ~= scene.update and call.func ~= scene.draw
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
---@param refill graze.Refill?
---@return graze.LevelCall?
local function read_call(world, level, callers, refill)
  local call, held, arguments, inputs = debug.getinfo(level + 1, "ful"), {}, {}, {}
  if not (call and contents.kind(call.func) == "closure") then
    return nil
  end
  local function add_argument(value)
    local is_table = type(value) == "table"
    local is_plays = is_table and not run.baseline.loaded[value]
    arguments[#arguments + 1] = is_plays and { entries = entries_to_lend(value) }
      or { value = value }
    inputs[#inputs + 1] = is_table and run.baseline.defined[value] and value or nil
  end
  for i = 1, math.maxinteger do
    local name, value = debug.getlocal(level + 1, i)
    -- A refill is noticed in the middle of a loop, whose locals an edit would shift.
    if not name or name == "(temporary)" or refill and i > call.nparams then
      break
    end
    local kind = contents.kind(value)
    held[name] = (kind == "table" or kind == "world") and value or nil
    if i <= call.nparams then
      add_argument(value)
    end
  end
  for i = 1, math.maxinteger do
    local name, value = debug.getlocal(level + 1, -i)
    if not name then
      break
    end
    add_argument(value)
  end
  held.world = world
  return {
    builder = call.func,
    site = { builder = call.func, line = call.currentline, frame = run.frame, inputs = inputs },
    arguments = arguments,
    parameter_count = call.nparams,
    held = held,
    can_repeat = not repeated and can_be_repeated(call),
    is_loads = not repeated and level_calls.has_load_run(call.func),
    refill = refill,
    first_serial = refill and refill.first_serial or script.origin(world),
    caller = callers > 0 and read_call(world, level + 2, callers - 1, refill) or nil,
  }
end

---A burst of bullets or sparks is no level, however many they are.
---@param call graze.LevelCall
---@param refill graze.Refill
---@return boolean
local function is_level(call, refill)
  local site = run.baseline.worlds[refill.world]
  if site and site.frame == run.frame then
    return false
  end
  local built = site and site.count or #(run.baseline.loaded[refill.world] or {})
  -- A wave of enemies must not take the place of a later level that it comes into.
  local is_free = not site
    or #refill.kept == 0
    or prototype(site.builder) == prototype(call.builder)
    or site.builder == run.baseline.loads[#run.baseline.loads].first
  return #refill.kept * 2 < built or call.is_loads and is_free
end

---@param world graze.World
---@param level integer Of the function that made or refills it, as the caller of this counts.
---@param refill graze.Refill?
local function note(world, level, refill)
  -- A map adds its solids for its caller.
  while refill and contents.kind((debug.getinfo(level + 1, "f") or {}).func) == "runtime" do
    level = level + 1
  end
  local at = builder_level(level + 1)
  local call = at and read_call(world, at, MOST_CALLERS, refill)
  if call and repeated then
    repeated.held = call.held
  elseif call and (not refill or is_level(call, refill)) then
    -- Of the last level's shapes, only a function that `load` ran is known to leave the same.
    call.can_repeat = call.can_repeat and (not refill or call.is_loads or #refill.kept == 0)
    run.baseline.worlds[world], last_frame = call.site, run.frame
    run.baseline.calls[prototype(call.builder)] = call.can_repeat and call or nil
    noted[#noted + 1] = call
  end
end

---Play had taken out the last level's shapes, so the fresh start must too.
---@param world graze.World
---@param refill graze.Refill
local function make_room(world, refill)
  local kept, builder, new_of = {}, assert(repeated).builder, assert(repeated).new_of
  for _, shape in ipairs(refill.kept) do
    kept[new_of[shape] or shape] = true
  end
  for _, shape in ipairs(world:shapes()) do
    if not next(kept) or not kept[shape] and adders and (adders[shape] or {})[builder] then
      world:remove(shape)
    end
  end
end

---@return boolean
local function is_play()
  return run.state ~= nil and not run.is_loading and run.program.depth == 0
end

---@param world any
---@param shape any
local function before_add(world, shape)
  if not adders then
    local refill = (run.in_frame or run.in_command)
      and is_play()
      and level_detection.count(world, shape)
    if refill then
      note(world, 3, refill)
    elseif run.is_loading then
      script.pass_over(world, math.maxinteger)
    end
    return
  elseif not (objects.is_world(world) and objects.is_shape(shape)) then
    return
  end
  local refill = repeated and repeated.call.refill
  if
    repeated
    and refill
    and world == (repeated.held.world or repeated.new_of[refill.world] or world)
  then
    repeated.call.added = repeated.call.added + 1
    if not repeated.held.world then
      make_room(world, refill)
      note(world, 3, refill)
    end
  else
    adders[shape] = {}
    for level = 3, math.maxinteger do
      local call = debug.getinfo(level, "f")
      if not call then
        break
      end
      adders[shape][call.func] = true
    end
  end
end

---Call before a fresh start loads, if this call is to be made after that.
---@param call graze.LevelCall?
---@return table # To be closed after both.
function level_calls.expect(call)
  adders = call and call.refill and {}
  script.pass_over()
  return setmetatable({}, {
    __close = function()
      adders = nil
    end,
  })
end

function level_calls.install()
  local make = library.World
  local methods = debug.getmetatable(make()).__index
  methods.add = script.observe_sparsely(methods.add, before_add)
  library.World = script.observe(make, function(...)
    if repeated and not repeated.call.refill or is_play() then
      -- Bad arguments are left for the function itself to name.
      local ok, world = pcall(make, ...)
      if ok then
        note(world, 3)
      end
      return ok, world
    end
  end)
end

---Call when a frame has been updated, and before a change: the console runs between frames.
---@return boolean # Whether it has built a level.
function level_calls.end_frame()
  level_detection.end_frame()
  for i, call in ipairs(noted) do
    local count = call.refill and call.refill.count or #call.held.world
    noted[i] = nil
    while call do
      call.last_serial, call.site.count = script.origin(), count
      call.site.serials = call.refill and { call.first_serial, call.last_serial }
      call = call.caller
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

---Writes play's values over the fresh start's. That hides an edit to one, so it is noted here.
---@param call graze.LevelCall
---@param new_of table<any, any>
local function lend_played_values(call, new_of)
  local earlier = call.covered or {}
  call.covered, call.conflicts = {}, {}
  for object, entries in next, call.played do
    local covered = contents.read(new_of[object])
    for key, value in next, covered and entries or {} do
      local was, is = (earlier[object] or {})[key], assert(covered)[key]
      if was ~= nil and is ~= nil and not (same_value(was, is) or same_value(value, is)) then
        table.insert(call.conflicts, { holder = object, key = key })
      end
      call.covered[object] = call.covered[object] or {}
      if not contents.IS_OBJECT[type(is)] then
        call.covered[object][key] = is
      end
      contents.write(new_of[object], key, value)
    end
  end
end

---Makes a call of the running game's again, in a fresh start.
---@param call graze.LevelCall
---@param new_of table<any, any> The fresh start's object for each of the running game's.
---@return table? held With what it returned. nil if the function is gone, or no longer fits.
function level_calls.make_again(call, new_of)
  -- A traceback gives no name to a `callee`.
  local callee, arguments = new_of[call.builder], {}
  if not callee or debug.getinfo(callee, "u").nparams ~= call.parameter_count then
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
  lend_played_values(call, new_of)
  -- The same luck each time, however much of it an edit to `load` has used.
  random.use_game_stream(run.entry.seed)
  local repetition = { builder = callee, held = {}, call = call, new_of = new_of }
  repeated, run.is_loading, call.added = repetition, true, 0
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
