local graze = require "graze"
local draw = graze.draw

local kind = os.getenv("DRAW_KIND")
local scene = { width = 800, height = 480 }
if kind == "empty" then
  return scene
end

local workload = require "workload"
local count, xs, ys, radii, speeds =
  workload.count, workload.x, workload.y, workload.radius, workload.speed
local list, kinds = {}, {}

function kinds.circles(frame)
  for i = 1, count do
    draw.circle((xs[i] + speeds[i] * frame) % 800, ys[i], radii[i], "orange")
  end
end

function kinds.sprites(frame)
  for i = 1, count do
    list[2 * i - 1], list[2 * i] = (xs[i] + speeds[i] * frame) % 800, ys[i]
  end
  draw.sprites("sprite.png", list, { centered = true })
end

function kinds.turned(frame)
  for i = 1, count do
    local moved = speeds[i] * frame
    list[3 * i - 2], list[3 * i - 1], list[3 * i] = (xs[i] + moved) % 800, ys[i], moved / 20
  end
  draw.sprites("sprite.png", list, { centered = true, fields = { "x", "y", "angle" } })
end

local corners = {}

function kinds.triangles(frame)
  for i = 1, count // 10 do
    local x, y = (xs[i] + speeds[i] * frame) % 800, ys[i]
    corners[1], corners[2], corners[3], corners[4], corners[5], corners[6] =
      x, y, x + 14, y + 3, x + 5, y + 12
    draw.polygon(corners)
  end
end

local function lights()
  draw.clear "#222"
  draw.blend "add"
  draw.mask(graze.Polygon { 400, 240, 90, 20, 760, 60, 700, 470, 150, 440 })
  draw.radial_gradient(400, 240, 300)
end

function kinds.light()
  draw.clear "tan"
  local light = draw.canvas(lights)
  draw.blend "multiply"
  draw.image(light, 0, 0)
end

function scene.draw()
  kinds[kind](graze.frame())
end

return scene
