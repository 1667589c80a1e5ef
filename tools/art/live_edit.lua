-- Films a real window while its scene is edited, for the docs. Run by `make pictures`.
local host = require "tests.support.host"

local FONT = host.root .. "/assets/fonts/Go-Mono.ttf"
local FRAMES_PER_SHOT = 4

local source = [[
local graze = require "graze"
local scene = { width = 720, height = 440 }

local JUMP, GRAVITY = 330, 900

function scene.load(state)
  state.world = graze.World()
  state.world:add(graze.Rect(0, 350, 720, 90))
  state.world:add(graze.Rect(470, 230, 200, 16))
  state.hero = state.world:add(
    graze.Circle(40, 334, 16), { layer = "hero" })
  state.vy = 0
end

function scene.update(state, dt)
  local input = graze.input
  state.vy = input.pressed "space" and -JUMP
    or state.vy + GRAVITY * dt
  local step = state.world:walk(state.hero,
    input.direction() * 200 * dt, state.vy * dt)
  state.vy = step.ground and 0 or state.vy
  print(graze.frame())
end

scene.draw = require "view"
return scene]]

local VIEW = [[
local draw = require("graze").draw
return function(state)
  draw.clear "#3d5a80"
  for _, shape in ipairs(state.world:shapes "default") do
    draw.fill(shape, "#7fb069")
  end
  draw.fill(state.hero, "#ff9f43")
end]]

-- It starts paused, so that the film starts with the run.
local INPUT = "1 down f2\n1 down right\n78 down space\n80 up space\n140 up right\n"

local folder = host.folder { ["main.lua"] = source, ["view.lua"] = VIEW, ["input.txt"] = INPUT }
local display <close> = host.display()

local function run(...)
  local result = host.execute({ ... }, { env = display.env, cwd = folder })
  return assert(result.status == 0 and result.stdout, result.stderr)
end

local function paint_source(before, caption, file)
  local words = { "convert", "-size", "440x440", "xc:#1b2030", "-font", FONT, "-pointsize", 13 }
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
  { "main.lua", "--input", "input.txt" },
  { env = display.env, cwd = folder, timeout = 600 }
)
local window = run("xdotool", "search", "--sync", "--onlyvisible", "--name", "."):match("%d+")
run("xdotool", "windowmove", window, 0, 0, "windowfocus", "--sync", window)
local film, count = { "convert", "-loop", 0 }, 0

local function shoot(hundredths)
  count = count + 1
  local shot = ("shot-%d.png"):format(count)
  run("import", "-silent", "-window", window, "window.png")
  run("convert", "source.png", "window.png", "+append", "+repage", shot)
  table.move({ "-delay", hundredths, shot }, 1, 3, #film + 1, film)
end

local function act(hundredths, ...)
  run("xdotool", ...)
  host.sleep(0.4)
  shoot(hundredths)
end

local function caption(text)
  paint_source(source, text, "source.png")
end

-- Stopped while each picture is taken, so that a slow machine makes the same film.
local function play(first, last)
  game:signal("STOP")
  run("xdotool", "key", "F2")
  for frame = first, last, FRAMES_PER_SHOT do
    game:signal("CONT")
    game:wait_for("^" .. frame .. "$")
    game:signal("STOP")
    shoot(7)
  end
  game:signal("CONT")
end

local function save(from, to, text)
  local before = source
  source = source:gsub(from, to, 1)
  host.write(folder .. "/main.lua", source)
  game:wait_for("reloaded", "stderr")
  paint_source(before, text, "source.png")
  act(130, "mousemove", 360, 60)
end

local function hero_x(frame)
  return math.floor(40 + frame * 200 / 60)
end

caption("The jump falls short")
play(4, 132)
caption("F1, and drag time back")
act(40, "key", "F2", "F1", "mousemove", 640, 430, "mousedown", 1)
for x = 590, 340, -50 do
  act(10, "mousemove", x, 430)
end
run("xdotool", "mouseup", 1, "key", "F4")
local frame = tonumber(host.poll(function()
  host.sleep(0.3)
  return game:stdout():match("(%d+)\n$")
end))
caption("Click the hero, to see where it will go")
act(140, "mousemove", hero_x(frame), 334, "click", 1, "mousemove", 360, 60)
save("330", "430", "Save: the arc moves")
save("430", "530", "Save: the arc moves")
host.write(host.root .. "/docs/images/overlay.png", host.read(folder .. "/window.png"))
save("470, 230", "430, 250", "Edit load: the level changes round you")
caption("F2 plays on, with the same input")
run("xdotool", "key", "F1")
play(frame + FRAMES_PER_SHOT, 160)
shoot(150)

table.move({ "+dither", "-colors", 96, "+remap", "-layers", "optimize" }, 1, 6, #film + 1, film)
film[#film + 1] = host.root .. "/docs/images/live-edit.gif"
run(table.unpack(film))
