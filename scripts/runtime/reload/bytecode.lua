-- Compares functions by what they do, wherever in the file they stand.
local Image = require "runtime.reload.image"

local bytecode = {}

-- The layout of string.dump in Lua 5.4.
local HEADER_BYTES = 32
local INTEGER, FLOAT, SHORT_STRING, LONG_STRING = 3, 19, 4, 20

---A stripped dump, less its line numbers and the registers that its upvalues came from.
---@param closure function
---@return string
local function essence(closure)
  local dump, at, kept = string.dump(closure, true), HEADER_BYTES + 1, {}

  local function size()
    local value = 0
    repeat
      local byte = dump:byte(at)
      value, at = value << 7 | byte & 0x7f, at + 1
    until byte >= 0x80
    return value
  end

  local function skip(bytes)
    at = at + bytes
  end

  local function read_function(is_outermost)
    size() -- the source, which is stripped
    size() -- the first line
    size() -- the last line
    local first = at
    skip(3)
    skip(size() * 4)
    for _ = 1, size() do
      local tag = dump:byte(at)
      skip(1)
      if tag == INTEGER or tag == FLOAT then
        skip(8)
      elseif tag == SHORT_STRING or tag == LONG_STRING then
        skip(size() - 1)
      end
    end
    local before_upvalues = at
    skip(size() * 3)
    kept[#kept + 1] = dump:sub(first, (is_outermost and before_upvalues or at) - 1)
    for _ = 1, size() do
      read_function(false)
    end
    skip(4) -- four empty lists of debug information
  end

  read_function(true)
  for _, name in Image.upvalues(closure) do
    kept[#kept + 1] = name
  end
  return table.concat(kept, "\0")
end

---@param a function?
---@param b function?
---@return boolean
function bytecode.same(a, b)
  if not (a and b and Image.source_of(a) and Image.source_of(b)) then
    return (a == nil) == (b == nil)
  end
  return essence(a) == essence(b)
end

return bytecode
