-- The scene's `require`: Lua's own, with a searcher that finds modules beside the scene.
local Program = require "runtime.game.program"

local modules = {}

local scene_require = _G.require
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

function modules.install()
  table.insert(package.searchers, 2, search)
end

---Takes a program's modules and globals out of sight.
---@return fun() put_back
local function withdraw()
  local hidden_modules, hidden_globals = {}, {}
  for name in pairs(program.modules) do
    hidden_modules[name], package.loaded[name] = package.loaded[name], nil
  end
  for key, global in pairs(program.defined) do
    hidden_globals[key] = rawget(_G, key)
    rawset(_G, key, global.before)
  end
  return function()
    for name, value in pairs(hidden_modules) do
      package.loaded[name] = value
    end
    for key, value in pairs(hidden_globals) do
      rawset(_G, key, value)
    end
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
  program:catch_up(older, scene_require, added_templates())
end

return modules
