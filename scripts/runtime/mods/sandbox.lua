-- The globals of one mod: copies of what is harmless, and nothing else.
local order = require "host.key_order"
local script = require "host.script"
local library = require "runtime.game.library"
local run = require "runtime.game.run_state"
local standard = require "runtime.game.stdlib_overrides"
local storage = require "runtime.game.storage"
local metatables = require "runtime.mods.metatables"
local withheld = require "runtime.mods.withheld"
local shallow_copy = require "runtime.util.shallow_copy"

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
  PRISTINE_GRAZE[name] = type(value) == "table" and shallow_copy(value) or value
end
local COROUTINE = shallow_copy(_G.coroutine)

local SCENE_ONLY = { quit = true, switch = true, show_mods = true }
-- stylua: ignore
local SCENES_GLOBALS = {
  io = true, debug = true, package = true, dofile = true, loadfile = true, collectgarbage = true,
  warn = true, arg = true,
}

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

---As `call_as`, with a frame's time limit of its own, for what runs while the game loads.
---@param owner integer
---@param callee function
---@param ... any
---@return any
function sandbox.call_slowly(owner, callee, ...)
  local limit = script.allow(run.config.frame_limit)
  local result = sandbox.call_as(owner, callee, ...)
  script.allow(limit)
  return result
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

---The scene may be the one that called the mod, so this says whose call it is.
---@param owner integer
---@param name string
---@param callee function
---@return function
local function owned(owner, name, callee)
  return function(...)
    return pass_on(name, sandbox.call_as(owner, pcall, callee, ...))
  end
end

---@param source graze.ModSource
---@return table
local function graze_for(source)
  local graze = {}
  for name, value in pairs(PRISTINE_GRAZE) do
    if type(value) == "table" then
      -- These open files.
      local functions = {}
      for key, callee in pairs(name == "storage" and storage.of_mod(source) or value) do
        functions[key] = owned(source.id, key, callee)
      end
      value = functions
    elseif name:find "^%u" then
      -- A mod's bodies go when it does.
      value = owned(source.id, name, value)
    end
    graze[name] = not SCENE_ONLY[name] and value or nil
  end
  withheld.watch(graze, SCENE_ONLY, "graze.")
  return graze
end

---`load`, for text only. The chunk's name says whose code it is, so the mod cannot choose it.
---@param source graze.ModSource
---@param globals table
---@return function
local function load_for(source, globals)
  return function(chunk, _, _, ...)
    local environment = globals
    if select("#", ...) > 0 then
      environment = ...
    end
    local name = "@" .. source.load_label
    return pass_on("load", sandbox.call_as(source.id, pcall, load, chunk, name, "t", environment))
  end
end

---Every string leads to the scene's string library, and so to string.dump.
local function hide_dump()
  local metatable, methods = debug.getmetatable "", _G.string
  if metatable.__index == methods then
    function metatable.__index(_, key)
      if key ~= "dump" then
        return methods[key]
      end
      withheld.report "string.dump"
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
  metatables.install(globals, source.id, withheld.warn)
  globals.load = load_for(source, globals)
  withheld.watch(globals, SCENES_GLOBALS, "")
  withheld.watch(globals.os, os, "os.")
  withheld.watch(globals.string, string, "string.")
  withheld.watch(globals.coroutine, coroutine, "coroutine.")
  return globals, graze_for(source)
end

return sandbox
