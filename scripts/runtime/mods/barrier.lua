-- Puts a call of `check(table, key, value)` before each write to a table in a compiled chunk.
-- Lua has no hook for a write to a key that is present, and only the code says whose write it is.
-- The instructions are those of Lua 5.4's lopcodes.h.
local Reader = require "runtime.reload.dump_reader"

local MOVE, LOADI, LOADK, GETUPVAL, CALL = 0, 1, 3, 9, 68
local SETTABUP, SETTABLE, SETI, SETFIELD, JMP = 15, 16, 17, 18, 56
local FORLOOP, FORPREP, TFORPREP, TFORLOOP = 73, 74, 75, 77
local LOOP_DIRECTIONS = { [FORPREP] = 1, [TFORPREP] = 1, [FORLOOP] = -1, [TFORLOOP] = -1 }
local MAX_BX, SIGNED_BX_ZERO, JUMP_ZERO = (1 << 17) - 1, (1 << 16) - 1, (1 << 24) - 1
local MAX_REGISTERS, MAX_UPVALUES, CALL_REGISTERS, CALL_INSTRUCTIONS = 255, 255, 4, 5
local ABSOLUTE_LINE, MAX_RELATIVE_LINES = -128, 128
local PIECES_JOINED = 1024

---Joins pieces as they come: a list of them all would take much of a mod's memory.
---@return fun(piece: string) write
---@return fun(): string finish
local function new_writer()
  local joined, pieces, count = {}, {}, 0
  local function write(piece)
    count = count + 1
    pieces[count] = piece
    if count == PIECES_JOINED then
      joined[#joined + 1], count = table.concat(pieces), 0
    end
  end
  return write,
    function()
      joined[#joined + 1] = table.concat(pieces, "", 1, count)
      return table.concat(joined)
    end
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
---@return string
local function call_before(write, free, upvalue)
  local operation, a, b, c = write & 0x7f, write >> 7 & 0xff, write >> 16 & 0xff, write >> 24
  local is_value_constant = write >> 15 & 1 == 1
  return string.pack(
    "I4I4I4I4I4",
    encode(GETUPVAL, free, upvalue),
    encode(operation == SETTABUP and GETUPVAL or MOVE, free + 1, a),
    operation == SETTABLE and encode(MOVE, free + 2, b)
      or operation == SETI and encode_wide(LOADI, free + 2, b + SIGNED_BX_ZERO)
      or encode_wide(LOADK, free + 2, b),
    is_value_constant and encode_wide(LOADK, free + 3, c) or encode(MOVE, free + 3, c),
    encode(CALL, free, CALL_REGISTERS, 1)
  )
end

---@param code string
---@return integer[] # For each old instruction, the new one that starts it; and one for the end.
local function lay_out(code)
  local starts = { 1 }
  for old = 1, #code // 4 do
    local operation = string.unpack("I4", code, old * 4 - 3) & 0x7f
    local is_write = operation >= SETTABUP and operation <= SETFIELD
    starts[old + 1] = starts[old] + 1 + (is_write and CALL_INSTRUCTIONS or 0)
  end
  return starts
end

---A jump that led to a write now leads to its check.
---@param instruction integer
---@param old integer
---@param starts integer[]
---@return integer? # Nil if it cannot reach so far.
local function with_jump_mended(instruction, old, starts)
  local direction = LOOP_DIRECTIONS[instruction & 0x7f]
  if instruction & 0x7f == JMP then
    local distance = starts[old + 1 + (instruction >> 7) - JUMP_ZERO] - starts[old + 1]
    return math.abs(distance) <= JUMP_ZERO and JMP | (distance + JUMP_ZERO) << 7 or nil
  elseif direction then
    local distance = direction
      * (starts[old + 1 + direction * (instruction >> 15)] - starts[old + 1])
    return distance <= MAX_BX and instruction & 0x7fff | distance << 15 or nil
  end
  return instruction
end

---@param write fun(piece: string)
---@param code string
---@param starts integer[]
---@param free integer
---@param upvalue integer
---@return boolean fits
local function write_code(write, code, starts, free, upvalue)
  write(size(starts[#starts] - 1))
  for old = 1, #starts - 1 do
    local instruction = with_jump_mended(string.unpack("I4", code, old * 4 - 3), old, starts)
    if not instruction then
      return false
    elseif starts[old + 1] > starts[old] + 1 then
      write(call_before(instruction, free, upvalue))
    end
    write(string.pack("I4", instruction))
  end
  return true
end

---@param reader graze.DumpReader
---@param write fun(piece: string)
---@param starts integer[]
---@param line integer The function's first.
local function copy_lines(reader, write, starts, line)
  local steps, old_absolute = reader:take(reader:size()), {}
  for _ = 1, reader:size() do
    local pc = reader:size()
    old_absolute[pc + 1] = reader:size()
  end
  local absolute, previous, relative_count = {}, line, 0
  write(size(starts[#starts] - 1))
  for old = 1, #steps do
    line = old_absolute[old] or line + string.unpack("b", steps, old)
    for at = starts[old], starts[old + 1] - 1 do
      local step = line - previous
      if step > 127 or step < -127 or relative_count >= MAX_RELATIVE_LINES then
        absolute[#absolute + 1] = size(at - 1) .. size(line)
        step, relative_count = ABSOLUTE_LINE, 0
      end
      write(step == 0 and "\0" or string.char(step & 0xff))
      previous, relative_count = line, relative_count + 1
    end
  end
  write(size(#absolute) .. table.concat(absolute))
end

---@param reader graze.DumpReader
---@param write fun(piece: string)
---@param starts integer[]
local function copy_names(reader, write, starts)
  local function write_name(name)
    write(size(#name + 1) .. name)
  end
  local count = reader:size()
  write(size(count))
  for _ = 1, count do
    write_name(reader:text())
    local first, last = reader:size(), reader:size()
    write(size(starts[first + 1] - 1) .. size(starts[last + 1] - 1))
  end
  count = reader:size()
  write(size(count + 1))
  for _ = 1, count do
    write_name(reader:text())
  end
  write_name "(check)"
end

---Gives a function, and those within it, the check as one more upvalue.
---@param reader graze.DumpReader
---@param write fun(piece: string)
---@param outer_upvalue integer The check's, in the function around this one.
---@param file string
local function rewrite(reader, write, outer_upvalue, file)
  local start = reader.at
  reader:text() -- the source
  local first_line = reader:size()
  reader:size() -- the last line
  reader:take(2) -- the parameters
  write(reader:since(start))
  local free, code = reader:byte(), reader:take(reader:size() * 4)
  start = reader.at
  reader:constants()
  local constants, upvalue, starts = reader:since(start), reader:size(), lay_out(code)
  local registers = starts[#starts] == #starts and free or free + CALL_REGISTERS
  local function check_fit(fits)
    if not fits then
      local text = "%s:%d: this function is too large for a mod; split it"
      error(text:format(file, math.max(first_line, 1)), 0)
    end
  end
  check_fit(registers <= MAX_REGISTERS and upvalue < MAX_UPVALUES)
  write(string.char(registers))
  check_fit(write_code(write, code, starts, free, upvalue))
  write(constants)
  write(size(upvalue + 1) .. reader:take(upvalue * 3) .. string.char(0, outer_upvalue, 0))
  local inner_count = reader:size()
  write(size(inner_count))
  for _ = 1, inner_count do
    rewrite(reader, write, upvalue, file)
  end
  copy_lines(reader, write, starts, first_line)
  copy_names(reader, write, starts)
end

---@param chunk function Fresh from `load`, and from source text.
---@param globals table
---@param check graze.WriteCheck
---@return function
return function(chunk, globals, check)
  local reader, write, finish = Reader.new(string.dump(chunk)), new_writer()
  write(reader:since(1))
  write(string.char(reader:byte() + 1))
  rewrite(reader, write, 1, debug.getinfo(chunk, "S").source:sub(2))
  local checked = assert(load(finish(), nil, "b", globals))
  debug.setupvalue(checked, 2, check)
  return checked
end
