-- graze.scene: what a mod sees of the scene's table.
local assets = require "runtime.game.assets"
local library = require "runtime.game.library"
local run = require "runtime.game.run_state"
local sandbox = require "runtime.mods.sandbox"
local withheld = require "runtime.mods.withheld"

local scene_access = {}

---The scene's own function under each wrap.
---@type table<function, function>
scene_access.originals = setmetatable({}, { __mode = "k" })

local PLAIN = { title = true, width = true, height = true }

---Whether the scene's files define this. One that is borrowed, such as io.open, stays the scene's.
---@param value any
---@return boolean
function scene_access.is_rule(value)
  value = scene_access.originals[value] or value
  return type(value) == "function" and debug.getinfo(value, "S").source:sub(1, 1) == "@"
end

---@param what string
---@param advice string
---@param index fun(_: table, key: any): any
---@param keys fun(): table
---@return table
local function view(what, advice, index, keys)
  return setmetatable({}, {
    __index = index,
    __newindex = function(_, key)
      error(("a mod cannot set %s.%s; %s"):format(what, tostring(key), advice), 0)
    end,
    __pairs = function(self)
      local values = {}
      for key in next, keys() do
        values[key] = self[key]
      end
      return pairs(values)
    end,
  })
end

local function rules()
  local names = {}
  for name, value in next, run.scene do
    names[name] = scene_access.is_rule(value) or nil
  end
  return names
end

local function settings()
  return run.scene.settings or {}
end

---@return table
function scene_access.new()
  local callers = {}
  local settings_view = view("graze.scene.settings", "use mod.settings", function(_, key)
    if settings()[key] ~= nil then
      return library.setting(key)
    end
  end, settings)

  ---Looks the function up at each call, so that it passes through every wrap of that moment.
  local function caller_of(name)
    return function(...)
      if not scene_access.is_rule(run.scene[name]) then
        error(("the scene has no function '%s'"):format(name), 0)
      end
      local _ <close> = assets.confine()
      return sandbox.call_as(0, run.scene[name], ...)
    end
  end

  return view("graze.scene", "use mod.wrap", function(_, key)
    local value = run.scene[key]
    if key == "settings" then
      return settings_view
    elseif PLAIN[key] and type(value) ~= "table" and type(value) ~= "function" then
      return value
    elseif scene_access.is_rule(value) then
      callers[key] = callers[key] or caller_of(key)
      return callers[key]
    elseif value ~= nil then
      withheld.report("graze.scene." .. tostring(key))
    end
  end, rules)
end

return scene_access
