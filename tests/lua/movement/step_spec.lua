local graze = require "graze"
local movement = require "tests.support.movement"
local Rect, Circle = graze.Rect, graze.Circle

describe("world:step with solid bodies", function()
  local world
  before_each(function()
    world = graze.World()
  end)

  for _, kind in ipairs(movement.kinds) do
    it("keeps a " .. kind.name .. " on a one-way lift that flies upward", function()
      local lift = Rect(-100, 0, 200, 4)
      world:add(lift, { one_way = true, response = "cross", vx = 13, vy = -71 })
      local rider = world:add(kind.make(0, 0))
      local below = world:add(kind.make(50, 3), { vx = 1 })
      for _ = 1, 120 do
        rider.vy = rider.vy + 15
        world:step(1 / 60)
        assert.near(lift.y, movement.feet(rider), 1e-4)
      end
      assert.near(3, movement.feet(below), 1e-9)
    end)
  end

  it("lets no ball gather speed while it lies wedged in a pile", function()
    world:add(graze.Polygon { -9, 0, 0, 0, 0, 320, 320, 320, 320, 0, 329, 0, 329, 329, -9, 329 })
    local balls = {}
    for i = 0, 95 do
      local ball = Circle(24 + i % 12 * 24, 26 + math.floor(i / 12) * 24, 8)
      balls[i + 1] = world:add(ball, { vx = i * 173 % 600 - 300, vy = i * 277 % 600 - 300 })
    end
    for _ = 1, 300 do
      for _, ball in ipairs(balls) do
        ball.vy = ball.vy + 15
      end
      world:step(1 / 60)
    end
    for _, ball in ipairs(balls) do
      assert.is_true(math.abs(ball.vx) + math.abs(ball.vy) < 60, tostring(ball))
    end
  end)

  it("brings a long queue to the pace of its leader", function()
    for i = 1, 30 do
      world:add(Rect(i * 10, 0, 10, 10), { vx = 200 - i * 3 })
    end
    for _ = 1, 60 do
      world:step(1 / 60)
    end
    for _, body in ipairs(world:shapes()) do
      assert.near(110, body.vx, 1e-9)
    end
  end)

  for response, ending in pairs {
    slide = { 10, 20, 0, 20 },
    stop = { 10, 5, 0, 0 },
    bounce = { -20, 20, -40, 20 },
  } do
    it("changes position and velocity by " .. response, function()
      world:add(Rect(20, -100, 10, 200), { data = "wall" })
      local box =
        world:add(Rect(0, 0, 10, 10), { response = response, vx = 40, vy = 20, data = "box" })
      world:step(1)
      assert.same(ending, { box.x, box.y, box.vx, box.vy })
      assert.same({ "hit box wall" }, movement.events(world))
    end)
  end

  it("bounces two fast balls where they meet", function()
    local a = world:add(Circle(0, 0, 1), { response = "bounce", vx = 1000, data = "a" })
    local b = world:add(Circle(502, 0, 1), { response = "bounce", vx = -1000, data = "b" })
    world:step(1)
    assert.same({ -500, -1000, 1002, 1000 }, { a.x, a.vx, b.x, b.vx })
    assert.same({ "hit a b", "hit b a" }, movement.events(world))
  end)

  it("stops two bodies whose paths cross at the same moment, and not otherwise", function()
    local a = world:add(Circle(-500, 0, 1), { response = "stop", vx = 1000 })
    local b = world:add(Circle(0, -500, 1), { response = "stop", vy = 1000 })
    local late = world:add(Circle(-100, -900, 1), { response = "stop", vy = 1000 })
    world:step(1)
    assert.near(-math.sqrt(2), a.x, 1e-9)
    assert.near(-math.sqrt(2), b.y, 1e-9)
    assert.equal(100, late.y)
  end)

  it("lets a train of touching boxes run, in whatever order they were added", function()
    local boxes = {}
    for _, place in ipairs { 3, 0, 5, 1, 6, 4, 2 } do
      boxes[place + 1] = world:add(Rect(place * 10, 0, 10, 10), { vx = 77.7 })
    end
    for _ = 1, 600 do
      world:step(1 / 60)
      assert.equal(0, world:count_pairs())
    end
    for i, box in ipairs(boxes) do
      assert.near((i - 1) * 10 + 777, box.x, 1e-6)
    end
  end)

  it("slows a sliding body to the pace of one that it catches up with", function()
    local chaser = world:add(Rect(0, 0, 10, 10), { vx = 100 })
    local leader = world:add(Rect(30, 0, 10, 10), { vx = 20 })
    world:step(1)
    assert.same({ 40, 20, 50, 20 }, { chaser.x, chaser.vx, leader.x, leader.vx })
  end)

  it("brings a falling stack to rest", function()
    world:add(Rect(-50, 0, 100, 10))
    local boxes = {}
    for i = 1, 8 do
      boxes[i] = world:add(Rect(i, -15.3 * (9 - i), 10, 10))
    end
    for _ = 1, 120 do
      for _, box in ipairs(boxes) do
        box.vy = box.vy + 10
      end
      world:step(1 / 60)
    end
    for i, box in ipairs(boxes) do
      assert.near(-10 * (9 - i), box.y, 1e-9)
    end
  end)

  it("frees a body that starts inside another", function()
    local a = world:add(Circle(0, 0, 5), { vx = 1 })
    local b = world:add(Circle(4, 0, 5), { vx = -1 })
    world:step(1 / 60)
    assert.is_false(a:overlaps(b))
  end)

  it("tells of a sensor that a bouncing body crosses there and back", function()
    world:add(Circle(0, 0, 1), { response = "bounce", vx = 200, data = "ball" })
    world:add(Rect(50, -5, 1, 10), { sensor = true, data = "gate" })
    world:add(Rect(101, -5, 10, 10), { data = "wall" })
    world:step(1)
    assert.same(
      { "enter ball gate", "exit ball gate", "hit ball wall", "enter ball gate", "exit ball gate" },
      movement.events(world)
    )
  end)

  it("tells of a moving sensor that is crossed, and of what a fast one crosses", function()
    world:add(Circle(0, 0, 1), { vx = 1000, data = "ball" })
    world:add(Rect(500, -5, 1, 10), { sensor = true, vx = 1, data = "gate" })
    world:add(Circle(0, 50, 1), { sensor = true, vx = 1000, data = "ray" })
    world:add(Rect(400, 45, 1, 10), { vx = 1, data = "cart" })
    world:step(1)
    assert.same(
      { "enter cart ray", "exit cart ray", "enter ball gate", "exit ball gate" },
      movement.events(world)
    )
  end)

  it("does not squeeze a point through a line", function()
    world:add(graze.Segment(240, -100, 240, 100))
    for eighths = 0, 12 do
      local point = world:add(Circle(239, 0, 0))
      world:move(point, 5, 0)
      local ram = world:add(Rect(230 - eighths * 2 ^ -28, -5, 10, 10))
      point.vx, point.vy = 1e-5, 1e-5
      world:step(1)
      assert.is_true(point.x < 240)
      world:remove(point)
      world:remove(ram)
    end
  end)

  it("lets bodies that start in one heap fly apart", function()
    for i = 1, 100 do
      world:add(
        Circle(0, 0, 1),
        { vx = 600 * math.cos(i * math.pi / 50), vy = 600 * math.sin(i * math.pi / 50) }
      )
    end
    for _ = 1, 60 do
      world:step(1 / 60)
    end
    assert.equal(0, world:count_pairs())
    assert.same({}, world:query(Circle(0, 0, 100)))
  end)

  it("keeps a ball in a box of tiles for 100,000 frames, never turned by a seam #long", function()
    movement.add_tiles(world, -16, -16, 22, 1)
    movement.add_tiles(world, -16, 240, 22, 1)
    movement.add_tiles(world, -16, 0, 1, 15)
    movement.add_tiles(world, 320, 0, 1, 15)
    for _, vx in ipairs { 9600, 12000 * math.cos(1) } do
      local vy = math.sqrt(12000 ^ 2 - vx ^ 2)
      local ball = world:add(Circle(160, 120, 4), { response = "bounce", vx = vx, vy = vy })
      for frame = 1, 100000 do
        world:step(1 / 60)
        local inside = ball.x >= 4 and ball.x <= 316 and ball.y >= 4 and ball.y <= 236
        if not inside or math.abs(ball.vx) ~= vx or math.abs(ball.vy) ~= vy then
          error(("frame %d: %s, velocity %.17g, %.17g"):format(frame, ball, ball.vx, ball.vy))
        end
      end
      -- A bouncing ball is a straight line, folded.
      local unfolded = (156 + vx * 100000 / 60) % 624
      assert.near(4 + math.min(unfolded, 624 - unfolded), ball.x, 1e-2)
      world:remove(ball)
    end
  end)

  it("makes no garbage", function()
    world:add(Rect(20, -100, 10, 200))
    world:add(Rect(-30, -100, 10, 200))
    world:add(Circle(0, 0, 2), { response = "bounce", vx = 900 })
    assert.equal(
      0,
      movement.garbage(function()
        for _ = 1, 100 do
          world:step(1 / 60)
        end
      end)
    )
  end)
end)
