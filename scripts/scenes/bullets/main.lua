-- Dodge 20,000 bullets and take every gem.
-- Arrows, WASD or a gamepad move; Space or A dashes through bullets. Walls hide you from turrets.
local graze = require "graze"
local level = require "level"
local view = require "view"
local waves = require "waves"
local audio, input = graze.audio, graze.input

local HARMFUL = { "bullet", "dart" }

local scene = { title = "Bullets", width = 800, height = 480 }
scene.moddable = { "level", "waves" }
scene.settings = {
  bullets = 20000,
  bullet_speed = 42,
  wave_frames = 20, -- between one turret's wave and the next turret's
  shields = 5,
  speed = 150,
  dash_speed = 430,
  dash_seconds = 0.2,
  dash_rest = 0.55,
  sight = 300,
  aim_seconds = 1.1,
}
scene.touch_layout = {
  { stick = "left", x = 110, y = 370 },
  { key = "space", label = "Dash", x = 710, y = 380, radius = 54 },
  { key = "return", label = "Again", x = 750, y = 50, radius = 32 },
}

-- Sets up a new game.
function scene.load(state)
  local world, map = graze.World(), graze.map.parse(level.art, level.legend, { tile_width = 32 })
  map.filter = "linear"
  state.walls = map:add_to(world, { merge = true })
  local function place(object, radius, fields)
    local x, y = object.shape:center()
    return world:add(graze.Circle(x, y, radius), fields)
  end
  state.world, state.map, state.outcome, state.frame = world, map, nil, 0
  state.player = place(map:objects_of("start")[1], 4, { type = "character", layer = "player" })
  state.player.mask = { "wall", "turret" }
  state.shields, state.gems, state.turrets, state.spent = scene.settings.shields, 0, {}, {}
  state.dash, state.rest, state.safe, state.dx, state.dy = 0, 0, 0, 0, -1
  for index, object in ipairs(map:objects_of("turret")) do
    state.turrets[index] = { body = place(object, 13, { layer = "turret" }), aim = 0 }
  end
  for index, object in ipairs(map:objects_of("gem")) do
    place(object, 16, { layer = "gem" })
    state.gems = index
  end
  local spent = { layer = "spent", response = "cross" }
  for index = 1, scene.settings.bullets do
    state.spent[index] = world:add(graze.Circle(0, 0, 1.5), spent)
  end
  for wave = 1, 100 do -- as if the turrets had been firing for a while
    local age = wave * scene.settings.wave_frames / 60
    scene.fire_wave(state, -wave, scene.settings.bullets // 24, age)
  end
end

-- The same bullets fly again and again: one that has met a wall waits for the next shot.
function scene.shoot(state, from, angle, speed, layer, age)
  local vx, vy = graze.cos(angle) * speed, graze.sin(angle) * speed
  local x, y = from.x + vx * age, from.y + vy * age
  if state.spent[1] and not state.world:raycast(from.x, from.y, x, y, "wall") then
    local bullet = table.remove(state.spent)
    bullet.x, bullet.y, bullet.vx, bullet.vy, bullet.layer = x, y, vx, vy, layer
    bullet.radius = layer == "dart" and 3 or 1.5
  end
end

-- Keeps it for a later shot.
function scene.stop_bullet(state, bullet)
  bullet.layer, bullet.vx, bullet.vy = "spent", 0, 0
  table.insert(state.spent, bullet)
end

-- A ring of arcs from waves.lua, with gaps to slip through.
function scene.fire_wave(state, wave, count, age)
  local from = state.turrets[wave % #state.turrets + 1].body
  local ring = waves[wave % #waves + 1]
  local arcs, turn = math.random(ring.arcs[1], ring.arcs[2]), math.random() * 2 * math.pi
  for index = 1, count do
    local along, spread = index / count - 0.5, math.random() - math.random()
    local pace = ring.speed * (1 - along * along * ring.lag + spread * 0.035)
    local angle = turn + (index % arcs + along * ring.cover) * 2 * math.pi / arcs
    scene.shoot(state, from, angle, scene.settings.bullet_speed * pace, "bullet", age)
  end
end

-- Whether the player is near, with no wall between.
function scene.sees(state, turret)
  local eye, player = turret.body, state.player
  return eye:center_distance(player) < scene.settings.sight
    and not state.world:raycast(eye.x, eye.y, player.x, player.y, "wall")
end

-- A turret that sees the player for long enough shoots darts.
function scene.watch(state, turret, dt)
  local eye, player = turret.body, state.player
  if not scene.sees(state, turret) then
    turret.aim = 0
    return
  elseif turret.aim == 0 then
    audio.play("seen.wav")
  end
  turret.aim, turret.angle = turret.aim + dt, graze.atan(player.y - eye.y, player.x - eye.x)
  if turret.aim > scene.settings.aim_seconds then
    turret.aim = dt
    audio.play("shot.wav")
    for dart = -4, 4 do
      scene.shoot(state, eye, turret.angle + dart / 150, 210 - 6 * math.abs(dart), "dart", 0)
    end
  end
end

-- Flies and dashes by the player's input.
function scene.move_player(state, dt)
  local settings, dx, dy = scene.settings, input.direction()
  local push = math.sqrt(dx * dx + dy * dy)
  if push > 0 and state.dash <= 0 then
    state.dx, state.dy = dx / push, dy / push
  end
  if input.pressed("space", "pad_a") and state.rest <= 0 then
    state.dash, state.rest = settings.dash_seconds, settings.dash_seconds + settings.dash_rest
    audio.play("dash.wav")
  end
  local speed = state.dash > 0 and settings.dash_speed or settings.speed * push
  state.world:move(state.player, state.dx * speed * dt, state.dy * speed * dt)
end

-- Costs a shield.
function scene.hurt(state)
  state.shields, state.safe = state.shields - 1, 1.5
  state.outcome = state.shields <= 0 and "lost" or nil
  audio.play(state.outcome and "lose.wav" or "hurt.wav")
end

-- Gives a shield back. The last one wins.
function scene.take_gem(state, gem)
  state.world:remove(gem)
  state.gems, state.shields = state.gems - 1, math.min(state.shields + 1, scene.settings.shields)
  state.outcome = state.gems == 0 and "won" or nil
  audio.play(state.outcome and "win.wav" or "gem.wav")
end

function scene.update(state, dt)
  local world = state.world
  if state.outcome then
    return input.pressed("enter", "pad_start") and scene.load(state)
  end
  state.frame = state.frame + 1
  state.dash, state.rest, state.safe = state.dash - dt, state.rest - dt, state.safe - dt
  scene.move_player(state, dt)
  world:step(dt)
  for _, wall in ipairs(state.walls) do
    for _, bullet in ipairs(world:query(wall, HARMFUL)) do
      scene.stop_bullet(state, bullet)
    end
  end
  for _, turret in ipairs(state.turrets) do
    scene.watch(state, turret, dt)
  end
  if state.frame % scene.settings.wave_frames == 0 then -- a few are kept back for darts
    scene.fire_wave(state, state.frame // scene.settings.wave_frames, #state.spent - 18, 0)
  end
  if state.dash <= 0 and state.safe <= 0 and world:query(state.player, HARMFUL)[1] then
    scene.hurt(state)
  end
  local gem = world:query(state.player, "gem")[1]
  if gem and not state.outcome then
    scene.take_gem(state, gem)
  end
end

scene.draw_background, scene.draw_world, scene.draw_hud = view.background, view.world, view.hud

function scene.draw(state)
  view.follow(state)
  scene.draw_background(state)
  scene.draw_world(state)
  graze.draw.camera()
  scene.draw_hud(state)
end

return scene
