-- graze pack DIR -o GAME: one executable file that holds graze and a game.
local files = require "host.files"
local pack = require "host.pack"
local path = require "runtime.util.path"
local check_game = require "runtime.cli.pack_checks"
local disk = require "runtime.files.disk"
local lookup = require "runtime.files.lookup"
local packed = require "runtime.files.packed"
local places = require "runtime.files.places"
local project = require "runtime.files.project"
local read_words = require "runtime.cli.words"
local refuse = require "runtime.util.refuse"
local zips = require "runtime.files.zips"

local FORM = {
  flags = { ["-o"] = "the path of the file to make" },
  help = [[
Usage: graze pack DIR -o GAME

Makes one executable file of the game in DIR, a folder with main.lua.
Hidden files and *_test.lua are left out.]],
}

---@param folder string
---@return graze.SceneSource
local function game_in(folder)
  if files.stat(folder) ~= "folder" then
    refuse.usage(("cannot pack %s: it is not a folder"):format(folder))
  end
  local scene = project.scene_at(folder)
  if not scene then
    refuse.usage(("cannot pack %s: it has no main.lua"):format(folder))
  end
  ---@cast scene -?
  local source, label = lookup.read_script(scene.file, 0)
  local _, problem = load(source or "", "@" .. label, "t")
  if problem or not source then
    refuse.data(problem or label)
  end
  return scene
end

---Refuses a game that its own program would refuse to open, before any of it is read.
---@param folder string
---@return string[]
local function names_to_pack(folder)
  local names, counted, count, total = {}, { ["."] = true }, 0, 0
  for _, name in ipairs(disk.files_under(folder)) do
    local file = path.join(folder, name)
    if not (name:lower():find "_test%.lua$" or packed.name_in(file)) then
      names[#names + 1], total = name, total + select(2, files.stat(file))
      local entry, depth = name, select(2, name:gsub("/", ""))
      while not counted[entry] do
        counted[entry], count, entry = true, count + 1, path.folder(entry)
      end
      local excess = zips.excess(count, depth, total)
      if excess then
        refuse.data(("cannot pack %s: %s"):format(folder, excess))
      end
    end
  end
  return names
end

---@param file string
---@return string
local function read(file)
  local bytes, message = places.read(file)
  return bytes or refuse.data(tostring(message)) --[[@as string]]
end

---@param arguments string[]
---@return integer status
return function(arguments)
  local paths, flags = read_words(arguments, FORM)
  if not paths then
    return 0
  end
  local folder, output = paths[1], flags["-o"]
  if #paths ~= 1 or not output then
    refuse.usage "pack takes one folder, and the file to make: graze pack DIR -o GAME"
  end
  local scene = game_in(folder)
  local kind = output:find "/$" and "folder" or files.stat(output)
  if kind and not (kind == "file" and packed.name_in(output)) then
    local what = kind == "folder" and "is a folder" or "exists, and is not a packed game"
    refuse.data(("cannot write %s: it %s; give -o another name"):format(output, what))
  end

  local entries = {}
  for i, name in ipairs(names_to_pack(folder)) do
    entries[i] = { name = name, bytes = read(path.join(folder, name)) }
  end
  check_game(folder, entries)
  if not project.executable then
    refuse.data "cannot find the graze program itself"
  end
  local program = read(project.executable)
  local bytes = packed.assemble(program, scene.name, entries)
  local done, message = disk.replace(output, bytes)
  if done then
    done, message = pack.make_executable(output)
  end
  if not done then
    refuse.data("cannot write " .. tostring(message))
  end
  local count = #entries == 1 and "1 file" or #entries .. " files"
  print(("Packed %s into %s (%.1f MiB)."):format(count, output, #bytes / (1 << 20)))
  return 0
end
