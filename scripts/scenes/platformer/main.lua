-- Run and jump to the flag, on a level drawn in Tiled.
-- Arrows, A and D or a gamepad run; Space or A jumps; Down drops through a plank.
local graze = require "graze"
local view = require "view"
local audio, input = graze.audio, graze.input

local JUMP = { "space", "up", "w", "pad_a" }

local scene = { title = "Platformer", width = 800, height = 480, draw = view.draw }
scene.settings = {
  lives = 3,
  run_speed = 110,
  acceleration = 900,
  gravity = 900,
  jump_speed = 290,
  grace = 0.1, -- seconds for which a jump still counts, pressed early or past an edge
  step_height = 5,
  beetle_speed = 25,
}

function scene.load(state)
  local map, world = graze.map.load("level.tmx"), graze.World()
  map:add_to(world, { merge = true })
  state.map, state.world, state.beetles = map, world, map:objects_of("beetle")
  state.lives, state.coins, state.time, state.outcome = scene.settings.lives, 0, 0, nil
  state.hero = world:add(map:object("start").shape, { layer = "hero" })
  for _, beetle in ipairs(state.beetles) do
    world:add(beetle.shape, { sensor = true })
  end
  state.home = state.hero:copy()
  scene.respawn(state)
end

function scene.respawn(state)
  state.hero.x, state.hero.y, state.hero.vx, state.hero.vy = state.home.x, state.home.y, 0, 0
  state.grounded, state.air_time, state.jump_wish, state.facing = true, 0, 0, 1
end

function scene.can_jump(state)
  return state.air_time <= scene.settings.grace
end

function scene.jump(state)
  state.hero.vy, state.air_time, state.jump_wish = -scene.settings.jump_speed, math.huge, 0
  audio.play("jump.wav")
end

function scene.steer(state, dt)
  local hero, settings = state.hero, scene.settings
  local push = math.max(-1, math.min(1.5 * input.direction(), 1)) -- full speed on a diagonal too
  local most = settings.acceleration * dt
  hero.vx = hero.vx + math.max(-most, math.min(push * settings.run_speed - hero.vx, most))
  state.facing = push > 0 and 1 or push < 0 and -1 or state.facing
  state.jump_wish = input.pressed(table.unpack(JUMP)) and settings.grace or state.jump_wish - dt
  if state.jump_wish > 0 and scene.can_jump(state) then
    scene.jump(state)
  elseif hero.vy < 0 and input.released(table.unpack(JUMP)) then
    hero.vy = hero.vy / 2
  end
end

function scene.move_hero(state, dt)
  local hero = state.hero
  hero.vy = hero.vy + scene.settings.gravity * dt
  local footing = state.world:walk(hero, hero.vx * dt, hero.vy * dt, {
    step_height = scene.settings.step_height,
    drop = input.down("down", "s", "pad_down"),
  })
  state.grounded, state.air_time = footing.grounded, footing.grounded and 0 or state.air_time + dt
  if footing.grounded or footing.ceiling then
    hero.vy = 0
  end
end

-- A lift goes to and fro by its properties dx, dy and seconds; a beetle, by its range.
function scene.move_things(state)
  for _, lift in ipairs(state.map:objects_of("lift")) do
    local way, shape = lift.properties, lift.shape
    local out = 0.5 - 0.5 * graze.cos(2 * math.pi * state.time / way.seconds)
    local x, y = lift.x + out * way.dx, lift.y - lift.height + out * way.dy
    if #state.world:push(shape, x - shape.x, y - shape.y, "hero") > 0 then -- crushed
      scene.hurt(state)
    end
  end
  for _, beetle in ipairs(state.beetles) do
    local range = beetle.properties.range
    local along = (state.time * scene.settings.beetle_speed + range) % (4 * range)
    beetle.shape.x = beetle.x + range - math.abs(along - 2 * range)
    beetle.facing = along < 2 * range and 1 or -1
  end
end

function scene.take_coin(state, coin)
  state.coins, coin.data.visible = state.coins + 1, false
  state.world:remove(coin)
  audio.play("coin.wav")
end

function scene.hurt(state)
  state.lives = state.lives - 1
  state.outcome = state.lives <= 0 and "lost" or nil
  audio.play(state.outcome and "lose.wav" or "hurt.wav")
  scene.respawn(state)
end

function scene.touch(state, thing)
  local class, hero = thing.data.class, state.hero
  if class == "coin" then
    scene.take_coin(state, thing)
  elseif class == "beetle" and hero.vy > 0 then
    state.world:remove(thing)
    hero.vy = -0.7 * scene.settings.jump_speed
    audio.play("stomp.wav")
  elseif class == "beetle" or class == "danger" then
    scene.hurt(state)
  elseif class == "lantern" and state.lantern ~= thing then
    state.lantern, state.home.x, state.home.y = thing, thing.x, thing.y + thing.h - hero.h
    audio.play("lantern.wav")
  elseif class == "flag" then
    state.outcome = "won"
    audio.play("win.wav")
  end
end

function scene.update(state, dt)
  if state.outcome then
    return input.pressed("space", "pad_a") and scene.load(state)
  end
  state.time = state.time + dt
  scene.move_things(state)
  scene.steer(state, dt)
  scene.move_hero(state, dt)
  local lives = state.lives -- what lay beyond the place where one was lost does not count
  for kind, a, b in state.world:events() do
    if kind == "enter" and (a == state.hero or b == state.hero) and state.lives == lives then
      scene.touch(state, a == state.hero and b or a)
    end
  end
end

return scene
