-- Changes a running game: new code, other mods, other settings. The shell calls these, and on a
-- failure restores the snapshot that it took before.
local script = require "host.script"
local assets = require "runtime.assets"
local sound_state = require "runtime.sound_state"
local modules = require "runtime.game.modules"
local random = require "runtime.game.random"
local run = require "runtime.game.run"
local stage = require "runtime.game.stage"
local mods = require "runtime.mods.active"
local bytecode = require "runtime.reload.bytecode"
local claims = require "runtime.reload.claims"
local Image = require "runtime.reload.image"
local load_watch = require "runtime.reload.load_watch"
local pairing = require "runtime.reload.pairing"
local repoint = require "runtime.reload.repoint"

local edit = {}

---Puts the old scene back, where there is no snapshot to do so.
---@type fun()?
local undo

-- A collection costs about a millisecond for each of these, and keeps snapshots small.
local COLLECT_BELOW_KB = 8 * 1024

---@param object function|thread
---@return string? # Its file and line.
local function position_of(object)
  if type(object) == "function" then
    local info = debug.getinfo(object, "S")
    return info.source:sub(2) .. ":" .. info.linedefined
  end
  for level = 0, coroutine.status(object) == "dead" and -1 or 20 do
    local info = debug.getinfo(object, level, "Sl")
    if info and info.source:sub(1, 1) == "@" then
      return info.source:sub(2) .. ":" .. info.currentline
    end
  end
end

---@param object function|thread
local function report_stale(object)
  local position = position_of(object)
  if position then
    local text = "%s: this %s is kept in state and still runs the old code; F6 replays with the new"
    script.ask("warn", text:format(position, type(object) == "thread" and "coroutine" or "closure"))
  end
end

local function do_nothing() end

---@param gone graze.Mod[]
---@param replacements table<any, any>
---@return fun(object: any): any
local function replacer(gone, replacements)
  local silenced = {}
  for _, mod in ipairs(gone) do
    for source in pairs(mod.program.sources) do
      silenced[source] = true
    end
  end
  return function(object)
    if type(object) == "function" then
      -- The scene may go on calling what a mod that is now off left in state.
      local successor = silenced[Image.source_of(object)] and do_nothing
      return successor or mods.successor_of_wrap(object) or replacements[object]
    end
    return replacements[object]
  end
end

---Globals that were assigned while the game ran; the files' own are new already.
---@return table
local function running_globals()
  local globals = {}
  for key, value in next, _G do
    if not run.program.defined[key] and package.loaded[key] ~= value then
      globals[key] = value
    end
  end
  return globals
end

---@class graze.Succession
---@field older graze.Program
---@field newer graze.Program
---@field values table? Of the older's claims.

---@param successions graze.Succession[]
---@param gone graze.Mod[]
---@return table<any, any> selves
local function move_state(successions, gone)
  local selves, replacements = {}, {}
  local roots = { state = run.state, globals = running_globals() }
  for i, succession in ipairs(successions) do
    pairing.match(succession.older, succession.newer, selves)
    pairing.add_replacements(succession.older, selves, replacements)
    succession.values = claims.values(succession.older)
    roots[i] = succession.values
  end
  repoint(roots, replacer(gone, replacements), #successions > 0 and report_stale or do_nothing)
  for key, value in next, roots.globals do
    rawset(_G, key, value)
  end
  for _, succession in ipairs(successions) do
    claims.carry(succession.older, succession.newer, succession.values, selves)
  end
  return selves
end

---Runs every file of the scene again. Nothing that the game holds is touched yet.
local function rerun_scene()
  local older, scene, defaults = run.program, run.scene, run.defaults
  local newer, undo_modules = modules.start_program(run.source.root, true)
  function undo()
    undo_modules()
    run.program, run.scene, run.defaults = older, scene, defaults
  end
  run.program = newer
  assets.use(run.source, mods.roots())
  stage.adopt(newer:run_main(run.source.file))
  modules.catch_up(older)
end

---@param program graze.Program
---@return function?
local function load_of(program)
  local main = program.image.copies[program.modules[program.MAIN]]
  return main and main.load
end

---@param successions graze.Succession[]
---@param selves table<any, any>
---@return "load"|"code"|"data"|nil
local function effect_on_load(successions, selves)
  local effect
  for _, succession in ipairs(successions) do
    local older, newer = succession.older, succession.newer
    if not bytecode.same(load_of(older), load_of(newer)) then
      return "load"
    end
    local this_effect = load_watch.compare(older, newer, selves)
    effect = effect == "code" and effect or this_effect or effect
  end
  return effect
end

---Brings the game to this config, running the files again if `rerun`.
---@param config graze.Config
---@param rerun boolean
---@return graze.Description
---@return "load"|"code"|"data"|nil effect What changed of `load` itself, or of what it used.
function edit.apply(config, rerun)
  local successions, before = {}, mods.list
  run.config, undo = config, nil
  random.use_side_stream(run.entry.seed)
  if rerun then
    local older = run.program
    rerun_scene()
    successions[1] = { older = older, newer = run.program }
  end
  local after = mods.choose(rerun and {} or before)
  undo = nil

  local added, gone, kept = mods.difference(before, after)
  mods.unload_each(gone)
  mods.activate(after)
  local description = stage.dress()
  for older, newer in pairs(rerun and kept or {}) do
    successions[#successions + 1] = { older = older.program, newer = newer.program }
  end
  local selves = (rerun or #added + #gone > 0) and move_state(successions, gone) or {}
  local effect = effect_on_load(successions, selves)

  random.use_game_stream()
  mods.load_each(added)
  -- A changed `load` may add the very fields that `reload` expects.
  if rerun and effect ~= "load" then
    if run.scene.reload then
      run.scene.reload(run.state)
    end
    mods.call_each("reload", run.state)
  end
  if collectgarbage "count" < COLLECT_BELOW_KB then
    collectgarbage()
  end
  return description, effect
end

---After a failed `apply` in a game that has no snapshots.
function edit.abandon()
  if undo then
    undo()
  end
  undo = nil
  random.use_game_stream()
end

---Whether a restart would build the same state as it did. This spoils the game.
---@return boolean
function edit.rehearse()
  sound_state.set_silent(true)
  run.frame = run.entry.frame
  random.use_game_stream(run.entry.seed)
  rerun_scene()
  mods.activate(mods.choose {})
  stage.dress()
  return load_watch.builds_the_same(stage.load)
end

return edit
