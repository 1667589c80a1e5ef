-- Under LuaJIT: the hottest fields of a shape, and the loop over pairs, in code that it compiles.
-- Whatever is unusual goes on to the C function, by a tail call so that an error names the caller.
local shape_meta, world_meta, read_address, write_address, take_address = ...

local has_ffi, ffi = pcall(require, "ffi")
if not (has_ffi and require("jit").status()) then
  return
end

local read = ffi.cast("double (**)(void *, int)", read_address)[0]
local write = ffi.cast("bool (**)(void *, int, double)", write_address)[0]
local take_pair = ffi.cast("bool (**)(void *, uint32_t *)", take_address)[0]

local FIELDS = { x = 0, y = 1, vx = 2, vy = 3, w = 4, h = 5, radius = 6 }

local type, getupvalue = type, debug.getupvalue
local index, newindex, pairs = shape_meta.__index, shape_meta.__newindex, world_meta.__index.pairs
local _, members = getupvalue(index, 1)

function shape_meta.__index(shape, key)
  local field = FIELDS[key]
  if field then
    local value = read(shape, field)
    if value == value then
      return value
    end
  elseif type(members[key]) == "function" then
    return members[key]
  end
  return index(shape, key)
end

function shape_meta.__newindex(shape, key, value)
  local field = FIELDS[key]
  if not (field and type(value) == "number" and write(shape, field, value)) then
    return newindex(shape, key, value)
  end
end

local slots = ffi.new "uint32_t[2]"

---@param turn function The C iterator, whose upvalues are the table of shapes and the loop.
---@param loop userdata
---@return function
local function compiled(turn, loop)
  local _, shapes = getupvalue(turn, 1)
  return function()
    if take_pair(loop, slots) then
      return shapes[slots[0] + 1], shapes[slots[1] + 1]
    end
    return turn()
  end
end

function world_meta.__index.pairs(world, layer_a, layer_b)
  local ok, turn = pcall(pairs, world, layer_a, layer_b)
  if not ok then
    return pairs(world, layer_a, layer_b)
  end
  local _, loop = getupvalue(turn, 2)
  return loop and compiled(turn, loop) or turn
end
