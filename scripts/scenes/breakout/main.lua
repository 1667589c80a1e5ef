-- Clear three walls of bricks.
-- Arrows, A and D or a gamepad steer; Space or A serves.
local graze = require "graze"
local gifts = require "gifts"
local levels = require "levels"
local view = require "view"
local audio, input = graze.audio, graze.input

local scene = { title = "Breakout", width = 800, height = 480 }
scene.moddable = { "gifts", "levels" }
scene.settings = {
  lives = 3,
  paddle_width = 96,
  paddle_speed = 560,
  ball_speed = 300,
  speed_up = 2, -- for each brick, until a ball is lost
  gift_chance = 0.14,
}
scene.touch_layout = {
  { stick = "left", x = 110, y = 370 },
  { key = "space", label = "Serve", x = 700, y = 370 },
}

-- Sets up a new game.
function scene.load(state)
  state.lives, state.score, state.outcome, state.sparks = scene.settings.lives, 0, nil, {}
  scene.start_level(state, 1)
end

-- Builds the wall of this number, in a new world.
function scene.start_level(state, level)
  local world = graze.World()
  state.level, state.world, state.balls = level, world, 0
  state.map = graze.map.parse(levels[level], levels.legend, { tile_width = 50, tile_height = 22 })
  state.map.layers.tiles.offset_x, state.map.layers.tiles.offset_y = 25, 88
  state.map:add_to(world, { fields = { layer = "brick" } })
  world:add(graze.Rect(0, 0, 800, 44), { type = "static", layer = "wall" })
  world:add(graze.Rect(0, 0, 25, 600), { type = "static", layer = "wall" })
  world:add(graze.Rect(775, 0, 25, 600), { type = "static", layer = "wall" })
  world:add(graze.Rect(0, 496, 800, 100), { type = "static", layer = "pit", sensor = true })
  state.paddle = graze.Rect(0, 440, 0, 14)
  world:add(state.paddle, { layer = "paddle", sensor = true })
  scene.resize_paddle(state, scene.settings.paddle_width, 400)
end

-- Keeps it inside the field.
function scene.resize_paddle(state, width, middle)
  local paddle = state.paddle
  middle = middle or paddle:center()
  paddle.w, paddle.x = width, math.max(25, math.min(middle - width / 2, 775 - width))
end

-- Steers by the player's input.
function scene.move_paddle(state, dt)
  local middle = state.paddle:center() + input.direction() * scene.settings.paddle_speed * dt
  scene.resize_paddle(state, state.paddle.w, middle)
end

-- Sends a ball this way, but never so flat that it would take for ever to come down.
function scene.aim(state, ball, dx, dy)
  dy = (dy < 0 and -1 or 1) * math.max(math.abs(dy), 0.35 * math.abs(dx), 1e-9)
  local scale = (state.speed or scene.settings.ball_speed) / math.sqrt(dx * dx + dy * dy)
  ball.vx, ball.vy = dx * scale, dy * scale
end

-- It flies up, `dx` across for each pixel of height.
function scene.add_ball(state, x, y, dx)
  local ball = state.world:add(graze.Circle(x, y, 6), { layer = "ball", response = "bounce" })
  ball.mask = { "wall", "brick", "paddle", "pit" }
  scene.aim(state, ball, dx, -1)
  state.balls = state.balls + 1
end

-- Scores, and cracks or breaks it. A broken brick may drop a gift.
function scene.hit_brick(state, brick)
  local cell, tiles = brick.data, state.map.layers.tiles
  local tile = tiles:get(cell.column, cell.row)
  state.score = state.score + 10
  state.speed = state.speed and state.speed + scene.settings.speed_up -- nil until the first serve
  view.burst(state, brick, tile.properties.spark)
  audio.play("brick.wav", { pan = brick.x / 400 - 1 })
  tiles:set(cell.column, cell.row, tile.properties.under)
  if not tile.properties.under then
    state.world:remove(brick)
    if math.random() < scene.settings.gift_chance then
      local gift = graze.Rect(brick.x + 9, brick.y, 32, 20)
      gift.data, gift.mask = gifts[math.random(#gifts)].name, { "paddle", "pit" }
      state.world:add(gift, { layer = "gift", response = "cross", sensor = true, vy = 130 })
    end
  end
end

-- `name` is that of an entry in gifts.lua.
function scene.take_gift(state, name)
  local gift = gifts.named(name)
  audio.play("gift.wav")
  if gift.widen then
    scene.resize_paddle(state, math.min(state.paddle.w + gift.widen, 224))
  end
  for _, slant in ipairs(gift.balls or {}) do
    scene.add_ball(state, state.paddle:center(), 430, slant)
  end
  if gift.take then
    gift.take(state)
  end
end

-- The last one costs a life.
function scene.lose_ball(state, ball)
  state.world:remove(ball)
  state.balls = state.balls - 1
  if state.balls == 0 then
    state.lives = state.lives - 1
    state.outcome = state.lives == 0 and "lost" or nil
    audio.play(state.outcome and "lose.wav" or "miss.wav")
    scene.resize_paddle(state, scene.settings.paddle_width)
  end
end

-- `thing` is a ball or a gift.
function scene.meet(state, thing, other)
  if thing.layer == "gift" then
    state.world:remove(thing)
    if other == state.paddle then
      scene.take_gift(state, thing.data)
    end
  elseif other.layer == "pit" then
    scene.lose_ball(state, thing)
  elseif other == state.paddle then -- the further from its middle, the flatter the bounce
    scene.aim(state, thing, 3 * (thing.x - other:center()) / other.w, -1)
    audio.play("paddle.wav")
  else
    scene.aim(state, thing, thing.vx, thing.vy)
    if other.layer == "brick" then
      scene.hit_brick(state, other)
    else
      audio.play("wall.wav")
    end
  end
end

function scene.update(state, dt)
  local world, serve = state.world, input.pressed("space", "pad_a")
  view.update(state, dt)
  if state.outcome then
    return serve and scene.load(state)
  end
  scene.move_paddle(state, dt)
  if serve and state.balls == 0 then
    state.speed = scene.settings.ball_speed + 20 * (state.level - 1)
    scene.add_ball(state, state.paddle:center(), 432, math.random() - 0.5)
  end
  world:step(dt)
  for kind, a, b in world:events() do
    if b.layer == "ball" or b.layer == "gift" then
      a, b = b, a
    end
    local moves = a.layer == "ball" or a.layer == "gift"
    if moves and kind ~= "exit" and world:has(a) and world:has(b) then
      scene.meet(state, a, b)
    end
  end
  if not world:nearest(0, 0, "brick") then
    audio.play("win.wav")
    if levels[state.level + 1] then
      scene.start_level(state, state.level + 1)
    else
      state.outcome = "won"
    end
  end
end

scene.draw_background, scene.draw_world, scene.draw_hud = view.background, view.world, view.hud

function scene.draw(state)
  scene.draw_background(state)
  scene.draw_world(state)
  scene.draw_hud(state)
end

return scene
