-- Calls into the game's state, and answers what it asks.
local game = require "host.game"
local terminal = require "runtime.session.terminal"
local lookup = require "runtime.files.lookup"
local mod_list = require "runtime.mods.mod_list"
local scene_finder = require "runtime.files.scene_finder"
local refuse = require "runtime.util.refuse"
local report = require "runtime.session.report"
local saves = require "runtime.files.saves"
local watcher = require "runtime.files.watcher"

local bridge = {}

---@class graze.Limits
---@field frame number Seconds.
---@field load number Seconds.
---@field memory integer MiB.
---@field history integer MiB.
bridge.limits = { frame = 1.5, load = 30, memory = 512, history = 256 }

-- A page's memory never shrinks, and a phone has little.
if require("host.files").system == "web" then
  bridge.limits.history = 32
end

---Takes the limits that a command line gives, and keeps the others.
---@param options graze.Options
function bridge.set_limits(options)
  local limits = bridge.limits
  limits.frame, limits.load = options.time_limit or limits.frame, options.load_limit or limits.load
  limits.memory = options.memory_limit or limits.memory
  limits.history = options.history_limit or limits.history
end

---@class graze.Config
---@field scene graze.SceneSource
---@field seed integer
---@field live boolean Whether the run can reload.
---@field tools "asked"|"offered"|nil Offered ones are on unless `scene.tools` is false.
---@field overrides { key: string, text: string }[] From --set.
---@field options table<string, string>? The player's choices, by "MOD.option".
---@field tweaks graze.Tweak[]
---@field arg table? For the global of that name.
---@field settings table? A test's.
---@field mods graze.ModSource[]
---@field skip_unload table<integer, true>
---@field code_version integer? Counts saves.
---@field data_version integer? And those of what `load` may have read: maps and the like.
---@field play_version integer? And of those that play has read.
---@field media_version integer? And of images, fonts and sounds.
---@field load_limit number
---@field frame_limit number

---What the run is made of, but for its mods.
---@type graze.Config
bridge.setup = nil

---The status that a script asked for outside a frame.
---@type integer?
bridge.quit_status = nil

---Whether a mod that is off has left functions in the game, which now do nothing.
bridge.has_leftovers = false

---Whether the last call got as far as having run the scene's and the mods' files.
bridge.have_files_run = false

---Whether the last start got as far as `load`.
bridge.is_loading = false

---The keys of the --set options that have met their scene.
---@type table<string, true>
bridge.sets_met = {}

---@type fun(id: string)
bridge.on_id = function() end

---The mods that the last config was without.
---@type table<graze.ModSource, true>?
local left_out

---@type string?
local blamed_file

---@type string[][]?
local failed_locals

---What the game's state may ask with `host.script.ask`.
---@type table<string, function>
bridge.services = {
  write = terminal.write,
  warn = terminal.warn,
  read_script = lookup.read_script,
  find_module = lookup.find_module,
  read_loose_script = lookup.read_loose_script,
  watch_loose = watcher.watch_loose,
  note_read = watcher.note_read,
  note_written = watcher.note_written,
  note_process = watcher.note_process,
  find_asset = lookup.find_asset,
  list_beside = lookup.list_beside,
  read_asset = lookup.read_asset,
  read_version = lookup.read_version,
  find_scene = scene_finder.next_scene,
  read_save = saves.read,
  write_save = saves.write,
  name_mods = mod_list.learn_names,
  mod_awaits = function(id)
    mod_list.by_id(id).awaits = true
  end,
  mod_borrows = function(id, lender)
    local mod = assert(mod_list.by_id(id))
    mod.lenders = mod.lenders or {}
    mod.lenders[lender] = true
  end,
  blame_file = function(file)
    blamed_file = file
  end,
  note_locals = function(frames)
    failed_locals = frames
  end,
  note_set = function(key)
    bridge.sets_met[key] = true
  end,
  note_leftover = function()
    bridge.has_leftovers = true
  end,
  note_files_ran = function()
    bridge.have_files_run = true
  end,
  quit = function(status)
    bridge.quit_status = status
  end,
  -- The game's id is known: the player may have chosen mods for it.
  learn_id = function(id)
    bridge.on_id(id)
    return mod_list.sources(left_out), bridge.setup.options
  end,
  show_mods = function() end,
  -- Called a few times a second during a long call; true ends the run.
  pulse = function() end,
}

---@param without? table<graze.ModSource, true>
---@return graze.Config
function bridge.config(without)
  left_out = without
  local config = { mods = mod_list.sources(without), skip_unload = mod_list.skip_unload }
  for key, value in pairs(bridge.setup) do
    config[key] = value
  end
  config.load_limit, config.frame_limit = bridge.limits.load, bridge.limits.frame
  return config
end

---Replaces the game with an empty Lua state.
function bridge.start()
  local bytes = bridge.limits.memory << 20
  if not game.start(bridge.services, bytes, bytes // 4) then
    refuse.data(("cannot set aside memory for a limit of %d MiB"):format(bridge.limits.memory))
  end
end

---@param memory_before integer
---@param ok boolean
---@param ... any
---@return boolean, any, any
local function finish(memory_before, ok, ...)
  if ok then
    return true, ...
  end
  local failure = ...
  failure.locals = failed_locals
  return false,
    report.complete(failure, bridge.limits, math.max(0, game.memory() - memory_before), blamed_file)
end

---Calls a function of a runtime module in the game's state.
---@param seconds number
---@param module string
---@param name string
---@param ... any Plain data.
---@return boolean ok
---@return any ... A copy of the results, or a graze.Failure.
function bridge.call(seconds, module, name, ...)
  blamed_file, failed_locals, bridge.have_files_run = nil, nil, false
  return finish(game.memory(), game.call(seconds, module, name, ...))
end

---Calls a function of runtime.game.scene_lifecycle, with a frame's time limit.
---@param name string
---@param ... any
---@return boolean ok
---@return any ...
function bridge.stage(name, ...)
  return bridge.call(bridge.limits.frame, "runtime.game.scene_lifecycle", name, ...)
end

---Starts a new game and runs its files, and then its `load`.
---@param seconds number
---@param without? table<graze.ModSource, true>
---@param before_load? fun(description: graze.Description)
---@return boolean ok
---@return any # A graze.Description, nil for a plain script, or a graze.Failure.
function bridge.open(seconds, without, before_load)
  bridge.start()
  local ok, description =
    bridge.call(seconds, "runtime.game.scene_lifecycle", "open", bridge.config(without))
  bridge.is_loading = ok
  if not (ok and description) then
    return ok, description
  end
  if before_load then
    before_load(description)
  end
  local loaded, failure = bridge.call(seconds, "runtime.game.scene_lifecycle", "begin")
  return loaded, loaded and description or failure
end

return bridge
