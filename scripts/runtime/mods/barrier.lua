-- Puts a call of `check(table, key, value)` before each write to a table in a compiled chunk.
-- Lua has no hook for a write to a key that is present, and only the code says whose write it is.
-- The layout is that of string.dump in Lua 5.4: see its ldump.c and lopcodes.h.

local HEADER_BYTES = 31
local INTEGER, FLOAT, SHORT_STRING, LONG_STRING = 3, 19, 4, 20
local MOVE, LOADI, LOADK, GETUPVAL, CALL = 0, 1, 3, 9, 68
local SETTABUP, SETTABLE, SETI, SETFIELD, JMP = 15, 16, 17, 18, 56
local FORLOOP, FORPREP, TFORPREP, TFORLOOP = 73, 74, 75, 77
local LOOP_DIRECTIONS = { [FORPREP] = 1, [TFORPREP] = 1, [FORLOOP] = -1, [TFORLOOP] = -1 }
local MAX_BX, SIGNED_BX_ZERO, JUMP_ZERO = (1 << 17) - 1, (1 << 16) - 1, (1 << 24) - 1
local MAX_REGISTERS, MAX_UPVALUES, CALL_REGISTERS = 255, 255, 4
local ABSOLUTE_LINE, MAX_RELATIVE_LINES = -128, 128

---@class graze.DumpReader
---@field dump string
---@field at integer
local Reader = {}
Reader.__index = Reader

---@param bytes integer
---@return string
function Reader:take(bytes)
  self.at = self.at + bytes
  return self.dump:sub(self.at - bytes, self.at - 1)
end

---@param format string
---@return integer
function Reader:number(format)
  local value
  value, self.at = string.unpack(format, self.dump, self.at)
  return value
end

---@return integer
function Reader:size()
  local value = 0
  repeat
    local byte = self:number "B"
    value = value << 7 | byte & 0x7f
  until byte >= 0x80
  return value
end

---@return string # With its length before it.
function Reader:text()
  local first = self.at
  self:take(math.max(self:size() - 1, 0))
  return self.dump:sub(first, self.at - 1)
end

---@return string # The whole list, as it is.
function Reader:constants()
  local first = self.at
  for _ = 1, self:size() do
    local tag = self:number "B"
    if tag == INTEGER or tag == FLOAT then
      self:take(8)
    elseif tag == SHORT_STRING or tag == LONG_STRING then
      self:text()
    end
  end
  return self.dump:sub(first, self.at - 1)
end

---@param line integer The function's first.
---@return integer[] # The line of each instruction.
function Reader:lines(line)
  local steps, absolute, lines = self:take(self:size()), {}, {}
  for _ = 1, self:size() do
    local pc = self:size()
    absolute[pc + 1] = self:size()
  end
  for i = 1, #steps do
    line = absolute[i] or line + string.unpack("b", steps, i)
    lines[i] = line
  end
  return lines
end

---@param value integer
---@return string
local function size(value)
  local bytes = string.char(value & 0x7f | 0x80)
  while value > 0x7f do
    value = value >> 7
    bytes = string.char(value & 0x7f) .. bytes
  end
  return bytes
end

local function encode(operation, a, b, c)
  return operation | a << 7 | b << 16 | (c or 0) << 24
end

local function encode_wide(operation, a, bx)
  return operation | a << 7 | bx << 15
end

---@param write integer An instruction from SETTABUP to SETFIELD.
---@param free integer The first register that the function does not use.
---@param upvalue integer The check's.
---@return integer[]
local function call_before(write, free, upvalue)
  local operation, a, b, c = write & 0x7f, write >> 7 & 0xff, write >> 16 & 0xff, write >> 24
  local is_value_constant = write >> 15 & 1 == 1
  return {
    encode(GETUPVAL, free, upvalue),
    encode(operation == SETTABUP and GETUPVAL or MOVE, free + 1, a),
    operation == SETTABLE and encode(MOVE, free + 2, b)
      or operation == SETI and encode_wide(LOADI, free + 2, b + SIGNED_BX_ZERO)
      or encode_wide(LOADK, free + 2, b),
    is_value_constant and encode_wide(LOADK, free + 3, c) or encode(MOVE, free + 3, c),
    encode(CALL, free, CALL_REGISTERS, 1),
  }
end

---Mends the jumps. One that led to a write now leads to its check.
---@param code integer[]
---@param starts integer[] For each old instruction, the new one that starts it.
---@return boolean fits
local function mend_jumps(code, starts)
  for old = 1, #starts - 1 do
    local at = starts[old]
    local instruction = code[at]
    local direction = LOOP_DIRECTIONS[instruction & 0x7f]
    if instruction & 0x7f == JMP then
      local target = starts[old + 1 + (instruction >> 7) - JUMP_ZERO]
      code[at] = JMP | (target - at - 1 + JUMP_ZERO) << 7
    elseif direction then
      local distance = direction * (starts[old + 1 + direction * (instruction >> 15)] - at - 1)
      if distance > MAX_BX then
        return false
      end
      code[at] = instruction & 0x7fff | distance << 15
    end
  end
  return #code < JUMP_ZERO
end

---@param reader graze.DumpReader
---@param free integer
---@param upvalue integer
---@return integer[] code
---@return integer[] starts With one more, for the end.
local function read_with_checks(reader, free, upvalue)
  local code, starts = {}, {}
  for old = 1, reader:size() do
    local instruction = reader:number "I4"
    starts[old] = #code + 1
    if instruction & 0x7f >= SETTABUP and instruction & 0x7f <= SETFIELD then
      local call = call_before(instruction, free, upvalue)
      table.move(call, 1, #call, #code + 1, code)
    end
    code[#code + 1] = instruction
  end
  starts[#starts + 1] = #code + 1
  return code, starts
end

---@param lines integer[] Of the old instructions.
---@param starts integer[]
---@param previous integer The function's first line.
---@return string
local function write_lines(lines, starts, previous)
  local steps, absolute, relative_count = {}, {}, 0
  for old, line in ipairs(lines) do
    for at = starts[old], starts[old + 1] - 1 do
      local step = line - previous
      if math.abs(step) > 127 or relative_count >= MAX_RELATIVE_LINES then
        absolute[#absolute + 1] = size(at - 1) .. size(line)
        step, relative_count = ABSOLUTE_LINE, 0
      end
      steps[at], previous, relative_count = string.char(step & 0xff), line, relative_count + 1
    end
  end
  return size(#steps) .. table.concat(steps) .. size(#absolute) .. table.concat(absolute)
end

---@param reader graze.DumpReader
---@param starts integer[]
---@return string
local function copy_names(reader, starts)
  local count = reader:size()
  local parts = { size(count) }
  for _ = 1, count do
    local name, first, last = reader:text(), reader:size(), reader:size()
    parts[#parts + 1] = name .. size(starts[first + 1] - 1) .. size(starts[last + 1] - 1)
  end
  count = reader:size()
  parts[#parts + 1] = size(count + 1)
  for _ = 1, count do
    parts[#parts + 1] = reader:text()
  end
  return table.concat(parts) .. size(#"(check)" + 1) .. "(check)"
end

---Gives a function, and those within it, the check as one more upvalue.
---@param reader graze.DumpReader
---@param outer_upvalue integer The check's, in the function around this one.
---@param out string[]
---@param file string
local function rewrite(reader, outer_upvalue, out, file)
  local source, first_line, last_line = reader:text(), reader:size(), reader:size()
  local parameters, free = reader:take(2), reader:number "B"
  local code_start = reader.at
  reader:take(reader:size() * 4)
  local constants, upvalue = reader:constants(), reader:size()
  local upvalues = reader:take(upvalue * 3) .. string.char(0, outer_upvalue, 0)

  local code_reader = setmetatable({ dump = reader.dump, at = code_start }, Reader)
  local code, starts = read_with_checks(code_reader, free, upvalue)
  local registers = #code < #starts and free or free + CALL_REGISTERS
  if not mend_jumps(code, starts) or registers > MAX_REGISTERS or upvalue == MAX_UPVALUES then
    local text = "%s:%d: this function is too large for a mod; split it"
    error(text:format(file, math.max(first_line, 1)), 0)
  end
  out[#out + 1] = source .. size(first_line) .. size(last_line) .. parameters
  out[#out + 1] = string.char(registers) .. size(#code)
  for first = 1, #code, 200 do
    local last = math.min(first + 199, #code)
    out[#out + 1] = string.pack(("I4"):rep(last - first + 1), table.unpack(code, first, last))
  end
  local inner_count = reader:size()
  out[#out + 1] = constants .. size(upvalue + 1) .. upvalues .. size(inner_count)
  for _ = 1, inner_count do
    rewrite(reader, upvalue, out, file)
  end
  out[#out + 1] = write_lines(reader:lines(first_line), starts, first_line)
  out[#out + 1] = copy_names(reader, starts)
end

---@param chunk function Fresh from `load`, and from source text.
---@param globals table
---@param check graze.WriteCheck
---@return function
return function(chunk, globals, check)
  local reader = setmetatable({ dump = string.dump(chunk), at = 1 }, Reader)
  local out = { reader:take(HEADER_BYTES), string.char(reader:number "B" + 1) }
  rewrite(reader, 1, out, debug.getinfo(chunk, "S").source:sub(2))
  local checked = assert(load(table.concat(out), nil, "b", globals))
  debug.setupvalue(checked, 2, check)
  return checked
end
