-- Every mod of this run: where it is, and whether it is on. This outlives rollbacks and restarts.
local asset_slots = require "host.asset_slots"
local files = require "host.files"
local terminal = require "runtime.session.terminal"
local lookup = require "runtime.files.lookup"
local path = require "runtime.util.path"
local places = require "runtime.files.places"
local scene_finder = require "runtime.files.scene_finder"
local refuse = require "runtime.util.refuse"
local shallow_copy = require "runtime.util.shallow_copy"
local watcher = require "runtime.files.watcher"
local wording = require "runtime.util.wording"

local mod_list = {}

local MAX_MODS = 1000

---@class graze.ModSource
---@field id integer
---@field name string Its file's.
---@field label string
---@field load_label string Names what it compiles with `load`, which is its code too.
---@field argument string What names it on a command line.
---@field file string?
---@field root string? For a folder or a zip.
---@field off boolean?
---@field known_name string? The name that it gave itself.
---@field status graze.ModStatus? What its file said of it.
---@field scenes table<string, string>? Stands for `mod.scenes`, if its file gives none.
---@field rank integer? Its place in the load order, while it is on.
---@field is_asked_for boolean? Named by --mod or by a recording.
---@field unwanted boolean? Switched off by the user.
---@field failure string? Why graze switched it off.
---@field problem string? Why it does not fit the scene or the other mods.
---@field awaits boolean? It failed through other files than its own, so any save may fix it.
---@field lenders table<integer, true>? The ids of the mods whose exports it has taken.
---@field is_outrun boolean? Whether the last save was of other files than its own.

---@type graze.ModSource[]
mod_list.all = {}

---Mods whose `unload` has failed, by id.
---@type table<integer, true>
mod_list.skip_unload = {}

---Whether any mod has had to be switched off.
mod_list.has_failed = false

---@type table<string, graze.ModSource>
local known = {}
local count = 0

---@type { place: string, argument: string, is_folder_of_mods: boolean? }[]
local origins = {}

---@type graze.SceneSource
local first_scene

---@param mod graze.ModSource
---@return string
function mod_list.name(mod)
  return mod.known_name or mod.name
end

---@param mod graze.ModSource
---@param reason string
---@param details? string
local function announce_off(mod, reason, details)
  mod_list.has_failed = true
  terminal.say(("mod '%s' is switched off: %s"):format(mod_list.name(mod), reason))
  if details and details ~= "" then
    terminal.log(details)
  end
end

---@param mod graze.ModSource
---@param reason string
---@param details? string
function mod_list.switch_off(mod, reason, details)
  mod.failure = reason
  asset_slots.release(mod.id)
  announce_off(mod, reason, details)
end

---@param mod graze.ModSource
---@param place string
local function open(mod, place)
  mod.file, mod.root = place, nil
  if path.ending(place) == "zip" or places.kind(place) == "folder" then
    watcher.watch(place, places.kind(place) == "file" and "code" or "mods", mod.id)
    local file, root = scene_finder.open_package(place, "mod.lua")
    if file and not places.is_inside(file, root) then
      file, root = nil, "its mod.lua is a link to a file outside it"
    end
    mod.file, mod.root = file, file and root
    if not file and not mod.failure then
      mod_list.switch_off(mod, mod.label .. ": " .. root)
    end
  end
end

---The scene that a bundled mod's first line says it is for.
---@param place string
---@return string?
local function scene_of_bundled(place)
  return scene_finder.summary(place):match "^For (%S+):"
end

---@return boolean
local function is_gallery()
  return first_scene.is_bundled and first_scene.name == "gallery" or false
end

---@param place string
---@param argument string
---@param found graze.ModSource[]
local function add(place, argument, found)
  local identity = files.real_path(place) or place
  if not known[identity] then
    if count == MAX_MODS then
      return terminal.warn(("there are more than %d mods; the rest are left out"):format(MAX_MODS))
    end
    count = count + 1
    local name = places.kind(place) == "folder" and path.name(identity) or path.stem(place)
    local label = places.label(place)
    local load_label = label .. " (load)"
    known[identity] =
      { id = count, name = name, label = label, load_label = load_label, argument = argument }
    lookup.scripts[load_label] = { source = "", owner = count }
    local scene = is_gallery()
      and scene_finder.bundled("mods")[name] == place
      and scene_of_bundled(place)
    known[identity].scenes = scene and { [scene] = "0" } or nil
  end
  for _, mod in ipairs(found) do
    if mod == known[identity] then
      return
    end
  end
  found[#found + 1] = known[identity]
  open(known[identity], place)
end

---@param folder string
---@param found graze.ModSource[]
local function add_folder(folder, found)
  watcher.watch(folder, "mods")
  for _, name in ipairs(places.list(folder)) do
    local place, ending = path.join(folder, name), path.ending(name)
    local is_mod = ending == "lua" or ending == "zip"
    if places.kind(place) == "folder" then
      -- It may be a mod that is still being copied in.
      watcher.watch(place, "mods")
      is_mod = places.find(place, "mod.lua") ~= nil
    end
    if is_mod and not scene_finder.is_litter(name) and places.kind(place) ~= "other" then
      add(place, place, found)
    end
  end
end

---Looks for mods again.
---@return boolean changed
function mod_list.scan()
  local found = {}
  for _, origin in ipairs(origins) do
    if origin.is_folder_of_mods then
      add_folder(origin.place, found)
    else
      add(origin.place, origin.argument, found)
    end
  end
  local changed = #found ~= #mod_list.all
  for i, mod in ipairs(found) do
    changed = changed or mod ~= mod_list.all[i]
  end
  mod_list.all = found
  return changed
end

---@param arguments string[] Of --mod.
---@param scene graze.SceneSource
---@param off? string[] Names of those in its folders that start switched off.
function mod_list.start(arguments, scene, off)
  -- The ids are given out anew.
  for id = 1, count do
    asset_slots.release(id)
  end
  origins, known, count, mod_list.all = {}, {}, 0, {}
  first_scene = scene
  local asked = {}
  for _, argument in ipairs(arguments) do
    asked[argument] = true
    local place = files.stat(argument) and argument:gsub("(.)/+$", "%1")
    place = place or scene_finder.bundled("mods")[argument:lower()]
    if not place then
      local text = "no such mod: '%s' is not a file, a folder or a bundled name%s"
      refuse.usage(text:format(argument, wording.suggestion(argument, scene_finder.bundled "mods")))
    end
    local is_many = places.kind(place) == "folder" and not places.find(place, "mod.lua")
    origins[#origins + 1] = { place = place, argument = argument, is_folder_of_mods = is_many }
    if is_many and mod_list.scan() == false then
      terminal.warn(("%s has no mod.lua, and holds no mods yet"):format(argument))
    end
  end
  for _, folder in ipairs(scene.mod_folders) do
    origins[#origins + 1] = { place = folder, argument = folder, is_folder_of_mods = true }
  end
  mod_list.scan()
  local is_off = {}
  for _, name in ipairs(off or {}) do
    is_off[name] = true
  end
  for _, mod in ipairs(mod_list.all) do
    mod.is_asked_for = asked[mod.argument]
    mod.unwanted = is_off[mod.name] and not mod.is_asked_for
  end
end

---@param folder string It need not exist yet.
function mod_list.add_folder(folder)
  origins[#origins + 1] = { place = folder, argument = folder, is_folder_of_mods = true }
  mod_list.scan()
end

---The bundled mods that a player of this game may choose.
---@return table<string, string> # The place of each, by name.
function mod_list.offered()
  local offered = {}
  for name, place in pairs(first_scene.is_bundled and scene_finder.bundled "mods" or {}) do
    local scene = scene_of_bundled(place)
    offered[name] = (is_gallery() or not scene or scene == first_scene.name) and place or nil
  end
  return offered
end

---Lists a bundled mod, switched off, unless it is listed already.
---@param name string
function mod_list.offer(name)
  local place = scene_finder.bundled("mods")[name]
  local identity = files.real_path(place) or place
  if not known[identity] then
    origins[#origins + 1] = { place = place, argument = name }
    mod_list.scan()
    if known[identity] then
      known[identity].unwanted = true
    end
  end
end

---Gives another chance to the failed mods that these owners' saves may have fixed.
---@param owners table<integer, true>
function mod_list.forgive(owners)
  for _, mod in ipairs(mod_list.all) do
    if owners[mod.id] or mod.awaits then
      mod.failure, mod.awaits, mod_list.skip_unload[mod.id] = nil, nil, nil
    end
  end
end

---As `forgive`, and for the mods that use what these owners export.
---@param owners table<integer, true>
---@return boolean # Whether one of those is off, and so may come on.
function mod_list.note_save(owners)
  local affected, may_come = shallow_copy(owners), false
  for _, mod in ipairs(mod_list.all) do
    mod.is_outrun = not owners[mod.id]
    for id in next, mod.lenders or {} do
      affected[mod.id] = affected[mod.id] or owners[id]
    end
    may_come = may_come or affected[mod.id] and not (mod.rank or mod.unwanted) or false
  end
  mod_list.forgive(affected)
  return may_come
end

---@param id integer?
---@return graze.ModSource?
function mod_list.by_id(id)
  for _, mod in next, known do
    if mod.id == id then
      return mod
    end
  end
end

---@param statuses graze.ModStatus[]
function mod_list.learn_names(statuses)
  for _, status in ipairs(statuses) do
    local mod = assert(mod_list.by_id(status.id))
    mod.known_name, mod.status = status.name, status
  end
end

---Takes in which mods the game now has on, and reports those that it left out.
---@param statuses graze.ModStatus[]
function mod_list.accept(statuses)
  local by_id = {}
  for _, status in ipairs(statuses) do
    by_id[status.id] = status
  end
  for _, mod in next, known do
    local status = by_id[mod.id] or {}
    if status.problem and status.problem ~= mod.problem then
      announce_off(mod, mod.label .. ": " .. status.problem)
    elseif status.rank and mod.problem then
      terminal.say(("mod '%s' now fits, and is on"):format(mod_list.name(mod)))
    end
    if mod.rank and not status.rank then
      asset_slots.release(mod.id)
    end
    mod.rank, mod.problem = status.rank, status.problem
  end
end

---@return graze.ModSource[] # In load order.
function mod_list.running()
  local running = {}
  for _, mod in ipairs(mod_list.all) do
    running[#running + 1] = mod.rank and mod or nil
  end
  table.sort(running, function(a, b)
    return a.rank < b.rank
  end)
  return running
end

---The list as the game gets it.
---@param without? table<graze.ModSource, true> To leave out for a trial.
---@return graze.ModSource[]
function mod_list.sources(without)
  for _, mod in ipairs(mod_list.all) do
    mod.off = mod.unwanted or mod.failure ~= nil or not mod.file or (without or {})[mod]
  end
  return mod_list.all
end

return mod_list
