-- Thousands of circles, and every overlap, each frame.
-- Up and Down double and halve them. Hold the mouse button to scatter them.
local graze = require "graze"
local draw, input = graze.draw, graze.input

local scene = { title = "Swarm", width = 960, height = 600 }
scene.settings = { count = 4000, speed = 120, area_each = 400, most_marked = 20000 }

local MOST, TURNS = 1000000, 20

-- The field grows with the swarm, so that it is always as crowded.
local function field(state)
  local zoom = math.sqrt(scene.width * scene.height / (scene.settings.area_each * state.size))
  return scene.width / zoom, scene.height / zoom, zoom
end

function scene.spawn(state, x, y)
  local speed = scene.settings.speed
  local vx, vy = (math.random() * 2 - 1) * speed, (math.random() * 2 - 1) * speed
  local ball = graze.Circle(x, y, 2 + math.random() * 4)
  return state.world:add(ball, { vx = vx, vy = vy, response = "cross" })
end

local function wanted(state)
  return math.floor(math.max(1, math.min(scene.settings.count * state.factor, MOST)))
end

local function populate(state)
  state.world, state.balls, state.size = graze.World(), {}, wanted(state)
  local width, height = field(state)
  for i = 1, state.size do
    state.balls[i] = scene.spawn(state, math.random() * width, math.random() * height)
  end
end

scene.touch_layout = {
  { key = "up", label = "More", x = 910, y = 420, radius = 34 },
  { key = "down", label = "Fewer", x = 910, y = 505, radius = 34 },
}

function scene.load(state)
  state.factor, state.overlaps = 1, 0
  populate(state)
end

-- Only some balls are looked at in each frame, as a loop in Lua costs more than the step.
function scene.turn_back(state)
  local width, height = field(state)
  for i = graze.frame() % TURNS + 1, state.size, TURNS do
    local ball = state.balls[i]
    local x, y = ball.x, ball.y
    if (x < 0 or x > width) and x * ball.vx > 0 then
      ball.vx = -ball.vx
    end
    if (y < 0 or y > height) and y * ball.vy > 0 then
      ball.vy = -ball.vy
    end
  end
end

function scene.scatter(state, x, y, radius)
  for _, ball in ipairs(state.world:query(graze.Circle(x, y, radius))) do
    local dx, dy = ball.x - x, ball.y - y
    local scale = scene.settings.speed / math.max(math.sqrt(dx * dx + dy * dy), 1)
    ball.vx, ball.vy = dx * scale, dy * scale
  end
end

function scene.update(state, dt)
  if input.pressed("up") and state.size < MOST then
    state.factor = state.factor * 2
  elseif input.pressed("down") and state.size > 1 then
    state.factor = state.factor / 2
  end
  if wanted(state) ~= state.size then
    populate(state)
  end
  if input.down("mouse1") then
    local x, y = input.pointer()
    local _, _, zoom = field(state)
    scene.scatter(state, x / zoom, y / zoom, 80 / zoom)
  end
  scene.turn_back(state)
  state.world:step(dt)
  state.overlaps = state.world:count_pairs()
end

function scene.draw(state)
  local width, height, zoom = field(state)
  draw.clear("#10141c")
  draw.camera(width / 2, height / 2, zoom)
  draw.world(state.world, { color = "#5b8fd6" })
  if state.size <= scene.settings.most_marked then
    for a, b in state.world:pairs() do
      draw.fill(a, "#ffb454")
      draw.fill(b, "#ffb454")
    end
  end
  draw.camera()
  draw.fill(graze.Rect(0, 0, scene.width, 30), "#10141ce6")
  local line = "%d circles   %d overlaps   %.1f ms a frame"
  draw.text(line:format(state.size, state.overlaps, graze.frame_time() * 1000), 10, 6)
  local help = "Up, Down: more, fewer   Mouse: scatter"
  draw.text(help, scene.width - 10, 6, "gray", { align = "right" })
end

return scene
