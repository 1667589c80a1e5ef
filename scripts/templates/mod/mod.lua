-- Hold Shift for slow motion. Edit this file and save it while the game runs.
local graze = require "graze"

-- The mod is named after its folder. `settings = { speed = 2 }` would override the scene's.
---@type graze.ModTable
local mod = { version = "1.0.0" }

-- Any function of the scene's table can be wrapped.
mod.wrap = {
  update = function(original, state, dt)
    return original(state, graze.input.down("shift") and dt / 4 or dt)
  end,
}

-- `load`, `update` and `draw` run after the scene's own.
function mod.draw()
  graze.draw.camera()
  graze.draw.text("Hold Shift for slow motion", 12, 12, "gold")
end

return mod
