-- Which metatables a mod may see and set: only its own, on its own tables.
local script = require "host.script"
local run = require "runtime.game.run_state"

local metatables = {}

local WEAK_KEYS = { __mode = "k" }

---Which mod has set a metatable on each table.
---@type table<table, integer>
local makers = setmetatable({}, WEAK_KEYS)

---For each mod, the metatables that it has set.
---@type table<integer, table<table, true>>
local used = {}

---The host's metatables on a mod's tables, which the mod may replace.
---@type table<table, true>
local lent = setmetatable({}, WEAK_KEYS)

---@param object table
---@param metatable table
function metatables.lend(object, metatable)
  lent[metatable] = true
  setmetatable(object, metatable)
end

---@param object table
---@param owner integer
---@return boolean
local function is_made_by(object, owner)
  local serial, maker = script.origin(object)
  -- What a mod's function makes when another calls it may be booked to that other.
  local is_callback = script.owner() ~= owner and (maker ~= 0 or script.owner() == 0)
  return maker == owner
    or makers[object] == owner
    or (is_callback and not rawequal(object, run.state) and serial > (run.frame_serial or 0))
end

---Lets a mod's table stand in for an older one, which may be a metatable.
---@param successor table
---@param owner integer
function metatables.admit(successor, owner)
  makers[successor], used[owner][successor] = owner, true
end

---Gives a mod its `getmetatable` and `setmetatable`.
---@param globals table
---@param owner integer
---@param warn fun(text: string)
function metatables.install(globals, owner, warn)
  local has_warned = false
  used[owner] = used[owner] or setmetatable({}, WEAK_KEYS)

  local function has_own_metatable(object)
    return makers[object] == owner and used[owner][debug.getmetatable(object)]
  end

  function globals.getmetatable(object)
    if has_own_metatable(object) then
      return getmetatable(object) or nil
    end
    -- A class library takes nil to mean that the table has no class, and goes on without one.
    local hidden = not has_warned and type(object) == "table" and debug.getmetatable(object)
    if hidden and not lent[hidden] then
      has_warned = true
      warn "a mod cannot get a metatable that it did not set, so getmetatable gave nil"
    end
    return nil
  end

  function globals.setmetatable(object, metatable)
    if type(object) == "table" and not has_own_metatable(object) then
      local present = debug.getmetatable(object)
      if present and not lent[present] or not is_made_by(object, owner) then
        error("a mod can set a metatable only on a table that it made", 0)
      end
    end
    if type(metatable) == "table" then
      if rawget(metatable, "__gc") ~= nil then
        error("a mod's metatable cannot have __gc", 0)
      end
      used[owner][metatable] = true
    end
    makers[setmetatable(object, metatable)] = owner
    return object
  end
end

return metatables
