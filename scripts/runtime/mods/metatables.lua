-- Which metatables a mod may see, set and alter.
local classes = require "host.classes"
local script = require "host.script"
local run = require "runtime.game.run"

local metatables = {}

local WEAK_KEYS = { __mode = "k" }
local NO_FINALIZERS = "a mod's metatable cannot have __gc or __mode"

---Each library function that writes to a table, and which argument that is.
local TABLE_WRITERS = { insert = 1, remove = 1, sort = 1, move = 5 }

---Which mod has set a metatable on each table, or has made one of it.
---@type table<table, integer>
local makers = setmetatable({}, WEAK_KEYS)

---For each mod, the metatables that it has set.
---@type table<integer, table<table, true>>
local used = {}

---For each mod, those whose code may alter its classes: itself, and the mods that it has required.
---@type table<integer, table<integer, true>>
local trusted = {}

---Lets a library's code work on the classes of a mod that uses it.
---@param user integer
---@param library integer
function metatables.trust(user, library)
  for owner in next, trusted[library] do
    trusted[user][owner] = true
  end
end

---@param value any
---@param owner integer
---@return boolean
local function is_anothers_class(value, owner)
  if not classes.is_class(value) then
    return false
  end
  local by_memory, by_use = trusted[select(2, script.origin(value))], trusted[makers[value]]
  return not (by_memory and by_memory[owner] or by_use and by_use[owner])
end

---@param object table
---@param owner integer
---@return boolean
local function is_made_by(object, owner)
  if classes.is_class(object) then
    return not is_anothers_class(object, owner)
  end
  local serial, maker = script.origin(object)
  -- What a mod's function makes when the scene calls it is booked to the scene.
  local is_callback = script.owner() ~= owner and maker == script.owner()
  return maker == owner
    or makers[object] == owner
    or (is_callback and object ~= run.state and serial > (run.frame_serial or 0))
end

---@param metatable table
local function check_fields(metatable)
  if rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil then
    error(NO_FINALIZERS, 0)
  end
end

---Lets a mod's table stand in for an older one, which may be a metatable.
---@param successor table
---@param owner integer
function metatables.admit(successor, owner)
  check_fields(successor)
  makers[successor], used[owner][successor] = owner, true
end

---Makes a table of the mod's a class. Its parents may become classes with it, and stay the mod's.
---@param metatable table
---@param owner integer
local function adopt_class(metatable, owner)
  local class = metatable
  repeat
    makers[class], class = owner, rawget(class, "__index")
  until type(class) ~= "table"
    or makers[class]
    or classes.is_class(class)
    or not is_made_by(class, owner)
  classes.note(metatable)
end

---@param globals table
---@param owner integer
local function add_metatable_functions(globals, owner)
  local function has_own_metatable(object)
    return makers[object] == owner and used[owner][debug.getmetatable(object)]
  end

  function globals.getmetatable(object)
    return has_own_metatable(object) and getmetatable(object) or nil
  end

  function globals.setmetatable(object, metatable)
    if type(object) == "table" and not has_own_metatable(object) then
      if debug.getmetatable(object) or not is_made_by(object, owner) then
        error("a mod can set a metatable only on a table that it made", 0)
      end
    end
    if type(metatable) == "table" then
      check_fields(metatable)
      if not classes.is_class(metatable) and is_made_by(metatable, owner) then
        adopt_class(metatable, owner)
      end
      used[owner][metatable] = true
    end
    makers[setmetatable(object, metatable)] = owner
    return object
  end
end

---@param owner integer
---@param target any
local function check_target(owner, target)
  if is_anothers_class(target, owner) then
    local text = "a mod cannot alter a class or metatable of the scene's or of another mod's;"
    error(text .. " set the field on the object instead", 0)
  end
end

---Gives a mod the functions that touch metatables or write to tables, each within the rules.
---@param globals table
---@param owner integer
---@return graze.WriteCheck # For the writes in its own code.
function metatables.protect(globals, owner)
  used[owner] = used[owner] or setmetatable({}, WEAK_KEYS)
  -- Kept through a reload, as a `require` inside a function may not run again.
  trusted[owner] = trusted[owner] or { [owner] = true }
  add_metatable_functions(globals, owner)

  local check = classes.write_check(owner, function(target, key, value)
    if value ~= nil and (key == "__gc" or key == "__mode") then
      error(NO_FINALIZERS, 0)
    elseif key == "__newindex" then
      -- Lua itself would pass writes on to it.
      check_target(owner, value)
    end
    -- `self.__index = self` in a constructor changes nothing the second time.
    if key ~= "__index" or type(target) == "table" and not rawequal(rawget(target, key), value) then
      check_target(owner, target)
    end
  end)
  globals.rawset = classes.checking(rawset, check, 1)
  for name, argument in next, TABLE_WRITERS do
    globals.table[name] = classes.checking(table[name], function(target)
      check_target(owner, target)
    end, argument)
  end
  return check
end

return metatables
