-- Dynamic bodies, joints and a crowd keep their bits through a rewind and a reload.
local host = require "tests.support.host"
local live = require "tests.support.live"

local LOAD = [[
  local world = graze.World()
  state.world, world.gravity_y = world, 400
  for _, wall in ipairs { graze.Rect(-99, 0, 198, 9), graze.Rect(-99, -999, 9, 999), graze.Rect(90, -999, 9, 999) } do
    world:add(wall, { type = "static", layer = "wall" })
  end
  local paddle = world:add(graze.Box(0, -45, 80, 6), { type = "dynamic" })
  world:join("hinge", paddle, nil, { motor_speed = 3 })
  for i = 1, 15 do
    world:add(graze.Box(i * 11 - 85, -100 - i * 15, 12, 9, i), { type = "dynamic" })
    world:add(graze.Circle(i * 10 - 80, -400, 4), { type = "crowd", layer = "mob" })
  end
  state.field = world:flow(70, -20, { radius = 4, mask = "wall" })
]]

local function stirred(version)
  return live.scene {
    top = "local VERSION = " .. version,
    load = LOAD,
    update = "state.field:steer('mob', 200); state.world:step(1 / 60); local sum = 0;"
      .. "for i, b in ipairs(state.world:shapes()) do sum = sum + i * (b.x + b.y + b.vx + b.spin) end",
    show = "VERSION, state.n, ('%a'):format(sum)",
  }
end

-- The frame and the sum of each line.
local function frames_of(text)
  local frames = {}
  for frame, sum in text:gmatch("%d+%s+(%d+)%s+(%S+)\n") do
    frames[#frames + 1] = { tonumber(frame), sum }
  end
  return frames
end

local function assert_undisturbed(frames)
  local last = 0
  for _, line in ipairs(frames) do
    last = math.max(last, line[1])
  end
  local plain = frames_of(host.run_scene(stirred(1), { "--frames", last }).stdout)
  assert.are_not.equal(plain[last - 1][2], plain[last][2])
  for _, line in ipairs(frames) do
    assert.same(plain[line[1]], line)
  end
end

describe("solid bodies", function()
  it("go on from a rewind with the same bits", function()
    local input = host.file("in.txt", "150 down f3\n180 up f3\n190 down f2\n190 up f2\n")
    local frames =
      frames_of(host.run_scene(stirred(1), { "--input", input, "--frames", 300 }).stdout)
    assert.is_true(frames[#frames][1] < #frames - 10)
    assert_undisturbed(frames)
  end)

  it("go on from a reload with the same bits", function()
    local options = { env = { GRAZE_UNPACED = "1" } }
    local game <close> = live.start(
      { ["main.lua"] = stirred(1) },
      { "--headless", "--watch" },
      options
    )
    game:prints("^1%s+100%s")
    local frame = game:save({ ["main.lua"] = stirred(2) }):match("^2 (%d+)")
    game:prints("^2%s+" .. frame + 100 .. "%s")
    assert.equal(0, game:count_said("replaying"))
    assert_undisturbed(frames_of(game.process:stdout()))
  end)
end)
