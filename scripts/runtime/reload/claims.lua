-- What `load` built outside `state`: a file's variable that it assigned, or a table that it filled.
-- Running the file again would undo these, so they are carried over like state.
local checksum = require "runtime.game.checksum"
local bytecode = require "runtime.reload.bytecode"
local Image = require "runtime.reload.image"
local shallow_copy = require "runtime.util.shallow_copy"

local claims = {}

---A local; or an entry of a table; or, with no key, all that the game alters in a table.
---@class graze.Claim
---@field label string The same from one version of the code to the next.
---@field cell graze.Cell?
---@field holder table?
---@field key any

---@type table<graze.Program, graze.Claim[]>
local claimed = setmetatable({}, { __mode = "k" })

---@param cell graze.Cell
---@return any
local function live_value(cell)
  return (select(2, debug.getupvalue(cell.closure, cell.index)))
end

---What these functions assign. Values alone would not show `score = 0` where it was 0 already.
---@param image graze.Image
---@param used table<function, true>
---@return table<any, any> # A set of cells, and for each table a set of keys.
local function assigned_by(image, used)
  local assigned = {}
  for closure in next, used do
    for _, target in ipairs(image.functions[closure] and bytecode.assignments(closure) or {}) do
      local holder = select(2, debug.getupvalue(closure, target.upvalue))
      if not target.key then
        assigned[image:cell_at(closure, target.upvalue) or assigned] = true
      elseif type(holder) == "table" then
        assigned[holder] = assigned[holder] or {}
        assigned[holder][target.key] = true
      end
    end
  end
  return assigned
end

---@param program graze.Program
---@param assigned table<any, any>
---@param found graze.Claim[]
local function find_entries(program, assigned, found)
  local image = assert(program.image)
  local function claim(holder, key)
    local label = (image.names[holder] or "") .. "." .. (type(key) == "string" and key or "?")
    found[#found + 1] = { label = label, holder = holder, key = key }
  end
  for holder, copy in pairs(image.copies) do
    local keys = shallow_copy(assigned[holder] or {})
    for _, key in ipairs(image:altered_keys(holder)) do
      -- One function in another's place, and not by assignment, is a mod's wrap.
      keys[key] = keys[key] or type(copy[key]) ~= "function" or nil
    end
    for key in pairs(image.classes[holder] and keys or {}) do
      claim(holder, key)
    end
    if not image.classes[holder] and next(keys) ~= nil then
      claim(holder, nil)
    end
  end
  local globals = program.globals
  for key, defined in pairs(image.globals) do
    if (assigned[globals] or {})[key] or not Image.same(defined, rawget(globals, key)) then
      claim(globals, key)
    end
  end
end

---Call when `load` has just run.
---@param program graze.Program
---@param used table<function, true> The functions that it ran.
function claims.find(program, used)
  local image, found = assert(program.image), {}
  local assigned = assigned_by(image, used)
  for _, cell in ipairs(image.cells) do
    if assigned[cell] or not Image.same(cell.value, live_value(cell)) then
      found[#found + 1] = { label = cell.source .. ":" .. cell.name, cell = cell }
    end
  end
  find_entries(program, assigned, found)
  claimed[program] = found
end

---@param program graze.Program
---@param holder table|graze.Cell
---@param key? any
---@return boolean
function claims.has(program, holder, key)
  for _, claim in ipairs(claimed[program] or {}) do
    if rawequal(claim.cell or claim.holder, holder) and rawequal(claim.key, key) then
      return true
    end
  end
  return false
end

---@param claim graze.Claim
---@return any
local function value_of(claim)
  if claim.cell then
    return live_value(claim.cell)
  elseif claim.key == nil then
    return claim.holder
  end
  return rawget(claim.holder, claim.key)
end

---The present value of each claim, by its number.
---@param program graze.Program
---@return table<integer, any>
function claims.values(program)
  local values = {}
  for i, claim in ipairs(claimed[program] or {}) do
    values[i] = value_of(claim)
  end
  return values
end

---All that `load` built outside `state`, in a form to be summed.
---@param program graze.Program
---@return table
function claims.built(program)
  local image, built = assert(program.image), {}
  local function add(label, value)
    built[label] = built[label] or {}
    table.insert(built[label], { value })
  end
  for _, claim in ipairs(claimed[program]) do
    add(claim.label, value_of(claim))
  end
  for object, sum in pairs(image.sums) do
    if checksum(object) ~= sum then
      add(image.names[object], object)
    end
  end
  return built
end

---@param older graze.Program
---@param newer graze.Program
---@param values table<integer, any> The older's values, repointed.
---@param selves table<any, any>
---@return boolean # False if one has no place in the new code.
function claims.carry(older, newer, values, selves)
  local carried = {}
  for i, claim in ipairs(claimed[older] or {}) do
    local holder = claim.holder == older.globals and newer.globals or selves[claim.holder]
    local cell = selves[claim.cell]
    if cell then
      debug.setupvalue(cell.closure, cell.index, values[i])
    elseif holder and claim.key ~= nil then
      rawset(holder, claim.key, values[i])
    end
    if holder or cell then
      carried[#carried + 1] = { label = claim.label, holder = holder, cell = cell, key = claim.key }
    end
  end
  claimed[newer] = carried
  return #carried == #(claimed[older] or {})
end

return claims
