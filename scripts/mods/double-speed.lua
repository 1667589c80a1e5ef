-- For circles: both move twice as fast. The smallest useful mod.
---@type graze.ModTable
local mod = { name = "double-speed", version = "1.0.0", settings = { speed = 2 } }
mod.description = "Both circles move twice as fast."

return mod
