-- Finds a scene by its path or its bundled name.
local bundle = require "host.bundle"
local files = require "host.files"
local pack_marker = require "runtime.files.pack_marker"
local path = require "runtime.util.path"
local places = require "runtime.files.places"
local watcher = require "runtime.files.watcher"
local wording = require "runtime.util.wording"
local zips = require "runtime.files.zips"

local scene_finder = {}

---@class graze.SceneSource
---@field name string
---@field file string The place of its main file.
---@field label string That place, as messages show it.
---@field root string Where its modules and assets are.
---@field shared_assets string The built-in assets, so that a copy of a bundled scene runs anywhere.
---@field is_bundled boolean?
---@field mod_folders string[] Where its mods are found with no flag.

---The place that holds scripts/ and assets/.
local bundle_root = places.BUILT_IN

---The path of the running program.
---@type string?
scene_finder.executable = nil

---The name of the game that is packed into the running program, if one is.
---@type string?
scene_finder.packed_name = nil

---In a checkout, bundled files are read from disk, so that editing them reloads.
---@param invoked_as string
function scene_finder.locate(invoked_as)
  scene_finder.executable = files.program_path() or files.real_path(invoked_as)
  scene_finder.packed_name = scene_finder.executable
    and pack_marker.name_in(scene_finder.executable)
  local folder = path.folder(scene_finder.executable or ".")
  for _ = 1, scene_finder.executable and 3 or 0 do
    folder = path.folder(folder)
    if files.stat(folder .. "/src/host/main.c") and files.stat(folder .. "/scripts/scenes") then
      bundle_root = folder == files.real_path "." and "." or folder
      return
    end
  end
end

---Only a build for shipping has these, as it holds its libraries.
---@return string?
function scene_finder.licences()
  return (bundle.read "LICENSES.txt")
end

---Whether this is what an archiver or an editor leaves beside a user's files.
---@param name string
---@return boolean
function scene_finder.is_litter(name)
  return name:sub(1, 1) == "." or name == "__MACOSX"
end

---@param kind "scenes"|"mods"
---@return table<string, string> # The place of each, by name.
function scene_finder.bundled(kind)
  local folder, found = path.join(bundle_root, "scripts/" .. kind), {}
  for _, name in ipairs(places.list(folder)) do
    local place = path.join(folder, name)
    local is_wanted = path.ending(name) == "lua" or places.kind(place) == "folder"
    if is_wanted and not scene_finder.is_litter(name) then
      found[path.stem(name)] = place
    end
  end
  return found
end

---The comment on the first line of a bundled scene or mod.
---@param place string
---@return string
function scene_finder.summary(place)
  local file = places.find(place, "main.lua") or places.find(place, "mod.lua") or place
  return (places.read(file) or ""):match "^%-%-%s*([^\r\n]*)" or ""
end

local ASSETS =
  " png jpg jpeg gif bmp tga webp wav ogg mp3 flac ttf otf tmx tsx tx tmj tsj tj json world "

---@param file string
---@return boolean # Whether it is named as an image, a sound, a font or a map is.
function scene_finder.is_asset(file)
  return ASSETS:find(" " .. (path.ending(file) or "?") .. " ", 1, true) ~= nil
end

-- Links may lead round in a circle.
local MAX_FOLDERS = 1000

---The files in a folder or a zip, but for hidden ones and what lies behind a link out of it.
---@param root string
---@return string[] # Paths from the root.
function scene_finder.files_under(root)
  local found, folders = {}, { "." }
  for _, folder in ipairs(folders) do
    for _, name in ipairs(places.list(folder == "." and root or path.join(root, folder))) do
      local file = path.join(folder, name)
      local kind = not scene_finder.is_litter(name) and places.kind(path.join(root, file))
      if kind == "file" then
        found[#found + 1] = file
      elseif kind == "folder" and #folders < MAX_FOLDERS then
        folders[#folders + 1] = places.is_inside(path.join(root, file), root) and file or nil
      end
    end
  end
  return found
end

---Finds the main file of a folder or a zip. People zip a folder, so it may lie one level down.
---@param place string
---@param main string
---@return string? file
---@return string root_or_problem
function scene_finder.open_package(place, main)
  local roots = { place }
  if places.kind(place) == "file" then
    local entries, problem = zips.entries(place)
    if not entries then
      return nil, tostring(problem)
    end
    roots[1] = places.zip_root(place)
    for _, name in ipairs(entries[""].names) do
      roots[#roots + 1] = not scene_finder.is_litter(name) and path.join(roots[1], name) or nil
    end
  end
  local found = {}
  for _, root in ipairs(roots) do
    found[#found + 1] = places.find(root, main) and root
  end
  if found[1] ~= roots[1] and #found ~= 1 then
    return nil, #found == 0 and "it has no " .. main or "it has several folders with a " .. main
  end
  return places.find(found[1], main), found[1]
end

---@param place string A script, a folder, a zip or a packed game.
---@return graze.SceneSource?
---@return string? problem
function scene_finder.scene_at(place)
  local is_file = places.kind(place) == "file"
  local packed_name = is_file and not place:find "\0" and pack_marker.name_in(place)
  local is_zip = packed_name or is_file and path.ending(place) == "zip"
  ---@type string?, string
  local file, root = place, path.folder(place)
  if is_zip or places.kind(place) == "folder" then
    file, root = scene_finder.open_package(place, "main.lua")
  end
  if not file then
    return nil, ("cannot run %s: %s"):format(places.label(place), root)
  end
  local is_main = path.name(file):lower() == "main.lua"
  local scene = { file = file, root = root, label = places.label(file) }
  scene.shared_assets = path.join(bundle_root, "assets")
  scene.name = packed_name
    or path.stem(is_main and not is_zip and (files.real_path(root) or root) or place)
  scene.mod_folders =
    { path.join(root, "mods"), is_zip and path.join(path.folder(place), "mods") or nil }
  return scene
end

---@param name string
---@return graze.SceneSource?
---@return string? problem
function scene_finder.bundled_scene(name)
  local scenes = scene_finder.bundled "scenes"
  local scene = scenes[name:lower()] and scene_finder.scene_at(scenes[name:lower()])
  if not scene then
    local text = "no such scene: '%s' is not a file, a folder or a bundled name%s"
    return nil, text:format(name, wording.suggestion(name, scenes))
  end
  scene.is_bundled = true
  return scene
end

---@param argument string A path, or a bundled name.
---@return graze.SceneSource?
---@return string? problem
function scene_finder.scene(argument)
  local place = argument:gsub("(.)/+$", "%1")
  local kind = files.stat(place)
  -- A folder that merely shares a bundled scene's name does not hide it.
  local is_unrelated = kind == "folder" and not places.find(place, "main.lua")
  if not kind or (is_unrelated and scene_finder.bundled("scenes")[argument]) then
    return scene_finder.bundled_scene(argument)
  end
  return scene_finder.scene_at(place)
end

---The scene that a running one switches to.
---@param name string
---@param from graze.SceneSource
---@return graze.SceneSource?
---@return string? problem
function scene_finder.next_scene(name, from)
  for _, ending in ipairs { ".lua", "/main.lua", "" } do
    local relative = path.tidy(name .. ending)
    -- A scene that is missing now may come. A folder would change with every file in it.
    if path.ending(relative) == "lua" then
      watcher.watch(path.join(from.root, relative), "code")
    end
    local file = places.find(from.root, relative)
    if file and places.kind(file) == "file" then
      local scene = { file = file, label = places.label(file), name = path.stem(name) }
      scene.root, scene.shared_assets, scene.mod_folders = from.root, from.shared_assets, {}
      local is_bundled = scene_finder.bundled("scenes")[name]
      scene.is_bundled = from.is_bundled
      return from.is_bundled and is_bundled and scene_finder.bundled_scene(name) or scene
    end
  end
  return scene_finder.bundled_scene(name)
end

return scene_finder
