-- How the game looks. Nothing here changes who wins.
local graze = require "graze"
local draw = graze.draw

local view = {}

local SHIP, TURRET, GEM = 1, 2, 3
local BULLETS = { mask = { "bullet", "dart" }, colors = { bullet = "#ff5c9dd0", dart = "#ffe66b" } }
local CENTERED = { align = "center", size = 16 }
local HEADLINES = { won = "Every gem in %.1f s!", lost = "Shot down" }

local function sprite(frame, x, y, angle, scale, opacity)
  local options = { frame = frame, frame_width = 96, centered = true, opacity = opacity }
  options.angle, options.scale = angle, scale or 0.5
  draw.image("things.png", x, y, options)
end

-- The floor, in the world's coordinates.
function view.background()
  local left, top, width, height = draw.view()
  draw.clear("#0e132b")
  for x = left - left % 64, left + width, 64 do
    draw.rect(x, top, 1, height, "#171e42")
  end
  for y = top - top % 64, top + height, 64 do
    draw.rect(left, y, width, 1, "#171e42")
  end
end

local function draw_player(state)
  local x, y, angle = state.player.x, state.player.y, graze.atan(state.dy, state.dx)
  for ghost = 1, state.dash > 0 and 3 or 0 do
    sprite(SHIP, x - state.dx * ghost * 12, y - state.dy * ghost * 12, angle, 0.5, 0.4 / ghost)
  end
  if state.rest <= 0 then
    draw.circle(x, y, 17, "#4cf0ff70", 1)
  end
  sprite(SHIP, x, y, angle, 0.5, state.safe > 0 and state.frame % 10 < 5 and 0.35 or 1)
  local gem = state.world:nearest(x, y, "gem")
  if gem then
    local scale = 30 / math.max(gem:center_distance(state.player), 30)
    draw.circle(x + (gem.x - x) * scale, y + (gem.y - y) * scale, 2.5, "#5dffb0")
  end
end

-- Shields, gems and messages, in scene pixels.
function view.hud(state)
  if state.safe > 1.2 and not state.outcome then
    draw.rect(0, 0, 800, 480, { 1, 0.2, 0.35, state.safe - 1.2 })
  end
  draw.rounded_rect(280, 8, 240, 32, 16, "#070a1ad8")
  sprite(SHIP, 308, 25, -math.pi / 2, 0.4)
  draw.text(("Shields %d"):format(state.shields), 324, 14, "#bff4ff")
  sprite(GEM, 428, 24, 0, 0.36)
  draw.text(("%d to go"):format(state.gems), 443, 14, "#8dffcb")
  if state.outcome then
    draw.rounded_rect(190, 180, 420, 120, 14, "#070a1ae8")
    local headline = HEADLINES[state.outcome]:format(state.frame / 60)
    draw.text(headline, 400, 200, "#ffe66b", { align = "center", size = 32 })
    draw.text("Enter or Start to play again", 400, 256, "#aab6e8", CENTERED)
  elseif state.frame < 420 then
    draw.rounded_rect(130, 436, 540, 32, 16, "#070a1ad8")
    draw.text(
      "Take every gem. Arrows to move, Space to dash through.",
      400,
      442,
      "#aab6e8",
      CENTERED
    )
  end
end

function view.follow(state)
  draw.follow(state.player, { bounds = { state.map:bounds() }, lag = 0.12, zoom = 0.85 })
end

-- Bullets, walls, turrets, gems and the player, in the world's coordinates.
function view.world(state)
  local player, area = state.player, graze.Rect(state.map:bounds())
  draw.world(state.world, BULLETS)
  state.map:draw()
  for _, turret in ipairs(state.turrets) do
    local eye = turret.body
    if turret.aim > 0 then
      draw.line(
        eye.x,
        eye.y,
        player.x,
        player.y,
        { 1, 0.9, 0.42, math.min(0.2 + turret.aim * 0.6, 1) }
      )
    end
    sprite(TURRET, eye.x, eye.y, turret.aim > 0 and turret.angle or state.frame / 50 + eye.x)
  end
  for _, gem in ipairs(state.world:query(area, "gem")) do
    sprite(GEM, gem.x, gem.y + 2 * graze.sin(state.frame / 12))
  end
  draw_player(state)
end

return view
