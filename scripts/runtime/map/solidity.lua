-- How a map says that something is solid.
local sorted_keys = require "runtime.util.sorted_keys"

local solidity = {}

local SOLID_NAMES =
  { "solid", "solids", "collision", "collisions", "collider", "colliders", "wall", "walls" }
local SOLID_PROPERTIES = { "solid", "collides", "collide", "collidable", "collision" }

-- Old files have only strings.
local TRUTH =
  { ["true"] = true, ["1"] = true, yes = true, ["false"] = false, ["0"] = false, no = false }

---Whether a name or a class is one of the words above: "Solid", "Collision Layer", "walls_2".
---@param name any
---@return boolean
function solidity.is_solid_name(name)
  if type(name) ~= "string" then
    return false
  end
  local word = name:lower():gsub("layer", ""):match("^%A*(%a+)%A*$")
  for _, solid in ipairs(SOLID_NAMES) do
    if word == solid then
      return true
    end
  end
  return false
end

---@class runtime.map.Solidity
---@field solid? boolean
---@field one_way? boolean
---@field sensor? boolean
---@field layer? string

local KEYS = { oneway = "one_way", sensor = "sensor" }
for _, name in ipairs(SOLID_PROPERTIES) do
  KEYS[name] = "solid"
end

---What a layer, tile, object or collision shape says, over what it inherits.
---@param source { class: string?, properties: graze.Properties? }
---@param inherited runtime.map.Solidity
---@return runtime.map.Solidity
function solidity.read(source, inherited)
  local found, values = {}, source.properties or {}
  for _, name in ipairs(sorted_keys(values)) do
    local key, value = name:lower():gsub("[ _-]", ""), values[name]
    local truth = TRUTH[tostring(value):lower()]
    if KEYS[key] and truth ~= nil then
      found[KEYS[key]] = truth
    elseif key == "layer" and type(value) == "string" and value ~= "" then
      found.layer = value
    end
  end
  if found.solid ~= true and (found.one_way or found.sensor) then
    found.solid = true
  elseif found.solid == nil and solidity.is_solid_name(source.class) then
    found.solid = true
  end
  for key, value in next, inherited do
    if found[key] == nil then
      found[key] = value
    end
  end
  return found
end

return solidity
