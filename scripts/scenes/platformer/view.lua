-- How the platformer looks.
local graze = require "graze"
local enemies = require "enemies"
local draw = graze.draw
local view = {}

local INK = "#2b1f3a"
local COIN, LANTERN = 9, 13 -- frames of tiles.png
local STAND, STRIDE, LEAP = 1, 2, 4 -- frames of hero.png

-- Stands a 16 x 16 frame on the bottom of a shape.
local function sprite(path, frame, shape, facing)
  draw.image(path, shape.x + shape.w / 2, shape.y + shape.h, {
    frame = frame,
    frame_width = 16,
    frame_height = 16,
    origin_x = 0.5,
    origin_y = 1,
    flip_x = facing == -1,
    filter = "nearest",
  })
end

local function label(text, x, y, size, align)
  local options = { size = size, align = align, valign = "middle" }
  draw.text(text, x + 1, y + 2, INK, options)
  draw.text(text, x, y, "white", options)
end

local function draw_creatures(state)
  local beat = math.floor(state.time * 10) % 2
  for _, lantern in ipairs(state.map:objects_of("lantern")) do
    sprite("tiles.png", LANTERN + (lantern.shape == state.lantern and 1 or 0), lantern.shape)
  end
  for _, enemy in ipairs(state.beetles) do
    local kind = enemies[enemy.class or "beetle"]
    if kind and state.world:has(enemy.shape) then
      sprite(kind.image, kind.frame + beat, enemy.shape, enemy.facing)
    end
  end
  local running = state.hero.vx ~= 0 and not state.outcome
  local pose = not state.grounded and LEAP or running and STRIDE + beat or STAND
  sprite("hero.png", pose, state.hero, state.facing)
end

-- Lives, coins and messages, in scene pixels.
function view.hud(state)
  for life = 1, state.lives do
    draw.image("heart.png", 32 * life - 16, 16, { scale = 4, filter = "nearest" })
  end
  draw.rounded_rect(650, 10, 138, 40, 20, INK .. "a0")
  draw.image(
    "tiles.png",
    656,
    14,
    { frame = COIN, frame_width = 16, frame_height = 16, scale = 2, filter = "nearest" }
  )
  local coins = ("%d / %d"):format(state.coins, #state.map:objects_of("coin"))
  label(coins, 732, 30, 22, "center")
  if state.outcome then
    draw.rounded_rect(200, 110, 400, 150, 14, INK .. "e0")
    label(state.outcome == "won" and "You made it!" or "Out of lives", 400, 152, 40, "center")
    label(("%s coins in %.1f seconds"):format(coins, state.time), 400, 198, 20, "center")
    label("Space plays again", 400, 232, 16, "center")
  elseif state.time < 5 then
    draw.rounded_rect(170, 440, 460, 30, 15, INK .. "a0")
    label("Arrows run, Space jumps, Down drops through planks", 400, 455, 18, "center")
  end
end

-- The sky, in scene pixels.
function view.background()
  draw.gradient(0, 0, 800, 480, "#5fb4f0", "#d6f2fa")
end

function view.follow(state)
  draw.follow(state.hero, { zoom = 3, bounds = { state.map:bounds() }, lag = 0.15, slack_y = 16 })
end

-- The map and all that lives in it, in the world's coordinates.
function view.world(state)
  for _, layer in ipairs(state.map.layers) do
    if layer.visible then
      layer:draw()
    end
    if layer.name == "things" then
      draw_creatures(state)
    end
  end
end

return view
