-- Two boxes, and the part that they share.
-- WASD moves one and the arrows the other.
local graze = require "graze"
local draw, input = graze.draw, graze.input

local scene = { title = "Two boxes", width = 800, height = 480, settings = { speed = 1 } }
scene.touch_layout =
  { { stick = "wasd", x = 100, y = 380 }, { stick = "arrows", x = 700, y = 380 } }

function scene.load(state)
  state.a = graze.Rect(100, 100, 64, 64)
  state.b = graze.Rect(200, 200, 64, 64)
end

-- With both keys held, the first wins.
local function direction(less, more)
  return input.down(less) and -1 or input.down(more) and 1 or 0
end

-- Rules are fields of the scene, and are called through it, so that a mod can wrap them.
function scene.move(_, box, dx, dy)
  box:translate(dx, dy)
end

function scene.color(state)
  return state.a:overlaps(state.b) and "red" or "white"
end

function scene.update(state, dt)
  if input.pressed("escape") then
    graze.quit()
  end
  local step = scene.settings.speed * (dt * 60)
  scene.move(state, state.a, direction("a", "d") * step, direction("w", "s") * step)
  scene.move(state, state.b, direction("left", "right") * step, direction("up", "down") * step)
end

function scene.draw(state)
  local color = scene.color(state)
  draw.fill(state.a, color)
  draw.fill(state.b, color)
  local shared = state.a:intersection(state.b)
  if shared then
    draw.fill(shared, "gold")
  end
end

return scene
