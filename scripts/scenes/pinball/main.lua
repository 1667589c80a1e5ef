-- Pinball. Left and Right (or A and D) work the flippers. Hold Space, and let go to launch.
local graze = require "graze"
local layout = require "layout"
local view = require "view"
local audio, input = graze.audio, graze.input

local scene = { title = "Pinball", width = 480, height = 760 }
scene.moddable = { "layout" }
scene.settings = { balls = 3, gravity = 900, flipper_speed = 22, kick = 480, launch_speed = 1500 }
scene.touch_layout = {
  { key = "left", label = "Flip", x = 60, y = 700 },
  { key = "right", label = "Flip", x = 380, y = 700 },
  { key = "space", label = "Launch", x = 420, y = 580 },
}

local SWING = 0.5 -- radians, either side of level

-- Sets up a new game.
function scene.load(state)
  local world = graze.World()
  state.world, state.flippers, state.flashes, state.pull = world, {}, {}, 0
  state.balls, state.in_play, state.score, state.outcome = scene.settings.balls, {}, 0, nil
  for _, part in ipairs(layout.parts()) do
    world:add(part.shape, { type = "static", layer = part.layer, sensor = part.sensor })
  end
  for i, side in ipairs { 1, -1 } do
    local x, y = layout.middle - side * layout.flipper_gap, layout.flipper_y
    local pivot = world:add(graze.Circle(x, y, 9), { type = "kinematic", layer = "flipper" })
    world:attach(graze.Capsule(x, y, x + side * 66, y, 8), pivot, { layer = "flipper" })
    pivot.angle, pivot.data, state.flippers[i] = side * SWING, side, pivot
  end
  scene.raise_targets(state)
  scene.add_ball(state)
end

function scene.raise_targets(state)
  for _, target in ipairs(layout.targets()) do
    state.world:add(target, { type = "static", layer = "target" })
  end
end

-- On the plunger, unless a place is given.
function scene.add_ball(state, x, y)
  local ball = graze.Circle(x or layout.plunger_x, y or layout.plunger_y - 10, 10)
  local fields = { type = "dynamic", layer = "ball", restitution = 0.35, friction = 0.02 }
  table.insert(state.in_play, state.world:add(ball, fields))
end

-- Spins it towards one of its stops, and no further.
function scene.work_flipper(_, flipper, held, dt)
  local stop, speed = flipper.data * (held and -SWING or SWING), scene.settings.flipper_speed
  local turn = stop - flipper.angle
  flipper.spin = math.abs(turn) < 1e-9 and 0 or math.max(-speed, math.min(turn / dt, speed))
end

function scene.work_plunger(state, held, dt)
  local ball = state.world:query(graze.Circle(layout.plunger_x, layout.plunger_y, 8), "ball")[1]
  if ball and not held and state.pull > 0 then
    ball.vy = -scene.settings.launch_speed * (0.75 + 0.25 * state.pull)
    audio.play("launch.wav")
  end
  state.pull = held and math.min(state.pull + dt, 1) or 0
end

-- The ball has met a part that scores. The normal points out of that.
function scene.strike(state, ball, part, nx, ny)
  state.score, state.flashes[part] = state.score + layout.points[part.layer], 0.25
  audio.play(part.layer == "bumper" and "bumper.wav" or "chime.wav", { pan = ball.x / 240 - 1 })
  if part.layer == "bumper" then
    ball:impulse(nx * scene.settings.kick * ball.mass, ny * scene.settings.kick * ball.mass)
  elseif part.layer == "target" then
    state.world:remove(part)
    if not state.world:nearest(0, 0, "target") then -- the last one frees a second ball
      scene.add_ball(state, layout.middle + 5, 90)
    end
  end
end

-- The last ball on the table costs a turn.
function scene.drain(state, index)
  state.world:remove(table.remove(state.in_play, index))
  if #state.in_play == 0 then
    state.balls = state.balls - 1
    state.outcome = state.balls == 0 and "lost" or nil
    audio.play("drain.wav")
    if not state.world:nearest(0, 0, "target") then
      scene.raise_targets(state)
    end
    return state.outcome or scene.add_ball(state)
  end
end

function scene.update(state, dt)
  local world = state.world
  if state.outcome and input.pressed("space", "pad_a") then
    return scene.load(state)
  end
  world.gravity_y = scene.settings.gravity
  scene.work_flipper(state, state.flippers[1], input.down("left", "a", "pad_leftshoulder"), dt)
  scene.work_flipper(state, state.flippers[2], input.down("right", "d", "pad_rightshoulder"), dt)
  scene.work_plunger(state, input.down("space", "pad_a"), dt)
  world:step(dt)
  for kind, ball, part, nx, ny in world:events("ball") do
    if kind ~= "exit" and layout.points[part.layer] and world:has(part) then
      scene.strike(state, ball, part, nx, ny)
    end
  end
  for index = #state.in_play, 1, -1 do
    if state.in_play[index].y > scene.height + 20 then
      scene.drain(state, index)
    end
  end
  for part, left in pairs(state.flashes) do
    state.flashes[part] = left > dt and left - dt or nil
  end
end

scene.draw_background, scene.draw_world, scene.draw_hud = view.background, view.world, view.hud

function scene.draw(state)
  scene.draw_background(state)
  scene.draw_world(state)
  scene.draw_hud(state)
end

return scene
