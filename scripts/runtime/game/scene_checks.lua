-- Checks the table that a scene's file returns.
local script = require "host.script"
local read_touch_layout = require "runtime.game.touch_layout"
local wording = require "runtime.util.wording"

local MAX_SIDE = require("host.draw_list").max_side

local FIELD_TYPES = {
  title = "string",
  id = "string",
  settings = "table",
  moddable = "table",
  touch_layout = "table",
  load = "function",
  update = "function",
  draw = "function",
  reload = "function",
}

---@param scene any
---@return string?
local function objection(scene)
  if type(scene) ~= "table" then
    return "a scene's file must end by returning its table, but gave " .. wording.value(scene)
  end
  for field, expected in pairs(FIELD_TYPES) do
    if scene[field] ~= nil and type(scene[field]) ~= expected then
      return ("scene.%s must be a %s, got %s"):format(field, expected, wording.value(scene[field]))
    end
  end
  for key, name in pairs(scene.moddable or {}) do
    if math.type(key) ~= "integer" or type(name) ~= "string" then
      return "scene.moddable must be a list of the names of modules"
    end
  end
  for _, field in ipairs { "width", "height" } do
    local side = type(scene[field]) == "number" and math.tointeger(scene[field])
    if scene[field] ~= nil and not (side and side >= 1 and side <= MAX_SIDE) then
      local text = "scene.%s must be a whole number from 1 to %d, got %s"
      return text:format(field, MAX_SIDE, wording.value(scene[field]))
    end
  end
  return (select(2, read_touch_layout(scene.touch_layout)))
end

---@param scene any
---@param source graze.SceneSource
---@return table
return function(scene, source)
  local problem = objection(scene)
  if problem then
    script.ask("blame_file", source.label)
    error(source.label .. ": " .. problem, 0)
  end
  return scene
end
