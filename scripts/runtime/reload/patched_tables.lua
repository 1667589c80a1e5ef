-- Mods' patches run again at each change, and make new tables. This finds the successor of each
-- one that they made before, which the game may still hold.
local patches = require "runtime.mods.patches"
local Revision = require "runtime.reload.function_matching"
local Pairing = require "runtime.reload.object_matching"
local snapshot = require "runtime.reload.snapshot"

---@param round graze.PatchRound
---@return graze.Snapshot
local function snapshot_of(round)
  return snapshot.extend(round.made, {}, {}, round.first_serial)
end

---@return table<table, table> successors
return function()
  local successors, earlier, present = {}, patches.take_rounds()
  local now = present and snapshot_of(present)
  for _, round in ipairs(present and earlier or {}) do
    local pairing = Pairing.between(snapshot_of(round), now, Revision.between({}, {}))
    pairing:join(round.made, present.made)
    pairing:spread()
    for old, new in next, pairing.new_of do
      successors[old] = type(old) == "table" and not rawequal(old, new) and new or nil
    end
  end
  return successors
end
