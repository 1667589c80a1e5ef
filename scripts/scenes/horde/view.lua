-- How the game looks. Nothing here changes who wins.
local graze = require "graze"
local draw = graze.draw

local view = {}

local STONE = { mask = { "wall", "gate" }, colors = { wall = "#34364c", gate = "#8a5a2b" } }
local CENTERED = { align = "center", size = 16 }
local HEADLINES = { won = "The crypt is lit!", lost = "The horde got you" }
local BLAZE_SECONDS, PANEL = 0.6, "#08070dd8"

-- The floor, in the world's coordinates.
function view.background()
  local left, top, width, height = draw.view()
  draw.clear("#9c8f80")
  for y = top - top % 32, top + height, 32 do
    draw.rect(left, y, width, 1, "#857969")
    for x = left - left % 64 - y % 64, left + width, 64 do
      draw.rect(x, y, 1, 32, "#857969")
    end
  end
end

-- What the light falls on, in the world's coordinates.
function view.world(state)
  local ghouls = state.world:query(graze.Rect(draw.view()), "ghoul")
  local size = ghouls[1] and 2.7 * ghouls[1].radius
  draw.sprites("ghoul.png", ghouls, { centered = true, width = size, height = size })
  for _, brazier in ipairs(state.braziers) do
    draw.circle(brazier.x, brazier.y, 13, "#3a3038")
  end
  draw.circle(state.player.x, state.player.y, state.player.radius + 1, "#20243a")
  draw.circle(state.player.x, state.player.y, state.player.radius - 0.5, "#dfe9ff")
end

local function glow(area, x, y, radius, color)
  if area then
    draw.mask(area)
    draw.radial_gradient(x, y, radius, color)
  end
end

local function flicker(state)
  return 0.96 + 0.02 * graze.sin(state.frame / 3) + 0.02 * graze.sin(state.frame / 7.3)
end

local function draw_flame(state, x, y, size)
  draw.circle(x, y, size * (4 * flicker(state) - 3), "#ff8a2a")
  draw.circle(x, y, size / 2, "#fff3b0")
end

local function draw_trail(path)
  local along = 20
  for i = 3, #path, 2 do
    local x, y, dx, dy = path[i - 2], path[i - 1], path[i] - path[i - 2], path[i + 1] - path[i - 1]
    local length = math.sqrt(dx * dx + dy * dy)
    while along < length do
      draw.circle(x + dx * along / length, y + dy * along / length, 1.5, "#ffd27a90")
      along = along + 14
    end
    along = along - length
  end
end

-- Darkens all that no light reaches, and then draws what shines by itself.
function view.light(state, scene)
  local player, blaze, torch = state.player, state.blaze, scene.settings.torch
  local heat = blaze and math.max(1 - blaze.age / BLAZE_SECONDS, 0) or 0
  local fires = state.world:shapes("fire")
  local light = draw.canvas(function()
    draw.clear("#2a3050")
    draw.blend("add")
    glow(scene.shine(state, player, torch), player.x, player.y, torch * flicker(state), "#ffdca0")
    for _, fire in ipairs(fires) do
      glow(scene.shine(state, fire, 340), fire.x, fire.y, 340 * flicker(state), "#ffa050")
    end
  end)
  local left, top, width, height = draw.view()
  draw.blend("multiply")
  draw.image(light, left, top, { width = width, height = height })
  draw.blend("add")
  if heat > 0 then
    glow(blaze.area, blaze.x, blaze.y, blaze.radius * 1.5, { 1, 0.55, 0.15, heat })
    draw.mask()
    for i = 1, #state.ashes, 2 do
      draw.circle(state.ashes[i], state.ashes[i + 1] - 12 * (1 - heat), 2.5 * heat, "#ff6a20")
    end
  end
  draw.blend()
  draw.world(state.world, STONE)
  draw_trail(state.trail or {})
  for _, brazier in ipairs(state.braziers) do
    draw.circle(brazier.x, brazier.y, 13, "#c98f45", 2)
  end
  for _, fire in ipairs(fires) do
    draw_flame(state, fire.x, fire.y, 10)
  end
  draw_flame(state, player.x + 6, player.y - 6, state.rest <= 0 and 4.5 or 2.5)
end

local function bar(y, part, color)
  draw.rounded_rect(224, y, 120, 7, 3, "#ffffff20")
  draw.rounded_rect(224, y, 120 * math.min(math.max(part, 0), 1), 7, 3, color)
end

-- Health, the flare, the score and messages, in scene pixels.
function view.hud(state, settings)
  if state.bitten > 0 and not state.outcome then
    draw.rect(0, 0, 800, 480, { 0.8, 0.05, 0.1, state.bitten / 2 })
  end
  draw.rounded_rect(208, 8, 384, 32, 16, PANEL)
  bar(15, state.health / settings.health, "#ff5a6a")
  bar(26, 1 - state.rest / settings.flare_rest, "#ffc060")
  local lit = #state.world:shapes("fire")
  draw.text(("%d of %d lit"):format(lit, #state.braziers), 360, 14, "#ffd9a0")
  draw.text(("%d burnt"):format(state.score), 576, 14, "#a9e6b2", { align = "right" })
  if state.outcome then
    draw.rounded_rect(190, 180, 420, 120, 14, PANEL)
    draw.text(HEADLINES[state.outcome], 400, 200, "#ffd27a", { align = "center", size = 32 })
    draw.text("Enter or Start to play again", 400, 256, "#c9c2d8", CENTERED)
  elseif state.frame < 420 then
    draw.rounded_rect(130, 436, 540, 32, 16, PANEL)
    draw.text("Light every brazier. Arrows to move, Space to flare.", 400, 442, "#c9c2d8", CENTERED)
  end
end

return view
