-- The globals of one mod: copies of what is harmless, and nothing else.
local order = require "host.order"
local script = require "host.script"
local library = require "runtime.game.library"
local run = require "runtime.game.run"
local standard = require "runtime.game.standard"
local Image = require "runtime.reload.image"

local sandbox = {}

-- stylua: ignore
local PLAIN_GLOBALS = {
  assert = assert, error = error, ipairs = ipairs, pcall = pcall, rawequal = rawequal,
  rawget = rawget, rawlen = rawlen, rawset = rawset, select = select, tonumber = tonumber,
  tostring = tostring, type = type, xpcall = xpcall, _VERSION = _VERSION,
  pairs = order.pairs, next = order.next, print = standard.print,
}

-- Taken before any scene can have changed them.
local PRISTINE_GRAZE = {}
for name, value in pairs(library) do
  PRISTINE_GRAZE[name] = type(value) == "table" and Image.shallow_copy(value) or value
end
local COROUTINE = Image.shallow_copy(_G.coroutine)

local SCENE_ONLY = { quit = true, switch = true, storage = true }

---@param owner integer
---@param ... any
---@return any ...
local function resume_as(owner, ...)
  script.owner(owner)
  return ...
end

---Calls a function with its time, its memory and its file access counted to an owner.
---@param owner integer
---@param callee function
---@param ... any
---@return any ...
function sandbox.call_as(owner, callee, ...)
  return resume_as(script.owner(owner), callee(...))
end

---@param owner integer
---@return table
local function graze_for(owner)
  local graze = {}
  for name, value in pairs(PRISTINE_GRAZE) do
    if type(value) == "table" then
      -- These open files. The scene may be the one that called the mod, so say whose call it is.
      local functions = {}
      for key, callee in pairs(value) do
        functions[key] = function(...)
          return sandbox.call_as(owner, callee, ...)
        end
      end
      value = functions
    end
    graze[name] = not SCENE_ONLY[name] and value or nil
  end
  return graze
end

---@param object table
---@param owner integer
---@return boolean
local function is_made_by(object, owner)
  local serial, maker = script.origin(object)
  -- What a mod's function makes when the scene calls it is booked to the scene.
  local is_callback = script.owner() ~= owner and maker == script.owner()
  return maker == owner
    or (is_callback and object ~= run.state and serial > (run.frame_serial or 0))
end

---@type table<table, integer>
local metatable_owners = setmetatable({}, { __mode = "k" })

---@param globals table
---@param owner integer
local function add_metatable_functions(globals, owner)
  function globals.getmetatable(object)
    if type(object) == "table" and metatable_owners[object] == owner then
      return getmetatable(object)
    end
    return nil
  end

  function globals.setmetatable(object, metatable)
    if
      type(metatable) == "table"
      and (rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil)
    then
      error("a mod's metatable cannot have __gc or __mode", 0)
    end
    local is_own = metatable_owners[object] == owner
    if type(object) == "table" and not is_own then
      if debug.getmetatable(object) or not is_made_by(object, owner) then
        error("a mod can set a metatable only on a table that it made", 0)
      end
    end
    metatable_owners[setmetatable(object, metatable)] = owner
    return object
  end
end

---Every string leads to the scene's string library, and so to string.dump.
local function hide_dump()
  local metatable, library_of_scene = debug.getmetatable "", _G.string
  if metatable.__index == library_of_scene then
    local methods = Image.shallow_copy(library_of_scene)
    methods.dump = nil
    metatable.__index = setmetatable(methods, {
      __index = function(_, key)
        return key ~= "dump" and library_of_scene[key] or nil
      end,
    })
  end
end

---@param source graze.ModSource
---@return table globals All but `require`.
---@return table graze
function sandbox.new(source)
  hide_dump()
  local globals = Image.shallow_copy(PLAIN_GLOBALS)
  globals._G = globals
  globals.string, globals.table = Image.shallow_copy(string), Image.shallow_copy(table)
  globals.utf8, globals.coroutine = Image.shallow_copy(utf8), Image.shallow_copy(COROUTINE)
  globals.string.dump, globals.coroutine.close = nil, nil
  globals.os = { clock = os.clock, time = os.time }
  -- A stream of its own, so that a mod does not change the scene's luck.
  globals.math = script.new_math()
  globals.math.randomseed(run.config.seed, script.hash(source.name))
  add_metatable_functions(globals, source.id)
  return globals, graze_for(source.id)
end

return sandbox
