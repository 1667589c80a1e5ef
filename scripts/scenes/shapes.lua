-- Any shape against any other: contact, distance, ray and sweep.
local graze = require "graze"
local draw, input = graze.draw, graze.input

local scene = { title = "Shapes", width = 800, height = 480, settings = { turn_speed = 2 } }

local BLUE, GREEN, RED, GOLD = "#7cb7ff", "#6fdc9c", "#ff5c5c", "#ffd166"
local VIOLET, INK, QUIET = "#c792ea", "#e8edf5", "#8793a8"
local SMALL = { size = 14 }

local KINDS = {
  graze.Circle(0, 0, 45),
  graze.Rect(0, 0, 110, 70),
  graze.Segment(0, 80, 90, 0),
  graze.Capsule(0, 50, 60, 0, 26),
  graze.Polygon { 0, 30, 50, 0, 105, 25, 90, 90, 20, 85 },
  graze.Polygon { 0, 0, 150, 0, 150, 160, 0, 160, 0, 120, 100, 110, 100, 50, 0, 40 },
}

local function made_at(kind, x, y)
  local shape = KINDS[kind]:copy()
  local center_x, center_y = shape:center()
  shape.data = kind
  return shape:translate(x - center_x, y - center_y)
end

scene.touch_layout = {
  { key = "q", label = "Left", x = 50, y = 300, radius = 34 },
  { key = "e", label = "Right", x = 50, y = 385, radius = 34 },
  { key = "1", label = "First", x = 750, y = 300, radius = 34 },
  { key = "2", label = "Second", x = 750, y = 385, radius = 34 },
}

function scene.load(state)
  state.a, state.b = made_at(4, 190, 290), made_at(6, 520, 220)
  state.goal = graze.Circle(700, 330, 9)
  state.ray_start, state.ray_end = graze.Circle(330, 70, 9), graze.Circle(700, 230, 9)
  state.chosen = "a"
end

local function grab(state, x, y)
  local finger = graze.Circle(x, y, 8)
  for _, name in ipairs { "goal", "ray_start", "ray_end", "a", "b" } do
    if state[name]:touches(finger) then
      state.chosen = state[name].data and name or state.chosen
      return { name = name, dx = state[name].x - x, dy = state[name].y - y }
    end
  end
end

function scene.turn(shape, angle)
  if shape.kind == "rect" then
    local box = shape:to_polygon(angle)
    box.data = shape.data
    return box
  elseif shape.kind ~= "circle" then
    shape.angle = shape.angle + angle
  end
  return shape
end

function scene.update(state, dt)
  if input.pressed("escape") then
    graze.quit()
  end
  for key, name in pairs { ["1"] = "a", ["2"] = "b" } do
    if input.pressed(key) then
      state[name] = made_at(state[name].data % #KINDS + 1, state[name]:center())
      state.chosen, state.held = name, nil
    end
  end
  local keys = (input.down("e", "right") and 1 or 0) - (input.down("q", "left") and 1 or 0)
  local angle = keys * scene.settings.turn_speed * dt - select(2, input.wheel()) * math.pi / 12
  if angle ~= 0 then
    local before = state[state.chosen]
    state[state.chosen] = scene.turn(before, angle)
    state.held = state[state.chosen] == before and state.held or nil
  end
  local x, y = input.pointer()
  if input.pressed("mouse1") then
    state.held = grab(state, x, y)
  elseif state.held and input.down("mouse1") then
    local shape = state[state.held.name]
    shape.x, shape.y = x + state.held.dx, y + state.held.dy
  end
end

local function draw_normal(x, y, nx, ny, length, color)
  local tip_x, tip_y = x + nx * length, y + ny * length
  draw.circle(x, y, 4, color)
  draw.line(x, y, tip_x, tip_y, color, 2)
  for side = -4, 4, 8 do
    draw.line(tip_x, tip_y, tip_x - nx * 7 - ny * side, tip_y - ny * 7 + nx * side, color, 2)
  end
end

-- Each of these three draws its result, and returns it in words.
local function show_contact(a, b)
  local depth, nx, ny, x, y = a:contact(b)
  if depth then
    draw.outline(a:copy():translate(depth * nx, depth * ny), RED)
    draw_normal(x, y, nx, ny, math.max(depth, 16), RED)
    return ("contact: depth %.1f, n (%.2f, %.2f)"):format(depth, nx, ny), RED
  end
  local gap, ax, ay, bx, by = a:distance(b)
  draw.line(ax, ay, bx, by, INK)
  draw.circle(ax, ay, 3, INK)
  draw.circle(bx, by, 3, INK)
  return ("distance: %.1f"):format(gap), INK
end

local function show_sweep(a, b, goal)
  local x, y = a:center()
  local dx, dy = goal.x - x, goal.y - y
  local t, nx, ny = a:sweep(dx, dy, b)
  local stopped = a:copy():translate(dx * (t or 1), dy * (t or 1))
  draw.line(x, y, goal.x, goal.y, VIOLET .. "70")
  draw.fill(goal, VIOLET)
  if t ~= 0 then
    draw.outline(stopped, VIOLET, 2)
  end
  if t and t > 0 then
    local _, _, _, hit_x, hit_y = stopped:distance(b)
    draw_normal(hit_x, hit_y, nx, ny, 28, VIOLET)
  end
  return t and ("sweep: t %.3f"):format(t) or "sweep: clear", VIOLET
end

local function show_ray(b, from, to)
  local t, nx, ny = b:raycast(from.x, from.y, to.x, to.y)
  local x, y = from.x + (to.x - from.x) * (t or 1), from.y + (to.y - from.y) * (t or 1)
  draw.line(from.x, from.y, to.x, to.y, GOLD .. "50")
  draw.line(from.x, from.y, x, y, GOLD, 2)
  draw.fill(from, GOLD)
  draw.outline(to, GOLD, 2)
  if t then
    draw_normal(x, y, nx, ny, 28, GOLD)
  end
  return t and ("raycast: t %.3f"):format(t) or "raycast: clear", GOLD
end

local function caption(x, text, color)
  draw.text(text, x, 448, color, SMALL)
end

function scene.draw(state)
  draw.clear("#10141c")
  for _, name in ipairs { "b", "a" } do
    local color = name == "a" and BLUE or GREEN
    draw.fill(state[name], color .. "50")
    draw.outline(state[name], color, name == state.chosen and 3 or 1.5)
  end
  caption(380, show_sweep(state.a, state.b, state.goal))
  caption(580, show_ray(state.b, state.ray_start, state.ray_end))
  caption(20, show_contact(state.a, state.b))
  local help = "Drag a shape or a dot.   1 and 2 change the kinds.   Q, E or the wheel turns."
  draw.text(help, 20, 16, QUIET, SMALL)
end

return scene
