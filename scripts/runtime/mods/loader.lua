-- Runs mods' files, each in its sandbox.
local script = require "host.script"
local assets = require "runtime.game.assets"
local Program = require "runtime.game.program"
local run = require "runtime.game.run"
local manifest = require "runtime.mods.manifest"
local sandbox = require "runtime.mods.sandbox"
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

---@param program graze.Program
---@param graze table
---@param borrow fun(name: string): table?
---@return fun(name: string): any
local function require_for(program, graze, borrow)
  local loaded, running = { graze = graze }, {}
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
        sandbox.call_as(program.owner, program.run_module, program, name, chunk, file)
        loaded[name], running[name] = program.modules[name], nil
      else
        loaded[name] = borrow(name)
      end
    end
    if loaded[name] == nil then
      script.ask("mod_awaits", program.owner)
      local text = "module '%s' is not in the mod, and no mod of that name is on"
      error(text:format(name) .. (program.root and "" or "; only a folder or zip has modules"), 0)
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
---@return graze.Mod
function Loader:run(source)
  local globals, graze = sandbox.new(source)
  local program = Program.new(source.root, globals, source.id, run.config.live)
  local borrowed, mod = {}, nil
  globals.require = require_for(program, graze, function(name)
    local other = Loader.current:find(name)
    if other and mod then
      check_required(mod, name)
    end
    if other then
      borrowed[name] = true
    end
    return other and sandbox.call_as(source.id, manifest.deep_copy, other.exports)
  end)
  program:receive(globals, "_G")
  program:receive(graze, "graze")
  local _ <close> = assets.show_only(source)
  mod = manifest.read(program:run_main(source.file), source, program)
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
    local limit = script.allow(run.config.frame_limit)
    self.mods[source.id] = sandbox.call_as(source.id, self.run, self, source)
    script.allow(limit)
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

return Loader
