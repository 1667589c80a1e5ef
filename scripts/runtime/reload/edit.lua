-- Changes a running game: new code, other mods, other settings. The shell calls these, and on a
-- failure restores the snapshot that it took before.
local repoint = require "host.repoint"
local script = require "host.script"
local assets = require "runtime.game.assets"
local loose_files = require "runtime.game.loose_files"
local modules = require "runtime.game.modules"
local random = require "runtime.game.random"
local run = require "runtime.game.run"
local stage = require "runtime.game.stage"
local mods = require "runtime.mods.active"
local patches = require "runtime.mods.patches"
local claims = require "runtime.reload.claims"
local Image = require "runtime.reload.image"
local load_watch = require "runtime.reload.load_watch"
local report_losses = require "runtime.reload.losses"
local Succession = require "runtime.reload.succession"
local shallow_copy = require "runtime.util.shallow_copy"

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

---@param successions graze.Succession[]
---@param gone graze.Mod[]
---@return fun(object: table|function): any, table?
local function replacer(successions, gone)
  local silenced = {}
  for _, mod in ipairs(gone) do
    for source in pairs(mod.program.sources) do
      silenced[source] = true
    end
  end
  return function(object)
    if type(object) == "function" and silenced[Image.source_of(object)] then
      -- The scene may go on calling what a mod that is now off left in state.
      script.ask("note_leftover")
      return do_nothing
    end
    local needs_no_walk = object == _G or object == package.loaded
    for _, succession in ipairs(successions) do
      if succession.selves[object] then
        return succession:replace(object)
      end
      needs_no_walk = needs_no_walk or succession.fresh.names[object] ~= nil
    end
    local successor = type(object) == "function" and mods.successor_of_wrap(object)
    return successor or needs_no_walk and object or nil
  end
end

---@param successions graze.Succession[]
---@param gone graze.Mod[]
local function move_state(successions, gone)
  local roots, defined = { state = run.state }, { [_G] = true, [package.loaded] = true }
  for i, succession in ipairs(successions) do
    roots[i] = succession.held
    for _, image in ipairs { succession.old, succession.fresh } do
      for object in next, image.copies do
        defined[object] = true
      end
    end
  end
  repoint(roots, defined, replacer(successions, gone), function(object)
    local is_users = type(object) == "function" and Image.source_of(object) ~= nil
    if #successions > 0 and (is_users or type(object) == "thread") then
      report_stale(object)
    end
    for _, succession in ipairs(is_users and successions or {}) do
      succession:rejoin(object --[[@as function]])
    end
    return is_users
  end)
  for _, succession in ipairs(successions) do
    succession:finish()
  end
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
  -- The scenes before a switch may have set globals, or package.path, for this one.
  for _, file in ipairs(older.mains) do
    local is_needed = file == run.config.scene.file or script.ask("read_script", file, 0)
    if is_needed and file ~= run.source.file then
      newer:run_main(file)
    end
  end
  random.use_side_stream(run.entry.seed)
  stage.adopt(newer:run_main(run.source.file))
  run.random_mark = random.mark()
  modules.catch_up(older)
  loose_files.check_late(older)
end

---Brings the game to this config, running the files again if `rerun`.
---@param config graze.Config
---@param rerun boolean
---@param is_media_changed? boolean
---@return graze.Description
---@return graze.LoadEffect?
function edit.apply(config, rerun, is_media_changed)
  local successions, before, older = {}, mods.list, run.program
  local width, height, luck = run.scene.width, run.scene.height, run.random_mark
  local had_patches = patches.exist()
  patches.undo()
  run.config, undo = config, nil
  random.use_side_stream(run.entry.seed)
  local claimed, globals = claims.values(older), shallow_copy(_G)
  if rerun then
    rerun_scene()
  end
  local after = mods.choose(rerun and {} or before)
  undo = nil
  script.ask("note_files_ran")

  local added, gone, kept = mods.difference(before, after)
  mods.unload_each(gone)
  mods.activate(after)
  local description = stage.dress()
  -- The new modules take over from the old as their files made them.
  patches.undo()
  if rerun then
    successions[1] = Succession.new(older, run.program, claimed, load_watch.uses_userdata())
    for was, is in pairs(kept) do
      successions[#successions + 1] =
        Succession.new(was.program, is.program, claims.values(was.program), false)
    end
  end
  if rerun or #added + #gone > 0 then
    move_state(successions, gone)
  end
  patches.apply(after)
  local changed = {
    size = run.scene.width ~= width or run.scene.height ~= height,
    luck = run.random_mark ~= luck,
    media = is_media_changed,
  }
  local effect = run.config.live and load_watch.judge(successions, changed) or nil
  if
    run.config.live
    and (had_patches or patches.exist())
    and (effect or "unknown") == "unknown"
  then
    effect = "data"
  end

  random.use_game_stream()
  load_watch.observe_mods(added)
  -- A changed `load` may add the very fields that `reload` expects.
  if rerun and effect ~= "load" then
    for i, succession in ipairs(successions) do
      report_losses(succession, i == 1 and globals or succession.older.globals)
    end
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
  patches.undo()
  patches.apply(mods.list)
  random.use_game_stream()
end

return edit
