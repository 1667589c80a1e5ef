-- graze pack DIR -o GAME: a game, and all that it needs to run.
local files = require "host.files"
local check_game = require "runtime.cli.pack_checks"
local disk = require "runtime.files.disk"
local find_runtime = require "runtime.cli.pack_runtime"
local lookup = require "runtime.files.lookup"
local pack_program = require "runtime.cli.pack_program"
local pack_web = require "runtime.cli.pack_web"
local pack_marker = require "runtime.files.pack_marker"
local path = require "runtime.util.path"
local scene_finder = require "runtime.files.scene_finder"
local parse_arguments = require "runtime.cli.arguments"
local refuse = require "runtime.util.refuse"
local wording = require "runtime.util.wording"
local zips = require "runtime.files.zips"

---@class graze.GameToPack
---@field name string
---@field entries { name: string, bytes: string }[]

local WRITERS = { linux = pack_program, windows = pack_program, web = pack_web }

local FORM = {
  flags = { ["-o"] = "the path of the file to make", ["--target"] = "linux, windows or web" },
  help = [[
Usage: graze pack DIR [--target linux|windows|web] -o GAME

Packs the game in DIR, a folder with main.lua.
Hidden files, *_test.lua and what was packed before are left out.

  --target linux     one file that needs none of graze's libraries
  --target windows   one file; end its name in .exe
  --target web       a folder for a static host, or a zip of it if GAME ends in .zip

With no target it makes one file from this very program.]],
}

---@param folder string
---@return graze.SceneSource
local function game_in(folder)
  if files.stat(folder) ~= "folder" then
    refuse.usage(("cannot pack %s: it is not a folder"):format(folder))
  end
  local scene = scene_finder.scene_at(folder)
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
  local is_page = {}
  for _, name in ipairs(disk.files_under(folder)) do
    local file = path.join(folder, name)
    local holder = path.folder(file)
    if is_page[holder] == nil then
      is_page[holder] = pack_web.is_output(holder)
    end
    if not (name:lower():find "_test%.lua$" or is_page[holder] or pack_marker.name_in(file)) then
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

---@param arguments string[]
---@return integer status
return function(arguments)
  local paths, flags = parse_arguments(arguments, FORM)
  if not paths then
    return 0
  end
  local folder, target = paths[1], flags["--target"] and flags["--target"]:lower()
  if #paths ~= 1 or not flags["-o"] then
    refuse.usage "pack takes one folder, and the file to make: graze pack DIR -o GAME"
  elseif target and not WRITERS[target] then
    local hint = wording.suggestion(target, WRITERS)
    refuse.usage(("--target needs linux, windows or web, got '%s'%s"):format(target, hint))
  end
  local scene, writer, output =
    game_in(folder), WRITERS[target] or pack_program, path.from_system(flags["-o"])
  local runtime = find_runtime(target)
  writer.check_output(output, target)

  local entries = {}
  for i, name in ipairs(names_to_pack(folder)) do
    entries[i] = { name = name, bytes = disk.read_or_refuse(path.join(folder, name)) }
  end
  check_game(folder, entries)
  local bytes = writer.write({ name = scene.name, entries = entries }, runtime, output)
  local count = #entries == 1 and "1 file" or #entries .. " files"
  print(("Packed %s into %s (%.1f MiB)."):format(count, output, bytes / (1 << 20)))
  return 0
end
