-- Run and jump to the flag, on a level drawn in Tiled.
-- Arrows, A and D or a gamepad run; Space or A jumps; Down drops through a plank.
local graze = require "graze"
local enemies = require "enemies"
local levels = require "levels"
local view = require "view"
local audio, input = graze.audio, graze.input

local JUMP = { "space", "up", "w", "pad_a" }

local scene = { title = "Platformer", width = 800, height = 480 }
scene.moddable = { "enemies", "levels" }
scene.settings = {
  lives = 3,
  run_speed = 110,
  acceleration = 900,
  gravity = 900,
  jump_speed = 290,
  grace = 0.1, -- seconds for which a jump still counts, pressed early or past an edge
  step_height = 5,
  beetle_speed = 25, -- every enemy's
}
scene.touch_layout = {
  { key = "left", label = "<", x = 70, y = 390 },
  { key = "right", label = ">", x = 180, y = 390 },
  { key = "down", label = "Drop", x = 610, y = 410, radius = 36 },
  { key = "space", label = "Jump", x = 720, y = 380, radius = 54 },
}

-- Sets up a new game.
function scene.load(state)
  state.lives, state.time, state.outcome = scene.settings.lives, 0, nil
  scene.start_level(state, 1)
end

-- Builds the map of this number in levels.lua, in a new world.
function scene.start_level(state, level)
  local map, world = graze.map.load(levels[level]), graze.World()
  map:add_to(world, { merge = true })
  state.map, state.world, state.beetles, state.coins = map, world, {}, 0
  state.next_level = levels[level + 1] and level + 1
  state.hero = world:add(map:object("start").shape, { type = "character", layer = "hero" })
  for _, object in ipairs(map.objects) do
    if enemies[object.class] then
      scene.add_enemy(state, object)
    elseif object.class == "lift" then
      object.shape.type = "kinematic"
    end
  end
  state.home = state.hero:copy()
  scene.respawn(state)
end

-- `enemy` has a `shape`, and a `class` from enemies.lua. Every kind joins `state.beetles`.
function scene.add_enemy(state, enemy)
  table.insert(state.beetles, enemy)
  state.world:add(enemy.shape, { sensor = true, data = enemy })
end

-- Puts the hero at the start, or at the last lantern.
function scene.respawn(state)
  state.hero.x, state.hero.y, state.hero.vx, state.hero.vy = state.home.x, state.home.y, 0, 0
  state.grounded, state.air_time, state.jump_wish, state.facing = true, 0, 0, 1
end

-- On the ground, or just off it.
function scene.can_jump(state)
  return state.air_time <= scene.settings.grace
end

-- Leaves the ground.
function scene.jump(state)
  state.hero.vy, state.air_time, state.jump_wish = -scene.settings.jump_speed, math.huge, 0
  audio.play("jump.wav")
end

-- Runs and jumps by the player's input.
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

-- Falls, and walks through the world.
function scene.move_hero(state, dt)
  local hero = state.hero
  hero.vy = hero.vy + scene.settings.gravity * dt
  local ground_state = state.world:walk(hero, hero.vx * dt, hero.vy * dt, {
    step_height = scene.settings.step_height,
    drop = input.down("down", "s", "pad_down"),
  })
  state.grounded, state.air_time =
    ground_state.grounded, ground_state.grounded and 0 or state.air_time + dt
  if ground_state.grounded or ground_state.ceiling then
    hero.vy = 0
  end
end

-- A lift goes to and fro by its properties dx, dy and seconds. Enemies move as their kinds say.
function scene.move_things(state)
  for _, lift in ipairs(state.map:objects_of("lift")) do
    local way, shape = lift.properties, lift.shape
    local out = 0.5 - 0.5 * graze.cos(2 * math.pi * state.time / way.seconds)
    local x, y = lift.x + out * way.dx, lift.y - lift.height + out * way.dy
    if #state.world:push(shape, x - shape.x, y - shape.y, "hero") > 0 then -- crushed
      scene.hurt(state)
    end
  end
  for _, enemy in ipairs(state.beetles) do
    if enemies[enemy.class or "beetle"] then -- unless its mod is off
      enemies[enemy.class or "beetle"].move(enemy, state.time, scene.settings.beetle_speed)
    end
  end
end

-- Counts it, and takes it out of the world.
function scene.take_coin(state, coin)
  state.coins, coin.data.visible = state.coins + 1, false
  state.world:remove(coin)
  audio.play("coin.wav")
end

-- Costs a life.
function scene.hurt(state)
  state.lives = state.lives - 1
  state.outcome = state.lives <= 0 and "lost" or nil
  audio.play(state.outcome and "lose.wav" or "hurt.wav")
  scene.respawn(state)
end

-- The hero has met this shape.
function scene.touch(state, thing)
  local class, hero = thing.data.class, state.hero
  if class == "coin" then
    scene.take_coin(state, thing)
  elseif enemies[class] and not enemies[class].spiked and hero.vy > 0 then
    state.world:remove(thing)
    hero.vy = -0.7 * scene.settings.jump_speed
    audio.play("stomp.wav")
  elseif enemies[class] or class == "danger" then
    scene.hurt(state)
  elseif class == "lantern" and state.lantern ~= thing then
    state.lantern, state.home.x, state.home.y = thing, thing.x, thing.y + thing.h - hero.h
    audio.play("lantern.wav")
  elseif class == "flag" then
    audio.play("win.wav")
    if state.next_level then
      scene.start_level(state, state.next_level)
    else
      state.outcome = "won"
    end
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

scene.draw_background, scene.draw_world, scene.draw_hud = view.background, view.world, view.hud

function scene.draw(state)
  scene.draw_background(state)
  view.follow(state)
  scene.draw_world(state)
  graze.draw.camera()
  scene.draw_hud(state)
end

return scene
