-- Films a real window while its scene is edited, for the README. Run by `make pictures`.
local host = require "tests.support.host"

local FONT = host.root .. "/assets/fonts/Go-Mono.ttf"
local FRAMES_PER_SHOT = 4

local source = [[
local graze = require "graze"
local scene = { width = 640, height = 400 }

function scene.load(state)
  state.world = require("arena").build()
  state.balls = state.world:shapes("ball")
end

function scene.update(state, dt)
  state.world:step(dt)
  print(graze.frame())
end

function scene.draw(state)
  graze.draw.world(state.world, { color = "slategray" })
  for _, ball in ipairs(state.balls) do
    graze.draw.fill(ball, "white")
  end
end

return scene]]

local ARENA = [[
local graze = require "graze"
return { build = function()
  local world = graze.World()
  world:add(graze.Polygon { 0, 0, 640, 0, 640, 400, 630, 400, 630, 10, 10, 10, 10, 400, 0, 400 })
  world:add(graze.Polygon { 10, 400, 10, 330, 320, 385, 630, 330, 630, 400 })
  world:add(graze.Capsule(130, 250, 250, 210, 12))
  world:add(graze.Circle(450, 220, 44))
  for i = 0, 23 do
    local speed = { vx = math.random(-160, 160), vy = math.random(-120, 120) }
    speed.layer, speed.response = "ball", "bounce"
    world:add(graze.Circle(60 + i % 12 * 46, 50 + i // 12 * 60, 8 + i % 5), speed)
  end
  return world
end }]]

-- Each is typed, saved, and watched for a number of shots.
local EDITS = {
  { caption = "graze main.lua", shots = 14 },
  { caption = "Save: the game goes on, in gold", from = '"white"', to = '"gold"', shots = 22 },
  {
    caption = "A mistake only pauses it",
    from = "  state.world:step",
    to = "  for _, ball in ipairs(state.bals) do\n    ball.vy = ball.vy + 9\n  end\n%0",
    shots = 1,
    fails = true,
  },
  { caption = "Mend it, and it carries on", from = "state.bals", to = "state.balls", shots = 40 },
}

local folder = host.folder { ["main.lua"] = source, ["arena.lua"] = ARENA }
local display <close> = host.display()

local function run(...)
  local result = host.execute({ ... }, { env = display.env, cwd = folder })
  return assert(result.status == 0 and result.stdout, result.stderr)
end

local function paint_source(before, caption, file)
  local words = { "convert", "-size", "480x400", "xc:#1b2030", "-font", FONT, "-pointsize", 13 }
  local function text(line, y, color)
    local place = ("+%d+%d"):format(12 + 8 * #line:match("^ *"), y)
    table.move(
      { "-fill", color, "-annotate", place, line:match("^ *(.*)") },
      1,
      5,
      #words + 1,
      words
    )
  end
  text(caption, 20, "#ffd166")
  local y = 44
  for line in source:gsub("  print[^\n]*\n", ""):gmatch("([^\n]*)\n?") do
    if line ~= "" then
      text(line, y, before:find(line, 1, true) and "#aab3c8" or "#6fdc8c")
    end
    y = y + 15
  end
  words[#words + 1] = file
  run(table.unpack(words))
end

local game <close> = host.start(
  { "main.lua", "--seed", 3 },
  { env = display.env, cwd = folder, timeout = 600 }
)
local window = run("xdotool", "search", "--sync", "--onlyvisible", "--name", "."):match("%d+")
local film, count = { "convert", "-loop", 0 }, 0

for number, edit in ipairs(EDITS) do
  local before = source
  if edit.from then
    source = source:gsub(edit.from, edit.to, 1)
    host.write(folder .. "/main.lua", source)
    game:signal("CONT")
    game:wait_for(edit.fails and "traceback" or "reloaded", "stderr")
    host.sleep(edit.fails and 0.5 or 0)
  end
  game:signal("STOP")
  paint_source(before, edit.caption, number .. ".png")
  for _ = 1, edit.shots do
    -- Stopped while each picture is taken, so that a slow machine makes the same film.
    if not edit.fails then
      local frame = tonumber(game:stdout():match("(%d+)\n$") or 0) + FRAMES_PER_SHOT
      game:signal("CONT")
      game:wait_for("^" .. frame .. "$")
      game:signal("STOP")
    end
    count = count + 1
    local shot = ("shot-%d.png"):format(count)
    run("import", "-silent", "-window", window, shot)
    run("convert", number .. ".png", shot, "+append", "+repage", shot)
    table.move({ "-delay", edit.fails and 260 or 8, shot }, 1, 3, #film + 1, film)
  end
end
game:signal("CONT")

table.move({ "+dither", "-colors", 64, "+remap", "-layers", "optimize" }, 1, 6, #film + 1, film)
film[#film + 1] = host.root .. "/docs/images/live-edit.gif"
run(table.unpack(film))
