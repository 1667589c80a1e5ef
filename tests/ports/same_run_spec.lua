-- A run made on this machine is the same run on every port.
local lfs = require "lfs"
local host = require "tests.support.host"
local ports = require "tests.support.ports"

local KEYS = { "right", "space", "left", "d", "up", "s", "mouse1", "w", "a", "down" }

local function played()
  local lines = {}
  for i = 0, 27 do
    local frame, key = 1 + 20 * i, KEYS[i % #KEYS + 1]
    local text = "%d pointer %d %d\n%d down %s\n%d up %s\n"
    lines[i + 1] = text:format(frame, i * 137 % 800, i * 89 % 480, frame, key, frame + 19, key)
  end
  return host.file("play.txt", table.concat(lines))
end

local function record(scene)
  local folder = host.folder()
  -- An emulated processor takes a quarter of a second over a frame of horde.
  local frames = scene == "horde" and 150 or 600
  local args = { scene, "--headless", "--frames", frames, "--input", played() }
  table.move({ "--record", "run.txt", "--screenshot", "last.png" }, 1, 4, #args + 1, args)
  local result = host.run(args, { cwd = folder })
  assert.equal(0, result.status, result.stderr)
  assert.matches("#: checksum ", host.read(folder .. "/run.txt"))
  return folder
end

-- An emulated processor takes many times as long over a frame.
local function replay(port, scene, folder)
  local args = { scene, "--headless", "--input", "run.txt", "--time-limit", 0 }
  table.move({ "--screenshot", port .. ".png" }, 1, 2, #args + 1, args)
  return ports.run(port, args, { cwd = folder, timeout = 600 })
end

local NUMBERS = [[
  local graze = require "graze"
  local t, keys = { 10, 20, b = 1, a = 2, [2.5] = 3, [true] = 4, [1 << 40] = 5 }, {}
  for key in pairs(t) do keys[#keys + 1] = tostring(key) end
  print(table.concat(keys, " "), math.random(1 << 50), math.maxinteger, 0.1 + 0.2, 1e15, 2^53, 1e100)
  print(("%.17g "):rep(4):format(graze.sin(1e6), graze.atan(3, -7), graze.exp(2.5), graze.pow(3, 0.3)))
  t.world = graze.World()
  t.world:add(graze.Polygon { 0, 0, 9, 1, 4, 7 }, { type = "dynamic", spin = 3 })
  t.world:step(1 / 60)
  print((graze.snapshot(t):gsub(".", function(c) return ("%02x"):format(c:byte()) end)))]]

local COUNTER = [[
  local storage = require("graze").storage
  return { id = "counter", update = function()
    local runs = storage.read "runs" or {}
    runs[#runs + 1] = "é" .. #runs + 0.5
    storage.write("runs", runs)
    print(table.concat(runs, " "))
  end }]]

describe("on every port", function()
  for file in lfs.dir(host.root .. "/scripts/scenes") do
    local scene = file:match "^[%a_]+"
    if scene and scene ~= "gallery" then
      it(scene .. " replays with its checksums", function()
        local folder = record(scene)
        for port in pairs(ports.COMMANDS) do
          local result = replay(port, scene, folder)
          assert.same({ port, 0, "" }, { port, result.status, result.stderr })
        end
        -- Some of the others show how long their frame took.
        if scene == "platformer" or scene == "breakout" then
          local here = host.read_png(folder .. "/last.png").bytes
          assert.is_true(here == host.read_png(folder .. "/windows.png").bytes)
        end
      end)
    end
  end

  it("a recording that does not match is noticed", function()
    local folder = record "circles"
    local changed = host.read(folder .. "/run.txt"):gsub("\n1 down right", "\n1 down left")
    host.write(folder .. "/run.txt", changed)
    for port in pairs(ports.COMMANDS) do
      assert.matches("diverges", replay(port, "circles", folder).stderr)
    end
  end)

  it("numbers, key order and a snapshot's bytes are the same", function()
    local expected = host.run_scene(NUMBERS)
    assert.equal("", expected.stderr)
    for port in pairs(ports.COMMANDS) do
      local result = ports.run(port, { "main.lua", "--headless" }, { cwd = expected.folder })
      assert.same({ port, expected.stdout }, { port, result.stdout })
    end
  end)

  it("a save moves from one to the next", function()
    local folder = host.folder { ["main.lua"] = COUNTER }
    local options = { cwd = folder, env = { XDG_DATA_HOME = folder } }
    local args = { "main.lua", "--headless", "--frames", 1 }
    host.run(args, options)
    for port in pairs(ports.COMMANDS) do
      ports.run(port, args, options)
    end
    assert.equal("é0.5 é1.5 é2.5 é3.5 é4.5\n", host.run(args, options).stdout)
  end)

  it("an endless loop is stopped at its line", function()
    local path = host.file("main.lua", "return { update = function()\nwhile true do end\nend }")
    for port in pairs(ports.COMMANDS) do
      local result = ports.run(port, { path, "--headless", "--time-limit", 0.2 })
      assert.matches("main.lua:2: stopped after the time limit", result.stderr)
    end
  end)
end)
