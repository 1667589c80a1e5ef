-- The scene's `require`: Lua's own, with a searcher that finds modules beside the scene.
local script = require "host.script"
local library = require "runtime.game.library"
local Program = require "runtime.game.script_loader"
local run = require "runtime.game.run_state"

local modules = {}

local stock_require, stock_load = _G.require, _G.load

local LIBRARIES = { _G.string, _G.table, _G.math, _G.os, _G.io, _G.coroutine, _G.utf8 }
table.move({ library, library.draw, library.input, library.audio }, 1, 4, #LIBRARIES + 1, LIBRARIES)
local system_path, system_cpath = package.path, package.cpath

---What the scene added to package.path is its own code too, and must reload.
---@return string[]
local function added_templates()
  local templates = {}
  for template in tostring(package.path):gmatch "[^;]+" do
    if not (";" .. system_path .. ";"):find(";" .. template .. ";", 1, true) then
      templates[#templates + 1] = template
    end
  end
  return templates
end

---@param name string
---@return function|string
---@return string?
local function search(name)
  local program = run.program
  local chunk, file = program:find(name, added_templates())
  if not chunk then
    return file
  end
  return function()
    return program:run_module(name, chunk, file)
  end, file
end

---Notes what a module builds, whichever searcher finds it.
---@param name string
---@return any ...
local function require_noted(name)
  local program = run.program
  name = run.module_for and program.depth == 0 and run.module_for(name) or name
  if package.loaded[name] or program.depth > 0 then
    return script.call(stock_require, name)
  end
  local value, data = program:define(script.call, stock_require, name)
  program.late[#program.late + 1] = name
  return value, data
end

modules.require = require_noted

---Notes the files that a searcher of the scene's own compiles, as Fennel's and Teal's do.
---@param text any
---@param name any
---@param ... any
---@return any ...
local function load_text(text, name, ...)
  if type(text) == "string" and type(name) == "string" and run.program.depth > 0 then
    local chunk, message = stock_load(text, name, ...)
    if chunk and debug.getinfo(chunk, "S").what == "main" and text:byte() ~= 27 then
      run.program:add_source(chunk, text)
    end
    return true, chunk, message
  end
end

---@param stock function Lua's own, which is left to refuse what is no name.
---@param answer fun(name: string): ...
---@return function
local function in_place_of(stock, answer)
  return script.observe(stock, function(name)
    if type(name) == "string" or type(name) == "number" then
      return true, answer(name .. "")
    end
  end)
end

function modules.install()
  table.insert(package.searchers, 2, in_place_of(package.searchers[2], search))
end

---For a run that can reload.
function modules.watch()
  rawset(_G, "require", in_place_of(stock_require, require_noted))
  rawset(_G, "load", script.observe(stock_load, load_text))
end

---Starts a program with no modules yet, in the place of the one that is running.
---@param root string
function modules.start_program(root)
  local function start()
    for name in pairs(run.program and run.program.modules or {}) do
      package.loaded[name] = nil
    end
    package.path = system_path
    package.cpath = (root:find "[%z;?]" and "" or root .. "/?.so;") .. system_cpath
  end
  if run.program and run.baseline then
    -- A bundled scene is a game of its own.
    run.baseline:forget(run.program.prefix)
    run.baseline:define(nil, start)
    run.baseline.loads = {}
  else
    start()
  end
  run.program = Program.new(root, _G, 0)
  table.move(LIBRARIES, 1, #LIBRARIES, 2, run.program.libraries)
end

---@param name string
---@return boolean
local function exists(name)
  for _, searcher in ipairs(package.searchers) do
    if type((searcher(name))) == "function" then
      return true
    end
  end
  return false
end

---@param older graze.Program
function modules.catch_up(older)
  run.program:catch_up(older, require_noted, exists)
end

return modules
