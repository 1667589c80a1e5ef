-- A module snapshot: the entries of each object that a game's files, or its `load`, have built.
-- It holds what they did and nothing of what play has done, so that two can be compared.
local digest = require "host.digest"
local script = require "host.script"
local contents = require "runtime.reload.contents"
local shallow_copy = require "runtime.util.shallow_copy"

local snapshot = {}

local IS_OBJECT, DIGEST = contents.IS_OBJECT, contents.DIGEST

-- One step of building may copy about this many values. Of the rest only a digest is kept, and
-- the spare is for small tables, so that large data leaves room for the code beside it.
local BUDGET, SPARE, SMALL, OBJECT_WEIGHT = 200000, 50000, 256, 8

local CROWDED_LAYER = 1000

---Each object's entries. They are never written to, as snapshots share them.
---@alias graze.Snapshot table<any, table>

local LONG_STRING_BYTES = 1 << 16

---A long string is kept as a hash, so that the game can be rid of it.
---@param value any
---@return any
function snapshot.shorten(value)
  local is_long = type(value) == "string" and #value > LONG_STRING_BYTES
  return is_long and DIGEST .. script.hash(value) or value
end

---@param value any
---@return boolean
function snapshot.is_shortened(value)
  return type(value) == "string" and value:sub(1, #DIGEST) == DIGEST
end

---@param object any
---@param limit integer
---@return table?
local function read(object, limit)
  local entries = contents.read(object, limit)
  for key, value in next, entries or {} do
    if type(value) == "string" and #value > LONG_STRING_BYTES then
      entries[key] = snapshot.shorten(value)
    end
  end
  return entries
end

---The entries that a snapshot's objects have now.
---@param known graze.Snapshot
---@return graze.Snapshot
function snapshot.look(known)
  local seen = {}
  for object, entries in next, known do
    seen[object] = not entries[DIGEST] and read(object, BUDGET) or { [DIGEST] = 0 }
  end
  return seen
end

---`base`, changed as `before` was changed into `after`.
---@param base table
---@param before table
---@param after table
---@return table
local function overlay(base, before, after)
  local result = base
  contents.each_change(before, after, function(key)
    result = result == base and shallow_copy(base) or result
    result[key] = after[key]
  end)
  return result
end

---@param entries table
---@return integer
local function weight_of(entries)
  local weight = 0
  for key, value in next, entries do
    weight = weight + ((IS_OBJECT[type(key)] or IS_OBJECT[type(value)]) and OBJECT_WEIGHT or 1)
  end
  return weight
end

---Of a world that is too large to copy, the shapes that an edit can still reach.
---@param world graze.World
---@return graze.Shape[] # Those on its less crowded layers.
local function scenery_of(world)
  local shapes, counts, scenery = world:shapes(), {}, {}
  for _, shape in ipairs(shapes) do
    local layer = shape.layer
    counts[layer] = (counts[layer] or 0) + 1
  end
  for _, shape in ipairs(shapes) do
    scenery[#scenery + 1] = counts[shape.layer] <= CROWDED_LAYER and shape or nil
  end
  return scenery
end

---Walks from the root, and takes each object's entries from a function.
---@param root table
---@param entries_of fun(object: any): table?
---@return graze.Snapshot
local function walk(root, entries_of)
  local taken, queue, met = {}, { root }, { [root] = true }
  for _, object in ipairs(queue) do
    taken[object] = entries_of(object)
    for key, value in pairs(taken[object] or {}) do
      if IS_OBJECT[type(key)] and not met[key] then
        queue[#queue + 1], met[key] = key, true
      end
      if IS_OBJECT[type(value)] and not met[value] then
        queue[#queue + 1], met[value] = value, true
      end
    end
  end
  return taken
end

---A snapshot with one more step of building in it.
---@param root table
---@param base graze.Snapshot
---@param before graze.Snapshot A look from just before the step.
---@param first_serial integer What is older than the step, and not in `base`, is play's.
---@return graze.Snapshot
function snapshot.extend(root, base, before, first_serial)
  local budget, spare, large = BUDGET, SPARE, {}
  local taken = walk(root, function(object)
    local known = base[object]
    local was = before[object] or known
    if known and (known[DIGEST] or was[DIGEST]) then
      return known
    elseif not known and (script.origin(object) <= first_serial or not contents.kind(object)) then
      return nil
    end
    local entries = read(object, known and BUDGET or math.max(budget // 2, SMALL))
    entries = entries and known and overlay(known, was, entries) or entries
    local weight = entries and weight_of(entries) - (known and weight_of(known) or 0) or math.huge
    if weight <= budget // 2 then
      budget = budget - weight
    elseif weight <= math.min(SMALL, spare) or type(object) == "function" then
      spare = spare - weight
    else
      large[#large + 1] = object
      entries = contents.kind(object) == "world" and scenery_of(object) or {}
    end
    return entries
  end)
  if #large > 0 then
    local sums = table.move(large, 1, #large, 1, {})
    digest(sums, taken, contents.read)
    for i, object in ipairs(large) do
      taken[object][DIGEST] = sums[i]
    end
  end
  return taken
end

---Changes `base` as the snapshot `before` was changed into `after`.
---@param base graze.Snapshot
---@param before graze.Snapshot
---@param after graze.Snapshot
---@return graze.Snapshot base
function snapshot.rebase(base, before, after)
  for object, entries in next, after do
    local is_in_all = base[object] and before[object]
    base[object] = is_in_all and overlay(base[object], before[object], entries) or entries
  end
  for object in next, before do
    base[object] = after[object] and base[object] or nil
  end
  return base
end

return snapshot
