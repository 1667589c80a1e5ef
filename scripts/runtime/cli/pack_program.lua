-- Packs a game into one executable file.
local files = require "host.files"
local pack = require "host.pack"
local disk = require "runtime.files.disk"
local pack_zip = require "runtime.cli.pack_zip"
local pack_marker = require "runtime.files.pack_marker"
local path = require "runtime.util.path"
local refuse = require "runtime.util.refuse"
local terminal = require "runtime.session.terminal"

local pack_program = {}

-- Places in a Windows program: of its header, and in that, of the kind of program.
local HEADER_POINTER, SUBSYSTEM, WINDOWED = 0x3C, 92, 2

---@param program string
---@return string
local function without_console(program)
  local at = string.unpack("<I4", program, HEADER_POINTER + 1) + SUBSYSTEM
  return program:sub(1, at) .. string.pack("<I2", WINDOWED) .. program:sub(at + 3)
end

---@param output string
---@param target string?
function pack_program.check_output(output, target)
  local kind = output:find "/$" and "folder" or files.stat(output)
  if kind and not (kind == "file" and pack_marker.name_in(output)) then
    local what = kind == "folder" and "is a folder" or "exists, and is not a packed game"
    refuse.data(("cannot write %s: it %s; give -o another name"):format(output, what))
  end
  local is_for_windows, is_named_so =
    (target or files.system) == "windows", path.ending(output) == "exe"
  if is_for_windows and not is_named_so then
    terminal.warn(("Windows will run %s only once its name ends in .exe"):format(output))
  elseif is_named_so and not is_for_windows then
    local text = "%s will be a program for %s, not for Windows; that takes --target windows"
    terminal.warn(text:format(output, target or files.system))
  end
end

---@param game graze.GameToPack
---@param runtime string
---@param output string
---@return integer bytes
function pack_program.write(game, runtime, output)
  local program = disk.read_or_refuse(runtime)
  program = program:find "^MZ" and without_console(program) or program
  local bytes = pack_zip(program, game.name, game.entries, output)
  disk.replace_or_refuse(output, bytes)
  local done, message = pack.make_executable(output)
  if not done then
    refuse.data("cannot write " .. tostring(message))
  end
  return #bytes
end

return pack_program
