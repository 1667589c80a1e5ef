-- Reads input files. A recording is one too, with `#:` lines that say how it was run.
local input_events = require "runtime.game.input_file_syntax"
local is_command = require("runtime.game.commands").is_command
local places = require "runtime.files.places"
local refuse = require "runtime.util.refuse"
local saves = require "runtime.files.saves"
local text = require "runtime.files.text"

local input_file = {}

input_file.VERSION = 2

---The keys that the host takes for itself.
input_file.HOST_KEYS =
  { f1 = true, f2 = true, f3 = true, f4 = true, f5 = true, f6 = true, f12 = true }

---@class graze.InputFile
---@field events table<integer, table[]> By frame.
---@field host_events table<integer, table[]> By tick: ticks go on during a pause.
---@field last_frame integer
---@field last_tick integer
---@field is_empty boolean? The file holds nothing at all.
---@field is_recording boolean?
---@field seed integer?
---@field frames integer? How long the recording ran.
---@field is_cut_short boolean? Its run was killed.
---@field played integer The last frame that it is known to have begun.
---@field edited integer? The frame at which the game was first edited.
---@field sets string[]
---@field mods string[]
---@field options table<string, string> The player's, by "MOD.option".
---@field off string[] The mods that were there, but switched off.
---@field saves graze.SaveLog
---@field checksums table<integer, string>

---@param character string
---@return string
local function percent(character)
  return (character:gsub(".", function(byte)
    return ("%%%02X"):format(byte:byte())
  end))
end

---Makes one word of any text.
---@param value string
---@return string
function input_file.escape(value)
  return (value:gsub("[%c%% ]", percent):gsub("\xC2\xA0", percent))
end

---The line of an event, after its frame. A command keeps its spaces, so that it can be read.
---@param event table
---@return string
function input_file.format(event)
  if not is_command(event) then
    return input_events.format(event)
  end
  local code = event[2]:gsub("%%(%x%x)", "%%25%1"):gsub("%c", percent)
  return event[1] .. " " .. code:gsub("^ ", percent):gsub(" $", percent)
end

---@param value string
---@param pattern string
---@return string
local function from_hex(value, pattern)
  return (value:gsub(pattern, function(digits)
    return string.char(tonumber(digits, 16))
  end))
end

---@param word string
---@return string
local function unescape(word)
  return from_hex(word, "%%(%x%x)")
end

---@param word string?
---@return integer?
local function whole_number(word)
  return word and word:match "^[+-]?%d+%.?0*$" and math.tointeger(tonumber(word)) or nil
end

---Each gives true if it understood its words.
---@type table<string, fun(input: graze.InputFile, first: string, second: string?): any>
local DIRECTIVES = {
  seed = function(input, seed)
    input.seed = whole_number(seed)
    return input.seed
  end,
  frames = function(input, frames)
    input.frames = whole_number(frames)
    return input.frames
  end,
  edited = function(input, frame)
    input.edited = whole_number(frame)
    return input.edited
  end,
  set = function(input, assignment)
    table.insert(input.sets, unescape(assignment))
    return assignment:find "^[^=]+="
  end,
  mod = function(input, argument)
    table.insert(input.mods, unescape(argument))
    return true
  end,
  option = function(input, assignment)
    local key, value = unescape(assignment):match "^([^=]+)=(.*)$"
    input.options[key or ""] = value
    return key
  end,
  off = function(input, name)
    table.insert(input.off, unescape(name))
    return true
  end,
  played = function(input, frame)
    input.played = math.max(input.played, whole_number(frame) or 0)
    return whole_number(frame)
  end,
  save = function(input, key, bytes)
    input.saves.at_start[key] = bytes and from_hex(bytes, "%x%x") or false
    return true
  end,
  unreadable = function(input, key, message)
    input.saves.unreadable[key] = message and unescape(message)
    return message
  end,
  unwritten = function(input, number, message)
    input.saves.unwritten[whole_number(number) or 0] = message and unescape(message)
    return message and whole_number(number)
  end,
  checksum = function(input, frame, sum)
    input.checksums[whole_number(frame) or 0] = sum and sum:lower()
    input.played = math.max(input.played, whole_number(frame) or 0)
    return sum and whole_number(frame)
  end,
}

---@param line string
---@return string[]
local function words_of(line)
  local words = {}
  for word in line:gsub("\xC2\xA0", " "):gmatch "%S+" do
    words[#words + 1] = word
  end
  return words
end

---@param input graze.InputFile
---@param words string[]
---@return string? problem
local function read_directive(input, words)
  local name = (words[1] or ""):lower()
  if name == "graze" and (words[2] or ""):lower() == "recording" then
    input.is_recording = true
    local version = whole_number(words[3]) or 0
    if version < 1 or version > input_file.VERSION then
      local problem = "this is a recording of format %s; this graze reads formats 1 to %d"
      return problem:format(words[3], input_file.VERSION)
    end
  elseif input.is_recording then
    local directive = words[2] and DIRECTIVES[name]
    if not (directive and directive(input, words[2], words[3])) then
      return ("cannot read '#: %s'"):format(table.concat(words, " "):sub(1, 80))
    end
  end
end

---@param input graze.InputFile
---@param words string[]
---@param line string
---@return string? problem
local function read_event(input, words, line)
  local first = table.remove(words, 1)
  local frame = whole_number(first)
  if not frame or frame < 1 then
    local problem = "a line starts with a frame number from 1 up, as in '1 down d'; got '%s'"
    return problem:format(first:sub(1, 40))
  end
  ---@type table?, string?
  local event, problem = { (words[1] or ""):lower() }, nil
  ---@cast event -?
  if is_command(event) then
    event[2] = unescape(line:match "^%s*%S+%s+%S+%s+(.*%S)" or "")
  else
    event, problem = input_events.parse(words)
  end
  if not event then
    return problem
  end
  local is_hosts = not is_command(event) and input_file.HOST_KEYS[event[2]]
  local events, last =
    input[is_hosts and "host_events" or "events"], is_hosts and "last_tick" or "last_frame"
  events[frame] = events[frame] or {}
  table.insert(events[frame], event)
  input[last] = math.max(input[last], frame)
end

---@param file string? With none, the input is empty.
---@return graze.InputFile
function input_file.read(file)
  local input = { events = {}, host_events = {}, last_frame = 0, last_tick = 0, played = 0 }
  input.sets, input.mods, input.off, input.checksums = {}, {}, {}, {}
  input.saves, input.options = saves.new_log(), {}
  ---@type string?, string?
  local bytes, message = "", nil
  if file then
    bytes, message = places.read(file)
  end
  if not bytes then
    refuse[places.kind(file or "") and "data" or "usage"](message)
  end
  local content, why = text.decode(bytes or "")
  content = content or refuse.data(("%s: %s"):format(file, why)) --[[@as string]]
  input.is_empty = file and not content:find "%S"
  local line_count = select(2, content:gsub("\n", ""))
  for number, line in text.lines(content) do
    -- A kill may have come in the middle of the last line.
    if number > line_count and input.is_recording and not input.frames then
      line = line:lower():match "^%s*#:%s*frames%s+%d+%s*$" or ""
    end
    local directive, problem = line:match "^%s*#:(.*)", nil
    local words = words_of(directive or line:match "^[^#]*")
    if directive then
      problem = read_directive(input, words)
    elseif #words > 0 then
      problem = read_event(input, words, line)
    end
    if problem then
      refuse.data(("%s:%d: %s"):format(file, number, problem))
    end
  end
  if input.is_recording and not input.frames then
    input.is_cut_short, input.frames = true, math.max(input.played, input.last_frame)
  end
  return input
end

return input_file
