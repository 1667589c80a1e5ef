-- One program taking another's place: what replaces what, and what the new one inherits.
local metatables = require "runtime.mods.metatables"
local claims = require "runtime.reload.claims"
local Image = require "runtime.reload.image"
local pair_up = require "runtime.reload.pairing"

---@class graze.Succession
---@field older graze.Program
---@field newer graze.Program
---@field old graze.Image
---@field fresh graze.Image
---@field selves table<any, any> Old to new.
---@field merged table<table, true>
---@field held { claims: table, globals: table, userdata: table } To be repointed, with `state`.
---@field is_whole boolean False if the new code cannot go on from what the old `load` built.
local Succession = {}
Succession.__index = Succession

---Puts the old shapes and worlds in the places of the new, if the files define the same ones: the
---game may hold them, or have moved them. It is all or none, as they may hold one another.
---@return boolean
function Succession:keep_userdata()
  local old, new, olds = self.old, self.fresh, {}
  for object, sum in pairs(old.sums) do
    if new.sums[self.selves[object]] ~= sum then
      return false
    end
    olds[self.selves[object]] = object
  end
  for successor, object in pairs(olds) do
    new.sums[object], new.names[object] = new.sums[successor], new.names[successor]
    new.sums[successor], self.held.userdata[object] = nil, true
  end
  local function substitute(holder, definitions)
    for key, value in next, definitions do
      if olds[value] then
        definitions[key] = olds[value]
        rawset(holder, key, olds[value])
      end
    end
  end
  for holder, copy in next, next(olds) and new.copies or {} do
    substitute(holder, copy)
  end
  substitute(self.newer.globals, new.globals)
  for _, cell in ipairs(new.cells) do
    if olds[cell.value] then
      cell.value = olds[cell.value]
      debug.setupvalue(cell.closure, cell.index, cell.value)
    end
  end
  return true
end

---The globals that were assigned while the game ran; the files' own are new already.
---@return table
function Succession:running_globals()
  local older, newer, globals = self.older, self.newer, {}
  for key, value in next, older.globals do
    local is_defined = older.defined[older.globals][key] or newer.defined[newer.globals][key]
    local is_library = older.globals == newer.globals and package.loaded[key] == value
      or older.globals ~= newer.globals and rawget(newer.globals, key) ~= nil
    if not (is_defined or is_library) then
      globals[key] = value
    end
  end
  return globals
end

---@param older graze.Program
---@param newer graze.Program
---@param claimed table The values of the older's claims, from before the newer's files ran.
---@param uses_userdata boolean Whether `load` took up a shape or a world that a file defines.
---@return graze.Succession
function Succession.new(older, newer, claimed, uses_userdata)
  local self = { older = older, newer = newer, old = older.image, fresh = newer.image }
  self.selves, self.merged = {}, {}
  setmetatable(self, Succession)
  pair_up(older, newer, self.selves)
  self.held = { claims = claimed, globals = self:running_globals(), userdata = {} }
  self.is_whole = self:keep_userdata() or not uses_userdata
  return self
end

---Gives a table's new self what the game has altered in the old.
---@param before table
---@param after table
---@return table[] # The tables within it, which may have been altered too.
function Succession:merge(before, after)
  local copy, within = self.old.copies[before], {}
  for _, key in ipairs(self.old:altered_keys(before)) do
    rawset(after, self.selves[key] or key, rawget(before, key))
  end
  -- Two versions of a list that has grown or shrunk do not mix.
  for i = 1, rawlen(before) ~= #copy and math.max(rawlen(before), #self.fresh.copies[after]) or 0 do
    rawset(after, i, rawget(before, i))
  end
  if debug.getmetatable(before) ~= self.old.metatables[before] then
    debug.setmetatable(after, debug.getmetatable(before))
  end
  for _, value in next, before do
    within[#within + 1] = self.old.copies[value] and self.selves[value] and value or nil
  end
  return within
end

---@param object table|function One that has a new self.
---@return any successor
---@return table? more To be walked, along with the successor.
function Succession:replace(object)
  local successor = self.selves[object]
  if type(object) == "table" and self.older.owner ~= 0 then
    metatables.admit(successor, self.older.owner)
  end
  if type(object) == "function" or self.old.classes[object] then
    return successor
  end
  self.merged[object] = true
  return successor, self:merge(object, successor)
end

---Makes a closure that keeps its old code share the new file's locals.
---@param closure function
function Succession:rejoin(closure)
  for index in Image.upvalues(closure) do
    local cell = self.selves[self.old:cell_at(closure, index)]
    if cell then
      debug.upvaluejoin(closure, index, cell.closure, cell.index)
    end
  end
end

---Call once `held` has been repointed.
function Succession:finish()
  for key, value in next, self.held.globals do
    rawset(self.newer.globals, key, value)
  end
  local is_carried = claims.carry(self.older, self.newer, self.held.claims, self.selves)
  self.is_whole = self.is_whole and is_carried
end

return Succession
