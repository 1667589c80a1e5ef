-- A scene's files, as the game's state reaches them. The shell finds, reads and watches them.
local script = require "host.script"
local run = require "runtime.game.run_state"
local path = require "runtime.util.path"

local assets = {}

---What was made from each path. It is replaced whenever a file may have changed.
---@type table<string, any>
assets.loaded = {}

---@type graze.SceneSource
local scene
---@type string[]
local mod_roots = {}
---@type integer[]
local mod_ids = {}

---The version of each file that the game last read, for the old code to build from again.
---@type table<string, string>
local keys_read = {}

---How many reasons there are to doubt that a path which the scene opens is its own choice.
local doubts = 0

local LESS_DOUBT = setmetatable({}, {
  __close = function()
    doubts = doubts - 1
  end,
})

---Whether mods can write paths into the scene's data.
assets.is_moddable = false

---Keeps the scene's paths in its folder, until the result is closed.
---@return table
function assets.confine()
  doubts = doubts + 1
  return LESS_DOUBT
end

---@param new_scene graze.SceneSource
---@param new_mod_roots string[] In load order; the last wins.
---@param new_mod_ids? integer[] The mod of each root.
function assets.use(new_scene, new_mod_roots, new_mod_ids)
  scene, mod_roots, mod_ids, assets.loaded = new_scene, new_mod_roots, new_mod_ids or {}, {}
end

---Shows one mod's files and no other's, until the result is closed. Mods have no order yet.
---@param mod graze.ModSource
---@return table
function assets.show_only(mod)
  local roots, ids = mod_roots, mod_ids
  assets.use(scene, { mod.root }, { mod.id })
  return setmetatable({}, {
    __close = function()
      assets.use(scene, roots, ids)
    end,
  })
end

---@param file string
---@param use graze.FileUse
---@param confined boolean
---@return string? key
---@return string|integer # Why not, or which of the mods' roots has the file; under 1 for none.
local function find(file, use, confined)
  if type(file) ~= "string" then
    error("a path must be a string, got " .. type(file), 0)
  end
  confined = confined or script.owner() ~= 0
  confined = confined or (doubts > 0 or assets.is_moddable) and path.leaves(path.tidy(file))
  return script.ask("find_asset", file, use, scene, mod_roots, mod_ids, confined, script.owner())
end

---A key that differs for each version of each file.
---@param file string
---@return string? key
---@return string|integer # Why not, or the file's owner.
function assets.locate(file)
  local key, detail = find(file, "media", false)
  return key, key and (mod_ids[detail] or 0) or detail
end

---@param text string
function assets.warn(text)
  script.ask("warn", text)
end

---@param key string
---@return string? bytes
---@return string? message
function assets.bytes(key)
  return script.ask("read_asset", key)
end

---Reads a file that the game is built from: when it changes, the scene loads again.
---@param file string
---@return string? bytes
---@return string? message
function assets.read(file)
  local key, message = find(file, run.program and run.file_use() or "data", false)
  if not key then
    return nil, tostring(message)
  elseif not run.baseline then
    return assets.bytes(key)
  end
  keys_read[file] = run.older_chunks and keys_read[file] or key
  return script.ask("read_version", keys_read[file], keys_read[file] ~= key)
end

---The files beside one that the game is built from.
---@param file string
---@return string[] names Sorted.
function assets.list_beside(file)
  local key = find(file, "data", false)
  return key and script.ask("list_beside", key) or {}
end

---Resolves a path that is written inside another file.
---@param from_file string
---@param relative string
---@return string
function assets.join(from_file, relative)
  local joined = path.tidy(path.join(path.folder(path.tidy(from_file)), path.tidy(relative)))
  -- A mod's map is a stranger's words, even when it is the scene that opens it.
  if #mod_roots > 0 and mod_ids[select(2, find(from_file, "media", false))] then
    local key, message = find(joined, "media", true)
    if not key then
      error(from_file .. ": " .. tostring(message), 0)
    end
  end
  return joined
end

return assets
