-- Makes the level that play has built the base of the next merge. The old code builds it again in
-- a fresh start, and each object that this makes is matched with the one in play.
local script = require "host.script"
local run = require "runtime.game.run_state"
local mods = require "runtime.mods.active"
local patches = require "runtime.mods.patches"
local anchor = require "runtime.reload.anchor"
local Baseline = require "runtime.reload.baseline"
local contents = require "runtime.reload.contents"
local start_afresh = require "runtime.reload.fresh_start"
local Revision = require "runtime.reload.function_matching"
local level_detection = require "runtime.reload.level_detection"
local Pairing = require "runtime.reload.object_matching"
local snapshot = require "runtime.reload.snapshot"
local shallow_copy = require "runtime.util.shallow_copy"

local level_adoption = {}

local root, LEVEL = Baseline.root, Baseline.LEVEL

---@param call graze.LevelCall
---@param now graze.Snapshot
---@return integer # 0 if its level is gone.
local function rank(call, now)
  local world, serials = call.held.world, call.site.serials
  if not now[world] or run.baseline.worlds[world] ~= call.site then
    return 0
  elseif serials and not level_detection.is_standing(world, table.unpack(serials)) then
    return 0
  end
  return 1 + (call.is_loads and 2 or 0) + (serials and 0 or 1)
end

---The latest call whose level is in play; best one that `load` made too, and one with a new world.
---@param calls table<integer, graze.LevelCall>
---@param now graze.Snapshot
---@return graze.LevelCall?
local function choose(calls, now)
  local best, highest = nil, 1
  for _, call in next, calls do
    local score = rank(call, now)
    if
      score > highest or score == highest and (not best or call.first_serial > best.first_serial)
    then
      best, highest = call, score
    end
  end
  return best
end

---@param built graze.Snapshot
---@param now graze.Snapshot
---@return graze.Snapshot # The plain values that play has put under names.
local function played_values(built, now)
  local played = {}
  for object, entries in next, built do
    local kind = contents.kind(object)
    for key, value in next, (kind == "table" or kind == "cell") and now[object] or {} do
      local is_plain = not (contents.IS_OBJECT[type(value)] or snapshot.is_shortened(value))
      if is_plain and type(key) == "string" and key:byte() ~= 0 and value ~= entries[key] then
        played[object] = played[object] or {}
        played[object][key] = value
      end
    end
  end
  return played
end

---@param call graze.LevelCall?
---@param choice graze.LevelChoice?
---@return graze.FreshStart? # nil if the old code cannot be run as it was.
function level_adoption.build_as_before(call, choice)
  local older = assert(run.baseline)
  run.older_chunks = older.chunks
  local ok, fresh = pcall(start_afresh, true, call, choice)
  run.older_chunks = nil
  patches.apply(mods.list)
  local is_same = ok
    and fresh.baseline.level == call
    and not next(Revision.between(older.chunks, shallow_copy(fresh.baseline.chunks)).edited)
  return is_same and fresh or nil
end

---A builder that counts the levels itself must start from the count that it found.
---@param call graze.LevelCall
---@return graze.FreshStart?
local function build_same_level(call)
  local fresh = level_adoption.build_as_before(call)
  local counted = call.counted or {}
  for _, place in ipairs(counted) do
    local entries, key = table.unpack(place)
    entries[key] = entries[key] - 1
  end
  return #counted > 0 and level_adoption.build_as_before(call) or #counted == 0 and fresh or nil
end

---A function that makes only the empty world or part of a refill, or is handed a list that was
---made for it, leaves the level to its caller.
---@param call graze.LevelCall
---@param now graze.Snapshot
---@return graze.LevelCall # The one that was made again.
---@return graze.FreshStart?
local function build_whole_level(call, now)
  local older, caller = assert(run.baseline), call.caller
  older.worlds[call.held.world], call.played = call.site, played_values(older.loaded, now)
  local fresh = call.can_repeat and build_same_level(call) or nil
  local count = call.site.count or 0
  local is_part = fresh
    and (
      call.refill and call.added * 2 <= count
      or count > 0 and #fresh.baseline.loaded[root][LEVEL].world == 0
    )
  for _, argument in ipairs(call.arguments) do
    is_part = is_part or fresh and argument.entries and argument.entries[1] ~= nil
  end
  if is_part and caller then
    local outer, whole = build_whole_level(caller, now)
    if whole then
      return outer, whole
    end
    caller.site.maker = call.builder
  end
  return call, fresh
end

---@param result table?
---@param world any The one that it holds.
---@param call graze.LevelCall
---@param now graze.Snapshot
---@return table? # Of the tables that play made and that hold the call's world so, the most alike.
local function find_result(result, world, call, now)
  local best, most = nil, 0
  for key, value in next, result or {} do
    for object, entries in pairs(rawequal(value, world) and now or {}) do
      if rawequal(entries[key], call.held.world) and not run.baseline.loaded[object] then
        local shared = 0
        for name in next, result do
          shared = shared + (entries[name] == nil and -1 or 1)
        end
        if shared > most then
          best, most = object, shared
        end
      end
    end
  end
  return best
end

---@param fresh graze.Baseline
---@param call graze.LevelCall?
---@param now graze.Snapshot
---@return graze.Pairing # Of the fresh start's objects, and those in play.
---@return graze.Pairing # Of what the files define.
function level_adoption.pair(fresh, call, now)
  local older = assert(run.baseline)
  local revision = Revision.between(fresh.chunks, shallow_copy(older.chunks))
  for object in next, now do
    -- What play has made since stands in for nothing. A cell is only as old as the first look.
    local is_later = script.origin(object) > (call and call.last_serial or math.huge)
    if is_later and not older.loaded[object] and contents.kind(object) ~= "cell" then
      now[object] = nil
    end
  end
  local defined = Pairing.between(fresh.defined, older.defined, revision)
  defined:spread()
  local pairing, held = Pairing.between(fresh.loaded, now, revision), fresh.loaded[root][LEVEL]
  -- The level goes first, as the names in `state` may still lead to the one that `load` built.
  local shared = pairing.order
  pairing.order = {}
  for name, object in pairs(held or {}) do
    local live = assert(call).held
    if name == "\0result" then
      live[name] = live[name] or find_result(object, held.world, assert(call), now)
    end
    pairing:join(object, live[name])
  end
  pairing:spread()
  table.move(shared, 1, #shared, #pairing.order + 1, pairing.order)
  for _, object in ipairs(defined.order) do
    pairing:join(object, defined.new_of[object])
  end
  pairing:spread()
  return pairing, defined
end

---An edit may bring back what play has dropped, so that must lead to live objects too.
---@param built graze.Snapshot
---@param stand_ins table<any, any>
local function point_at_play(built, stand_ins)
  for object, entries in next, built do
    local kind = contents.kind(object)
    for key, value in next, (kind == "cell" or not stand_ins[object]) and entries or {} do
      if stand_ins[value] and (kind == "table" or kind == "cell") then
        contents.write(object, key, stand_ins[value])
      end
    end
  end
end

---@param built graze.Baseline
---@param call graze.LevelCall?
---@param now graze.Snapshot
function level_adoption.take(built, call, now)
  local older = assert(run.baseline)
  local present = older.loads[#older.loads]
  local pairing, defined = level_adoption.pair(built, call, now)
  local stand_ins, load = pairing.new_of, built.loads[#built.loads]
  for object, live in next, defined.new_of do
    stand_ins[object] = stand_ins[object] or not pairing.old_of[live] and live or nil
  end
  if call then
    stand_ins[built.loaded[root][LEVEL]], call.last_serial = call.held, nil
  end
  point_at_play(built.loaded, stand_ins)
  older.loaded, older.level = anchor.replace(built.loaded, stand_ins), call
  root[LEVEL] = call and call.held
  for _, list in ipairs { load.closures, load.shared } do
    for i, object in ipairs(list) do
      list[i] = stand_ins[object] or object
    end
  end
  load.first, load.played, older.loads[#older.loads] = present.first, present.played, load
end

function level_adoption.take_latest_call()
  local older = assert(run.baseline)
  local calls, present, now = older.calls, older.loads[#older.loads], Baseline.look_at_play()
  older.calls = {}
  local call = choose(calls, now)
  if not call then
    return
  elseif call.builder == present.first and not older.level then
    -- Mostly the game has just been played again, which `anchor` sees through at less cost.
    if not (call.refill or select(2, anchor.to_play(older, root))) then
      return
    end
  end
  local fresh
  call, fresh = build_whole_level(call, now)
  if fresh then
    level_adoption.take(fresh.baseline, call, now)
  end
end

return level_adoption
