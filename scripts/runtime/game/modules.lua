-- The scene's `require`: Lua's own, with a searcher that finds modules beside the scene.
local library = require "runtime.game.library"
local Program = require "runtime.game.program"
local shallow_copy = require "runtime.util.shallow_copy"

local modules = {}

modules.require = _G.require

local LIBRARIES = { _G.string, _G.table, _G.math, _G.os, _G.io, _G.coroutine, _G.utf8 }
table.move({ library, library.draw, library.input, library.audio }, 1, 4, #LIBRARIES + 1, LIBRARIES)
local system_path, system_cpath = package.path, package.cpath

---@type graze.Program
local program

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
  local chunk, file = program:find(name, added_templates())
  if not chunk then
    return file
  end
  return function()
    return program:run_module(name, chunk, file)
  end, file
end

---@param system_search function
---@return function
local function noting_globals(system_search)
  return function(name)
    local loader, data = system_search(name)
    if type(loader) ~= "function" then
      return loader
    end
    return function(...)
      local before = shallow_copy(_G)
      local value = loader(...)
      for key in next, _G do
        Program.foreign[key] = Program.foreign[key] or before[key] == nil or nil
      end
      return value
    end,
      data
  end
end

function modules.install()
  for i = 2, #package.searchers do
    package.searchers[i] = noting_globals(package.searchers[i])
  end
  table.insert(package.searchers, 2, search)
end

---Takes a program's modules, globals and changes to the libraries out of sight.
---@return fun() put_back
local function withdraw()
  local hidden = {}
  local function hide(holder, key, instead)
    hidden[#hidden + 1] = { holder, key, rawget(holder, key) }
    rawset(holder, key, instead)
  end
  for name in pairs(program.modules) do
    hide(package.loaded, name, nil)
  end
  for holder, definitions in pairs(program.defined) do
    for key, definition in pairs(definitions) do
      hide(holder, key, definition.before)
    end
  end
  -- A guard against new globals would stop the files from defining theirs again.
  local guard = debug.getmetatable(_G)
  debug.setmetatable(_G, nil)
  return function()
    for _, entry in ipairs(hidden) do
      rawset(entry[1], entry[2], entry[3])
    end
    debug.setmetatable(_G, guard)
  end
end

---Starts a program with no modules yet.
---@param root string
---@param reloadable boolean
---@return graze.Program
---@return fun() undo
function modules.start_program(root, reloadable)
  local older, older_path = program, package.path
  local put_back = older and withdraw()
  program = Program.new(root, _G, 0, reloadable)
  table.move(LIBRARIES, 1, #LIBRARIES, 2, program.libraries)
  -- A file that adds to package.path would add again at each reload.
  package.path = system_path
  package.cpath = (root:find "[%z;?]" and "" or root .. "/?.so;") .. system_cpath
  return program,
    function()
      withdraw()
      program, package.path = older, older_path
      put_back()
    end
end

---@param older graze.Program
function modules.catch_up(older)
  program:catch_up(older, modules.require, added_templates())
end

return modules
