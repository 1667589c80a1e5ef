-- The globals of one mod: copies of what is harmless, and nothing else.
local order = require "host.key_order"
local script = require "host.script"
local library = require "runtime.game.library"
local run = require "runtime.game.run"
local standard = require "runtime.game.standard"
local metatables = require "runtime.mods.metatables"
local shallow_copy = require "runtime.util.shallow_copy"

local sandbox = {}

-- stylua: ignore
local PLAIN_GLOBALS = {
  assert = assert, error = error, ipairs = ipairs, pcall = pcall, rawequal = rawequal,
  rawget = rawget, rawlen = rawlen, select = select, tonumber = tonumber,
  tostring = tostring, type = type, xpcall = xpcall, _VERSION = _VERSION,
  pairs = order.pairs, next = order.next, print = standard.print,
}

-- Taken before any scene can have changed them.
local PRISTINE_GRAZE = {}
for name, value in pairs(library) do
  PRISTINE_GRAZE[name] = type(value) == "table" and shallow_copy(value) or value
end
local COROUTINE = shallow_copy(_G.coroutine)

local SCENE_ONLY = { quit = true, switch = true, storage = true }

---For each owner, a value that makes it the running one again when it is closed.
local returns_to = setmetatable({}, {
  __index = function(known, owner)
    known[owner] = setmetatable({}, {
      __close = function()
        script.owner(owner)
      end,
    })
    return known[owner]
  end,
})

---Calls a function with its time, its memory and its file access counted to an owner.
---@param owner integer
---@param callee function
---@param ... any
---@return any ...
function sandbox.call_as(owner, callee, ...)
  local _ <close> = returns_to[script.owner()]
  script.owner(owner)
  return callee(...)
end

---@param name string
---@param ok boolean
---@param ... any
---@return any ...
local function pass_on(name, ok, ...)
  if ok then
    return ...
  end
  local problem = ...
  -- Called through pcall, a C function does not know its own name.
  error(
    type(problem) == "string" and problem:gsub(" to '%?' ", " to '" .. name .. "' ", 1) or problem,
    0
  )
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
          return pass_on(key, sandbox.call_as(owner, pcall, callee, ...))
        end
      end
      value = functions
    end
    graze[name] = not SCENE_ONLY[name] and value or nil
  end
  return graze
end

---Every string leads to the scene's string library, and so to string.dump.
local function hide_dump()
  local metatable, methods = debug.getmetatable "", _G.string
  if metatable.__index == methods then
    function metatable.__index(_, key)
      return key ~= "dump" and methods[key] or nil
    end
  end
end

---@param source graze.ModSource
---@return table globals All but `require`.
---@return table graze
function sandbox.new(source)
  hide_dump()
  local globals = shallow_copy(PLAIN_GLOBALS)
  globals._G = globals
  globals.string, globals.table = shallow_copy(string), shallow_copy(table)
  globals.utf8, globals.coroutine = shallow_copy(utf8), shallow_copy(COROUTINE)
  globals.string.dump, globals.coroutine.close = nil, nil
  globals.os = { clock = os.clock, time = os.time }
  -- A stream of its own, so that a mod does not change the scene's luck.
  globals.math = script.new_math()
  globals.math.randomseed(run.config.seed, script.hash(source.name))
  metatables.install(globals, source.id)
  return globals, graze_for(source.id)
end

return sandbox
