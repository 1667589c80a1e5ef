-- For platformer: bees guard the coins, and cannot be jumped on.
local graze = require "graze"

---@type graze.ModTable
local mod = { version = "1.0.0", scenes = { "platformer" }, patch = {}, wrap = {} }
mod.description = "Bees circle above some of the coins, in every level. Do not jump on them."
mod.options = { coins_per_bee = 6, radius = 14 }

local function fly(bee, time, speed)
  local angle = time * speed / 12 + bee.x
  bee.shape.x = bee.x + mod.options.radius * graze.cos(angle)
  bee.shape.y = bee.y + mod.options.radius * graze.sin(angle) / 2
  bee.facing = graze.sin(angle) < 0 and 1 or -1
end

function mod.patch.enemies(enemies)
  enemies.bee = { image = "bee.png", frame = 1, spiked = true, move = fly }
end

function mod.wrap.start_level(original, state, ...)
  original(state, ...)
  local coins, step = state.map:objects_of("coin"), math.max(1, mod.options.coins_per_bee // 1)
  for index = step, #coins, step do
    local x, y = coins[index].shape.x, coins[index].shape.y - 40
    graze.scene.add_enemy(state, { class = "bee", x = x, y = y, shape = graze.Rect(x, y, 10, 8) })
  end
end

return mod
