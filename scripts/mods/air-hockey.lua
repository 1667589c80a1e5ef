-- For circles: a total conversion into air hockey for two, with dynamic bodies.
local graze = require "graze"
local draw = graze.draw

---@type graze.ModTable
local mod = { version = "1.0.0", scenes = { "circles" }, title = "Air hockey", wrap = {} }
mod.description = "Air hockey for two: WASD against the arrows."
mod.conflicts = { "gravity", "solid" } -- they would move the mallets too
mod.options = { goals = 5, mallet_speed = 420 }

local ENDS = { { 0, 0, 16, 160 }, { 0, 320, 16, 160 }, { 784, 0, 16, 160 }, { 784, 320, 16, 160 } }
local RAILS = { { 0, 0, 800, 16 }, { 0, 464, 800, 16 }, table.unpack(ENDS) }
local INK, ICE, LINE, HEADLINE = "#1b2440", "#e9f1fa", "#b4c4dd", { size = 32, align = "center" }

local function face_off(state, puck_x)
  for body, x in pairs { [state.a] = 100, [state.b] = 700, [state.puck] = puck_x } do
    body.x, body.y, body.vx, body.vy = x, 240, 0, 0
  end
end

function mod.load(state)
  local world = graze.World()
  for _, rail in ipairs(RAILS) do
    world:add(graze.Rect(table.unpack(rail)), { type = "static" })
  end
  for _, x in ipairs { 16, 400, 784 } do -- the puck alone crosses the middle and the goal lines
    world:add(graze.Segment(x, 0, x, 480), { type = "static", layer = "line" })
  end
  for _, mallet in ipairs { state.a, state.b } do
    world:add(mallet, { type = "dynamic", mass = 20, upright = true })
  end
  local puck = { type = "dynamic", mass = 1, restitution = 0.85, friction = 0, damping = 0.3 }
  state.puck = world:add(graze.Circle(0, 0, 18), puck)
  state.puck.mask, state.rink, state.goals, state.winner = { "default" }, world, { 0, 0 }, nil
  face_off(state, 250)
end

function mod.unload(state)
  state.rink:remove(state.a)
  state.rink:remove(state.b)
  state.rink, state.puck, state.goals, state.winner = nil, nil, nil, nil
end

-- The scene still reads the keys. Its step becomes a wish, which a mallet follows quickly.
function mod.wrap.move(_, _, mallet, dx, dy)
  mallet.vx = mallet.vx + (dx * mod.options.mallet_speed - mallet.vx) / 4
  mallet.vy = mallet.vy + (dy * mod.options.mallet_speed - mallet.vy) / 4
end

function mod.update(state, dt)
  state.rink:step(dt)
  local scorer = state.puck.x > 800 and 1 or state.puck.x < 0 and 2
  if state.winner and graze.input.pressed("space", "mouse1") then
    graze.scene.load(state)
  elseif scorer and not state.winner then
    state.goals[scorer] = state.goals[scorer] + 1
    state.winner = state.goals[scorer] >= mod.options.goals and ({ "Red", "Blue" })[scorer] or nil
    face_off(state, scorer == 1 and 550 or 250)
  end
end

function mod.wrap.draw(_, state)
  draw.clear(INK)
  draw.rounded_rect(16, 16, 768, 448, 6, ICE)
  draw.rect(0, 160, 800, 160, ICE)
  draw.line(400, 16, 400, 464, LINE, 4)
  for _, x in ipairs { 0, 400, 800 } do
    draw.circle(x, 240, 80, LINE, 4)
  end
  local text = state.winner and state.winner .. " wins! Space plays again"
  draw.text(text or table.concat(state.goals, "    "), 400, 28, INK, HEADLINE)
  draw.fill(state.puck, INK)
  graze.scene.draw_circle(state, state.a, "#ef476f")
  graze.scene.draw_circle(state, state.b, "#3a86ff")
end

return mod
