-- Light every brazier in a crypt of 10,000 ghouls, which find their way round walls to you.
-- Arrows, WASD or a gamepad move; Space or A flares the torch, which burns all that it shines on.
local graze = require "graze"
local level = require "level"
local view = require "view"
local audio, input = graze.audio, graze.input

local TILE, SOLID = 32, { "wall", "gate" }

local scene = { title = "Horde", width = 800, height = 480 }
scene.moddable = { "level" }
scene.settings = {
  ghouls = 10000,
  ghoul_radius = 3,
  ghoul_speed = 42,
  speed = 125,
  health = 100,
  bite = 6, -- a second, for each ghoul that touches you
  torch = 300, -- how far it shines
  flare = 115, -- how far it burns
  flare_rest = 0.8,
  gates_open_at = 1, -- braziers left to light
}
scene.touch_layout = {
  { stick = "left", x = 110, y = 370 },
  { key = "space", label = "Flare", x = 710, y = 380, radius = 54 },
  { key = "return", label = "Again", x = 750, y = 50, radius = 32 },
}

-- Sets up a new game.
function scene.load(state)
  local world, map = graze.World(), graze.map.parse(level.art, level.legend, { tile_width = TILE })
  local function place(kind, radius, fields)
    local shapes = {}
    for index, object in ipairs(map:objects_of(kind)) do
      local x, y = object.shape:center()
      shapes[index] =
        world:add(radius and graze.Circle(x, y, radius) or object.shape:copy(), fields)
    end
    return shapes
  end
  map:add_to(world, { merge = true })
  place("pillar", 13, { type = "static", layer = "wall" })
  place("gate", nil, { type = "static", layer = "gate" })
  state.braziers = place("brazier", 18, { layer = "brazier", sensor = true })
  state.player = place("start", 7, { type = "character", layer = "player" })[1]
  state.world, state.bounds, state.outcome = world, graze.Rect(map:bounds()), nil
  state.health, state.score, state.frame = scene.settings.health, 0, 0
  state.rest, state.bitten, state.ashes, state.blaze, state.trail = 0, 0, {}, nil, nil
  local radius = scene.settings.ghoul_radius
  state.field = world:flow(state.player.x, state.player.y, { radius = radius, mask = SOLID })
  for _ = 1, scene.settings.ghouls do
    local ghoul = graze.Circle(0, 0, radius)
    scene.raise(state, ghoul, 230)
    world:add(ghoul, { type = "crowd", layer = "ghoul", events = false })
  end
end

-- Puts a ghoul at least this far from the player, with a way to get there, if it can.
function scene.raise(state, ghoul, distance)
  local spot = graze.Circle(0, 0, ghoul.radius)
  for _ = 1, 100 do
    spot.x, spot.y = math.random() * state.bounds.w, math.random() * state.bounds.h
    local is_far = spot:center_distance(state.player) > distance
    if
      is_far
      and not state.world:query(spot, SOLID)[1]
      and state.field:distance(spot.x, spot.y)
    then
      break
    end
  end
  ghoul.x, ghoul.y = spot.x, spot.y
end

-- What a light shines on, as a Polygon.
function scene.shine(state, light, radius)
  return state.world:visible(light.x, light.y, radius, SOLID)
end

-- It rises again, far away.
function scene.burn(state, ghoul)
  state.score = state.score + 1
  table.insert(state.ashes, ghoul.x)
  table.insert(state.ashes, ghoul.y)
  scene.raise(state, ghoul, 520)
end

-- Burns every ghoul that the light reaches. Those in a shadow are safe.
function scene.flare(state, light, radius)
  local area = scene.shine(state, light, radius)
  state.ashes, state.blaze =
    {}, area and { area = area, x = light.x, y = light.y, radius = radius, age = 0 }
  for _, ghoul in ipairs(area and state.world:query(area, "ghoul") or {}) do
    scene.burn(state, ghoul)
  end
  audio.play("flare.wav")
end

-- Heals, and clears the room. The last one wins.
function scene.kindle(state, brazier)
  brazier.layer, state.health = "fire", scene.settings.health
  scene.flare(state, brazier, 3 * scene.settings.flare)
  local left = #state.world:shapes("brazier")
  if left <= scene.settings.gates_open_at then
    for _, gate in ipairs(state.world:shapes("gate")) do
      state.world:remove(gate) -- the field, the trail and the light all see this
    end
  end
  state.outcome = left == 0 and "won" or nil
  audio.play(state.outcome and "win.wav" or "kindle.wav")
end

-- The path to the nearest brazier that can be reached, or nil.
function scene.find_trail(state)
  local player, best, least = state.player, nil, math.huge
  for _, brazier in ipairs(state.world:shapes("brazier")) do
    local options = { radius = 12, mask = SOLID, snap = true }
    local path = state.world:path(player.x, player.y, brazier.x, brazier.y, options)
    local length = path and 0 or math.huge
    for i = 3, path and #path or 0, 2 do
      local dx, dy = path[i] - path[i - 2], path[i + 1] - path[i - 1]
      length = length + math.sqrt(dx * dx + dy * dy)
    end
    if length < least then
      best, least = path, length
    end
  end
  return best
end

-- Walks and flares by the player's input.
function scene.move_player(state, dt)
  local settings, dx, dy = scene.settings, input.direction()
  state.world:move(state.player, dx * settings.speed * dt, dy * settings.speed * dt)
  state.rest = state.rest - dt
  if input.down("space", "pad_a") and state.rest <= 0 then
    state.rest = settings.flare_rest
    scene.flare(state, state.player, settings.flare)
  end
end

function scene.hurt(state, damage)
  if state.bitten <= 0 then
    state.bitten = 0.3
    audio.play("bite.wav")
  end
  state.health = math.max(state.health - damage, 0)
  if state.health == 0 then
    state.outcome = "lost"
    audio.play("lose.wav")
  end
end

function scene.update(state, dt)
  local world, player = state.world, state.player
  if state.blaze then
    state.blaze.age = state.blaze.age + dt
  end
  if state.outcome then
    return input.pressed("enter", "pad_start") and scene.load(state)
  end
  state.frame, state.bitten = state.frame + 1, state.bitten - dt
  scene.move_player(state, dt)
  state.field:target(player.x, player.y)
  state.field:steer("ghoul", scene.settings.ghoul_speed)
  world:step(dt)
  local biting = #world:touching(player, { mask = "ghoul", margin = 1 })
  if biting > 0 then
    scene.hurt(state, biting * scene.settings.bite * dt)
  end
  local brazier = world:query(player, "brazier")[1]
  if brazier and not state.outcome then
    scene.kindle(state, brazier)
  end
  state.trail = scene.find_trail(state)
end

scene.draw_background, scene.draw_world = view.background, view.world

function scene.draw_light(state)
  view.light(state, scene)
end

function scene.draw_hud(state)
  view.hud(state, scene.settings)
end

function scene.draw(state)
  graze.draw.follow(state.player, { bounds = state.bounds, lag = 0.12 })
  scene.draw_background(state)
  scene.draw_world(state)
  scene.draw_light(state)
  graze.draw.camera()
  scene.draw_hud(state)
end

return scene
