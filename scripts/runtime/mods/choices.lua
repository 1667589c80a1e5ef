-- What a player has chosen for a game: which mods are installed and on, and their options.
local files = require "host.files"
local graze = require "graze"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local disk = require "runtime.files.disk"
local mod_list = require "runtime.mods.mod_list"
local path = require "runtime.util.path"
local places = require "runtime.files.places"
local scene_finder = require "runtime.files.scene_finder"
local saves = require "runtime.files.saves"

local choices = {}

local VERSION = 1

---`on` is by the name of a mod's file, and `options` by "MOD.option".
local chosen = { version = VERSION, on = {}, options = {} }

---Where the game's data is kept. Nil in a replay, which has its own mods and options.
---@type string?
local folder

---Whether the file is one that must not be written over.
local is_foreign = false

---@param value any
---@param kind string
---@return boolean
local function is_table_of(value, kind)
  for key, entry in pairs(type(value) == "table" and value or { false }) do
    if type(key) ~= "string" or type(entry) ~= kind then
      return false
    end
  end
  return true
end

local function read()
  local file = folder .. "/mods.choices"
  if files.stat(file) then
    local _, value = pcall(graze.restore, (places.read(file)))
    value = type(value) == "table" and value or {}
    if
      value.version == VERSION
      and is_table_of(value.on, "boolean")
      and is_table_of(value.options, "string")
    then
      chosen = value
    else
      is_foreign = value.version ~= nil and value.version ~= VERSION
      terminal.warn(("cannot read %s; the mods start as they would without it"):format(file))
    end
  end
end

local function write()
  if folder and not is_foreign then
    local done, message = disk.replace(folder .. "/mods.choices", graze.snapshot(chosen))
    if not done then
      terminal.warn("cannot keep the choice of mods: " .. tostring(message))
    end
  end
end

---Brings in the player's mods and choices. A game's id is known only once its file has run.
---@param id string
function choices.start(id)
  if folder then
    return
  end
  folder = saves.folder_of(id)
  read()
  bridge.setup.options = chosen.options
  mod_list.add_folder(folder .. "/mods")
  for name in pairs(mod_list.offered()) do
    if chosen.on[name] then
      mod_list.offer(name)
    end
  end
  for _, mod in ipairs(mod_list.all) do
    if chosen.on[mod.name] ~= nil and not mod.is_asked_for then
      mod.unwanted = not chosen.on[mod.name]
    end
  end
end

---@param mod graze.ModSource
---@param is_on boolean
function choices.switch(mod, is_on)
  mod.unwanted, chosen.on[mod.name] = not is_on, is_on
  mod_list.forgive { [mod.id] = is_on or nil }
  write()
end

---@param key string "MOD.option"
---@param value number|boolean|string
function choices.set_option(key, value)
  local setup = bridge.setup
  setup.options = setup.options or {}
  setup.options[key] = tostring(value)
  -- These would hide it.
  for _, list in ipairs { setup.overrides, setup.tweaks } do
    for i = #list, 1, -1 do
      if list[i].key == key then
        table.remove(list, i)
      end
    end
  end
  write()
end

---@param file string
---@return string? # Why it cannot be installed.
function choices.objection(file)
  if not folder then
    return "a recording is playing"
  elseif path.ending(file) ~= "zip" or places.kind(file) ~= "file" then
    return "a mod is installed from its zip"
  end
  local main, problem = scene_finder.open_package(file, "mod.lua")
  return not main and problem or nil
end

---@param file string A zip.
---@return string # Where its copy goes.
function choices.place_for(file)
  return ("%s/mods/%s"):format(folder, path.name(file))
end

---@param mod graze.ModSource
---@return boolean
function choices.is_installed(mod)
  return folder ~= nil and mod.argument == choices.place_for(mod.argument)
end

---Copies a zip among the player's mods, and switches it on.
---@param file string
---@return graze.ModSource?
---@return string? problem
function choices.install(file)
  local bytes, problem = places.read(file)
  if bytes then
    problem = select(2, disk.replace(choices.place_for(file), bytes))
  end
  mod_list.scan()
  for _, mod in ipairs(not problem and mod_list.all or {}) do
    if mod.argument == choices.place_for(file) then
      choices.switch(mod, true)
      return mod
    end
  end
  return nil, problem or "its name starts with a dot"
end

---Deletes the copy that `install` made. The mod's saves stay.
---@param mod graze.ModSource
---@return string? problem
function choices.remove(mod)
  local _, problem = os.remove(mod.argument)
  mod_list.scan()
  return problem
end

return choices
