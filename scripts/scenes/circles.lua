-- Two circles that turn red while they overlap.
-- WASD moves one and the arrows the other.
local graze = require "graze"
local draw, input = graze.draw, graze.input

local scene = { title = "Two circles", width = 800, height = 480, settings = { speed = 1 } }
scene.touch_layout =
  { { stick = "wasd", x = 100, y = 380 }, { stick = "arrows", x = 700, y = 380 } }

function scene.load(state)
  state.a = graze.Circle(100, 100, 32)
  state.b = graze.Circle(200, 200, 32)
end

-- With both keys held, the first wins.
local function direction(less, more)
  return input.down(less) and -1 or input.down(more) and 1 or 0
end

-- Rules are fields of the scene, and are called through it, so that a mod can wrap them.
function scene.move(_, circle, dx, dy)
  circle:translate(dx, dy)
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

function scene.draw_circle(_, circle, color)
  local size = 2 * circle.radius
  local options = { centered = true, width = size, height = size, tint = color }
  draw.image("circle.png", circle.x, circle.y, options)
end

function scene.draw(state)
  local color = scene.color(state)
  scene.draw_circle(state, state.a, color)
  scene.draw_circle(state, state.b, color)
end

return scene
