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

local SMALL =
  "local shown; return { update = function() if shown ~= SAVE then shown = SAVE; print(SAVE) end end }"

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
    if shown ~= SAVE then shown = SAVE; print(SAVE) end
  end
  return scene]]

-- Each save changes the SAVE of this source.
local function save_to_effect(source)
  local function version(n)
    return (source:gsub("SAVE", n))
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

-- Prints a full collection's time, then the process's time for each frame and the save that it runs.
local TABLES = [[
  local scene, last = {}
  function scene.load(state)
    state.rows = {}
    while collectgarbage "count" < MEGABYTES * 1000 do
      local row = {}
      for i = 1, 1000 do row[i] = { x = i, y = i / 2, hp = 3, name = "foe" } end
      state.rows[#state.rows + 1] = row
    end
  end
  function scene.update(state)
    if not last then
      local times = {}
      for i = 1, 3 do
        local start = os.clock()
        collectgarbage()
        times[i] = os.clock() - start
      end
      table.sort(times)
      print("collection", times[2])
    else
      print("frame", SAVE, os.clock() - last)
    end
    state.rows[1][1].x, last = state.rows[1][1].x + 1, os.clock()
  end
  return scene]]

local function large_game(megabytes)
  local function version(n)
    return (TABLES:gsub("MEGABYTES", megabytes):gsub("SAVE", n))
  end
  local file = host.file("main.lua", version(0))
  local words = { file, "--headless", "--watch", "--record", file .. ".txt" }
  local game <close> = host.start(words, { timeout = 300 })
  local collection, worst, saves = tonumber(game:wait_for("^collection\t(.+)")), 0, {}
  for _ = 1, 300 do
    worst = math.max(worst, tonumber(game:wait_for("^frame\t0\t(.+)")))
  end
  for n = 1, 5 do
    for _ = 1, 30 do
      game:wait_for("^frame")
    end
    host.write(file, version(n))
    saves[n] = tonumber(game:wait_for("^frame\t" .. n .. "\t(.+)"))
  end
  local peak = host.read(("/proc/%d/status"):format(game:pid())):match("VmHWM:%s*(%d+)") / 1024
  local function row(name, seconds, target)
    bench.row {
      name = name,
      graze = seconds,
      peer = collection,
      peer_name = "a full collection",
      target = target,
    }
  end
  row(("%d MB of tables: a save"):format(megabytes), bench.median(saves), 1 / 3)
  row("  worst frame, recording", worst, 1)
  bench.row { name = "  peak memory", graze = peak, limit = 512 + 256, unit = "MiB" }
end

for _, megabytes in ipairs { 20, 200 } do
  if bench.wanted(megabytes .. " MB of tables") then
    large_game(megabytes)
  end
end
