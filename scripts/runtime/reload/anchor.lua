-- A game that is played again builds its level a second time, so the objects that `load` built
-- are gone. This finds the ones that stand in their places, for an edit to reach.
local contents = require "runtime.reload.contents"
local Pairing = require "runtime.reload.object_matching"
local Revision = require "runtime.reload.function_matching"
local snapshot = require "runtime.reload.snapshot"
local shallow_copy = require "runtime.util.shallow_copy"

local anchor = {}

---Whether the stand-ins are the same level, and not another: at least half are as they were built.
---@param pairing graze.Pairing
---@return boolean
local function is_same_level(pairing)
  local balance, count = 0, 0
  for old, new in next, pairing.new_of do
    local kind = not rawequal(old, new) and contents.kind(old)
    if kind == "shape" or kind == "table" and not pairing:as_list(old) then
      balance, count = balance + (pairing:look_alike(old, new) and 1 or -1), count + 1
    end
  end
  return count > 0 and balance >= 0
end

---Whether play has put an object of its own under a name that led to one of these.
---@param built graze.Snapshot
---@return boolean
local function has_stand_ins(built)
  for object, entries in next, built do
    local kind = contents.kind(object)
    for key, value in next, (kind == "table" or kind == "cell") and entries or {} do
      if type(key) == "string" and built[value] and type(value) ~= "function" then
        local now = kind == "cell" and object() or kind == "table" and rawget(object, key)
        if type(now) == type(value) and not built[now] then
          return true
        end
      end
    end
  end
  return false
end

---@param built graze.Snapshot
---@param stand_ins table<any, any>
---@return graze.Snapshot # The same, with each stand-in in its object's place.
function anchor.replace(built, stand_ins)
  local anchored = {}
  for object, entries in next, built do
    local moved = {}
    for key, value in next, entries do
      moved[stand_ins[key] or key] = stand_ins[value] or value
    end
    anchored[stand_ins[object] or object] = moved
  end
  return anchored
end

---@param baseline graze.Baseline
---@param root table
---@return graze.Snapshot # Its `loaded`, in terms of the objects that are in play.
---@return graze.Snapshot? in_play If play has built something else in their places.
function anchor.to_play(baseline, root)
  local built = baseline.loaded
  if not has_stand_ins(built) then
    return built
  end
  local now = snapshot.extend(root, {}, {}, 0)
  local pairing = Pairing.between(built, now, Revision.between({}, shallow_copy(baseline.chunks)))
  -- In a list that play has merely changed, a newcomer is no stand-in for one that has left.
  function pairing.is_strict(list)
    return rawequal(pairing.new_of[list], list)
  end
  pairing:spread()
  if not is_same_level(pairing) then
    return built, now
  end
  return anchor.replace(built, pairing.new_of)
end

return anchor
