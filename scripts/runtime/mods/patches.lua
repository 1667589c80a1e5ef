-- The scene's moddable modules, and the changes that mods make to them.
local script = require "host.script"
local modules = require "runtime.game.modules"
local run = require "runtime.game.run_state"
local sandbox = require "runtime.mods.sandbox"
local same_value = require "runtime.util.same_value"
local shallow_copy = require "runtime.util.shallow_copy"

local patches = {}

---What the patches that are in force have changed, in order.
---@type { holder: table, key: any, before: any, after: any }[]
local journal = {}

---The tables that one run of the patches has put in the modules.
---@class graze.PatchRound
---@field first_serial integer
---@field made table<string, table> For each patch: by name, or else in order.

---Since the last change, in a run that can reload. The last is in force.
---@type graze.PatchRound[]
local rounds = {}

---@return table<string, true>
function patches.moddable()
  local names = {}
  for _, name in ipairs(run.scene.moddable or {}) do
    names[name] = true
  end
  return names
end

---@param name string
---@return table? # Nil unless the scene has opened this module to mods.
function patches.module(name)
  if not patches.moddable()[name] then
    return nil
  end
  sandbox.call_as(0, modules.require, name)
  -- One of Lua's own libraries is not among these.
  local module = run.program.modules[name]
  if type(module) ~= "table" then
    error(
      ("scene.moddable lists '%s', which is not a file of its own that returns a table"):format(
        name
      ),
      0
    )
  end
  return module
end

---Copies each table that a module holds.
---@param module table
---@return table<table, table>
local function copy_all(module)
  local queue, copies = { module }, { [module] = shallow_copy(module) }
  for _, holder in ipairs(queue) do
    for _, value in next, holder do
      local is_outside = rawequal(value, _G) or rawequal(value, run.state)
      if type(value) == "table" and not (copies[value] or is_outside) then
        queue[#queue + 1], copies[value] = value, shallow_copy(value)
      end
    end
  end
  return copies
end

---Adds to a list what has changed since the copies were made.
---@param copies table<table, table>
---@param changes table[]
local function compare(copies, changes)
  local function note(holder, key, before, after)
    if not same_value(before, after) then
      changes[#changes + 1] = { holder = holder, key = key, before = before, after = after }
    end
  end
  for holder, copy in next, copies do
    for key, value in next, copy do
      note(holder, key, value, rawget(holder, key))
    end
    for key, value in next, holder do
      if copy[key] == nil then
        note(holder, key, nil, value)
      end
    end
  end
end

---@param changes table[]
local function undo(changes)
  for i = #changes, 1, -1 do
    local change = changes[i]
    if same_value(rawget(change.holder, change.key), change.after) then
      rawset(change.holder, change.key, change.before)
    end
  end
end

---For a module that a mod's file only reads: no order among mods is known yet.
---@param module table
---@return fun(): boolean # Undoes what has changed since, and says whether anything had.
function patches.guard(module)
  local copies = copy_all(module)
  return function()
    local changes = {}
    compare(copies, changes)
    undo(changes)
    return #changes > 0
  end
end

---Gives the modules back as their files made them.
function patches.undo()
  undo(journal)
  journal = {}
end

---@param mod graze.Mod
---@param name string
local function apply(mod, name)
  local module = assert(patches.module(name))
  local copies = copy_all(module)
  local _ <close> = setmetatable({}, {
    __close = function()
      compare(copies, journal)
    end,
  })
  local result = mod.patch[name](module)
  if type(result) == "table" and not rawequal(result, module) then
    error(
      ("mod.patch.%s must change the table that it is given, not return another"):format(name),
      0
    )
  end
end

---@param first integer Of the journal's changes.
---@param first_serial integer
---@return table
local function tables_made(first, first_serial)
  local made = {}
  for i = first, #journal do
    local key, value = journal[i].key, journal[i].after
    if type(value) == "table" and script.origin(value) > first_serial then
      made[type(key) == "string" and not made[key] and key or #made + 1] = value
    end
  end
  return made
end

---@param mods graze.Mod[]
function patches.apply(mods)
  local moddable, first_serial = patches.moddable(), script.origin()
  local round = { first_serial = first_serial, made = {} }
  for _, mod in ipairs(mods) do
    for name in pairs(mod.patch) do
      if moddable[name] then
        patches.module(name)
        local first = #journal + 1
        sandbox.call_slowly(mod.id, apply, mod, name)
        round.made[mod.id .. " " .. name] = tables_made(first, first_serial)
      end
    end
  end
  rounds[#rounds + 1] = run.baseline and next(round.made) and round or nil
end

---Forgets all rounds but the last.
---@return graze.PatchRound[] earlier
---@return graze.PatchRound? last
function patches.take_rounds()
  local earlier, last = rounds, table.remove(rounds)
  rounds = { last }
  return earlier, last
end

---@return boolean
function patches.exist()
  return #journal > 0
end

return patches
