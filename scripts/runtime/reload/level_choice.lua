-- If `load` reads one entry of a table of levels, play may have gone on to another by any means.
-- The level in play is the entry from which `load` builds what is most like the game. Where a later
-- call has built a level, that call stands for `load`; and a folder's modules count as a table.
local run = require "runtime.game.run_state"
local mods = require "runtime.mods.active"
local Baseline = require "runtime.reload.baseline"
local contents = require "runtime.reload.contents"
local level_adoption = require "runtime.reload.level_adoption"
local load_dependencies = require "runtime.reload.load_dependencies"
local shallow_copy = require "runtime.util.shallow_copy"

local level_choice = {}

local IS_LEVEL, MANY = { table = true, string = true, ["function"] = true }, {}

---How a fresh start is to change the files' data, for as long as `load` runs.
---@class graze.LevelChoice
---@field arrange fun(new_of: table): table? Closing that undoes it.
---@field levels table|string? A table, or a folder of modules.

---@alias graze.EditedEntries table<table|string, table<any, true>> The keys, by table or folder.

---@param name string A module's.
---@return string
local function folder_of(name)
  return name:match "^.*[./]" or ""
end

---@param module_for fun(name: string): string?
---@return table # Closing it undoes that.
local function redirect(module_for)
  run.module_for = module_for
  return setmetatable({}, {
    __close = function()
      run.module_for = nil
    end,
  })
end

---The entries that a save has changed something in, if `load` could have read any.
---@param load graze.PastLoad
---@param pairing graze.Pairing Of the files' old and new snapshots.
---@return graze.EditedEntries
function level_choice.edited_entries(load, pairing)
  local edited, known, has_module = {}, pairing.old.entries, nil
  local function note(is_data, holder, key)
    if is_data and rawequal(holder, package.loaded) and type(key) == "string" then
      edited[folder_of(key)] = edited[folder_of(key)] or {}
      edited[folder_of(key)][key], has_module = true, true
    end
    if type(holder) ~= "table" or Baseline.pristine[holder] then
      return
    end
    local kind = type(known[holder][key])
    -- Functions under names are a module or a class.
    if IS_LEVEL[kind] and (kind ~= "function" or known[holder][2]) and not getmetatable(holder) then
      edited[holder] = edited[holder] or {}
      edited[holder][key] = true
    end
    note(is_data, table.unpack(pairing.reached[holder] or {}, 1, 2))
  end
  for _, object in ipairs(pairing.order) do
    for _, key in ipairs(type(object) == "table" and pairing:changes(object) or {}) do
      note(true, object, key)
    end
    local is_closure = contents.kind(object) == "closure"
    if is_closure and load_dependencies.is_code_edited({ object }, pairing.revision) then
      note(false, table.unpack(pairing.reached[object] or {}, 1, 2))
    end
  end
  local is_in_reach = next(edited)
    and load_dependencies.reach(load, known, pairing.revision, function(object)
      return { edited[object] or rawequal(object, package.loaded) and has_module or nil }
    end)
  return is_in_reach and edited or {}
end

---Notes the one key that `load` reads of each table, or MANY. It spoils the fresh start's tables.
---@param edited graze.EditedEntries
---@param reads table<table|string, any>
---@return graze.LevelChoice
local function watching(edited, reads)
  local function note(levels, key)
    reads[levels] = (reads[levels] == nil or reads[levels] == key) and key or MANY
  end
  local function watch(levels, fresh)
    local entries, trap = shallow_copy(fresh), {}
    function trap.__index(_, key)
      if entries[key] ~= nil then
        note(levels, key)
      end
      return entries[key]
    end
    function trap.__len()
      return #entries
    end
    function trap.__pairs()
      reads[levels] = MANY
      return pairs(entries)
    end
    for key in next, entries do
      fresh[key] = nil
    end
    setmetatable(fresh, trap)
  end
  local function arrange(new_of)
    for levels in pairs(edited) do
      if new_of[levels] and not rawequal(new_of[levels], levels) then
        watch(levels, new_of[levels])
      end
    end
    return redirect(function(name)
      note(folder_of(name), name)
    end)
  end
  return { arrange = arrange }
end

---@param levels table|string
---@param first any The key that `load` reads.
---@param key any
---@return graze.LevelChoice
local function choosing(levels, first, key)
  local function arrange(new_of)
    if type(levels) == "string" then
      return redirect(function(name)
        return name == first and key or nil
      end)
    end
    local fresh = new_of[levels] or {}
    local function swap()
      fresh[first], fresh[key] = fresh[key], fresh[first]
    end
    if fresh[first] ~= nil and fresh[key] ~= nil then
      swap()
      return setmetatable({}, { __close = swap })
    end
  end
  return { arrange = arrange, levels = levels }
end

---How many of the objects in play, or cells of a grid, a fresh start has not built as they are.
---What it has built besides adds less than one, as play may have taken any of that away.
---@param built graze.Baseline
---@param now graze.Snapshot
---@return number
local function distance(built, now)
  local pairing, unlike, spare = level_adoption.pair(built, run.baseline.level, now), 0, 0
  for object, entries in next, now do
    local fresh, weight = pairing.old_of[object], math.max(1, #entries)
    if not (fresh and pairing:as_list(fresh)) then
      unlike = unlike + math.min(weight, fresh and #pairing:changes(fresh) or weight)
    end
  end
  for object in next, built.loaded do
    spare = spare + (pairing.new_of[object] and 0 or 1)
  end
  return unlike + spare / (spare + 1)
end

---Makes the level in play the base of the next merge, if that is not so already.
---@param edited graze.EditedEntries
function level_choice.adopt(edited)
  local older, reads = assert(run.baseline), {}
  local present = older.loads[#older.loads].choice or {}
  if present.levels then
    edited[present.levels] = edited[present.levels] or {}
  end
  if
    not (next(edited) and level_adoption.build_as_before(older.level, watching(edited, reads)))
  then
    return
  end
  local now, best, least
  local function try(choice)
    local fresh = level_adoption.build_as_before(older.level, choice)
    now = now or Baseline.look_at_play()
    local found = fresh and distance(fresh.baseline, now) or math.maxinteger
    if not least or found < least then
      best, least = choice and fresh, choice and found or math.floor(found)
    end
  end
  for levels, keys in pairs(edited) do
    local first, is_chosen = reads[levels], rawequal(levels, present.levels)
    -- Play may have gone back to the first.
    keys[first or MANY] = is_chosen or nil
    -- The wrong module, tried in a level's place, might hand a mod the machine.
    local is_table = type(levels) == "table"
    if first ~= nil and first ~= MANY and next(keys) and (is_table or not mods.list[1]) then
      if not least then
        try()
      end
      for key in pairs(keys) do
        try(choosing(levels, first, key))
      end
      -- A third may be more like it still. And a level that is found here is not named as stale.
      local is_open = best or next(older.worlds) and not (older.level or is_chosen)
      for key in pairs(is_open and older.defined[is_table and levels or package.loaded] or {}) do
        if not keys[key] and (is_table or folder_of(tostring(key)) == levels) then
          try(choosing(levels, first, key))
        end
      end
    end
  end
  if best then
    level_adoption.take(best.baseline, older.level, now)
  end
end

return level_choice
