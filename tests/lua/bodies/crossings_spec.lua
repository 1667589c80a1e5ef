-- What kinematic and dynamic bodies pass through within one step.
local graze = require "graze"
local bodies = require "tests.support.bodies"

local Circle, Rect, Segment = graze.Circle, graze.Rect, graze.Segment
local dynamic, run = bodies.dynamic, bodies.run

local PASSED = { "enter", "exit" }

-- The kinds of the events of a layer, after some steps with no reading between.
local function events_after(world, steps, layer)
  local kinds = {}
  run(world, steps)
  for kind in world:events(layer) do
    kinds[#kinds + 1] = kind
  end
  return kinds
end

describe("a sensor that turns with a body", function()
  for _, kind in ipairs { "kinematic", "dynamic" } do
    it("tells of just what it sweeps over, on a " .. kind .. " one", function()
      local random = bodies.generator(7)
      for _ = 1, bodies.LONG and 5000 or 200 do
        local world, turn = bodies.world(), random(0.2, 2.5)
        local hub = world:add(Circle(0, 0, 5), { type = kind, spin = 60 * turn, mask = {} })
        world:attach(Segment(10, 0, 100, 0), hub, { sensor = true, layer = "blade" })
        local angle, distance = random(-3, 3), random(40, 140)
        local orc = Circle(distance * math.cos(angle), distance * math.sin(angle), 1)
        world:add(orc, { type = "static" })
        -- Those that it only grazes, or touches at either end, may count or not.
        if math.min(math.abs(angle), math.abs(angle - turn)) > 0.05 then
          local kinds = events_after(world, 1, "blade")
          if angle < 0 or angle > turn or distance > 101 then
            assert.same({}, kinds)
          elseif distance < 100 then
            assert.same(PASSED, kinds)
          end
        end
      end
    end)
  end
end)

describe("a dynamic body", function()
  it("crosses another just when both are there at once", function()
    for when, expected in pairs { [0.5] = PASSED, [0.75] = {}, [1] = {}, [0] = {} } do
      for _, pace in ipairs { 50, 200, 900 } do
        for field, value in pairs { sensor = true, response = "cross" } do
          local world = bodies.world()
          dynamic(world, Circle(-100, 0, 2), { vx = 12000, layer = "ghost", [field] = value })
          dynamic(world, Circle(0, -when * pace, 2), { vy = 60 * pace })
          assert.same(expected, events_after(world, 1, "ghost"))
        end
      end
    end
  end)

  it("sets off a sensor on the wall that it bounces from, and none behind that", function()
    for x, expected in pairs { [98] = PASSED, [100.5] = {} } do
      local world = bodies.world()
      world:add(Segment(100, -50, 100, 50), { type = "static" })
      world:add(Rect(x, -50, 2, 100), { type = "static", sensor = true, layer = "spike" })
      dynamic(world, Circle(80, 0, 8), { vx = 1500, restitution = 1 })
      assert.same(expected, events_after(world, 1, "spike"))
    end
  end)

  it("sets off a sensor that takes several steps to pass", function()
    local world = bodies.world()
    world:add(Segment(0, -50, 0, 50), { type = "static", sensor = true, layer = "gate" })
    dynamic(world, Circle(-10, 0, 8), { vx = 180 })
    assert.same(PASSED, events_after(world, 8, "gate"))
  end)

  it('gives "enter" and "exit" if it or the other has the response "cross"', function()
    for _, speed in ipairs { 600, 12000 } do
      for _, case in ipairs { { "cross", "slide" }, { "slide", "cross" } } do
        local world = bodies.world()
        dynamic(world, Circle(-55, 0, 2), { vx = speed, response = case[1] })
        world:add(Segment(0, -9, 0, 9), { type = "static", response = case[2], layer = "veil" })
        assert.same(PASSED, events_after(world, 10, "veil"))
      end
    end
  end)

  it("carries a character through a sensor, which tells of it", function()
    local world = bodies.floored(980, { type = "static", friction = 0 })
    dynamic(world, graze.Box(0, -10, 100, 20), { vx = 3000 })
    world:add(Rect(-8, -50, 16, 30), { type = "character" })
    world:add(Segment(75, -45, 75, -30), { type = "static", sensor = true, layer = "spike" })
    assert.same(PASSED, events_after(world, 4, "spike"))
  end)

  it("that is a sensor rests on its solid attachment", function()
    local world = bodies.floored(980)
    local aura = dynamic(world, Circle(0, -50, 30), { sensor = true })
    world:attach(Rect(-5, -55, 10, 10), aura)
    run(world, 90)
    assert.near(-5, aura.y, 0.1)
  end)
end)
