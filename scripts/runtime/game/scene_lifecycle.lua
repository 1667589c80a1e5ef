-- The scene's life in the game's state: open, load, each frame, a switch. The shell calls these.
local script = require "host.script"
local assets = require "runtime.game.assets"
local camera_state = require "runtime.game.camera_state"
local draw_list = require "runtime.game.draw_list"
local input_state = require "runtime.game.input_state"
local sound_state = require "runtime.game.sound_state"
local check_scene = require "runtime.game.scene_checks"
local checksum = require "runtime.game.checksum"
local commands = require "runtime.game.commands"
local library = require "runtime.game.library"
local watched_io = require "runtime.game.watched_io"
local modules = require "runtime.game.modules"
local random = require "runtime.game.random"
local read_touch_layout = require "runtime.game.touch_layout"
local run = require "runtime.game.run_state"
local settings = require "runtime.game.settings"
local standard = require "runtime.game.stdlib_overrides"
local mods = require "runtime.mods.active"
local patches = require "runtime.mods.patches"
local shallow_copy = require "runtime.util.shallow_copy"

local stage = {}

local STEP = 1 / 60
local DEFAULT_WIDTH, DEFAULT_HEIGHT = 800, 480

standard.install()
watched_io.install()
modules.install()
package.loaded.graze = library
for _, name in ipairs { "graze.bump", "graze.bump_rect" } do
  package.preload[name] = function()
    local source = require("host.bundle").read("scripts/module/" .. name:gsub("%.", "/") .. ".lua")
    return assert(load(source --[[@as string]], "=[graze] " .. name, "t", _G))(name)
  end
end

---Only in a run that can reload; and no hints for the player of a packed game.
local hints, level_calls

---@return boolean
local function has_tools()
  local wish, offer = run.scene and rawget(run.scene, "tools"), run.config.tools
  return run.config.live
    and (offer == "asked" or wish == true or wish ~= false and offer == "offered")
end

---@return integer width
---@return integer height
local function size()
  return run.scene.width or DEFAULT_WIDTH, run.scene.height or DEFAULT_HEIGHT
end

---@class graze.Description
---@field name string
---@field source graze.SceneSource
---@field is_first_scene boolean
---@field title string
---@field width integer
---@field height integer
---@field touch_layout graze.TouchControl[]?
---@field tools boolean Whether the developer's keys and tools are on.
---@field settings table
---@field defaults table The scene's own settings, and the mods' own options.
---@field mods graze.ModStatus[]
---@field objection string? What is wrong with a --set.

---@param objection? string
---@return graze.Description
local function describe(objection)
  local width, height = size()
  local values = shallow_copy(run.scene.settings or {})
  for _, mod in ipairs(mods.list) do
    for key in pairs(mod.defaults) do
      values[mod.name .. "." .. key] = run.values[mod.name .. "." .. key]
    end
  end
  return {
    name = run.source.name,
    source = run.source,
    is_first_scene = run.entry.data == nil,
    title = run.scene.title or run.source.name,
    width = math.tointeger(width),
    height = math.tointeger(height),
    touch_layout = read_touch_layout(run.scene.touch_layout),
    tools = has_tools(),
    settings = values,
    defaults = settings.with_options(run.defaults, mods.statuses()),
    mods = mods.statuses(),
    objection = objection,
  }
end

---Makes this table the scene, with no mods or settings on it yet.
---@param scene any
function stage.adopt(scene)
  run.scene = check_scene(scene, run.source)
  run.defaults = shallow_copy(scene.settings or {})
end

---Gives the scene the settings, assets and patches that the active mods and the config ask for.
---@return graze.Description
function stage.dress()
  local defaults = settings.with_options(run.defaults, mods.statuses())
  local values, objection = settings.resolve(defaults, mods.list, run.config)
  run.values = values
  for key in pairs(run.defaults) do
    run.scene.settings[key] = values[key]
  end
  mods.set_options(values)
  assets.use(run.source, mods.roots())
  assets.is_moddable = run.scene.moddable ~= nil and #mods.list > 0
  return stage.fit(objection)
end

---@param objection? string
---@return graze.Description
function stage.fit(objection)
  camera_state.set_size(size())
  patches.apply(mods.list)
  return describe(objection)
end

---@param kept graze.Mod[] These need not run their files again.
---@return graze.Description
local function add_mods(kept)
  local chosen = mods.choose(kept)
  if run.baseline then
    run.baseline:note_play()
  end
  mods.activate(chosen)
  local description = stage.dress()
  if run.baseline then
    run.baseline:accept(run.scene.settings)
    for _, mod in ipairs(chosen) do
      run.baseline:accept(mod.options)
    end
  end
  return description
end

---@param entry graze.SceneEntry
---@return any
local function run_scene_file(entry)
  entry.frame, entry.stored = run.frame, shallow_copy(run.stored)
  run.entry, run.source, run.next = entry, entry.source, nil
  entry.readings = run.baseline and (entry.readings or {})
  standard.use_readings(entry.readings)
  random.use_game_stream(entry.seed)
  if not run.program or run.program.root ~= run.source.root then
    modules.start_program(run.source.root)
  end
  assets.use(run.source, mods.roots())
  local words = run.source.file == run.config.scene.file and run.config.arg or {}
  local scene = run.program:run_main(run.source.file, table.unpack(words))
  run.random_mark = random.mark()
  return scene
end

---Runs the scene's file and the mods'.
---@param config graze.Config
---@return graze.Description? # nil for a plain script.
function stage.open(config)
  run.config = config
  rawset(_G, "arg", config.arg or { [0] = config.scene.label })
  if config.live then
    modules.watch()
    level_calls = require "runtime.reload.level_calls"
    level_calls.install()
    hints = config.tools and require "runtime.tools.hints"
    run.baseline = require("runtime.reload.baseline").new()
    debug.getregistry()["graze.on_failure"] = function(...)
      return has_tools() and require("runtime.tools.locals").capture(...)
    end
  end
  local scene = run_scene_file { source = config.scene, seed = config.seed }
  if scene == nil then
    return nil
  end
  stage.adopt(scene)
  run.id = scene.id or run.source.name
  config.mods, config.options = script.ask("learn_id", run.id)
  return add_mods {}
end

---Runs the scene's `load` and then each mod's, on a new state.
---@param only? table<integer, true> The ids of the mods whose `load` is to run, if not all.
function stage.load(only)
  local chosen, ids = {}, {}
  for _, mod in ipairs(mods.list) do
    if not only or only[mod.id] then
      chosen[#chosen + 1], ids[mod.id] = mod, true
    end
  end
  local function load()
    run.state, run.is_loading = {}, true
    local data = run.entry.data and library.restore(run.entry.data)[1]
    if run.scene.load then
      run.scene.load(run.state, data)
    end
    mods.load_each(chosen)
    run.is_loading = false
    script.pass_over()
  end
  if hints and has_tools() then
    hints.watch()
  end
  if run.baseline then
    run.baseline:load(ids, load)
  else
    load()
  end
  standard.use_readings(nil)
end

function stage.begin()
  stage.load()
  if run.baseline then
    -- Every snapshot would carry what loading left behind.
    collectgarbage()
  end
end

---Makes another scene the present one, short of its `load`.
---@param entry graze.SceneEntry
---@param kept graze.Mod[] These need not run their files again.
---@return graze.Description
function stage.enter(entry, kept)
  camera_state.reset()
  sound_state.reset()
  stage.adopt(run_scene_file(entry))
  -- A bundled scene is a game of its own, whichever scene led to it.
  run.id = run.source.is_bundled and (run.scene.id or run.source.name) or run.id
  return add_mods(kept)
end

---@param entry graze.SceneEntry
---@return graze.Description
local function switch(entry)
  local frame_limit = script.allow(run.config.load_limit)
  entry.seed = math.random(0)
  local description = stage.enter(entry, mods.list)
  patches.take_rounds()
  stage.begin()
  script.allow(frame_limit)
  return description
end

---@param shown boolean
---@param is_trial? boolean
function stage.draw(shown, is_trial)
  random.use_side_stream(run.config.seed, run.frame)
  draw_list.begin(is_trial and "trial" or shown and "scene" or nil, size())
  if run.scene.draw then
    run.scene.draw(run.state)
  end
  mods.call_each("draw", run.state)
  draw_list.commit()
  random.use_game_stream()
end

---@param events table[]?
---@param manner "shown"|"unseen"|"silent"|"trial" A trial is silent, but draws as if it were shown.
---@param frame_time? number
---@return integer? quit The exit status, if the scene asked to end.
---@return graze.Description? description If the scene has changed.
function stage.frame(events, manner, frame_time)
  commands.run(events, run.in_frame and run.frame or run.frame + 1)
  -- Still `in_frame` means that this frame failed and could not be rolled back.
  run.frame = run.in_frame and run.frame or run.frame + 1
  run.frame_time, run.in_frame = frame_time or 0, true
  run.frame_serial = script.origin()
  local is_silent = manner == "silent" or manner == "trial"
  sound_state.set_silent(is_silent)
  local has_hints = hints and not is_silent and has_tools()
  if has_hints then
    hints.watch(run.frame_time)
  end
  input_state.advance(events or {})
  if run.scene.update then
    run.scene.update(run.state, STEP)
  end
  mods.call_each("update", run.state, STEP)
  if level_calls then
    watched_io.end_frame(level_calls.end_frame())
  end
  local description = run.next and switch(run.next)
  stage.draw(manner == "shown" or run.quit ~= nil, manner == "trial")
  if not is_silent then
    sound_state.sync()
  end
  if has_hints then
    hints.tell()
  end
  local quit = run.quit
  run.in_frame, run.quit = false, nil
  return quit, description
end

---@return table
function stage.state()
  return run.state
end

---@param limit integer?
---@return integer sum
---@return integer count
function stage.checksum(limit)
  local sum, count = checksum(run.state, limit)
  return sum, count
end

---@return graze.Description
function stage.describe()
  return describe()
end

---Makes the speakers agree with this moment of the game.
---@param paused boolean
function stage.settle_sound(paused)
  sound_state.set_silent(false)
  sound_state.pause(paused)
  sound_state.sync()
end

---Closes the files that the scene has merely dropped.
---@param is_cramped? boolean Whether to let less garbage gather from now on, too.
function stage.collect(is_cramped)
  if is_cramped then
    collectgarbage("incremental", 110)
  end
  collectgarbage()
end

return stage
