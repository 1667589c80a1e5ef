-- What history costs a frame, and how soon a save takes effect.
local bench = require "tests.support.bench"
local host = require "tests.support.host"

local FRAME = 1 / 60

-- Runs a bundled scene under a mod that prints the CPU time of these frames, set-up left out.
local function seconds_per_frame(args, frames, env)
  local timer = host.file(
    "timer.lua",
    ([[local graze, start = require "graze"
      return { update = function()
        if graze.frame() == 60 then start = os.clock() end
        if graze.frame() == 60 + %d then print(os.clock() - start) end
      end }]]):format(frames)
  )
  local words = { "--watch", "--frames", frames + 60, "--mod", timer, table.unpack(args) }
  env.GRAZE_UNPACED = "1"
  local result = host.run(words, { env = env, timeout = 300 })
  return assert(tonumber(result.stdout), result.stderr) / frames
end

-- Medians of runs that take turns, so that a noisy moment falls on both.
local function with_and_without_history(args, frames, env)
  local with, without = {}, {}
  for i = 1, 5 do
    with[i] = seconds_per_frame(args, frames, env)
    without[i] = seconds_per_frame({ "--history-limit", 0, table.unpack(args) }, frames, env)
  end
  return bench.median(with), bench.median(without)
end

local SMALL = "local shown; return { update = function() shown = shown or print(N) or true end }"

local LARGE = [[
  local graze, scene, shown = require "graze", {}
  local Ball = {}
  function scene.load(state)
    state.world, state.balls = graze.World(), {}
    for i = 1, 100000 do
      local ball = graze.Circle(math.random() * 6000, math.random() * 6000, 4)
      local fields = { vx = math.random(99), vy = math.random(99), response = "cross", data = DATA }
      state.balls[i] = state.world:add(ball, fields)
    end
  end
  function scene.update(state, dt)
    state.world:step(dt)
    state.overlaps = state.world:count_pairs()
    shown = shown or print(N) or true
  end
  return scene]]

-- Each save changes the N of this source.
local function save_to_effect(source)
  local function version(n)
    return (source:gsub("print%(N%)", "print(" .. n .. ")"))
  end
  local file = host.file("main.lua", version(0))
  local command = ("%s %s --headless --watch 2>/dev/null"):format(
    host.quote(host.binary),
    host.quote(file)
  )
  local output, times = assert(io.popen(command)), {}
  assert(output:read() == "0")
  for n = 1, 50 do
    host.sleep(0.05 + n * FRAME / 50) -- at every phase of the frame
    local saved = host.now()
    host.write(file, version(n))
    assert(output:read() == tostring(n))
    times[n] = host.now() - saved
  end
  host.write(file, "require('graze').quit()")
  output:close()
  return bench.median(times), math.max(table.unpack(times))
end

bench.heading("Live editing")

if bench.wanted("history, platformer") then
  local with, without = with_and_without_history({ "platformer", "--headless" }, 3000, {})
  bench.row { name = "history, platformer", graze = with - without, limit = FRAME * 0.05 }
  bench.row {
    name = "  its frame, headless",
    graze = with,
    peer = without,
    peer_name = "history off",
  }
  local display <close> = host.display()
  with, without = with_and_without_history({ "platformer" }, 600, display.env)
  bench.row {
    name = "  its frame, in a window",
    graze = with,
    peer = without,
    peer_name = "history off",
  }
end

if bench.wanted("history, swarm") then
  local with, without = with_and_without_history(
    { "swarm", "--headless", "--set", "count=100000" },
    480,
    {}
  )
  bench.row {
    name = "history, swarm(100,000)",
    graze = with,
    peer = without,
    peer_name = "history off",
  }
end

for _, case in ipairs {
  { "save to effect", SMALL },
  { "save to effect, 100,000 bodies", (LARGE:gsub("DATA", "nil")) },
  { "save to effect, 100,000 with data", (LARGE:gsub("DATA", "setmetatable({ hp = 3 }, Ball)")) },
} do
  if bench.wanted(case[1]) then
    local median, worst = save_to_effect(case[2])
    bench.row { name = case[1], graze = median, limit = 0.1 }
    bench.row { name = "  worst of 50", graze = worst, limit = 0.1 }
  end
end
