-- What a start of the game has built, and how: the base that a save's fresh start is compared with.
local prototype = require("host.reference_patching").prototype
local script = require "host.script"
local assets = require "runtime.game.assets"
local checksum = require "runtime.game.checksum"
local library = require "runtime.game.library"
local run = require "runtime.game.run_state"
local patches = require "runtime.mods.patches"
local contents = require "runtime.reload.contents"
local camera_and_sound = require "runtime.reload.camera_and_sound"
local snapshot = require "runtime.reload.snapshot"

local MAX_LOADS, SUMMED_VALUES = 16, 20000

---Leads to all that is built. Its keys are "state", and names that start with a zero byte.
local root = {}

-- These are not made anew by a fresh start, so it borrows them.
-- stylua: ignore
local SHARED = {
  root, _G, package, package.loaded, package.preload, package.searchers,
  _G.string, _G.table, _G.math, _G.os, _G.io, _G.coroutine, _G.utf8, _G.debug,
  library, library.draw, library.input, library.audio, library.map, library.storage,
}
root["\0globals"], root["\0modules"], root["\0graze"] = _G, package.loaded, library

---@type graze.Snapshot
local pristine = {}
for _, object in ipairs(SHARED) do
  pristine[object] = contents.read(object)
end

---@class graze.PastLoad
---@field entry graze.SceneEntry
---@field mods table<integer, true> The ids of those whose `load` ran with it.
---@field first function|false The scene's `load`.
---@field closures function[] What it ran.
---@field shared table[] What it could have read without a variable that leads there.
---@field has_read_data boolean
---@field has_read_assets boolean
---@field is_partial boolean Whether it may have used more than that.
---@field played graze.Snapshot The entries outside `state` that play had changed before it.
---@field choice graze.LevelChoice? The later level that it counts as having built.
---@field sum integer Of the state that it built.
---@field camera_and_sound graze.DeviceSummary
---@field setting string The size of the scene, and the luck that its files left.

---@class graze.Baseline
---@field defined graze.Snapshot What the files have built.
---@field loaded graze.Snapshot And the loads.
---@field played graze.Snapshot
---@field chunks table<string, graze.Chunk>
---@field loads graze.PastLoad[] In order; the last is the present scene's.
---@field late_loads table<integer, function[]> What the `load` of each mod that came later ran.
---@field calls table<integer, graze.LevelCall> Each function's latest in play, since the last save.
---@field worlds table<any, graze.LevelSite> Each that play has made, for as long as it lasts.
---@field level graze.LevelCall? The one that counts as part of the present load.
---@field base graze.Snapshot[]? An older `loaded` and `defined`, while references are patched.
---@field versions { code: integer?, data: integer?, play: integer?, media: integer? }
---@field has_loose_reads boolean? Whether it has read a file by `io`, whose old bytes are not kept.
local Baseline = { root = root, pristine = pristine }
Baseline.__index = Baseline

---Stands in `played` for an entry that play took out.
Baseline.NIL = "\0nil"

---The root's key for what the builder of `level` held.
Baseline.LEVEL = "\0level"

---@return graze.Baseline
function Baseline.new()
  local self = { defined = pristine, loaded = pristine, chunks = {}, loads = {}, late_loads = {} }
  self.calls, self.worlds = {}, setmetatable({}, { __mode = "k" })
  self.versions = {
    code = run.config.code_version,
    data = run.config.data_version,
    play = run.config.play_version,
    media = run.config.media_version,
  }
  return setmetatable(self, Baseline)
end

---@return graze.Snapshot # All that is in play.
function Baseline.look_at_play()
  local held = root[Baseline.LEVEL]
  root[Baseline.LEVEL] = nil
  local now = snapshot.extend(root, {}, {}, 0)
  root[Baseline.LEVEL] = held
  return now
end

---@param main function
---@param text string?
function Baseline:add_chunk(main, text)
  local source = debug.getinfo(main, "S").source
  local known = self.chunks[source]
  if not (known and known.text == text) then
    self.chunks[source] = { main = main, text = text, strays = {} }
  end
end

---@return graze.Snapshot
function Baseline:look()
  local seen = snapshot.look(self.loaded)
  for object in next, self.defined ~= self.loaded and self.defined or {} do
    seen[object] = seen[object] or snapshot.look({ [object] = self.defined[object] })[object]
  end
  return seen
end

---Runs a file, and notes what it builds.
---@param first_serial integer? If the step's objects began to be made before it.
---@param step function
---@param ... any
---@return any, any
function Baseline:define(first_serial, step, ...)
  local before = self:look()
  first_serial = first_serial or script.origin()
  local first, second = step(...)
  local is_one = self.defined == self.loaded
  self.defined = snapshot.extend(root, self.defined, before, first_serial)
  self.loaded = is_one and self.defined or snapshot.extend(root, self.loaded, before, first_serial)
  return first, second
end

---Takes a table's present entries as its definition.
---@param object table?
function Baseline:accept(object)
  if object and self.defined[object] then
    self.defined[object] = contents.read(object)
    self.loaded[object] = self.defined[object]
  end
end

---Lets go of what was built under names that start so.
---@param prefix string
function Baseline:forget(prefix)
  self:define(nil, function()
    for name in pairs(root) do
      root[name] = name:sub(1, #prefix) ~= prefix and root[name] or nil
    end
  end)
end

---@param step fun()
---@return table<function, true> # The functions that it called.
local function traced(step)
  local trace = {}
  script.trace(trace)
  local _ <close> = setmetatable({}, {
    __close = function()
      script.trace(nil)
    end,
  })
  step()
  return trace
end

---@param trace table<function, true>
---@param first_serial integer
---@return function[] # Of the closures that the step made, one of each function.
---@return boolean is_partial
function Baseline:closures_in(trace, first_serial)
  local closures, prototypes, is_partial = {}, {}, next(trace) == nil
  for closure in pairs(trace) do
    if contents.kind(closure) == "closure" then
      local is_older = script.origin(closure) <= first_serial
      if self.defined[closure] or not prototypes[prototype(closure)] then
        closures[#closures + 1], prototypes[prototype(closure)] = closure, true
      end
      is_partial = is_partial or is_older and not self.defined[closure]
    end
  end
  return closures, is_partial
end

---Notes what play has left for the `load` that is about to run.
function Baseline:note_play()
  local played = setmetatable({}, { __mode = "k" })
  self.played = played
  if #self.loads == 0 then
    return
  end
  local before = snapshot.look(self.loaded)
  for object, entries in next, self.loaded do
    contents.each_change(
      entries,
      entries[contents.DIGEST] and entries or before[object],
      function(key)
        local value = before[object][key]
        -- One function in another's place is most likely a mod's wrap.
        if type(value) ~= "function" or type(entries[key]) ~= "function" then
          played[object] = played[object] or {}
          played[object][key] = value == nil and Baseline.NIL
            or snapshot.is_shortened(value) and object
            or value
        end
      end
    )
  end
end

---Makes room for the next load.
function Baseline:thin_out()
  local loads = self.loads
  local last = loads[#loads]
  for i = #loads - 1, 1, -1 do
    local entry = loads[i].entry
    if entry.source.file == last.entry.source.file and entry.data == last.entry.data then
      table.remove(loads)
      break
    end
  end
  if #loads == MAX_LOADS then
    table.remove(loads, 2)
  end
end

---@return string
function Baseline.setting()
  return ("%s %s %d"):format(run.scene.width, run.scene.height, run.random_mark)
end

---Runs the present scene's `load`, and notes what it builds and what it uses.
---@param mods table<integer, true>
---@param step fun()
function Baseline:load(mods, step)
  if self.level then
    -- It was for that call, which is not made again once its scene is left.
    self.loads[#self.loads].choice = nil
  end
  self:thin_out()
  local before, first_serial = self:look(), script.origin()
  local load = { entry = run.entry, mods = mods, played = self.played }
  load.setting = Baseline.setting()
  local reads = run.data_reads
  self.calls, self.level, root[Baseline.LEVEL] = {}, nil, nil
  local trace = traced(step)
  load.has_read_data = run.data_reads > reads
  root.state = run.state
  self.loaded = snapshot.extend(root, self.loaded, before, first_serial)
  load.closures, load.is_partial = self:closures_in(trace, first_serial)
  load.is_partial = load.is_partial or patches.exist()
  load.shared = { trace[_G.require] and package.loaded or false }
  load.shared[2] = trace[library.setting] and run.scene.settings or false
  -- Which function is `load` matters, even if it reads nothing.
  load.first = (self.defined[run.scene] or {}).load or false
  load.has_read_assets = trace[assets.locate] or false
  load.sum, load.camera_and_sound = checksum(run.state, SUMMED_VALUES), camera_and_sound.summary()
  self.loads[#self.loads + 1], self.late_loads = load, {}
end

---Builds a later level as part of the present load.
---@param call graze.LevelCall
---@param step fun(): table? Gives what the builder held, if it could be called.
function Baseline:load_level(call, step)
  local before, first_serial, load = self:look(), script.origin(), self.loads[#self.loads]
  local reads = run.data_reads
  local trace = traced(function()
    root[Baseline.LEVEL] = step()
  end)
  self.level = root[Baseline.LEVEL] and call
  self.loaded = snapshot.extend(root, self.loaded, before, first_serial)
  local closures, is_partial = self:closures_in(trace, first_serial)
  table.move(closures, 1, #closures, #load.closures + 1, load.closures)
  load.is_partial = load.is_partial or is_partial
  load.has_read_data = load.has_read_data or run.data_reads > reads
  load.has_read_assets = load.has_read_assets or trace[assets.locate] or false
  load.shared[1] = load.shared[1] or trace[_G.require] and package.loaded or false
  load.shared[2] = load.shared[2] or trace[library.setting] and run.scene.settings or false
  -- Its arguments may be data that none of its variables leads to.
  load.shared[3] = root[Baseline.LEVEL]
end

---Runs the `load` of a mod that has come since. What it builds counts as play's.
---@param id integer
---@param step fun()
function Baseline:load_late(id, step)
  self.late_loads[id] = self:closures_in(traced(step), 0)
end

return Baseline
