-- Reads input files. A recording is one too, with `#:` lines that say how it was run.
local input_events = require "runtime.game.input_events"
local places = require "runtime.files.places"
local refuse = require "runtime.util.refuse"
local text = require "runtime.files.text"

local input_file = {}

input_file.VERSION = 1

---The keys that the host takes for itself.
input_file.HOST_KEYS =
  { f1 = true, f2 = true, f3 = true, f4 = true, f5 = true, f6 = true, f12 = true }

---@class graze.InputFile
---@field events table<integer, table[]> By frame.
---@field host_events table<integer, table[]> By tick: ticks go on during a pause.
---@field last_frame integer
---@field last_tick integer
---@field is_recording boolean?
---@field seed integer?
---@field frames integer? How long the recording ran.
---@field edited integer? The frame at which the game was first edited.
---@field sets string[]
---@field mods string[]
---@field saves table<string, string|false>
---@field checksums table<integer, string>

---@param value string
---@return string
function input_file.escape(value)
  return (
    value:gsub("[%c%% ]", function(character)
      return ("%%%02X"):format(character:byte())
    end)
  )
end

---@param value string
---@param pattern string
---@return string
local function from_hex(value, pattern)
  return (value:gsub(pattern, function(digits)
    return string.char(tonumber(digits, 16))
  end))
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
    table.insert(input.sets, from_hex(assignment, "%%(%x%x)"))
    return assignment:find "^[^=]+="
  end,
  mod = function(input, argument)
    table.insert(input.mods, from_hex(argument, "%%(%x%x)"))
    return true
  end,
  save = function(input, key, bytes)
    input.saves[key] = bytes and from_hex(bytes, "%x%x") or false
    return true
  end,
  checksum = function(input, frame, sum)
    input.checksums[whole_number(frame) or 0] = sum and sum:lower()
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
    if whole_number(words[3]) ~= input_file.VERSION then
      local problem = "this is a recording of format %s; this graze reads format %d"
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
---@return string? problem
local function read_event(input, words)
  local first = table.remove(words, 1)
  local frame = whole_number(first)
  if not frame or frame < 1 then
    local problem = "a line starts with a frame number from 1 up, as in '1 down d'; got '%s'"
    return problem:format(first:sub(1, 40))
  end
  local event, problem = input_events.parse(words)
  if not event then
    return problem
  end
  local is_hosts = input_file.HOST_KEYS[event[2]]
  local events, last =
    input[is_hosts and "host_events" or "events"], is_hosts and "last_tick" or "last_frame"
  events[frame] = events[frame] or {}
  table.insert(events[frame], event)
  input[last] = math.max(input[last], frame)
end

---@param file string? With none, the input is empty.
---@return graze.InputFile
function input_file.read(file)
  local input = { events = {}, host_events = {}, last_frame = 0, last_tick = 0 }
  input.sets, input.mods, input.saves, input.checksums = {}, {}, {}, {}
  ---@type string?, string?
  local bytes, message = "", nil
  if file then
    bytes, message = places.read(file)
  end
  if not bytes then
    refuse[places.kind(file or "") and "data" or "usage"](message)
  end
  for number, line in text.lines(text.decode(bytes or "")) do
    local directive, problem = line:match "^%s*#:(.*)", nil
    local words = words_of(directive or line:match "^[^#]*")
    if directive then
      problem = read_directive(input, words)
    elseif #words > 0 then
      problem = read_event(input, words)
    end
    if problem then
      refuse.data(("%s:%d: %s"):format(file, number, problem))
    end
  end
  return input
end

return input_file
