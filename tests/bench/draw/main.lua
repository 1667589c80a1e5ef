-- luacheck: globals love
-- The LÖVE twin of scene.lua.
local graphics = love.graphics
local kind, frames = os.getenv("DRAW_KIND"), tonumber(os.getenv("DRAW_FRAMES"))
local workload = kind ~= "empty" and require "workload" or {}
local count, xs, ys, radii, speeds =
  workload.count, workload.x, workload.y, workload.radius, workload.speed
local kinds, batch = {}, nil

function kinds.empty() end

function kinds.circles(frame)
  graphics.setColor(1, 0.65, 0)
  for i = 1, count do
    graphics.circle("fill", (xs[i] + speeds[i] * frame) % 800, ys[i], radii[i])
  end
end

local function draw_batch(frame, turn)
  batch = batch or graphics.newSpriteBatch(graphics.newImage("sprite.png"), count, "stream")
  local middle = batch:getTexture():getWidth() / 2
  batch:clear()
  for i = 1, count do
    local moved = speeds[i] * frame
    batch:add((xs[i] + moved) % 800, ys[i], moved * turn, 1, 1, middle, middle)
  end
  graphics.draw(batch)
end

function kinds.sprites(frame)
  draw_batch(frame, 0)
end

function kinds.turned(frame)
  draw_batch(frame, 1 / 20)
end

-- The usual loop, less its sleep of a millisecond.
function love.run()
  local frame = 0
  return function()
    frame = frame + 1
    love.event.pump()
    graphics.clear()
    kinds[kind](frame)
    graphics.present()
    return frame == frames and 0 or nil
  end
end
