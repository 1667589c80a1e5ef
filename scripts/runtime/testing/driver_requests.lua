-- What a test in the game's state may ask of the shell.
local files = require "host.files"
local path = require "runtime.util.path"
local bridge = require "runtime.session.bridge"
local input_file = require "runtime.files.input_file"
local mod_list = require "runtime.mods.mod_list"
local places = require "runtime.files.places"
local scene_finder = require "runtime.files.scene_finder"
local refuse = require "runtime.util.refuse"
local saves = require "runtime.files.saves"
local screenshots = require "runtime.testing.screenshots"

local driver_requests = {}

local answers = {}

---@type string, string?, boolean
local test_folder, game_folder, may_update

---@param relative string
---@return string
local function beside_test(relative)
  local file = path.tidy(path.join(test_folder, relative))
  return file == "" and "." or file
end

---@param folder string
---@return string? # This folder or the nearest above it that has a main.lua.
local function game_around(folder)
  while not places.find(folder, "main.lua") do
    local above = path.join(folder, "..")
    if files.real_path(above) == files.real_path(folder) then
      return nil
    end
    folder = path.tidy(above) == "" and "." or path.tidy(above)
  end
  return folder
end

---@param name string?
---@return graze.SceneSource?
---@return string? problem
local function find_scene(name)
  if not name then
    local problem = "there is no main.lua beside this test or above it; give test.load a scene"
    return game_folder and scene_finder.scene_at(game_folder), problem
  end
  local place = beside_test(name)
  local kind = files.stat(place)
  if kind == "file" or kind == "folder" and places.find(place, "main.lua") then
    return scene_finder.scene_at(place)
  end
  return scene_finder.bundled_scene(name)
end

---@param name string?
---@param mods string[]
---@param seed integer
---@return graze.Config
function answers.test_config(name, mods, seed)
  local scene, problem = find_scene(name)
  if not scene then
    refuse.data(tostring(problem))
  end
  ---@cast scene -?
  for i, mod in ipairs(mods) do
    local is_bundled = not files.stat(beside_test(mod)) and scene_finder.bundled("mods")[mod]
    mods[i] = is_bundled and mod or beside_test(mod)
  end
  scene.mod_folders = {}
  bridge.setup = { scene = scene, seed = seed, live = false, overrides = {}, tweaks = {} }
  mod_list.start(mods, scene)
  for _, mod in ipairs(mod_list.all) do
    if mod.failure then
      refuse.data(mod.failure)
    end
  end
  return bridge.config()
end

function answers.test_input(file)
  return input_file.read(beside_test(file))
end

answers.test_pixel = screenshots.pixel

function answers.test_compare(frame, file, options)
  screenshots.compare(frame, beside_test(file), options, may_update)
  return true
end

function answers.test_screenshot(frame, file)
  screenshots.save(frame, beside_test(file))
  return true
end

-- A refusal fails the one test, not the whole run.
for name, answer in pairs(answers) do
  bridge.services[name] = function(...)
    local ok, result = pcall(answer, ...)
    return ok and result, not ok and (type(result) == "table" and result.message or result)
  end
end

---Makes ready for one test of this file: no saved progress, and nothing left of the last test.
---@param file string
---@param update boolean Whether reference pictures are written.
---@return string root Where the test's modules and assets are.
function driver_requests.prepare(file, update)
  test_folder, may_update = path.folder(file), update
  game_folder = game_around(test_folder)
  saves.log, saves.use_disk = saves.new_log(), false
  screenshots.forget()
  return game_folder or test_folder
end

return driver_requests
