-- Finds objects in a map's list. Scripts may rename, add and remove them, so the index only says
-- where to look first.
local check = require "runtime.api.check"

local object_index = {}

---For each list: the position of the first object with each name and each id.
---@type table<graze.MapObject[], table<string|number, integer>>
local indexes = setmetatable({}, { __mode = "k" })

---@param objects graze.MapObject[]
---@return table<string|number, integer>
local function build(objects)
  local positions = {}
  for position = #objects, 1, -1 do
    local name, id = objects[position].name, objects[position].id
    positions[type(name) == "string" and name or false] = position
    positions[math.type(id) == "integer" and id or false] = position
  end
  indexes[objects] = positions
  return positions
end

---@param objects graze.MapObject[]
---@param wanted string|integer A name or an id.
---@return graze.MapObject?
function object_index.find(objects, wanted)
  local key = type(wanted) == "number" and "id" or "name"
  if key == "name" then
    check.argument("object", 1, wanted, "string")
  end
  local positions = indexes[objects] or build(objects)
  local hinted = objects[positions[wanted]]
  if hinted and hinted[key] == wanted then
    return hinted
  end
  for position = 1, #objects do
    if objects[position][key] == wanted then
      positions[wanted] = position
      return objects[position]
    end
  end
  return nil
end

---@param objects graze.MapObject[]
---@param class string
---@return graze.MapObject[]
function object_index.of_class(objects, class)
  check.argument("objects_of", 1, class, "string")
  local found = {}
  for _, object in ipairs(objects) do
    if object.class == class then
      found[#found + 1] = object
    end
  end
  return found
end

return object_index
