-- Takes the bodies that a mod made out of every world.
local script = require "host.script"

local inspection = debug.getregistry()["graze.inspection"]

---@param id integer The mod's.
---@return boolean # Whether there were any.
return function(id)
  local has_removed = false
  for _, world in pairs(inspection.worlds) do
    for _, shape in ipairs(world:shapes()) do
      if select(2, script.origin(shape)) == id and world:has(shape) then
        world:remove(shape)
        has_removed = true
      end
    end
  end
  return has_removed
end
