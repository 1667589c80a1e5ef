-- Runs mods' files, each in its sandbox.
local script = require "host.script"
local assets = require "runtime.game.assets"
local Program = require "runtime.game.script_loader"
local run = require "runtime.game.run_state"
local storage = require "runtime.game.storage"
local manifest = require "runtime.mods.manifest"
local patches = require "runtime.mods.patches"
local sandbox = require "runtime.mods.sandbox"
local scene_access = require "runtime.mods.scene_access"
local wording = require "runtime.util.wording"

---@class graze.ModLoader
---@field sources graze.ModSource[] Those that are on.
---@field mods table<integer, graze.Mod|false> By id; false while its file is running.
---@field older table<integer, graze.Mod> The same mods before a reload.
local Loader = {}
Loader.__index = Loader

---Another mod by name. A name is known only once a file has run, so files may run out of turn.
---@param name string
---@return graze.Mod?
function Loader:find(name)
  for _, is_likely in ipairs { true, false } do
    for _, source in ipairs(self.sources) do
      local mod = (source.name == name) == is_likely and self:get(source)
      if mod and mod.name == name then
        return mod
      end
    end
  end
end

---Whether the running mod has a `pcall` open, and so is ready for a module to be missing.
---@return boolean
local function is_protected()
  for level = 2, 200 do
    local info = debug.getinfo(level, "f")
    if not info or info.func == Loader.run then
      return info == nil
    elseif info.func == pcall or info.func == xpcall then
      return true
    end
  end
  return true
end

---Stands for a missing module until the mod's file has said which scenes it is for.
---@param message string
---@return table
local function placeholder(message)
  local function fail()
    error(message, 0)
  end
  return setmetatable(
    {},
    { __index = fail, __newindex = fail, __call = fail, __len = fail, __pairs = fail }
  )
end

---@param program graze.Program
---@param graze table
---@param borrow fun(name: string): table?
---@param miss fun(message: string): table
---@return fun(name: string): any
local function require_for(program, graze, borrow, miss)
  local loaded, running = { graze = graze }, {}
  local libraries = {}
  for _, name in ipairs { "coroutine", "math", "string", "table", "utf8" } do
    libraries[name] = program.globals[name]
  end
  return function(name)
    if type(name) ~= "string" then
      wording.bad_argument(1, "require", "string", name)
    end
    if loaded[name] == nil then
      local chunk, file = program:find(name)
      if running[name] then
        error(
          ("module '%s' requires itself, by way of the modules that it requires"):format(name),
          0
        )
      elseif chunk then
        running[name] = true
        -- A pcall may catch the module's error, and ask for it again.
        local _ <close> = setmetatable({}, {
          __close = function()
            running[name] = nil
          end,
        })
        sandbox.call_as(program.owner, program.run_module, program, name, chunk, file)
        loaded[name] = program.modules[name]
      else
        loaded[name] = borrow(name) or libraries[name]
      end
    end
    if loaded[name] == nil then
      local text =
        "module '%s' is not in the mod or in scene.moddable, and no mod of that name is on"
      return miss(
        text:format(name) .. (program.root and "" or "; only a folder or zip has modules")
      )
    end
    return loaded[name]
  end
end

---@param mod graze.Mod
---@param name string
local function check_required(mod, name)
  if not mod.requires[name] then
    error(("it uses the mod '%s', so mod.requires must list it"):format(name), 0)
  end
end

---@param source graze.ModSource
---@param is_peek? boolean Whether it runs only to say what it is.
---@return graze.Mod
function Loader:run(source, is_peek)
  local first_serial = script.origin()
  local globals, graze = sandbox.new(source)
  local program = Program.new(source.root, globals, source.id, first_serial)
  local borrowed, guards, missing, mod = {}, {}, nil, nil
  local function borrow(name)
    local module = patches.module(name)
    if module then
      guards[name] = not mod and patches.guard(module) or nil
      return module
    end
    local other = Loader.current:find(name)
    if other and mod then
      check_required(mod, name)
    end
    if other then
      borrowed[name] = true
      script.ask("mod_borrows", source.id, other.id)
    end
    return other and sandbox.call_as(source.id, manifest.deep_copy, other.exports)
  end
  globals.require = require_for(program, graze, borrow, function(message)
    script.ask("mod_awaits", source.id)
    if mod or is_protected() then
      error(message, 0)
    end
    local caller = debug.getinfo(2, "Sl")
    missing = missing
      or caller.source:sub(1, 1) == "@" and ("%s:%d: %s"):format(
        caller.source:sub(2),
        caller.currentline,
        message
      )
      or message
    return placeholder(message)
  end)
  program.sources["@" .. source.load_label] = ""
  graze.scene = scene_access.new()
  local _ <close> = assets.show_only(source)
  mod = manifest.read(program:run_main(source.file), source, program)
  storage.mod_names[source.id] = mod.name
  if missing and not (is_peek or mod.scenes and not mod.scenes[run.source.name]) then
    error(missing, 0)
  end
  for name, undo_changes in pairs(guards) do
    if undo_changes() then
      error(("its file changes the module '%s'; do that in mod.patch.%s"):format(name, name), 0)
    end
  end
  for name in pairs(borrowed) do
    check_required(mod, name)
  end
  if self.older[source.id] then
    program:catch_up(self.older[source.id].program, globals.require)
  end
  return mod
end

---@param source graze.ModSource
---@return graze.Mod|false
function Loader:get(source)
  if self.mods[source.id] == nil then
    self.mods[source.id] = false
    self.mods[source.id] = sandbox.call_slowly(source.id, self.run, self, source)
  end
  return self.mods[source.id]
end

---Runs each of these sources' files, unless its mod is among those kept.
---@param sources graze.ModSource[]
---@param kept graze.Mod[]
---@param older graze.Mod[]
---@return graze.Mod[]
function Loader.load(sources, kept, older)
  local loader = setmetatable({ sources = sources, mods = {}, older = {} }, Loader)
  Loader.current = loader
  for _, mod in ipairs(kept) do
    loader.mods[mod.id] = mod
  end
  for _, mod in ipairs(older) do
    loader.older[mod.id] = mod
  end
  local mods = {}
  for i, source in ipairs(sources) do
    mods[i] = loader:get(source)
  end
  -- Let go of the mods that are off, and of their memory.
  loader.mods, loader.older = {}, {}
  for _, mod in ipairs(mods) do
    loader.mods[mod.id] = mod
  end
  return mods
end

---Runs the file of a mod that is off. The shell then rolls the game back.
---@param source graze.ModSource
---@return graze.ModStatus
function Loader.peek(source)
  local loader = setmetatable({ sources = {}, mods = {}, older = {} }, Loader)
  Loader.current = loader
  return manifest.status(sandbox.call_as(source.id, loader.run, loader, source, true))
end

return Loader
