-- Finds a scene by its path or its bundled name.
local bundle = require "host.bundle"
local files = require "host.files"
local packed = require "runtime.files.packed"
local path = require "runtime.util.path"
local places = require "runtime.files.places"
local wording = require "runtime.util.wording"
local zips = require "runtime.files.zips"

local project = {}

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
project.executable = nil

---The name of the game that is packed into the running program, if one is.
---@type string?
project.packed_name = nil

---In a checkout, bundled files are read from disk, so that editing them reloads.
---@param invoked_as string
function project.locate(invoked_as)
  project.executable = files.program_path() or files.real_path(invoked_as)
  project.packed_name = project.executable and packed.name_in(project.executable)
  local folder = path.folder(project.executable or ".")
  for _ = 1, project.executable and 3 or 0 do
    folder = path.folder(folder)
    if files.stat(folder .. "/src/host/main.c") and files.stat(folder .. "/scripts/scenes") then
      bundle_root = folder == files.real_path "." and "." or folder
      return
    end
  end
end

---Only a build for shipping has these, as it holds its libraries.
---@return string?
function project.licences()
  return (bundle.read "LICENSES.txt")
end

---Whether this is what an archiver or an editor leaves beside a user's files.
---@param name string
---@return boolean
function project.is_litter(name)
  return name:sub(1, 1) == "." or name == "__MACOSX"
end

---@param kind "scenes"|"mods"
---@return table<string, string> # The place of each, by name.
function project.bundled(kind)
  local folder, found = path.join(bundle_root, "scripts/" .. kind), {}
  for _, name in ipairs(places.list(folder)) do
    local place = path.join(folder, name)
    local is_wanted = path.ending(name) == "lua" or places.kind(place) == "folder"
    if is_wanted and not project.is_litter(name) then
      found[path.stem(name)] = place
    end
  end
  return found
end

---The comment on the first line of a bundled scene or mod.
---@param place string
---@return string
function project.summary(place)
  local file = places.find(place, "main.lua") or places.find(place, "mod.lua") or place
  return (places.read(file) or ""):match "^%-%-%s*([^\r\n]*)" or ""
end

local ASSETS =
  " png jpg jpeg gif bmp tga webp wav ogg mp3 flac ttf otf tmx tsx tx tmj tsj tj json world "

---@param file string
---@return boolean # Whether it is named as an image, a sound, a font or a map is.
function project.is_asset(file)
  return ASSETS:find(" " .. (path.ending(file) or "?") .. " ", 1, true) ~= nil
end

-- Links may lead round in a circle.
local MAX_FOLDERS = 1000

---The files in a folder or a zip, but for hidden ones and what lies behind a link out of it.
---@param root string
---@return string[] # Paths from the root.
function project.files_under(root)
  local found, folders = {}, { "." }
  for _, folder in ipairs(folders) do
    for _, name in ipairs(places.list(folder == "." and root or path.join(root, folder))) do
      local file = path.join(folder, name)
      local kind = not project.is_litter(name) and places.kind(path.join(root, file))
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
function project.open_package(place, main)
  local roots = { place }
  if places.kind(place) == "file" then
    local entries, problem = zips.entries(place)
    if not entries then
      return nil, tostring(problem)
    end
    roots[1] = places.zip_root(place)
    for _, name in ipairs(entries[""].names) do
      roots[#roots + 1] = not project.is_litter(name) and path.join(roots[1], name) or nil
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

---@param place string
---@param is_zip? boolean
---@return graze.SceneSource?
---@return string? problem
function project.scene_at(place, is_zip)
  is_zip = is_zip or path.ending(place) == "zip" and places.kind(place) == "file"
  ---@type string?, string
  local file, root = place, path.folder(place)
  if is_zip or places.kind(place) == "folder" then
    file, root = project.open_package(place, "main.lua")
  end
  if not file then
    return nil, ("cannot run %s: %s"):format(places.label(place), root)
  end
  local is_main = path.name(file):lower() == "main.lua"
  local scene = { file = file, root = root, label = places.label(file) }
  scene.shared_assets = path.join(bundle_root, "assets")
  scene.name = path.stem(is_main and not is_zip and (files.real_path(root) or root) or place)
  scene.mod_folders =
    { path.join(root, "mods"), is_zip and path.join(path.folder(place), "mods") or nil }
  return scene
end

---@param name string
---@return graze.SceneSource?
---@return string? problem
function project.bundled_scene(name)
  local scenes = project.bundled "scenes"
  local scene = scenes[name:lower()] and project.scene_at(scenes[name:lower()])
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
function project.scene(argument)
  if project.packed_name and argument == project.executable then
    local scene, problem = project.scene_at(argument, true)
    if scene then
      scene.name = project.packed_name
    end
    return scene, problem
  end
  local place = argument:gsub("(.)/+$", "%1")
  local kind = files.stat(place)
  -- A folder that merely shares a bundled scene's name does not hide it.
  local is_unrelated = kind == "folder" and not places.find(place, "main.lua")
  if not kind or (is_unrelated and project.bundled("scenes")[argument]) then
    return project.bundled_scene(argument)
  end
  return project.scene_at(place)
end

---The scene that a running one switches to.
---@param name string
---@param from graze.SceneSource
---@return graze.SceneSource?
---@return string? problem
function project.next_scene(name, from)
  for _, ending in ipairs { ".lua", "/main.lua", "" } do
    local file = places.find(from.root, path.tidy(name .. ending))
    if file and places.kind(file) == "file" then
      local scene = { file = file, label = places.label(file), name = path.stem(name) }
      scene.root, scene.shared_assets, scene.mod_folders = from.root, from.shared_assets, {}
      local is_bundled = project.bundled("scenes")[name]
      scene.is_bundled = from.is_bundled
      return from.is_bundled and is_bundled and project.bundled_scene(name) or scene
    end
  end
  return project.bundled_scene(name)
end

return project
