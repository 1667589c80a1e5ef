-- Finds what would work in a game's folder, but not once it is packed.
local files = require "host.files"
local terminal = require "runtime.session.terminal"
local path = require "runtime.util.path"
local places = require "runtime.files.places"
local scene_finder = require "runtime.files.scene_finder"
local refuse = require "runtime.util.refuse"
local set_of = require "runtime.util.set_of"
local text = require "runtime.files.text"

local MAPS = set_of "tmx tsx tx tmj tsj tj json world"
local MAP_LINKS = set_of "source template image fileName"

---Calls `visit` with each short string of a script, and its position. Comments are passed over.
---@param source string
---@param visit fun(literal: string, at: integer)
local function each_string(source, visit)
  local at = source:find "[-\"'[]"
  while at do
    local quote, level = source:match("^[\"']", at), source:match("^%-?%-?%[(=*)%[", at)
    local last = at ---@type integer?
    if quote then
      repeat
        last = source:find("[\\\n" .. quote .. "]", last + 1)
        local is_escape = last and source:sub(last, last) == "\\"
        last = is_escape and last + 1 or last
      until not is_escape
      visit(source:sub(at + 1, (last or 0) - 1), at)
    elseif level then
      last = select(2, source:find("]" .. level .. "]", at, true))
    elseif source:find("^%-%-", at) then
      last = source:find("\n", at, true)
    end
    at = last and source:find("[-\"'[]", last + 1)
  end
end

---@param folder string
---@param entries { name: string, bytes: string }[]
return function(folder, entries)
  local packed, faults = {}, {}
  for _, entry in ipairs(entries) do
    packed[entry.name:lower()] = true
  end

  ---Why a path that leads somewhere now will not in the packed game.
  local function objection(file)
    if not packed[file:lower()] and places.kind(places.find(folder, file) or "") == "file" then
      return path.leaves(file) and "is outside the game's folder; move it in"
        or "is hidden or a test, and so is left out; rename it"
    end
  end

  local function check(entry, source)
    local function line_of(at, what, problem)
      local line = select(2, source:sub(1, at):gsub("\n", "")) + 1
      return ("%s:%d: %s %s"):format(path.join(folder, entry.name), line, what, problem)
    end
    if MAPS[path.ending(entry.name)] then
      for at, key, link in source:gmatch '()%f[%a](%a+)"?%s*[=:]%s*"([^"\n]+)"' do
        local file = MAP_LINKS[key] and path.tidy(path.join(path.folder(entry.name), link))
        local problem = file and objection(file)
        faults[#faults + 1] = problem and line_of(at, link, problem) or nil
      end
      return
    end
    each_string(source, function(literal, at)
      local file = path.tidy(literal)
      local problem = (scene_finder.is_asset(file) or path.ending(file) == "lua")
        and objection(file)
      local above = literal:match "%f[^%z;]%.%.[/\\][^?%%;]*" or literal:match "^%.%.[/\\][^?%%;]*"
      local call = source:sub(math.max(1, at - 12), at - 1):match "(io%.%a+)[%s(]*$"
      if problem then
        faults[#faults + 1] = line_of(at, literal, problem)
      elseif above and files.stat(path.join(folder, path.folder(above))) then
        terminal.warn(line_of(at, literal, "leads out of the game's folder, and is not packed"))
      elseif (call == "io.open" or call == "io.lines") and packed[file:lower()] then
        terminal.warn(line_of(at, call, "reads the player's disk, not the packed " .. literal))
      end
    end)
    local _, problem = load(source:gsub("^#[^\n]*", ""), "@" .. path.join(folder, entry.name), "t")
    if problem then
      terminal.warn(problem)
    end
  end

  for _, entry in ipairs(entries) do
    local ending = path.ending(entry.name)
    if ending == "so" or ending == "dll" then
      terminal.warn(entry.name .. " is a C module, which a packed game cannot load")
    elseif ending == "lua" or MAPS[ending] then
      check(entry, text.decode(entry.bytes) or "")
    end
  end
  if #faults > 0 then
    refuse.data(
      ("cannot pack %s, as it would not run:\n%s"):format(folder, table.concat(faults, "\n"))
    )
  end
end
