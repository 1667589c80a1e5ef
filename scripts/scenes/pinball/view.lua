-- How the table looks.
local graze = require "graze"
local layout = require "layout"
local draw = graze.draw

local view = {}

local INK, FAINT = "#eef1f8", "#939db4"
local COLORS = {
  rail = "#6f7fb8",
  bumper = "#ff6b6b",
  target = "#ffd166",
  lane = "#2f7f78",
  flipper = "#6ee7d8",
}

function view.background()
  draw.gradient(0, 0, 480, 760, "#221a44", "#0c0f1a")
  draw.radial_gradient(layout.middle, 290, 210, "#7a4bd040")
end

function view.world(state)
  draw.world(state.world, { colors = COLORS })
  for _, bumper in ipairs(state.world:shapes("bumper")) do
    if bumper.kind == "circle" then
      draw.circle(bumper.x, bumper.y, bumper.radius - 7, "#ffd9d9", 3)
    end
  end
  for part, left in pairs(state.flashes) do
    draw.radial_gradient(part.x, part.y, 60, { 1, 1, 0.8, 3 * left })
  end
  draw.rect(layout.plunger_x - 7, layout.plunger_y + 10, 14, 28 - 24 * state.pull, COLORS.target)
  for _, ball in ipairs(state.in_play) do
    draw.radial_gradient(ball.x, ball.y, ball.radius, "white", "#aab2c8")
  end
end

function view.hud(state)
  draw.text(tostring(state.score), 16, 10, INK, { size = 28 })
  for i = 1, state.balls do
    draw.circle(480 - 22 * i, 28, 7, INK)
  end
  local centred = { align = "center", size = 15 }
  if state.outcome then
    draw.text("Game over", layout.middle, 410, INK, { align = "center", size = 36 })
    draw.text("Space plays again", layout.middle, 460, FAINT, centred)
  elseif state.in_play[1].x > 436 and state.in_play[1].y > 600 then
    local help = "Hold Space, and let go to launch\nLeft and Right flip"
    draw.text(help, layout.middle, 430, FAINT, centred)
  end
end

return view
