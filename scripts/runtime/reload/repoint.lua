-- Walks all that the game holds, and puts each replaced object's new self in its place.
local objects = require "runtime.game.objects"
local Image = require "runtime.reload.image"

local HOLDS_VALUES = { table = true, ["function"] = true, userdata = true, thread = true }

---@param roots table Is itself repointed.
---@param replace fun(object: any): any The new self, or nil or false for what stays.
---@param on_code fun(object: function|thread) Told of each user's function or coroutine that stays.
return function(roots, replace, on_code)
  local stack, count = { roots }, 1
  local seen = { [roots] = true, [_G] = true, [package.loaded] = true }

  ---@return any # The replacement, if there is one.
  local function meet(value)
    if not HOLDS_VALUES[type(value)] or seen[value] then
      return nil
    end
    local successor = replace(value)
    if not successor then
      count = count + 1
      stack[count], seen[value] = value, true
    end
    return successor
  end

  local function walk_table(object)
    local moved_keys
    for key, value in next, object do
      local successor = meet(value)
      if successor then
        rawset(object, key, successor)
      end
      local new_key = meet(key)
      if new_key then
        moved_keys = moved_keys or {}
        moved_keys[key] = new_key
      end
    end
    for key, new_key in next, moved_keys or {} do
      rawset(object, new_key, rawget(object, key))
      rawset(object, key, nil)
    end
    local metatable = meet(debug.getmetatable(object))
    if metatable then
      debug.setmetatable(object, metatable)
    end
  end

  local function walk_closure(closure)
    local is_users = Image.source_of(closure)
    if is_users then
      on_code(closure)
    end
    for index, name, value in Image.upvalues(closure) do
      -- Of other functions only coroutine.wrap's matter: they hold a coroutine.
      local successor = (is_users and name ~= "_ENV" or type(value) == "thread") and meet(value)
      if successor then
        debug.setupvalue(closure, index, successor)
      end
    end
  end

  local function walk_userdata(object)
    if objects.is_shape(object) then
      local successor = meet(object.data)
      if successor then
        object.data = successor
      end
    elseif objects.is_world(object) then
      for _, shape in ipairs(object:shapes()) do
        -- Most shapes of a large world hold nothing, and need no entry in `seen`.
        if shape.data ~= nil then
          meet(shape)
        end
      end
    end
  end

  local walkers =
    { table = walk_table, ["function"] = walk_closure, userdata = walk_userdata, thread = on_code }
  while count > 0 do
    local object = stack[count]
    count = count - 1
    walkers[type(object)](object)
  end
end
