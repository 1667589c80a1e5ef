-- The first code in each Lua state. It returns the runtime's own `require`, whose modules have
-- their own globals, so that no scene can break the runtime or collide with its names.

---@type table<string, function>
local openers = ...
local bundle = openers["host.bundle"]()
local key_order = openers["host.key_order"]()
for _, library in ipairs { _G, debug } do
  rawset(library, "setmetatable", key_order.noting_metatables(library.setmetatable))
end

local globals = {}
for name, value in pairs(_G) do
  globals[name] = value
end
for _, name in ipairs { "coroutine", "debug", "io", "math", "os", "string", "table", "utf8" } do
  globals[name] = {}
  for key, value in pairs(_G[name]) do
    globals[name][key] = value
  end
end
globals.pairs, globals.table.sort = key_order.pairs, openers["host.stable_sort"]()

local load, assert = load, assert
local loaded = { ["host.bundle"] = bundle, ["host.key_order"] = key_order }

---@param name string
---@return function
local function compile(name)
  local stem = "scripts/" .. name:gsub("%.", "/")
  local source = bundle.read(stem .. ".lua") or bundle.read(stem .. "/init.lua")
  assert(source, "the runtime has no module " .. name)
  return assert(load(source, "=[graze] " .. name, "t", globals))
end

---@param name string
---@return any
function globals.require(name)
  if loaded[name] == nil then
    loaded[name] = (openers[name] or compile(name))(name) or true
  end
  return loaded[name]
end

return globals.require
