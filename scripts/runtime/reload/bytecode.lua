-- Reads compiled functions: what they do, wherever in the file they stand.
local Reader = require "runtime.reload.dump_reader"
local Image = require "runtime.reload.image"

local bytecode = {}

local SET_UPVALUE, SET_FIELD_OF_UPVALUE = 10, 15

---A stripped dump, less its line numbers and the registers that its upvalues came from.
---@param closure function
---@return string essence
---@return string code The outermost function's instructions.
---@return table<integer, string> strings Its string constants, by number from 0.
local function read(closure)
  local reader, kept = Reader.new(string.dump(closure, true)), {}

  local function read_function(is_outermost)
    reader:text() -- the source, which is stripped
    reader:size() -- the first line
    reader:size() -- the last line
    local first = reader.at
    reader:take(3)
    local code, strings = reader:take(reader:size() * 4), reader:constants()
    local essence, upvalues = reader:since(first), reader:take(reader:size() * 3)
    kept[#kept + 1] = is_outermost and essence or essence .. upvalues
    for _ = 1, reader:size() do
      read_function(false)
    end
    reader:take(4) -- four empty lists of debug information
    return code, strings
  end

  reader:byte()
  local code, strings = read_function(true)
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
