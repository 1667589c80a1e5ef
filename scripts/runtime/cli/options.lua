-- Reads the command line of a run.
local path = require "runtime.util.path"
local refuse = require "runtime.util.refuse"
local wording = require "runtime.util.wording"

local options = {}

local USAGE = [[
Usage: graze [SCENE] [options] [-- WORD...]
       graze list [SCENE] | new DIR | test [PATH] | pack DIR -o GAME

SCENE is a .lua file, a folder with main.lua, a .zip, or a bundled name.
With none, graze opens the gallery of bundled scenes.
]]

local PACKED_USAGE = [[
Usage: %s [options] [-- WORD...]
       %s list

`list` shows what the game offers to mods.
]]

local OPTIONS = [[
The words after -- go to the script, in `arg` and `...`.

Options:
  --headless             no window; runs as fast as it can
  --watch                with --headless: real time, with reload
  --console              run each line of stdin in the game, and print its
                         value; also lets a recording run its console lines
  --frames N             stop after N updates
  --screenshot FILE.png  save the last frame, at the scene's own size
  --input FILE           play input from a file
  --record FILE          write the input, in the format that --input reads
  --seed N               for math.random; 0 by default when headless
  --set KEY=VALUE        override a setting (SCENE:KEY for a later scene's);
                         repeatable
  --mod PATH             a mod (file, folder, zip or bundled name) or a folder
                         of mods; repeatable
  --time-limit SECONDS   for one frame (1.5); 0 lifts it
  --load-limit SECONDS   for loading a scene, or a plain script (30); 0 lifts it
  --memory-limit MIB     for the game (512); one mod may hold a quarter
  --history-limit MIB    for rewinding (256); 0 turns history off
  --help, --version, --licenses

Keys: F1 overlay, F2 pause, F3 step back, F4 step forward, F5 restart,
      F6 replay, F7 mods, F11 fullscreen, F12 screenshot, ` console

Exit status: 0 done, 1 a script or its data failed, 2 wrong usage]]

---@param game string? How a packed game was started.
---@return string
function options.help(game)
  return (game and PACKED_USAGE:format(game, game) or USAGE) .. OPTIONS
end

---@class graze.Options
---@field scene string?
---@field headless boolean?
---@field watch boolean?
---@field console boolean?
---@field help boolean?
---@field version boolean?
---@field licenses boolean?
---@field frames integer?
---@field screenshot string?
---@field input string?
---@field record string?
---@field seed integer?
---@field words string[] For the script.
---@field set string[]
---@field mod string[]
---@field time_limit number?
---@field load_limit number?
---@field memory_limit integer?
---@field history_limit integer?

---@param least integer
---@param most integer
---@return fun(text: string): integer?
local function whole_number(least, most)
  return function(text)
    local number = text:match "^[+-]?%d+$" and tonumber(text)
    return math.type(number) == "integer" and number >= least and number <= most and number or nil
  end
end

---@param text string
---@return number?
local function seconds(text)
  local number = tonumber(text)
  return number and number >= 0 and number or nil
end

---@param pattern string
---@return fun(text: string): string?
local function matching(pattern)
  return function(text)
    return text:find(pattern) and text or nil
  end
end

---@param text string
---@return string?
local function file(text)
  return text ~= "" and path.from_system(text) or nil
end

local FILE = { needs = "a path", read = file }
local SECONDS = { needs = "a number of seconds", read = seconds }
local MAX_MIB = 65536

---@type table<string, { needs: string?, read: function? }>
local FLAGS = {
  ["--headless"] = {},
  ["--watch"] = {},
  ["--console"] = {},
  ["--help"] = {},
  ["--version"] = {},
  ["--licenses"] = {},
  ["--frames"] = { needs = "a whole number from 0 up", read = whole_number(0, math.maxinteger) },
  ["--seed"] = { needs = "a whole number", read = whole_number(math.mininteger, math.maxinteger) },
  ["--set"] = { needs = "KEY=VALUE", read = matching "^[^=]+=" },
  ["--screenshot"] = FILE,
  ["--input"] = FILE,
  ["--record"] = FILE,
  ["--mod"] = FILE,
  ["--time-limit"] = SECONDS,
  ["--load-limit"] = SECONDS,
  ["--memory-limit"] = { needs = "from 16 to 65536 MiB", read = whole_number(16, MAX_MIB) },
  ["--history-limit"] = { needs = "from 0 to 65536 MiB", read = whole_number(0, MAX_MIB) },
}

---@param name string
---@param attached string? What followed "=".
---@param rest string[] The arguments still to be read.
---@return any
local function value_of(name, attached, rest)
  local flag = FLAGS[name]
  if not flag then
    refuse.usage(
      ("unknown option '%s'%s; see graze --help"):format(name, wording.suggestion(name, FLAGS))
    )
  elseif not flag.read then
    return not attached or refuse.usage(name .. " takes no value")
  end
  local text = attached or not FLAGS[rest[1]] and table.remove(rest, 1)
  local value = text and flag.read(text)
  if not value then
    refuse.usage(
      ("%s needs %s%s"):format(name, flag.needs, text and ", got '" .. text .. "'" or "")
    )
  end
  return value
end

---@param arguments string[]
---@return graze.Options
function options.parse(arguments)
  local parsed, rest =
    { set = {}, mod = {}, words = {} }, table.move(arguments, 1, #arguments, 1, {})
  while #rest > 0 do
    local word = table.remove(rest, 1)
    if word == "--" then
      parsed.words, rest = rest, {}
    elseif word:sub(1, 1) == "-" then
      local name, attached = word:match "^([^=]*)=(.*)$"
      name = name or word == "-h" and "--help" or word
      local field, value = name:sub(3):gsub("%-", "_"), value_of(name, attached, rest)
      if type(parsed[field]) == "table" then
        table.insert(parsed[field], value)
      else
        parsed[field] = value
      end
    elseif parsed.scene then
      refuse.usage(("one scene at a time, but got '%s' and '%s'"):format(parsed.scene, word))
    else
      parsed.scene = path.from_system(word)
    end
  end
  return parsed
end

return options
