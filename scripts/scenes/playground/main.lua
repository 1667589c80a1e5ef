-- Stacks, a ragdoll, and a car on a bridge. Drag anything with the mouse.
-- Left and Right drive, Space drops a ball at the pointer, and R starts again.
local graze = require "graze"
local toys = require "toys"
local draw, input = graze.draw, graze.input

local scene = { title = "Playground", width = 960, height = 600 }
scene.moddable = { "toys" }
scene.settings = { gravity = 900, wheel_speed = 22, grip_strength = 40 }
scene.touch_layout = {
  { key = "left", label = "Back", x = 70, y = 540 },
  { key = "right", label = "Go", x = 190, y = 540 },
  { key = "r", label = "Reset", x = 890, y = 540 },
}

local COLORS = {
  ground = "#39425e",
  crate = "#e0a458",
  plank = "#b98a5e",
  doll = "#6ee7d8",
  car = "#ff6b6b",
  wheel = "#cfd5e6",
  ball = "#8fa6ff",
}

function scene.load(state)
  local world, ground = graze.World(), { type = "static", layer = "ground" }
  state.world, state.grip = world, nil
  world:add(graze.Rect(0, 460, 230, 140), ground)
  world:add(graze.Rect(550, 460, 410, 140), ground)
  world:add(graze.Rect(230, 585, 320, 15), ground)
  world:add(graze.Rect(320, 250, 140, 12), ground)
  for _, wall in ipairs { { 0, 600, 0, -400 }, { 0, -400, 960, -400 }, { 960, -400, 960, 600 } } do
    world:add(graze.Segment(table.unpack(wall)), ground)
  end
  toys.bridge(world, 230, 550, 464, 16)
  toys.pyramid(world, 760, 460, 7, 24)
  toys.tower(world, 900, 460, 12, 24)
  toys.wrecking_ball(world, 620, 60, 270)
  state.doll = toys.ragdoll(world, 390, 150)
  state.car, state.axles = toys.car(world, 100, 425)
end

-- Takes hold of the dynamic body at the pointer, and lets go with the button.
function scene.drag(state)
  local x, y = input.pointer()
  if state.grip and not input.down("mouse1") then
    state.grip:remove()
    state.grip = nil
  elseif state.grip then
    state.grip.x, state.grip.y = x, y
  elseif input.pressed("mouse1") then
    for _, shape in ipairs(state.world:query(graze.Circle(x, y, 6))) do
      if shape.body.type == "dynamic" and not state.grip then
        local most = scene.settings.grip_strength * 1000 * shape.body.mass
        state.grip = state.world:join("drag", shape, nil, { x = x, y = y, max_force = most })
      end
    end
  end
end

-- With no key down the motors are the brakes.
function scene.drive(state)
  for _, axle in ipairs(state.axles) do
    axle.motor_speed = input.direction() * scene.settings.wheel_speed
  end
end

function scene.drop_ball(state, x, y)
  local ball = graze.Circle(math.max(20, math.min(x, 940)), math.max(20, math.min(y, 440)), 14)
  state.world:add(ball, { type = "dynamic", layer = "ball", restitution = 0.6 })
end

function scene.update(state, dt)
  if input.pressed("r", "pad_y") then
    scene.load(state)
  elseif input.pressed("space", "mouse3", "pad_a") then
    scene.drop_ball(state, input.pointer())
  end
  scene.drag(state)
  scene.drive(state)
  state.world.gravity_y = scene.settings.gravity
  state.world:step(dt)
end

function scene.draw_background(_)
  draw.gradient(0, 0, scene.width, scene.height, "#1d2440", "#0c0f1a")
end

function scene.draw_world(state)
  for _, joint in ipairs(state.world:joints()) do
    if joint.kind == "rope" or joint.kind == "drag" then
      draw.line(joint.x1, joint.y1, joint.x2, joint.y2, "#939db4", 2)
    end
  end
  draw.world(state.world, { colors = COLORS })
  draw.world(state.world, { color = "#0c0f1a", outline = 1, mask = { "crate", "plank", "doll" } })
  for _, wheel in ipairs(state.world:shapes("wheel")) do
    local dx, dy = 10 * graze.cos(wheel.angle), 10 * graze.sin(wheel.angle)
    draw.line(wheel.x - dx, wheel.y - dy, wheel.x + dx, wheel.y + dy, COLORS.ground, 3)
  end
end

function scene.draw_hud(_)
  local help = "Drag anything.  Left and Right drive, Space drops a ball, R starts again."
  draw.text(help, 16, 12, "#939db4")
end

function scene.draw(state)
  scene.draw_background(state)
  scene.draw_world(state)
  scene.draw_hud(state)
end

return scene
