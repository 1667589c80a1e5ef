-- Applies the difference between two snapshots to the running game. Where play has changed the
-- same value, play wins. Objects keep their identity: the new ones only lend their entries.
local objects = require "runtime.game.userdata_kinds"
local Baseline = require "runtime.reload.baseline"
local contents = require "runtime.reload.contents"
local load_dependencies = require "runtime.reload.load_dependencies"
local snapshot = require "runtime.reload.snapshot"
local ties = require "runtime.reload.ties"
local same_value = require "runtime.util.same_value"

local FOLLOWS_BODY = { position = true, angle = true, vx = true, vy = true, spin = true }

---@class graze.Conflict
---@field holder any
---@field key any

---@class graze.Merge
---@field pairing graze.Pairing
---@field successors table<any, any> Of each pair, the one that goes to the one that stays.
---@field in_play graze.Snapshot? All that is, where play has replaced some of what was built.
---@field strays table<any, graze.Conflict> Conflicts, if the object turns out to be in play.
---@field conflicts graze.Conflict[] Where play won.
---@field obstacle string? Why the difference cannot be applied whole.
local Merge = {}
Merge.__index = Merge

---@param value any
---@return any
function Merge:survivor(value)
  return self.successors[value] or value
end

---@param holder any
---@param key any
function Merge:block(holder, key)
  local name = self.pairing:name_of(holder, key)
  self.obstacle = self.obstacle or name ~= "" and name or "something that load builds"
end

---@param old any
---@return boolean
function Merge:gives_way(old)
  local pairing, kind = self.pairing, contents.kind(old)
  local new = pairing.new_of[old]
  if kind == "closure" then
    return pairing.revision:bytes_of(old) ~= pairing.revision:bytes_of(new)
  elseif kind == "shape" or objects.is_joint(old) then
    local before, after = pairing.old.entries[old], pairing.new.entries[new]
    for _, name in ipairs { "a", "b", "body" } do
      local other = before[name]
      if
        not pairing:same(other, after[name]) or pairing.new_of[other] and self:gives_way(other)
      then
        return true
      end
    end
    return before[contents.FORM] ~= after[contents.FORM]
      or before.body and (before.position ~= after.position or before.angle ~= after.angle)
  end
  -- The runtime's closures are bound to the program that they were made for.
  return kind == "runtime"
end

---A shape that cannot take its new form hands what play did to it on to the new one.
---@param old any
function Merge:hand_over(old)
  local live, new = assert(contents.read(old)), self.pairing.new_of[old]
  local is_attached = self.pairing.new.entries[new].body ~= nil
  contents.each_change(self.pairing.old.entries[old], live, function(key)
    if key ~= contents.FORM and not (is_attached and FOLLOWS_BODY[key]) then
      local before, after = self.pairing.old.entries[old][key], self.pairing.new.entries[new][key]
      if not (self.pairing:same(before, after) or self.pairing:same(live[key], after)) then
        self.conflicts[#self.conflicts + 1] = { holder = old, key = key }
      end
      contents.write(new, key, live[key])
    end
  end)
end

---@param entries table
---@return any[]? # nil unless the whole-number keys are 1 to n.
local function sequence_in(entries)
  local items, count = {}, 0
  for key in next, entries do
    count = count + (math.type(key) == "integer" and 1 or 0)
  end
  for i = 1, count do
    items[i] = entries[i]
    if items[i] == nil then
      return nil
    end
  end
  return items
end

---The live list, less the items that the edit took out and with those that it put in.
---@param old any
---@param items any[]
---@return any[]
function Merge:merged_items(old, items)
  local pairing = self.pairing
  local before, after = pairing.old.entries[old], pairing.new.entries[pairing.new_of[old]]
  local old_length, new_length = pairing:as_list(old)
  local is_untouched, counts, merged = #items == old_length, {}, {}
  for i = 1, old_length or 0 do
    local item = self:survivor(before[i])
    is_untouched, counts[item] =
      is_untouched and rawequal(items[i], before[i]), (counts[item] or 0) - 1
  end
  for i = 1, new_length do
    local item = self:survivor(after[i])
    merged[i], counts[item] = item, (counts[item] or 0) + 1
  end
  if is_untouched then
    return merged
  end
  local result = {}
  for _, item in ipairs(items) do
    item = self:survivor(item)
    if (counts[item] or 0) < 0 then
      counts[item] = counts[item] + 1
    else
      result[#result + 1] = item
    end
  end
  for _, item in ipairs(merged) do
    if counts[item] > 0 then
      result[#result + 1], counts[item] = item, counts[item] - 1
    end
  end
  return result
end

---Whether the edit moves an item of a list, and changes a number from its old place to its new.
---@param old any
---@return boolean
function Merge:is_renumbered(old)
  local pairing = self.pairing
  local before, after = pairing.old.entries[old], pairing.new.entries[pairing.new_of[old]]
  for holder, new in next, pairing.new_of do
    for key, from in next, pairing.old.entries[holder] do
      -- The last place is also the length, which a count would follow.
      local item = math.type(from) == "integer" and from < #before and before[from]
      local to = item and pairing.new.entries[new][key]
      if item and to ~= from and after[to] and rawequal(pairing.new_of[item], after[to]) then
        return true
      end
    end
  end
  return false
end

---@param items any[]
---@param start any[]
---@return boolean
local function begins_with(items, start)
  for i, item in ipairs(start) do
    if not same_value(items[i], item) then
      return false
    end
  end
  return true
end

---@param old any
---@param keys any[]
---@param live table
---@return boolean # Whether the whole-number keys have been dealt with.
function Merge:merge_list(old, keys, live)
  local pairing = self.pairing
  local before, after = pairing.old.entries[old], pairing.new.entries[pairing.new_of[old]]
  local position
  for _, key in ipairs(keys) do
    position = math.type(key) == "integer" and math.min(key, position or key) or position
  end
  local items = position and sequence_in(live)
  if position and pairing:as_list(old) then
    local is_played = not items or #items ~= #before
    if items and not (is_played and (pairing:is_indexed(old) or self:is_renumbered(old))) then
      local merged = self:merged_items(old, items)
      table.move(merged, 1, #merged, 1, live)
      for i = 1, math.max(#items, #merged) do
        rawset(old, i, merged[i])
      end
      return true
    elseif position <= #before or live[position] ~= nil then
      -- The positions are ids, and play has used them.
      self:block(old, position)
      return true
    end
  elseif items and #items ~= #before and sequence_in(before) and sequence_in(after) then
    -- Two versions of a list of plain values mix only if neither has moved an item.
    if #after == #before and begins_with(items, before) then
      return false
    end
    self.conflicts[#self.conflicts + 1] = { holder = old, key = "\0" }
    return true
  end
  return false
end

---Notes an edit to an object that is gone, if play has put another where it was.
---@param old any
function Merge:note_if_replaced(old)
  local reached = self.pairing.reached
  while self.in_play and not self.in_play[old] and reached[old] do
    local holder, key = table.unpack(reached[old], 1, 2)
    local other = (self.in_play[holder] or {})[key]
    -- A later level that has been adopted takes its own share of the edit.
    if type(key) == "string" and other ~= nil and not self.pairing.old.entries[other] then
      self.conflicts[#self.conflicts + 1] = { holder = holder, key = key }
    end
    old = holder
  end
end

---@param entries table
---@return table<any, any> # The key of each object that is a key or a value.
local function members(entries)
  local keys = {}
  for key, value in next, entries do
    for _, member in ipairs { key, value } do
      if contents.IS_OBJECT[type(member)] and type(member) ~= "function" then
        keys[member] = key
      end
    end
  end
  return keys
end

---Notes each object that the edit takes out of a table, and that play has taken out already. Play
---may have moved it on, as an entity system does with those that wait to be added.
---@param old table
---@param live table
function Merge:note_if_moved(old, live)
  local pairing, held = self.pairing, members(live)
  for object, key in next, members(pairing.old.entries[old]) do
    local is_dropped = pairing.old.entries[object] and not pairing.new_of[object]
    if is_dropped and not held[object] then
      self.strays[object] = { holder = old, key = key }
    end
  end
end

---What play has put under a name goes with it, when the edit renames it.
---@param old table
---@param keys any[]
---@param live table
function Merge:carry_to_new_names(old, keys, live)
  local pairing = self.pairing
  local before, after = pairing.old.entries[old], pairing.new.entries[pairing.new_of[old]]
  for _, key in ipairs(keys) do
    local name = before[key] ~= nil and pairing:renamed(old, key)
    if name and live[name] == nil and not same_value(snapshot.shorten(live[key]), before[key]) then
      live[name], live[key] = live[key], nil
      rawset(old, name, live[name])
      rawset(old, key, nil)
      if not pairing:same(before[key], after[name]) then
        self.conflicts[#self.conflicts + 1] = { holder = old, key = name }
      end
    end
  end
end

---@param old any
function Merge:merge_entries(old)
  local pairing = self.pairing
  local keys = pairing:changes(old)
  if #keys == 0 then
    return
  end
  self:note_if_replaced(old)
  local before, after = pairing.old.entries[old], pairing.new.entries[pairing.new_of[old]]
  if
    before[contents.DIGEST]
    or after[contents.DIGEST]
    or before[contents.FORM] ~= after[contents.FORM]
  then
    return self:block(old, "\0")
  end
  local live, kind = assert(contents.read(old)), contents.kind(old)
  if kind == "table" then
    self:note_if_moved(old, live)
    self:carry_to_new_names(old, keys, live)
  end
  local skips_items = kind == "world" or kind == "table" and self:merge_list(old, keys, live)
  for _, key in ipairs(keys) do
    local value = after[pairing.new_of[key] or key]
    if snapshot.is_shortened(value) then
      value = assert(contents.read(pairing.new_of[old]))[pairing.new_of[key] or key]
    end
    local is_item = math.type(key) == "integer" or kind == "world" and type(key) == "userdata"
    -- A coroutine has only the locals of the calls that it is in.
    local is_out_of_scope = kind == "thread" and (live[key] == nil or value == nil)
    if skips_items and is_item or is_out_of_scope or pairing:same(live[key], value) then
      goto continue
    elseif same_value(snapshot.shorten(live[key]), before[key]) then
      if not contents.write(old, key, self:survivor(value)) then
        self:block(old, key)
      end
    elseif before[key] ~= nil and value ~= nil and type(value) ~= "function" then
      self.conflicts[#self.conflicts + 1] = { holder = old, key = key }
    end
    ::continue::
  end
end

---A function that the console has put in the place of a file's holds until a save edits that.
---@param old table
function Merge:undo_console_patches(old)
  for key, value in next, self.pairing.old.entries[old] do
    local live = type(value) == "function" and self.successors[value] and rawget(old, key)
    if
      type(live) == "function"
      and debug.getinfo(live, "S").source == "=console"
      and load_dependencies.is_code_edited({ value }, self.pairing.revision)
    then
      rawset(old, key, value)
    end
  end
end

---@param shape any
---@param worlds table<any, true>
local function take_out(shape, worlds)
  for world in next, worlds do
    if world:has(shape) then
      world:remove(shape)
    end
  end
end

---A shape is in one world at a time, so all the worlds are merged together.
function Merge:merge_worlds()
  local pairing, worlds, additions = self.pairing, {}, {}
  for _, side in ipairs { pairing.old, pairing.new } do
    for object in next, side.entries do
      worlds[object] = contents.kind(object) == "world" or nil
    end
  end
  for new in pairs(worlds) do
    local after, old = pairing.new.entries[new], pairing.old_of[new]
    local before, world, wanted = old and pairing.old.entries[old] or {}, old or new, {}
    -- A large world lists only some of its shapes, so it compares only with another such.
    if
      after and (not old or (after[contents.DIGEST] == nil) == (before[contents.DIGEST] == nil))
    then
      for _, shape in ipairs(after) do
        wanted[pairing.old_of[shape] or shape] = true
      end
      local leaving = {}
      for _, shape in ipairs(before) do
        local is_kept = wanted[shape]
        wanted[shape] = is_kept and self.successors[shape] and world:has(shape) or nil
        leaving[#leaving + 1] = (wanted[shape] or not is_kept) and shape or nil
      end
      -- Only now, as a body takes its attachments with it.
      for _, shape in ipairs(leaving) do
        world:remove(shape)
      end
      for _, shape in ipairs(after) do
        local survivor = self:survivor(shape)
        if wanted[pairing.old_of[shape] or shape] then
          additions[#additions + 1] = { world, shape, survivor }
        end
      end
    end
  end
  for _, addition in ipairs(additions) do
    local world, shape, survivor = table.unpack(addition)
    if not world:has(survivor) then
      take_out(shape, worlds)
      take_out(survivor, worlds)
      if not pcall(world.add, world, survivor) then
        self:block(world, "\0")
      end
    end
  end
end

---@param pairing graze.Pairing
---@param in_play graze.Snapshot?
---@return graze.Merge
return function(pairing, in_play)
  local self = { pairing = pairing, in_play = in_play, successors = {}, conflicts = {} }
  self.strays = {}
  setmetatable(self, Merge)
  for _, old in ipairs(pairing.order) do
    local new = pairing.new_of[old]
    if not rawequal(old, new) and self:gives_way(old) then
      self.successors[old] = new
    elseif not rawequal(old, new) then
      self.successors[new] = old
    end
  end
  local joints = ties.undo(self)
  for _, old in ipairs(pairing.order) do
    local kind = contents.kind(old)
    if kind == "table" then
      self:undo_console_patches(old)
    end
    if kind == "shape" and self.successors[old] then
      self:hand_over(old)
    elseif kind ~= "closure" and not (kind == "handle" and self.successors[old]) then
      self:merge_entries(old)
    end
  end
  self:merge_worlds()
  ties.make(self, joints)
  for object in next, next(self.strays) and Baseline.look_at_play() or {} do
    self.conflicts[#self.conflicts + 1] = self.strays[object]
  end
  for object, entries in next, pairing.new.entries do
    if
      type(object) == "userdata"
      and not (self.successors[object] or pairing.old_of[object] == object)
    then
      -- It is tied to the fresh start's world.
      if contents.kind(object) == "handle" and not objects.is_joint(object) then
        self.obstacle = self.obstacle or "a new flow field"
      elseif self.successors[entries.data] then
        -- Reference patching leaves alone the userdata that a userdata holds.
        contents.write(object, "data", self:survivor(object.data))
      end
    end
  end
  return self
end
