-- Drawing and start-up beside LÖVE, in real windows on one display: $DISPLAY, or else an Xvfb.
-- Times are by the wall clock, since the display and OpenGL's threads do part of the work.
local bench = require "tests.support.bench"
local host = require "tests.support.host"

local FRAMES, ROUNDS = 40, 5

local server <close> = not os.getenv("DISPLAY") and host.display() or nil
local display = server and server.env.DISPLAY or os.getenv("DISPLAY")

local folder = host.folder()
for _, name in ipairs { "conf", "main", "scene", "workload", "world" } do
  host.write(
    ("%s/%s.lua"):format(folder, name),
    host.read(("tests/bench/draw/%s.lua"):format(name))
  )
end

local function write_sprite(side)
  host.write_png(folder .. "/sprite.png", side, side, function(x, y)
    local from_middle = math.sqrt((x + 0.5 - side / 2) ^ 2 + (y + 0.5 - side / 2) ^ 2)
    local cover = math.max(0, math.min(side / 2 - from_middle + 0.5, 1))
    return x * 255 // side, y * 255 // side, 200, math.floor(cover * 255)
  end)
end

local GRAZE = "GRAZE_UNPACED=1 " .. host.quote(host.binary) .. " --frames $DRAW_FRAMES "
local COMMANDS = { graze = GRAZE .. "scene.lua", world = GRAZE .. "world.lua", love = "love ." }

local function seconds_to_run(program, kind, frames)
  local line = "cd %s && export DISPLAY=%s DRAW_KIND=%s DRAW_FRAMES=%d && %s"
  line = line:format(host.quote(folder), host.quote(display), kind, frames, COMMANDS[program])
  local start = host.now()
  assert(os.execute(line), program .. " failed")
  return host.now() - start
end

-- The two take turns, so that a busy spell on the machine falls on both.
local function compare(name, target, measure)
  if not bench.wanted(name) then
    return
  end
  local ours, theirs = {}, {}
  for round = 1, ROUNDS do
    ours[round], theirs[round] = measure("graze"), measure("love")
  end
  bench.row {
    name = name,
    graze = bench.median(ours),
    peer = bench.median(theirs),
    peer_name = "LOVE",
    target = target,
  }
end

local function per_frame(kind)
  return function(program)
    return (seconds_to_run(program, kind, FRAMES + 2) - seconds_to_run(program, kind, 2)) / FRAMES
  end
end

bench.heading("Drawing, a frame")
compare("10,000 circles", 3, per_frame("circles"))
write_sprite(16)
compare("10,000 sprites, 16 px", 1, per_frame("sprites"))
compare("10,000 turned sprites, 16 px", 1, per_frame("turned"))
write_sprite(32)
compare("10,000 sprites, 32 px", 1, per_frame("sprites"))
compare("start, one frame and exit", 2, function(program)
  return seconds_to_run(program, "empty", 1)
end)

local function alone(name, kind, program)
  if bench.wanted(name) then
    local times = {}
    for round = 1, ROUNDS do
      times[round] = per_frame(kind)(program)
    end
    bench.row { name = name, graze = bench.median(times), limit = 1 / 60 }
  end
end

alone("draw.world, 100,000 in view", "world", "world")
alone("1,000 small triangles", "triangles", "graze")
alone("a masked light over the scene", "light", "graze")
