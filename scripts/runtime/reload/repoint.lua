-- Walks all that the game holds, and puts each replaced object's new self in its place.
local objects = require "runtime.game.objects"
local Image = require "runtime.reload.image"

local is_shape = objects.is_shape
local HOLDS_VALUES = { table = true, ["function"] = true, userdata = true, thread = true }

---@class graze.Repointing
---@field replace fun(object: any): any, table? Its new self, if any, and more to be walked.
---@field is_new fun(object: any): any Whether it is the new code's, and so needs no walk.
---@field on_code fun(object: function|thread) Told of each user's function or coroutine that stays.

---@param roots table Is itself repointed.
---@param how graze.Repointing
return function(roots, how)
  local stack, count = { roots }, 1
  local seen = { [roots] = true, [_G] = true, [package.loaded] = true }

  local function push(object)
    count = count + 1
    stack[count], seen[object] = object, true
  end

  ---@return any # The replacement, if there is one.
  local function meet(value)
    -- Most shapes of a large game hold nothing, and need no entry in `seen`.
    if not HOLDS_VALUES[type(value)] or seen[value] or (is_shape(value) and value.data == nil) then
      return nil
    end
    local successor, more = how.replace(value)
    if more then
      push(more)
      push(successor)
    elseif not successor and not how.is_new(value) then
      push(value)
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
      how.on_code(closure)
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
    if is_shape(object) then
      local successor = meet(object.data)
      if successor then
        object.data = successor
      end
    elseif objects.is_world(object) then
      for _, shape in ipairs(object:shapes()) do
        if shape.data ~= nil then
          meet(shape)
        end
      end
    end
  end

  local walkers = {
    table = walk_table,
    ["function"] = walk_closure,
    userdata = walk_userdata,
    thread = how.on_code,
  }
  while count > 0 do
    local object = stack[count]
    count = count - 1
    walkers[type(object)](object)
  end
end
