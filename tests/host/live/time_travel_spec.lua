-- The host's keys, pressed by an input file. There they count ticks, which go on in a pause.
local host = require "tests.support.host"
local live = require "tests.support.live"

local function walker(step, load)
  return live.scene {
    load = "state.x = 0; state.dice = coroutine.wrap(function() while true do coroutine.yield(math.random(1e6)) end end);"
      .. (load or ""),
    update = "state.x = state.x + (graze.input.down('d') and " .. step .. " or 0)",
    show = "state.n .. ' ' .. state.x .. ' ' .. state.dice()",
  }
end

local function taps(key, first, count)
  local lines = {}
  for tick = first, first + count - 1 do
    lines[#lines + 1] = ("%d down %s\n%d up %s\n"):format(tick, key, tick, key)
  end
  return table.concat(lines)
end

local function lines_of(source, input, frames)
  local args = { "--input", host.file("in.txt", "3 down d\n8 up d\n" .. input), "--frames", frames }
  local result, lines = host.run_scene(source, args), {}
  assert.same({ 0, "" }, { result.status, result.stderr })
  for line in result.stdout:gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines
end

describe("time travel", function()
  it("pauses, and steps a frame at a time", function()
    assert.equal(6, #lines_of(walker(1), taps("f2", 5, 1) .. taps("f4", 20, 2), 100))
  end)

  it("takes keys in their order, though they come at once", function()
    local function frames(input)
      return (table.concat(lines_of(live.scene {}, taps("f2", 5, 1) .. input, 8), " "))
    end
    assert.equal("1 2 3 4 4 5 6 7", frames(taps("f3", 8, 1) .. taps("f2", 8, 1)))
    assert.equal("1 2 3 4 5 6 7 8", frames(taps("f4", 8, 1) .. taps("f2", 8, 1)))
    assert.equal("1 2 3 4 2 3 4 5", frames(taps("f3", 8, 1):rep(3) .. taps("f2", 8, 1)))
    assert.equal("1 2 3 4 1 2 3 4", frames(taps("f3", 8, 1) .. taps("f5", 8, 1)))
  end)

  it("steps back, and plays the same input, coroutines and random numbers again", function()
    local lines = lines_of(walker(1), taps("f3", 11, 6) .. taps("f2", 20, 1), 16)
    assert.matches("^5 3 ", lines[5])
    assert.same({ table.unpack(lines, 5, 10) }, { table.unpack(lines, 11, 16) })
  end)

  it("steps rigid bodies, joints and a crowd back, and then on with the same bits", function()
    local scene = live.scene {
      load = [[
        local world = graze.World()
        state.world, world.gravity_y = world, 900
        world:add(graze.Rect(-500, 60, 1000, 10))
        for i = 1, 5 do
          local box = world:add(graze.Box(9 * i, 50 - 12 * i, 10, 10, i), { type = "dynamic" })
          state.joint, state.box = world:join("rope", box, state.box or world:shapes()[1]), box
          world:add(graze.Circle(8 * i, 55, 4), { type = "crowd", vx = -9 * i })
        end
        state.joint.collide = true]],
      update = "state.world:step(1 / 60)",
      show = "('%d %a %a'):format(state.n, state.box.angle, state.joint.force)",
    }
    local lines = lines_of(scene, taps("f3", 41, 6) .. taps("f2", 50, 1), 46)
    assert.same({ table.unpack(lines, 35, 40) }, { table.unpack(lines, 41, 46) })
  end)

  for name, load in pairs { small = "", large = "state.big = ('x'):rep(4e7)" } do
    it("rewinds ten seconds of a " .. name .. " game" .. (load == "" and "" or " #long"), function()
      local lines =
        lines_of(walker(1, load), "3001 down f3\n3214 up f3\n" .. taps("f4", 3300, 1), 3001)
      local frame = tonumber(lines[3001]:match("%d+"))
      assert.is_true(frame <= 2400, "went back only to " .. frame)
      assert.equal(lines[frame], lines[3001])
    end)
  end

  it("goes back faster the longer the key is held", function()
    local function frames_back(ticks)
      local input = ("1001 down f3\n%d up f3\n"):format(1001 + ticks) .. taps("f4", 1300, 1)
      return 1001 - tonumber(lines_of(walker(1), input, 1001)[1001]:match("%d+"))
    end
    local first, second, third = frames_back(50), frames_back(100), frames_back(150)
    assert.is_true(first < second - first and second - first < third - second)
  end)

  it("restarts, and replays to the same frame", function()
    local lines = lines_of(walker(1), taps("f5", 11, 1), 20)
    assert.same({ table.unpack(lines, 1, 10) }, { table.unpack(lines, 11, 20) })
    assert.same(lines_of(walker(1), "", 20), lines_of(walker(1), taps("f6", 11, 1), 20))
  end)

  -- What the process holds after some frames, in MiB.
  local function resident(parts, frames, limit)
    parts.show = "''"
    local options = { env = { GRAZE_UNPACED = "1", ASAN_OPTIONS = "quarantine_size_mb=1" } }
    local args = { "--headless", "--watch", "--history-limit", limit }
    local game <close> = live.start({ ["main.lua"] = live.scene(parts) }, args, options)
    assert(host.poll(function()
      return #game.process:stdout() > frames
    end))
    return game:resident_mib()
  end

  it("keeps history within its limit", function()
    local scene = { load = "state.big = ('x'):rep(2e6)" }
    local without = resident(scene, 1500, 0)
    assert.is_true(resident(scene, 1500, 16) - without < 16 * 1.5)
    assert.is_true(resident(scene, 1500, 256) - without > 16 * 2)
  end)

  it("needs no more history for a game that was once larger", function()
    local shrink = "if state.n == 1000 then state.big = ('x'):rep(1e6); collectgarbage() end"
    local always_small = resident({ load = "state.big = ('x'):rep(1e6)" }, 3000, 256)
    local once_large = resident({ load = "state.big = ('x'):rep(3e6)", update = shrink }, 3000, 256)
    -- Thirty copies with room for the larger game would take 60 MB more.
    assert.is_true(once_large < always_small + 20, always_small .. " MiB against " .. once_large)
  end)
end)
