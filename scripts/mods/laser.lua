-- For breakout: a gift that fits the paddle with a laser.
local graze = require "graze"
local draw = graze.draw

---@type graze.ModTable
local mod = { version = "1.0.0", scenes = { "breakout" }, patch = {}, wrap = {} }
mod.description = "A gift that fits the paddle with a laser, which fires by itself for a while."
mod.options = { shots = 8, frames_per_shot = 30 }

local COLOR, GLOW_FRAMES = "#ff4d6d", 10

local function arm(state)
  state.laser = { shots = mod.options.shots, wait = 0, glow = 0 }
end

function mod.patch.gifts(gifts)
  table.insert(gifts, { name = "laser", label = "L", color = COLOR, take = arm })
end

function mod.load(state)
  state.laser = nil
end

mod.unload = mod.load

local function fire(state, laser)
  local x, y = state.paddle:center(), state.paddle.y
  local target, t = state.world:raycast(x, y, x, 0, { "brick", "wall" })
  laser.x, laser.top, laser.glow = x, y * (1 - t), GLOW_FRAMES
  laser.shots, laser.wait = laser.shots - 1, mod.options.frames_per_shot
  if target.layer == "brick" then
    -- Through every mod's wraps, as the ball's hits go.
    graze.scene.hit_brick(state, target)
  end
end

function mod.update(state)
  local laser = state.laser
  if laser then
    laser.wait, laser.glow = laser.wait - 1, laser.glow - 1
    if laser.wait <= 0 and laser.shots > 0 and not state.outcome then
      fire(state, laser)
    end
  end
end

function mod.wrap.draw_world(original, state)
  original(state)
  local laser, paddle = state.laser, state.paddle
  if laser and laser.glow > 0 then
    local width = 6 * laser.glow / GLOW_FRAMES
    draw.rect(laser.x - width / 2, laser.top, width, paddle.y - laser.top, COLOR)
  end
  if laser and laser.shots > 0 then
    draw.rounded_rect(paddle:center() - 5, paddle.y - 7, 10, 12, 3, COLOR)
  end
end

return mod
