-- Dynamic bodies against the textbook.
local graze = require "graze"
local bodies = require "tests.support.bodies"

local Box, Circle, Rect = graze.Box, graze.Circle, graze.Rect
local dynamic, run, at_most = bodies.dynamic, bodies.run, bodies.at_most

describe("a free body", function()
  it("falls by gravity times its gravity_scale", function()
    local world = bodies.world(100)
    local ball = dynamic(world, Circle(0, 0, 5), { vx = 0.1 })
    local balloon = dynamic(world, Circle(50, 0, 5), { gravity_scale = -0.5 })
    run(world, 120)
    assert.near(200, ball.vy, 1e-9)
    assert.near(200, ball.y, 0.5)
    assert.equal(0.1, ball.vx)
    assert.near(-100, balloon.vy, 1e-9)
  end)

  it("loses speed and spin as exp(-damping t)", function()
    local world = bodies.world()
    local ball = dynamic(world, Circle(0, 0, 5), { vx = 100, spin = 3, damping = 2 })
    run(world, 60)
    assert.near(100 * math.exp(-2), ball.vx, 1e-9)
    assert.near(3 * math.exp(-2), ball.spin, 1e-9)
  end)

  it("takes an impulse at once, by its mass and inertia", function()
    local world = bodies.world()
    local box = dynamic(world, Box(0, 0, 30, 40), { mass = 6 })
    box:impulse(0, 60, 15, 0)
    assert.equal(10, box.vy)
    assert.near(15 * 60 / (6 * (30 ^ 2 + 40 ^ 2) / 12), box.spin, 1e-6)
  end)

  it("takes a force for one step", function()
    local world = bodies.world()
    local ball = dynamic(world, Circle(0, 0, 10), { mass = 2 })
    ball:force(60, 0)
    ball:force(60, 0, 0, -10)
    run(world, 2)
    assert.near(1, ball.vx, 1e-12)
    assert.near(600 / (2 * 100 / 2) / 60, ball.spin, 1e-6)
  end)

  it("never turns if it is upright, or a Rect", function()
    local world = bodies.floored(500)
    local box = dynamic(world, Box(0, -30, 10, 40, 0.5), { upright = true })
    local rect = dynamic(world, Rect(50, -60, 10, 40), { vx = 200, spin = 3 })
    run(world, 90)
    assert.equal(0.5, box.angle)
    assert.near(-40, rect.y, 0.1)
  end)

  it("has the mass that was written, attachments and all", function()
    local world = bodies.world()
    local body = dynamic(world, Rect(0, 0, 10, 10))
    world:attach(Rect(10, 0, 5, 10), body)
    body.mass = body.mass
    assert.equal(150, body.mass)
    body.mass = 500
    body.mass = nil
    assert.equal(150, body.mass)
    body.mass = 60
    body:impulse(120, 0)
    assert.same({ 60, 2 }, { body.mass, body.vx })
    assert.error_matches(function()
      body.mass = 50
    end, "above that of the body's attachments")
  end)

  it("turns about the centre of mass of all its shapes", function()
    local world = bodies.world()
    local handle = dynamic(world, Circle(0, 0, 2), { mass = 1 })
    local head = world:attach(Circle(40, 0, 2), handle, { mass = 3 })
    handle.spin = math.pi
    run(world, 60)
    assert.near(60, handle.x, 1e-6)
    assert.near(20, head.x, 1e-6)
  end)
end)

describe("a collision", function()
  it("swaps the velocities of equal balls with restitution 1", function()
    local world = bodies.world()
    local a = dynamic(world, Circle(0, 0, 10), { vx = 300, restitution = 1 })
    local b = dynamic(world, Circle(103, 0, 10), { vx = -100, restitution = 1 })
    run(world, 30)
    assert.near(-100, a.vx, 1e-4)
    assert.near(300, b.vx, 1e-4)
    local meeting = 83 / 400
    assert.near(300 * meeting - 100 * (0.5 - meeting), a.x, 1e-3)
  end)

  it("passes a blow down a row of five to the last", function()
    for _, way in ipairs { 1, -1 } do
      for _, gap in ipairs { 0, 0.1, 3 } do
        local world, row = bodies.world(), {}
        for i = 1, 5 do
          row[i] = dynamic(world, Circle(way * i * (20 + gap), 0, 10), { restitution = 1 })
        end
        local striker = row[way == 1 and 1 or 5]
        striker.x, striker.vx = striker.x - 37, 400
        run(world, 60)
        for i, ball in ipairs(row) do
          assert.near(i == (way == 1 and 5 or 1) and 400 or 0, ball.vx, 1e-3)
        end
      end
    end
  end)

  it("keeps momentum to rounding", function()
    local world, random, list = bodies.world(), bodies.generator(7), {}
    for i = 0, 35 do
      local x, y = i % 6 * 30 - 75, math.floor(i / 6) * 30 - 75
      local shape = i % 2 == 0 and Circle(x, y, random(4, 10)) or Box(x, y, 18, 9, random(0, 3))
      local fields = { vx = -x + random(0, 20), vy = -y, restitution = random(0, 1) }
      list[#list + 1] = dynamic(world, shape, fields)
    end
    local function momentum()
      local x, y = 0, 0
      for _, body in ipairs(list) do
        x, y = x + body.mass * body.vx, y + body.mass * body.vy
      end
      return x, y
    end
    local x, y = momentum()
    local first = list[1].vx
    run(world, 180)
    at_most(-10, -math.abs(list[1].vx - first))
    assert.near(x, (momentum()), 1e-7)
    assert.near(y, select(2, momentum()), 1e-7)
  end)

  it("lifts a drop to e squared of its height, and then lets it rest", function()
    for _, case in ipairs { { 0.3, 200 }, { 0.5, 100 }, { 0.5, 317 }, { 0.8, 150 }, { 0.9, 60 } } do
      for _, shape in ipairs { Circle(0, 0, 10), Box(0, 0, 20, 20) } do
        local e, height = case[1], case[2]
        local world, top, risen = bodies.floored(980), 0, false
        shape.y = -10 - height
        dynamic(world, shape, { restitution = e })
        run(world, 600, function()
          risen = risen or shape.vy < 0
          top = risen and math.max(top, -10 - shape.y) or 0
        end)
        assert.near(e * e * height, top, 0.02 * e * e * height)
        assert.is_true(shape.asleep)
        assert.near(-10, shape.y, 0.2)
      end
    end
  end)

  it("keeps the energy of a gas of balls with restitution 1", function()
    local world, random, energy = bodies.world(), bodies.generator(3), 0
    bodies.room(world, 400)
    for i = 0, 99 do
      local ball = Circle(20 + i % 10 * 38, 20 + math.floor(i / 10) * 38, 8)
      ball.vx, ball.vy = random(-400, 400), random(-400, 400)
      energy = energy + bodies.speed(dynamic(world, ball, { restitution = 1, friction = 0 })) ^ 2
    end
    run(world, 300)
    local left = 0
    for _, shape in ipairs(world:shapes()) do
      left = left + bodies.speed(shape) ^ 2
    end
    assert.near(1, left / energy, 1e-4)
  end)

  it("sends a cut ball off along the line of centres", function()
    local world = bodies.world()
    local fields = { restitution = 1, friction = 0 }
    local cue = dynamic(world, Circle(-333, -10, 10), fields)
    local ball = dynamic(world, Circle(0, 0, 10), fields)
    cue.vx = 5000
    run(world, 10)
    assert.near(5000 * math.cos(math.pi / 6), bodies.speed(ball), 0.1)
    assert.near(math.tan(math.pi / 6), ball.vy / ball.vx, 1e-4)
  end)

  it("does not happen to a fast body that only just misses", function()
    for _, shape in ipairs { Circle(-130, -5.5, 5), Box(-130, -5.5, 10, 10) } do
      local world = bodies.world()
      world:add(Rect(0, 0, 30, 30))
      local other = dynamic(world, Circle(300, 10, 10))
      dynamic(world, shape, { vx = 3000 })
      run(world, 20)
      assert.same({ 3000, 0, 0 }, { shape.vx, shape.vy, other.vx })
    end
  end)

  it("gives one hit, with its point and speed", function()
    local world, floor = bodies.floored(0)
    local ball, hits = dynamic(world, Circle(7, -50, 10), { vy = 130, vx = 0 }), {}
    run(world, 60, function()
      for kind, a, b, nx, ny, px, py, speed in world:events() do
        hits[#hits + 1] = { kind, a, b, nx, ny, px, py, speed }
      end
    end)
    assert.equal(1, #hits)
    assert.same({ "hit", ball, floor, 0, -1 }, { table.unpack(hits[1], 1, 5) })
    assert.near(7, hits[1][6], 0.01)
    assert.near(0, hits[1][7], 0.2)
    assert.near(130, hits[1][8], 0.01)
  end)
end)

describe("friction", function()
  local function on_slope(angle, shape, friction)
    local world = bodies.world(500)
    local cos, sin = math.cos(angle), math.sin(angle)
    world:add(
      graze.Segment(-100 * cos, -100 * sin, 5000 * cos, 5000 * sin),
      { friction = friction }
    )
    shape.x, shape.y, shape.angle = 10 * sin, -10 * cos, angle
    dynamic(world, shape, { friction = friction })
    run(world, 120)
    return shape, shape.x * cos + shape.y * sin
  end

  it("holds a box on a slope below atan(friction)", function()
    for _, friction in ipairs { 0.2, 0.6, 1 } do
      local box, travelled = on_slope(math.atan(friction) - 0.02, Box(0, 0, 40, 20), friction)
      at_most(0.05, math.abs(travelled))
      assert.is_true(box.asleep)
    end
  end)

  it("lets it slide at g (sin - friction cos) above that", function()
    for _, case in ipairs { { 0.2, 0.02 }, { 0.6, 0.05 }, { 0.6, 0.4 }, { 0, 0.3 } } do
      local friction, angle = case[1], math.atan(case[1]) + case[2]
      local expected = 2 * 500 * (math.sin(angle) - friction * math.cos(angle))
      assert.near(
        expected,
        bodies.speed(on_slope(angle, Box(0, 0, 40, 20), friction)),
        expected / 100
      )
    end
  end)

  it("rolls a disc down at two thirds of g sin", function()
    local ball = on_slope(0.3, Circle(0, 0, 10), 0.6)
    local expected = 2 * 500 * math.sin(0.3) * 2 / 3
    assert.near(expected, bodies.speed(ball), expected / 100)
    assert.near(expected / 10, ball.spin, expected / 1000)
  end)

  it("combines by the geometric mean", function()
    local world = bodies.floored(500, { friction = 0.9 })
    local box = dynamic(world, Box(0, -5, 40, 10), { friction = 0.1, vx = 300 })
    run(world, 60)
    assert.near(300 - 0.3 * 500, box.vx, 1)
  end)
end)

describe("a stack", function()
  it("of 20 boxes stands for a minute", function()
    for _, case in ipairs { { 10, 100 }, { 20, 980 }, { 1, 10 } } do
      local size, world, top = case[1], bodies.floored(case[2]), nil
      world.sleep = false
      for i = 1, 20 do
        top = dynamic(world, Box(size * 0.01 * (i % 3), size * (0.5 - i), size, size))
      end
      run(world, size == 20 and 3600 or 600)
      assert.near(size * 0.02, top.x, size * 0.05)
      assert.near(size * -19.5, top.y, size * 0.1)
    end
  end)

  it("carries a box of 100 times the mass, whether that is placed or dropped on it", function()
    for _, drop in ipairs { 0, 5, 100 } do
      local world = bodies.floored(980)
      local light = dynamic(world, Box(0, -10, 20, 20), { mass = 1 })
      local heavy = dynamic(world, Box(2, -30 - drop, 20, 20), { mass = 100 })
      run(world, 400)
      assert.near(-10, light.y, 0.2)
      assert.near(-30, heavy.y, 0.4)
      assert.near(2, heavy.x - light.x, drop == 0 and 0.2 or 2)
      assert.is_true(heavy.asleep)
    end
  end)

  it("does not throw back what lands on it with no restitution, however heavy", function()
    local function ball(y)
      return Circle(0, y, 10)
    end
    local function box(y)
      return Box(0, y, 20, 20)
    end
    for _, gravity in ipairs { 100, 980 } do
      for _, case in ipairs { { ball, 1, 10 }, { ball, 1, 100 }, { box, 3, 100 }, { box, 5, 1 } } do
        local make, count, mass = case[1], case[2], case[3]
        local world, rest = bodies.floored(gravity), -10 - 20 * count
        for i = 1, count do
          dynamic(world, make(10 - 20 * i), { mass = 1 })
        end
        local dropped, landed = dynamic(world, make(rest - 100), { mass = mass }), false
        run(world, 300, function()
          landed = landed or dropped.y >= rest
          at_most(0.5, landed and rest - dropped.y or 0, "the rebound from a drop of 100")
        end)
        assert.is_true(landed)
        assert.near(rest, dropped.y, 0.1)
      end
    end
  end)

  it("may be of concave polygons", function()
    local world = bodies.floored(500)
    local cup = dynamic(
      world,
      graze.Polygon { -30, -45, -24, -45, -24, -11, 24, -11, 24, -45, 30, -45, 30, -5, -30, -5 }
    )
    local ball = dynamic(world, Circle(3, -80, 8))
    local box = dynamic(world, Box(-14, -120, 10, 10))
    run(world, 240)
    assert.near(0, cup.angle, 0.01)
    assert.near(-14, ball.y, 0.3)
    assert.near(-11, box.y, 0.3)
  end)
end)
