local graze = require "graze"
local movement = require "tests.support.movement"
local generator = require("tests.support.bench").generator
local Rect, Circle = graze.Rect, graze.Circle

for name, fields in pairs {
  ["a crossing sensor"] = { sensor = true, response = "cross" },
  ["a sliding sensor"] = { sensor = true },
  ["a bullet"] = { response = "cross" },
} do
  describe("world:step with " .. name .. " and a moving solid body", function()
    local world, shot
    before_each(function()
      world = graze.World()
      shot = world:add(Circle(0, 0, 1), fields)
      shot.vx = 60000
    end)

    -- Of the shot's events only, as "kind data".
    local function step()
      world:step(1 / 60)
      local lines = {}
      for kind, a, b in world:events() do
        if kind ~= "hit" and (a == shot or b == shot) then
          lines[#lines + 1] = kind .. " " .. (a.data or b.data)
        end
      end
      return table.concat(lines, ", ")
    end

    it("tells of a meeting halfway", function()
      world:add(Circle(500, -500, 5), { vy = 60000, data = "foe" })
      assert.equal("enter foe, exit foe", step())
    end)

    it("tells nothing of a body that has left, or that comes too late", function()
      world:add(Circle(100, 0, 5), { vy = 60000, data = "early" })
      world:add(Circle(200, -1000, 5), { vy = 60000, data = "late" })
      assert.equal("", step())
    end)

    it("follows the body round a bounce", function()
      world:add(Rect(0, 255, 1000, 10))
      world:add(Circle(500, 0, 5), { vy = 60000, response = "bounce", data = "back" })
      world:add(Circle(250, 0, 5), { vy = 60000, response = "bounce", data = "away" })
      assert.equal("enter back, exit back", step())
    end)

    it("tells of still and moving bodies in the order of time", function()
      world:add(Circle(700, -7, 5), { vy = 600, data = "c" })
      world:add(Rect(400, -5, 2, 10), { data = "b" })
      world:add(Circle(200, -2, 5), { vy = 600, data = "a" })
      assert.equal("enter a, exit a, enter b, exit b, enter c, exit c", step())
    end)

    it("tells of a body in which it ends", function()
      world:add(Rect(999, -20, 40, 40), { vy = 6, data = "foe" })
      assert.matches("^enter foe", step())
    end)
  end)
end

describe("world:step with many fast bodies", function()
  -- Of two circles that go straight for one unit of time.
  local function least_gap(a, b)
    local x, y, vx, vy = a.x - b.x, a.y - b.y, a.vx - b.vx, a.vy - b.vy
    local t = math.max(0, math.min(1, -(x * vx + y * vy) / (vx * vx + vy * vy)))
    return math.sqrt((x + vx * t) ^ 2 + (y + vy * t) ^ 2) - 8
  end

  for _, sensors in ipairs { 20, 280 } do
    it("finds the crossings that arithmetic does, with " .. sensors .. " sensors", function()
      local world, random, bodies = graze.World(), generator(), {}
      for i = 1, 300 do
        local speed, sensor = 1000 ^ random(), i <= sensors
        bodies[i] = world:add(Circle(400 * random(), 400 * random(), 4), {
          sensor = sensor,
          layer = sensor and "sensor" or "solid",
          mask = sensor and "solid" or "sensor",
          vx = speed * (random() - 0.5),
          vy = speed * (random() - 0.5),
        })
      end
      local expected, found = {}, {}
      for i = 1, sensors do
        for j = sensors + 1, 300 do
          expected[j .. " " .. i] = least_gap(bodies[i], bodies[j]) < 0 or nil
        end
      end
      world:step(1)
      for _, a, b in world:events() do
        found[a.id .. " " .. b.id] = true
      end
      assert.is_not_nil(next(expected))
      assert.same(expected, found)
    end)
  end

  it("lets no bead on a wire pass another, whatever their speeds", function()
    local world, random, wires = graze.World(), generator(), {}
    world:add(Rect(-20, -20, 10, 1000))
    world:add(Rect(1000, -20, 10, 1000))
    for row = 1, 20 do
      wires[row] = {}
      for i = 1, 12 do
        local vx = (random() - 0.5) * 100000 ^ random()
        wires[row][i] = world:add(Circle(80 * i, 20 * row, 2), { response = "bounce", vx = vx })
      end
    end
    for _ = 1, 100 do
      world:step(1 / 60)
      assert.equal(0, world:count_pairs())
      for _, beads in ipairs(wires) do
        for i = 2, #beads do
          assert(beads[i - 1].x < beads[i].x, "two beads changed places")
        end
      end
    end
  end)

  it("makes no garbage", function()
    local world = graze.World()
    for i = 1, 40 do
      world:add(Circle(0, 20 * i, 2), { vx = 9000, sensor = i % 4 == 0 })
    end
    assert.equal(
      0,
      movement.garbage(function()
        world:step(1 / 60)
      end)
    )
  end)
end)
