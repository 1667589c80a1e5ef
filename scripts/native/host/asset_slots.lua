---@meta host.asset_slots

local asset_slots = {}

---Frees the images, fonts and sounds of a mod's files. Call it only between calls to the game.
---@param mod integer
function asset_slots.release(mod) end

return asset_slots
