-- For circles: they fall and bounce, and their up keys make them fly.
local graze = require "graze"

---@type graze.ModTable
local mod = { name = "gravity", version = "1.0.0" }
mod.description = "The circles fall and bounce, and their up keys make them fly."

local PULL, THRUST, BOUNCE, MAX_SPEED, FLOOR = 600, 1400, 0.6, 500, 480

-- What a mod keeps in state survives its reloads, and is rewound with the game.
function mod.load(state)
  state.fall = { a = 0, b = 0 }
end

function mod.unload(state)
  state.fall = nil
end

function mod.update(state, dt)
  for name, up in pairs { a = "w", b = "up" } do
    local circle = state[name]
    local speed = state.fall[name] + (graze.input.down(up) and PULL - THRUST or PULL) * dt
    speed = math.max(-MAX_SPEED, math.min(speed, MAX_SPEED))
    circle.y = circle.y + speed * dt
    if circle.y > FLOOR - circle.radius then
      circle.y, speed = FLOOR - circle.radius, -math.abs(speed) * BOUNCE
    end
    state.fall[name] = speed
  end
end

return mod
