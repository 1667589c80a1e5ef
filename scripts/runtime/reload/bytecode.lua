-- Reads compiled functions: what they do, wherever in the file they stand.
local Image = require "runtime.reload.image"

local bytecode = {}

-- The layout of string.dump in Lua 5.4.
local HEADER_BYTES = 32
local INTEGER, FLOAT, SHORT_STRING, LONG_STRING = 3, 19, 4, 20
local SET_UPVALUE, SET_FIELD_OF_UPVALUE = 10, 15

---A stripped dump, less its line numbers and the registers that its upvalues came from.
---@param closure function
---@return string essence
---@return string code The outermost function's instructions.
---@return table<integer, string> strings Its string constants, by number from 0.
local function read(closure)
  local dump, at, kept = string.dump(closure, true), HEADER_BYTES + 1, {}
  local code, strings = "", {}

  local function size()
    local value = 0
    repeat
      local byte = dump:byte(at)
      value, at = value << 7 | byte & 0x7f, at + 1
    until byte >= 0x80
    return value
  end

  local function take(bytes)
    at = at + bytes
    return dump:sub(at - bytes, at - 1)
  end

  local function read_function(is_outermost)
    size() -- the source, which is stripped
    size() -- the first line
    size() -- the last line
    local first = at
    take(3)
    local instructions = take(size() * 4)
    code = is_outermost and instructions or code
    for number = 0, size() - 1 do
      local tag = dump:byte(at)
      take(1)
      if tag == INTEGER or tag == FLOAT then
        take(8)
      elseif tag == SHORT_STRING or tag == LONG_STRING then
        local text = take(size() - 1)
        strings[number] = is_outermost and text or strings[number]
      end
    end
    local before_upvalues = at
    take(size() * 3)
    kept[#kept + 1] = dump:sub(first, (is_outermost and before_upvalues or at) - 1)
    for _ = 1, size() do
      read_function(false)
    end
    take(4) -- four empty lists of debug information
  end

  read_function(true)
  for _, name in Image.upvalues(closure) do
    kept[#kept + 1] = name
  end
  return table.concat(kept, "\0"), code, strings
end

---The assignments that a function has to its upvalues, and to their named fields.
---@param closure function
---@return { upvalue: integer, key: string? }[]
function bytecode.assignments(closure)
  local _, code, strings = read(closure)
  local found = {}
  for at = 1, #code, 4 do
    local instruction = string.unpack("I4", code, at)
    local operation, a, b = instruction & 0x7f, instruction >> 7 & 0xff, instruction >> 16 & 0xff
    if operation == SET_UPVALUE then
      found[#found + 1] = { upvalue = b + 1 }
    elseif operation == SET_FIELD_OF_UPVALUE then
      found[#found + 1] = { upvalue = a + 1, key = strings[b] }
    end
  end
  return found
end

---@param a function?
---@param b function?
---@return boolean
function bytecode.same(a, b)
  if not (a and b and Image.source_of(a) and Image.source_of(b)) then
    return (a == nil) == (b == nil)
  end
  return read(a) == read(b)
end

return bytecode
