-- How the game looks. Nothing here changes who wins.
local graze = require "graze"
local gifts = require "gifts"
local draw = graze.draw

local view = {}

local FIELD = graze.Rect(0, 0, 800, 600)
local CENTERED = { align = "center", size = 18 }
local HEADLINES = { won = "Every brick is down!", lost = "Out of balls" }

function view.burst(state, brick, color)
  local x, y = brick:center()
  for _ = 1, 10 do
    local spark = { x = x + math.random(-20, 20), y = y, color = color, life = 0.6 }
    spark.vx, spark.vy = math.random(-110, 110), math.random(-140, 30)
    table.insert(state.sparks, spark)
  end
end

function view.update(state, dt)
  for index = #state.sparks, 1, -1 do
    local spark = state.sparks[index]
    spark.x, spark.y = spark.x + spark.vx * dt, spark.y + spark.vy * dt
    spark.vy, spark.life = spark.vy + 600 * dt, spark.life - dt
    if spark.life <= 0 then
      table.remove(state.sparks, index)
    end
  end
end

local function draw_ball(x, y, vx, vy)
  for step = 1, 10 do
    draw.circle(x - vx * step / 130, y - vy * step / 130, 6 - step * 0.4, { 0.4, 0.75, 1, 0.13 })
  end
  draw.image("ball.png", x, y, { centered = true, scale = 0.5 })
end

local function draw_frame(state)
  draw.rect(0, 0, 800, 44, "#0c0e22")
  draw.rect(0, 0, 25, 480, "#0c0e22")
  draw.rect(775, 0, 25, 480, "#0c0e22")
  draw.rounded_rect(22, 41, 756, 460, 6, "#4a55a0", 3)
  draw.text(("%05d"):format(state.score), 25, 9, "#ffd84d", { size = 20, font = "mono" })
  draw.text("Level " .. state.level, 400, 10, "#aab6e8", CENTERED)
  for life = 1, math.min(state.lives, 10) do
    draw_ball(788 - life * 20, 22, 0, 0)
  end
end

local function draw_gift(shape, gift)
  if gift.image then
    local options = { frame = gift.frame, frame_width = gift.frame and 64, width = 32, height = 20 }
    draw.image(gift.image, shape.x, shape.y, options)
  else
    draw.rounded_rect(shape.x, shape.y, shape.w, shape.h, 9, gift.color or "gray")
    draw.text(
      gift.label or "?",
      shape.x + 16,
      shape.y + 1,
      "white",
      { align = "center", size = 15 }
    )
  end
end

-- The sky.
function view.background()
  draw.gradient(0, 0, 800, 480, "#141738", "#34205a")
  for star = 1, 70 do
    draw.circle(star * star * 37 % 800, star * 131 % 480, 0.6 + star % 3 * 0.3, "#ffffff48")
  end
end

-- Bricks, gifts, the paddle and the balls.
function view.world(state)
  state.map:draw()
  for _, spark in ipairs(state.sparks) do
    draw.circle(spark.x, spark.y, spark.life * 5, spark.color)
  end
  for _, gift in ipairs(state.world:query(FIELD, "gift")) do
    draw_gift(gift, gifts.named(gift.data))
  end
  local paddle = state.paddle
  draw.rounded_rect(paddle.x, paddle.y, paddle.w, paddle.h, 7, "#4cc3ff")
  draw.rounded_rect(paddle.x + 12, paddle.y, paddle.w - 24, paddle.h, 2, "#e6f2ff")
  for _, ball in ipairs(state.world:query(FIELD, "ball")) do
    draw_ball(ball.x, ball.y, ball.vx, ball.vy)
  end
end

-- The frame, the score and messages.
function view.hud(state)
  draw_frame(state)
  if state.outcome then
    draw.rounded_rect(190, 180, 420, 120, 14, "#0c0e22e6")
    draw.text(HEADLINES[state.outcome], 400, 200, "#ffd84d", { align = "center", size = 32 })
    draw.text("Space or A to play again", 400, 254, "#aab6e8", CENTERED)
  elseif state.balls == 0 then
    draw_ball(state.paddle:center(), 432, 0, 0)
    draw.text("Arrows to move, Space to serve", 400, 340, "#aab6e8", CENTERED)
  end
end

return view
