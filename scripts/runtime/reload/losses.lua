-- Tells of the variables that play has changed outside `state`, and that a save has just reset.
local script = require "host.script"
local claims = require "runtime.reload.claims"
local Image = require "runtime.reload.image"

---The keys that play has altered in a table, less those that the new one inherits.
---@param succession graze.Succession
---@param object any
---@return any[]
local function lost_keys(succession, object)
  local old, keys = succession.old, {}
  local metatable = old.metatables[object]
  -- What the runtime's own objects keep, such as a map, is only a cache.
  local is_users = old.copies[object] and (not metatable or old.copies[metatable])
  for _, key in
    ipairs(is_users and not succession.merged[object] and old:altered_keys(object) or {})
  do
    local is_wrap = type(old.copies[object][key]) == "function"
    keys[#keys + 1] = not (is_wrap or claims.has(succession.older, object, key)) and key or nil
  end
  return keys
end

---@param succession graze.Succession
---@param globals table
---@return string[]
local function lost_names(succession, globals)
  local older, old, names = succession.older, succession.old, {}
  local function add(name, value, live_value, is_claimed)
    local keys = is_claimed and {} or lost_keys(succession, value)
    if
      not (is_claimed or Image.same(value, live_value))
      or keys[1] ~= nil and not old.classes[value]
    then
      names[#names + 1] = name
    end
  end
  for _, cell in ipairs(old.cells) do
    -- An earlier scene's file runs again when it is next entered, in any case.
    if succession.selves[cell] and (older.main_of[cell.source] or older.main) == older.main then
      local _, live_value = debug.getupvalue(cell.closure, cell.index)
      local name = ("'%s' of %s"):format(cell.name, cell.source:sub(2))
      add(name, cell.value, live_value, claims.has(older, cell))
    end
  end
  for key, value in pairs(old.globals) do
    local name = ("the global '%s'"):format(key)
    add(name, value, globals[key], claims.has(older, older.globals, key))
  end
  for name, module in pairs(old.modules) do
    local owner = name == older.main and (older.owner == 0 and "scene" or "mod")
      or name:match "^%C+$"
    for _, key in ipairs(owner and lost_keys(succession, module) or {}) do
      names[#names + 1] = type(key) == "string" and ("'%s.%s'"):format(owner, key) or nil
    end
  end
  return names
end

local MOST_NAMED = 3

---@param succession graze.Succession
---@param globals table The older program's, from before the newer's files ran.
return function(succession, globals)
  local names = lost_names(succession, globals)
  table.sort(names)
  for i = 1, math.min(#names, MOST_NAMED) do
    local text = "a save resets %s, which play had changed: keep it in state, or press F6"
    script.ask("warn", text:format(names[i]))
  end
end
