-- graze new DIR: a small game or mod with a test, and the editor's set-up.
local bundle = require "host.bundle"
local files = require "host.files"
local path = require "runtime.util.path"
local disk = require "runtime.files.disk"
local places = require "runtime.files.places"
local scene_finder = require "runtime.files.scene_finder"
local parse_arguments = require "runtime.cli.arguments"
local refuse = require "runtime.util.refuse"

local FORM = {
  flags = { ["--mod"] = false, ["--editor"] = false, ["--from"] = "a scene" },
  help = [[
Usage: graze new [--mod | --editor | --from SCENE] DIR

Writes a small game in DIR, with a test and the set-up for an editor that uses
lua-language-server. It never overwrites a file.

  --mod         a mod in place of a game
  --editor      only the editor's set-up, for a project that exists already
  --from SCENE  a copy of a bundled scene, or of any other, to read and to change]],
}

local NEXT_STEPS = {
  game = "Made a game in %s.\n  Play it:  graze %s\n  Test it:  graze test %s",
  mod = "Made a mod in %s.\n  Try it:   graze circles --mod %s\n  Test it:  graze test %s",
  copy = "Made a copy in %s.\n  Play it:  graze %s",
  editor = "Set %s up for lua-language-server.",
}

---The built-in files under a folder, by the paths that their copies get.
---@param source string
---@param target string
---@return table<string, string>
local function built_in(source, target)
  local found = {}
  for _, file in ipairs(bundle.paths()) do
    if file:sub(1, #source) == source then
      found[target .. file:sub(#source + 1)] = bundle.read(file)
    end
  end
  return found
end

---A scene's files, by the paths that their copies get. A scene of one file becomes main.lua.
---@param argument string
---@return table<string, string>
local function files_of(argument)
  local scene, problem = scene_finder.scene(argument)
  if not scene then
    return refuse.usage(problem) --[[@as table]]
  end
  local sources, found = { ["main.lua"] = scene.file }, {}
  if path.name(scene.file):lower() == "main.lua" then
    sources = {}
    for _, file in ipairs(scene_finder.files_under(scene.root)) do
      -- A bundled scene's tests load it by name, and so would not test the copy.
      local is_test = scene.is_bundled and file:find "_test%.lua$"
      sources[file] = not is_test and path.join(scene.root, file) or nil
    end
  end
  for file, place in pairs(sources) do
    local bytes, message = places.read(place)
    found[file] = bytes or refuse.data(tostring(message))
  end
  return found
end

---@param folder string
---@param contents table<string, string>
local function write_missing(folder, contents)
  for name, bytes in pairs(contents) do
    if not places.find(folder, name) then
      local done, message = disk.replace(path.join(folder, name), bytes)
      if not done then
        refuse.data("cannot write " .. tostring(message))
      end
    end
  end
end

---The folder as a shell must be given it, and so that graze does not take it for a command.
---@param folder string
---@return string
local function as_typed(folder)
  local word = folder:find "^[/.]" and folder or "./" .. folder
  return word:find "[^%w_./\x80-\xFF-]" and "'" .. word:gsub("'", [['\'']]) .. "'" or word
end

---@param arguments string[]
---@return integer status
return function(arguments)
  local paths, flags = parse_arguments(arguments, FORM)
  if not paths then
    return 0
  elseif #paths ~= 1 or next(flags, (next(flags))) then
    refuse.usage "new takes one folder: graze new [--mod | --editor | --from SCENE] DIR"
  end
  local folder = paths[1]
  if (files.stat(folder) or "folder") ~= "folder" then
    refuse.data(("%s exists, and is not a folder; nothing was written"):format(folder))
  end

  local kind = flags["--mod"] and "mod"
    or flags["--editor"] and "editor"
    or flags["--from"] and "copy"
    or "game"
  local code = kind == "copy" and files_of(flags["--from"])
    or kind ~= "editor" and built_in("scripts/templates/" .. kind .. "/", "")
    or {}
  for name in pairs(code) do
    local existing = places.find(folder, name)
    if existing then
      local text = "%s exists, so nothing was written (--editor adds only the editor's set-up)"
      refuse.data(text:format(existing))
    end
  end
  write_missing(folder, code)
  write_missing(folder, built_in("scripts/templates/editor/", ""))
  write_missing(folder, built_in("scripts/types/", ".graze/types/"))
  print(NEXT_STEPS[kind]:format(folder, as_typed(folder), as_typed(folder)))
  return 0
end
