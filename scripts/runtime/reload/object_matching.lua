-- Finds which object of one snapshot is which of another, by walking the two side by side.
local hash = require("host.script").hash
local align = require "runtime.reload.align"
local cells = require "runtime.reload.cells"
local contents = require "runtime.reload.contents"
local same_value = require "runtime.util.same_value"

local IS_OBJECT = contents.IS_OBJECT

local FINGERPRINT_DEPTH = 3

---@class graze.Side
---@field entries graze.Snapshot
---@field holders table<any, integer> How many entries lead to each object.
---@field prints table<any, integer>[] By depth.
---@field words table<string|boolean, integer> Their hashes.

---@class graze.Pairing
---@field old graze.Side
---@field new graze.Side
---@field revision graze.Revision
---@field new_of table<any, any>
---@field old_of table<any, any>
---@field order any[] The old objects that have been paired.
---@field reached table<any, any[]> The old holder and key by which each was paired.
---@field doubts any[][] Offers that wait, as another path may know better.
---@field lists any[] Pairs whose items wait.
---@field is_strict fun(old: any): boolean Whether a list's items pair only with their equals.
local Pairing = {}
Pairing.__index = Pairing

---@param entries graze.Snapshot
---@return graze.Side
local function new_side(entries)
  local holders = {}
  for _, held in next, entries do
    for _, value in next, held do
      if entries[value] then
        holders[value] = (holders[value] or 0) + 1
      end
    end
  end
  return { entries = entries, holders = holders, prints = { {}, {}, {} }, words = {} }
end

---@param a integer
---@param b integer
---@return integer
local function mix(a, b)
  local bits = ((a ~ a >> 32) * 0x9e3779b97f4a7c15 + (b ~ b >> 32)) * 0xbf58476d1ce4e5b9
  return (bits ~ bits >> 29) * 0x94d049bb133111eb
end

---A hash of a value's data, to some depth.
---@param side graze.Side
---@param value any
---@param depth integer
---@return integer
local function fingerprint(side, value, depth)
  local kind = type(value)
  if kind == "number" then
    return (string.unpack("j", string.pack("n", value)))
  elseif depth == 0 or kind == "function" or not side.entries[value] then
    local word = IS_OBJECT[kind] and kind or value
    side.words[word] = side.words[word] or hash(tostring(word))
    return side.words[word]
  end
  local sum = side.prints[depth][value]
  if not sum then
    sum = 0
    for key, entry in next, side.entries[value] do
      local below = key == contents.METATABLE and math.min(depth - 1, 1) or depth - 1
      sum = sum + mix(fingerprint(side, key, 0), fingerprint(side, entry, below))
    end
    side.prints[depth][value] = sum
  end
  return sum
end

---@param side graze.Side
---@param object any
---@return table<integer, true>
local function features(side, object)
  local found = {}
  local function add(holder, path, depth)
    for key, value in next, side.entries[holder] do
      local at = mix(path, fingerprint(side, key, 0))
      if depth > 1 and side.holders[value] == 1 and type(value) ~= "function" then
        add(value, at, depth - 1)
      else
        found[mix(at, fingerprint(side, value, 1))] = true
      end
    end
  end
  add(object, 0, 2)
  return found
end

---Whether two objects hold the same data, as far as a fingerprint sees.
---@param old any
---@param new any
---@return boolean
function Pairing:look_alike(old, new)
  return fingerprint(self.old, old, FINGERPRINT_DEPTH)
    == fingerprint(self.new, new, FINGERPRINT_DEPTH)
end

---@param old any
---@param new any
---@return boolean
function Pairing:can_pair(old, new)
  if
    not (self.old.entries[old] and self.new.entries[new])
    or self.new_of[old]
    or self.old_of[new]
  then
    return false
  end
  local kind = contents.kind(old)
  if kind ~= contents.kind(new) then
    return false
  elseif kind == "runtime" then
    return self.revision:bytes_of(old) == self.revision:bytes_of(new)
  end
  return kind ~= "closure" or self.revision:is_successor(old, new)
end

---@param old any
---@param new any
---@param holder any
---@param key any
function Pairing:join(old, new, holder, key)
  if self:can_pair(old, new) then
    self.new_of[old], self.old_of[new] = new, old
    self.order[#self.order + 1], self.reached[old] = old, { holder, key }
  end
end

---@param old any
---@param new any
---@param holder any
---@param key any
function Pairing:offer(old, new, holder, key)
  if not self:can_pair(old, new) then
    return
  end
  -- One of several names for an object may just have been pointed at another.
  local is_shared = self.old.holders[old] ~= 1 or self.new.holders[new] ~= 1
  if is_shared and type(old) ~= "function" and not self:look_alike(old, new) then
    self.doubts[#self.doubts + 1] = { old, new, holder, key }
  else
    self:join(old, new, holder, key)
  end
end

---How many items an object has as a list of objects: one whose positions are not their names.
---@param entries table
---@return integer
local function list_length(entries)
  local length = 0
  while entries[length + 1] ~= nil do
    length = length + 1
    if not IS_OBJECT[type(entries[length])] then
      return -1
    end
  end
  return length
end

---@param side graze.Side
---@param entries table
---@return boolean
local function is_indexed_by_id(side, entries)
  local last = side.entries[entries[#entries]]
  return last ~= nil
    and last.id == #entries
    and side.entries[entries[1]] ~= nil
    and side.entries[entries[1]].id == 1
end

---The lengths of a pair that is a list of objects on both sides.
---@param old any
---@return integer? old_length
---@return integer new_length
function Pairing:as_list(old)
  local before, after = self.old.entries[old], self.new.entries[self.new_of[old]]
  local old_length, new_length = list_length(before), list_length(after)
  local is_list = old_length >= 0 and new_length >= 0 and old_length + new_length > 0
  return is_list and old_length or nil, new_length
end

---Whether each item of a list knows its position, so that the positions must stay.
---@param old any
---@return boolean
function Pairing:is_indexed(old)
  return type(old) == "table"
    and is_indexed_by_id(self.old, self.old.entries[old])
    and is_indexed_by_id(self.new, self.new.entries[self.new_of[old]])
end

---@param old any
---@param key any
---@return string? # The key that has taken this one's place in a pair.
function Pairing:renamed(old, key)
  local before, after = self.old.entries[old], self.new.entries[self.new_of[old]]
  local name = after[key] == nil and self.revision:new_key(key)
  return name and before[name] == nil and after[name] ~= nil and name or nil
end

---@param old any
function Pairing:offer_entries(old)
  local new = self.new_of[old]
  local before, after = self.old.entries[old], self.new.entries[new]
  local length, has_object_keys = self:as_list(old), false
  for key, value in pairs(before) do
    if self.old.entries[key] then
      has_object_keys = true
    elseif not (length and math.type(key) == "integer" and key >= 1 and key <= length) then
      self:offer(value, after[self:renamed(old, key) or key], old, key)
    end
  end
  self.lists[#self.lists + 1] = (length or has_object_keys) and old or nil
  local fate = contents.kind(old) == "closure" and self.revision:fate(old)
  if not (fate and fate.is and fate.was.code == fate.is.code) then
    return
  end
  -- The same instructions under other names: a local has been renamed.
  for i, upvalue in ipairs(fate.was.upvalues) do
    local name, new_name = upvalue.name, fate.is.upvalues[i].name
    if not (after[name] or before[new_name]) then
      self.doubts[#self.doubts + 1] = { before[name], after[new_name], old, name }
    end
  end
end

---@param holder any
---@param olds any[]
---@param news any[]
function Pairing:align(holder, olds, news)
  local alignment = align.new(olds, news)
  local function paired_already()
    alignment = align.new(olds, news)
    alignment:by_key(function(old)
      return self.new_of[old] or not self.old.entries[old] and old or nil
    end, function(new)
      return (self.old_of[new] or not self.new.entries[new]) and new or nil
    end)
  end
  local function print_in(side, paired)
    return function(object)
      local is_data = side.entries[object] and not paired[object] and type(object) ~= "function"
      return is_data and fingerprint(side, object, FINGERPRINT_DEPTH) or nil
    end
  end
  paired_already()
  local free_olds, free_news = alignment:rest()
  alignment:by_key(print_in(self.old, self.new_of), print_in(self.new, self.old_of))
  local is_strict = self.is_strict(holder)
  -- When a formula changes, some items land where others were by chance.
  if not is_strict and #olds == #news and #alignment:rest() > math.max(2, #olds // 4) then
    paired_already()
    for i, old in ipairs(free_olds) do
      if free_news[i] and self:can_pair(olds[old], news[free_news[i]]) then
        alignment:join(old, free_news[i])
      end
    end
  end
  local known = {}
  alignment:by_likeness(function(old, new)
    if not self:can_pair(old, new) or is_strict and type(old) ~= "function" then
      return 0
    end
    known[old], known[new] =
      known[old] or features(self.old, old), known[new] or features(self.new, new)
    return 0.01 + align.overlap(known[old], known[new])
  end)
  for i, old in ipairs(olds) do
    self:join(old, news[alignment.new_of[i]], holder, i)
  end
end

---@param side graze.Side
---@param entries table
---@return any[]
local function object_keys(side, entries)
  local keys = {}
  for key in pairs(entries) do
    keys[#keys + 1] = side.entries[key] and key or nil
  end
  return keys
end

---@param old any
function Pairing:offer_items(old)
  local before, after = self.old.entries[old], self.new.entries[self.new_of[old]]
  local old_length, new_length = self:as_list(old)
  if old_length then
    self:align(
      old,
      table.move(before, 1, old_length, 1, {}),
      table.move(after, 1, new_length, 1, {})
    )
  end
  local keys = object_keys(self.old, before)
  self:align(old, keys, object_keys(self.new, after))
  for _, key in ipairs(keys) do
    self:offer(before[key], after[self.new_of[key]], old, key)
  end
end

---@param side graze.Side
---@param paired table<any, any>
---@return table<string, function|false> # Each free cell that is the only one of its name.
local function free_cells(side, paired)
  local found = {}
  for object in next, side.entries do
    local name = cells.names[object]
    if name and not paired[object] then
      local key = name.source .. ":" .. name.name
      found[key] = found[key] == nil and object
    end
  end
  return found
end

---Pairs all that the pairs so far lead to: by name first, and by a place in a list last.
function Pairing:spread()
  local walked, doubted, listed = 0, 0, 0
  while true do
    if walked < #self.order then
      walked = walked + 1
      self:offer_entries(self.order[walked])
    elseif doubted < #self.doubts then
      doubted = doubted + 1
      self:join(table.unpack(self.doubts[doubted], 1, 4))
    elseif listed < #self.lists then
      listed = listed + 1
      self:offer_items(self.lists[listed])
    else
      -- A local that other functions use now, or that has been renamed.
      local news = free_cells(self.new, self.old_of)
      for name, cell in pairs(free_cells(self.old, self.new_of)) do
        self:join(cell, news[name] or news[name:gsub("[%w_]+$", self.revision.renames)])
      end
      if walked == #self.order then
        return
      end
    end
  end
end

---@param old graze.Snapshot
---@param new graze.Snapshot
---@param revision graze.Revision
---@return graze.Pairing # With the objects that are in both paired with themselves.
function Pairing.between(old, new, revision)
  local self = { old = new_side(old), new = new_side(new), revision = revision }
  self.new_of, self.old_of, self.order, self.reached, self.doubts, self.lists =
    {}, {}, {}, {}, {}, {}
  function self.is_strict()
    return false
  end
  for object in pairs(old) do
    if new[object] then
      self.new_of[object], self.old_of[object], self.order[#self.order + 1] = object, object, object
    end
  end
  return setmetatable(self, Pairing)
end

---Whether a value of the old side is one of the new.
---@param old any
---@param new any
---@return boolean
function Pairing:same(old, new)
  return same_value(self.new_of[old] or old, new)
end

---The keys at which a pair differs, as the old side has them where it can.
---@param old any
---@return any[]
function Pairing:changes(old)
  local before, after, keys = self.old.entries[old], self.new.entries[self.new_of[old]], {}
  for key, value in next, before do
    if not self:same(value, after[self.new_of[key] or key]) then
      keys[#keys + 1] = key
    end
  end
  for key in next, after do
    if before[self.old_of[key] or key] == nil then
      keys[#keys + 1] = self.old_of[key] or key
    end
  end
  return keys
end

---What a script would call an entry.
---@param holder any
---@param key any
---@return string
function Pairing:name_of(holder, key)
  local path = ""
  for _ = 1, 8 do
    if cells.names[holder] then
      return cells.names[holder].name .. path
    elseif type(key) == "string" and key:find "^[%a_][%w_]*%z?%d*$" then
      -- A coroutine's local has its depth after it.
      path = "." .. key:match "^[%w_]+" .. path
    elseif type(key) ~= "string" or not key:find "\0" then
      path = (IS_OBJECT[type(key)] and "[...]" or ("[%q]"):format(key)) .. path
    else
      -- The name of a main file, or of something out of sight.
      path = (key:find "^\0main" and ".scene" or "") .. path
    end
    if not self.reached[holder] or rawequal(holder, _G) then
      break
    end
    holder, key = table.unpack(self.reached[holder], 1, 2)
    if holder == nil then
      break
    end
  end
  return (path:gsub("^%.", ""))
end

return Pairing
