-- What `load` built outside `state`: a file's local that it assigned, a list or a world that it
-- filled. Running the file again would empty these, so they are carried over like state.
local objects = require "runtime.game.objects"
local Image = require "runtime.reload.image"

local claims = {}

---A local, by source and name; or else an entry of a table.
---@class graze.Claim
---@field source string?
---@field holder table?
---@field key any

---@type table<graze.Program, graze.Claim[]>
local claimed = setmetatable({}, { __mode = "k" })

---@param image graze.Image
---@param object table
---@return boolean
local function is_code(image, object)
  for _, value in next, image.copies[object] do
    if image.functions[value] then
      return true
    end
  end
  return image.classes[object] or false
end

---@param image graze.Image
---@param defined any
---@param live any
---@return boolean
local function was_built(image, defined, live)
  if not Image.same(defined, live) then
    -- A function that took another's place is a mod's wrap, or a choice that `state` should hold.
    return not (type(defined) == "function" and type(live) == "function")
  elseif image.copies[live] then
    return not is_code(image, live) and image:is_altered(live)
  end
  return objects.is_world(live) and #live > 0
end

---@param cell graze.Cell
---@return any
local function live_value(cell)
  return (select(2, debug.getupvalue(cell.closure, cell.index)))
end

---Call when `load` has just run.
---@param program graze.Program
function claims.find(program)
  local image, found = assert(program.image), {}
  for source, cells in pairs(image.cells) do
    for name, cell in pairs(cells) do
      if was_built(image, cell.value, live_value(cell)) then
        found[#found + 1] = { source = source, key = name }
      end
    end
  end
  for holder, copy in pairs(image.copies) do
    if is_code(image, holder) then
      for key, live in pairs(Image.shallow_copy(holder)) do
        if was_built(image, copy[key], live) then
          found[#found + 1] = { holder = holder, key = key }
        end
      end
    end
  end
  for key, defined in pairs(image.globals) do
    if was_built(image, defined, rawget(program.globals, key)) then
      found[#found + 1] = { holder = program.globals, key = key }
    end
  end
  claimed[program] = found
end

---The present value of each claim, by its number.
---@param program graze.Program
---@return table<integer, any>
function claims.values(program)
  local values = {}
  for i, claim in ipairs(claimed[program] or {}) do
    if claim.holder then
      values[i] = rawget(claim.holder, claim.key)
    else
      values[i] = live_value(program.image.cells[claim.source][claim.key])
    end
  end
  return values
end

---@param older graze.Program
---@param newer graze.Program
---@param values table<integer, any> The older's values, repointed.
---@param selves table<any, any>
function claims.carry(older, newer, values, selves)
  local carried = {}
  for i, claim in ipairs(claimed[older] or {}) do
    local holder = claim.holder == older.globals and newer.globals or selves[claim.holder]
    local cell = (newer.image.cells[claim.source] or {})[claim.key]
    if holder then
      rawset(holder, claim.key, values[i])
    elseif cell then
      debug.setupvalue(cell.closure, cell.index, values[i])
    end
    if holder or cell then
      carried[#carried + 1] = { holder = holder, source = claim.source, key = claim.key }
    end
  end
  claimed[newer] = carried
end

return claims
