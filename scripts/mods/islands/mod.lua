-- For platformer: a second level, of islands and planks.
---@type graze.ModTable
local mod = { version = "1.0.0", scenes = { "platformer" }, patch = {} }
mod.description = "A second level, of islands and planks, beyond the flag."

-- The map uses the game's own tileset, which it finds by name.
function mod.patch.levels(levels)
  table.insert(levels, "islands.tmx")
end

return mod
