-- Gives the scene its classes back when a mod that changed them is switched off.
-- A class here is any table that the scene's files defined and that holds a function or `__index`.
local run = require "runtime.game.run_state"
local shallow_copy = require "runtime.util.shallow_copy"

local classes = {}

local WEAK_KEYS = { __mode = "k" }

---Each class as it was before any mod could reach it.
---@type table<table, table>
local pristine = setmetatable({}, WEAK_KEYS)

---@class graze.ClassChange
---@field before any
---@field after any

---What each mod's hooks have set: by mod id, class and key.
---@type table<integer, table<table, table<any, graze.ClassChange>>>
local changes = {}

---@param value any
---@return string? # The chunk name of a Lua function that is not the runtime's.
local function source_of(value)
  local source = type(value) == "function" and debug.getinfo(value, "S").source
  return source and source:sub(1, 1) == "@" and source or nil
end

---@param closure function
---@param visit fun(value: any, index: integer)
local function each_upvalue(closure, visit)
  for index = 1, debug.getinfo(closure, "u").nups do
    visit(select(2, debug.getupvalue(closure, index)), index)
  end
end

---Notes the classes of the scene's files. Call before mods get a turn.
function classes.remember()
  local queue, seen = {}, { [package.loaded] = true, [_G.package] = true }
  local function visit(value)
    if (type(value) == "table" or run.program.sources[source_of(value)]) and not seen[value] then
      queue[#queue + 1], seen[value] = value, true
    end
  end
  for _, library in ipairs(run.program.libraries) do
    seen[library] = true
  end
  seen[run.state or seen], seen[_G.debug] = true, true
  visit(run.program.modules)
  for _, value in next, run.program.globals do
    visit(value)
  end
  for _, object in ipairs(queue) do
    if type(object) == "function" then
      each_upvalue(object, visit)
    else
      local is_class = rawget(object, "__index") ~= nil
      for _, value in next, object do
        is_class = is_class or type(value) == "function"
        visit(value)
      end
      visit(debug.getmetatable(object))
      if
        is_class and not (rawequal(object, run.scene) or rawequal(object, run.program.modules))
      then
        pristine[object] = pristine[object] or shallow_copy(object)
      end
    end
  end
end

---@param id integer
---@param class table
---@param copy table The class as it was before the hook.
local function note_changes(id, class, copy)
  local function note(key)
    changes[id] = changes[id] or setmetatable({}, WEAK_KEYS)
    changes[id][class] = changes[id][class] or {}
    local change = changes[id][class][key] or { before = copy[key] }
    changes[id][class][key], change.after = change, rawget(class, key)
  end
  for key, value in next, class do
    if not rawequal(value, copy[key]) then
      note(key)
    end
  end
  for key in next, copy do
    if rawget(class, key) == nil then
      note(key)
    end
  end
end

---Call before a mod's hook, and close the result after it.
---@param id integer
---@return table?
function classes.watch(id)
  if next(pristine) == nil then
    return nil
  end
  local copies = {}
  for class in next, pristine do
    copies[class] = shallow_copy(class)
  end
  return setmetatable({}, {
    __close = function()
      for class, copy in next, copies do
        note_changes(id, class, copy)
      end
    end,
  })
end

---Takes one change out, from the class itself or from under a later mod's.
---@param class table
---@param key any
---@param undone graze.ClassChange
local function revert(class, key, undone)
  if rawequal(rawget(class, key), undone.after) then
    return rawset(class, key, undone.before)
  end
  for _, by_class in next, changes do
    local later = by_class[class] and by_class[class][key]
    if later and rawequal(later.before, undone.after) then
      later.before = undone.before
      -- The later method may have kept the one that it replaced, to call it.
      if source_of(later.after) and type(undone.after) == "function" then
        each_upvalue(later.after, function(value, index)
          if rawequal(value, undone.after) then
            debug.setupvalue(later.after, index, undone.before)
          end
        end)
      end
    end
  end
end

---@param class table
---@param key any
---@return boolean
local function is_set_by_a_mod(class, key)
  for _, by_class in next, changes do
    if by_class[class] and by_class[class][key] then
      return true
    end
  end
  return false
end

---@param mod graze.Mod One that has been switched off.
function classes.restore(mod)
  local undone = changes[mod.id] or {}
  changes[mod.id] = nil
  for class, by_key in next, undone do
    for key, change in next, by_key do
      revert(class, key, change)
    end
  end
  -- What it did outside its hooks was not watched, but a method says whose it is.
  for class, copy in next, pristine do
    for key, value in next, class do
      if mod.program.sources[source_of(value)] then
        rawset(class, key, copy[key])
      end
    end
    for key, value in next, copy do
      if
        source_of(value) and not (source_of(rawget(class, key)) or is_set_by_a_mod(class, key))
      then
        rawset(class, key, value)
      end
    end
  end
end

return classes
