-- Collect the coins with WASD or the arrows. Edit this file and save it while the game runs.
local graze = require "graze"
local draw, input = graze.draw, graze.input

---@type graze.Scene
local scene = { title = "My game", width = 800, height = 480, settings = { speed = 240 } }

local WALLS = {
  { 0, 0, 800, 20 },
  { 0, 460, 800, 20 },
  { 0, 20, 20, 440 },
  { 780, 20, 20, 440 },
  { 380, 140, 40, 200 },
}
local COINS = { { 240, 240 }, { 400, 80 }, { 640, 240 }, { 400, 400 } }
local COLORS = { wall = "slategray", coin = "gold", player = "deepskyblue" }

function scene.load(state)
  state.world = graze.World()
  for _, wall in ipairs(WALLS) do
    state.world:add(
      graze.Rect(wall[1], wall[2], wall[3], wall[4]),
      { type = "static", layer = "wall" }
    )
  end
  for _, coin in ipairs(COINS) do
    state.world:add(graze.Circle(coin[1], coin[2], 10), { layer = "coin", sensor = true })
  end
  state.player =
    state.world:add(graze.Circle(100, 240, 16), { type = "character", layer = "player" })
  state.score = 0
end

-- A rule that is a field of the scene, and is called through it, can be wrapped by a mod.
function scene.collect(state, coin)
  state.world:remove(coin)
  state.score = state.score + 1
end

function scene.update(state, dt)
  local dx = (input.down("d", "right") and 1 or 0) - (input.down("a", "left") and 1 or 0)
  local dy = (input.down("s", "down") and 1 or 0) - (input.down("w", "up") and 1 or 0)
  local step = scene.settings.speed * dt
  state.world:move(state.player, dx * step, dy * step)
  for _, coin in ipairs(state.world:query(state.player, "coin")) do
    scene.collect(state, coin)
  end
  if input.pressed("escape") then
    graze.quit()
  end
end

function scene.draw(state)
  draw.clear("#141824")
  for _, shape in ipairs(state.world:shapes()) do
    draw.fill(shape, COLORS[shape.layer])
  end
  local text = state.score == #COINS and "You win!" or ("Coins: %d"):format(state.score)
  draw.text(text, 36, 32, "white", { size = 24 })
end

return scene
