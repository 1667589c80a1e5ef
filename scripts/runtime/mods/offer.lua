-- What a scene offers to mods, for `graze list`. This runs in the game's state.
local run = require "runtime.game.run_state"
local scene_access = require "runtime.mods.scene_access"
local wording = require "runtime.util.wording"

local offer = {}

---@class graze.Offer
---@field rules table<string, { parameters: string, file: string, line: integer }>
---@field settings table<string, string> Each value, as Lua would write it.
---@field moddable string[]

---@return graze.Offer
function offer.read()
  local rules, settings = {}, {}
  for name, value in pairs(run.scene) do
    if type(name) == "string" and scene_access.is_rule(value) then
      local info, parameters = debug.getinfo(value, "Su"), {}
      for i = 1, info.nparams do
        parameters[i] = debug.getlocal(value, i)
      end
      parameters[#parameters + 1] = info.isvararg and "..." or nil
      rules[name] = {
        parameters = table.concat(parameters, ", "),
        file = info.source:sub(2),
        line = info.linedefined,
      }
    end
  end
  for key, value in pairs(run.defaults) do
    settings[tostring(key)] = wording.value(value)
  end
  return { rules = rules, settings = settings, moddable = run.scene.moddable or {} }
end

return offer
