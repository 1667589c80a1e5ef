local graze = require "graze"
local bodies = require "tests.support.bodies"

local Box, Circle = graze.Box, graze.Circle
local dynamic, run, at_most = bodies.dynamic, bodies.run, bodies.at_most

-- The mean time between upward crossings of zero.
local function period(world, measure)
  local last, times = measure(), {}
  run(world, 600, function(frame)
    local now = measure()
    if last < 0 and now >= 0 then
      times[#times + 1] = (frame - now / (now - last)) / 60
    end
    last = now
  end)
  return (times[#times] - times[1]) / (#times - 1)
end

describe("a pendulum", function()
  local PERIOD = 2 * math.pi * math.sqrt(200 / 980)

  -- Lets a bob swing 200 below the origin. Returns its period, the bob and the joint.
  local function swing(radius, kind, options)
    local world = bodies.world(980)
    local bob = dynamic(world, Circle(200 * math.sin(0.1), 200 * math.cos(0.1), radius))
    local joint = world:join(kind, bob, nil, options)
    local seconds = period(world, function()
      return bob.x
    end)
    return seconds, bob, joint
  end

  for _, kind in ipairs { "rod", "rope" } do
    it("on a " .. kind .. " has the period 2 pi sqrt(length / g)", function()
      local seconds, bob, joint = swing(5, kind, { x2 = 0, y2 = 0 })
      assert.near(PERIOD, seconds, PERIOD / 200)
      assert.near(200, joint.distance, 0.01)
      assert.near(bob.mass * 980, joint.force, bob.mass * 20)
    end)
  end

  it("that is a speck on a hinge has that period too, within 1%", function()
    local seconds = swing(0.1, "hinge", { x = 0, y = 0 })
    assert.near(PERIOD, seconds, PERIOD / 100)
  end)

  it("that is a hinged bar has the period 2 pi sqrt(I / m g d)", function()
    local world = bodies.world(980)
    local bar = dynamic(world, Box(0, 60, 4, 120))
    world:join("hinge", bar, nil, { x = 0, y = 0 })
    bar:impulse(bar.mass * 20, 0)
    local expected = 2 * math.pi * math.sqrt(((120 ^ 2 + 4 ^ 2) / 12 + 60 ^ 2) / (980 * 60))
    assert.near(
      expected,
      period(world, function()
        return bar.x
      end),
      expected / 200
    )
  end)
end)

describe("a hinge", function()
  it("keeps a chain of 50 links with a heavy end within 2% of its length", function()
    for _, mass in ipairs { 10, 100 } do
      local world, joints, last = bodies.world(980), {}, nil
      for i = 1, 50 do
        local link = dynamic(world, Box(10 * i - 5, 0, 10, 3), { mass = 1, mask = {} })
        joints[i], last = world:join("hinge", link, last, { x = 10 * i - 10, y = 0 }), link
      end
      local weight = dynamic(world, Circle(515, 0, 15), { mass = mass })
      joints[51] = world:join("hinge", weight, last, { x = 500, y = 0 })
      local lowest = 0
      run(world, 180, function()
        local stretch = 0
        for _, joint in ipairs(joints) do
          stretch = stretch + joint.distance
        end
        at_most(10, stretch, "the stretch")
        lowest = math.max(lowest, weight.y)
      end)
      at_most(-490, -lowest)
    end
  end)

  it("keeps that chain whole as it whips against itself and a wall #long", function()
    for mass = 10, 100, 10 do
      local world, links = bodies.world(2500), {}
      world:add(graze.Rect(-220, 100, 20, 300), { type = "static" })
      for i = 1, 50 do
        links[i] = dynamic(world, Box(i * 10 - 5, 0, 10, 2), { mass = 1 })
        world:join("hinge", links[i], links[i - 1], { x = i * 10 - 10, y = 0 })
      end
      local weight = dynamic(world, Circle(510, 0, 10), { mass = mass })
      world:join("hinge", weight, links[50], { x = 500, y = 0 })
      run(world, 300, function()
        local length = 0
        for i = 2, 50 do
          local dx, dy = links[i].x - links[i - 1].x, links[i].y - links[i - 1].y
          length = length + math.sqrt(dx * dx + dy * dy)
        end
        at_most(490 * 1.02, length, "the length")
      end)
    end
  end)

  it("lets a chain fly on at one pace as it strikes itself", function()
    local world, random, links = bodies.world(), bodies.generator(6 * 7919), {}
    local goal = 0
    for i = 1, 12 do
      local fields = { mass = 1, vx = 600 + random(-400, 400), vy = random(-900, 900) }
      links[i] = dynamic(world, Box(i * 20 - 10, 0, 20, 4), fields)
      goal = goal + links[i].x + 2 * links[i].vx
      if i > 1 then
        world:join("hinge", links[i], links[i - 1], { x = i * 20 - 20, y = 0 })
      end
    end
    run(world, 120)
    for _, link in ipairs(links) do
      goal = goal - link.x
    end
    assert.near(0, goal / 12, 0.01)
  end)

  it("stops at its limits", function()
    local world = bodies.world(500)
    local bar = dynamic(world, Box(50, 0, 100, 5))
    local hinge = world:join("hinge", bar, nil, { x = 0, y = 0, lower = -0.25, upper = 0.5 })
    run(world, 120)
    assert.near(0.5, hinge.angle, 0.005)
    world.gravity_y = -500
    run(world, 120)
    assert.near(-0.25, bar.angle, 0.005)
    hinge.motor_speed = 20
    run(world, 60)
    assert.near(0.5, hinge.angle, 0.005)
  end)

  it("has a motor that is as strong as max_force", function()
    local world = bodies.world()
    local wheel = dynamic(world, Circle(0, 0, 10), { mass = 2 })
    local hinge = world:join("hinge", wheel, nil, { motor_speed = 5, max_force = 300 })
    run(world, 60)
    assert.near(300 / 100, wheel.spin, 1e-3)
    run(world, 60)
    assert.near(5, wheel.spin, 1e-4)
    hinge.motor_speed, wheel.spin = nil, -2
    run(world, 10)
    assert.near(-2, wheel.spin, 1e-4)
  end)

  it("goes with a kinematic body", function()
    local world = bodies.world(500)
    local crane = world:add(Circle(0, 0, 5), { type = "kinematic", vx = 100 })
    local hinge = world:join("hinge", dynamic(world, Box(0, 20, 4, 40)), crane, { x = 0, y = 0 })
    run(world, 60)
    assert.near(100, hinge.x1, 0.05)
  end)
end)

describe("the other joints:", function()
  it("a slider runs along its axis alone, up to its limit", function()
    local world = bodies.world(100)
    local box = dynamic(world, Box(0, 0, 10, 10), { spin = 3 })
    local slider = world:join("slider", box, nil, { axis_x = 4, axis_y = 3, upper = 50 })
    run(world, 60)
    assert.near(60 / 2, slider.distance, 0.2)
    run(world, 60)
    assert.near(40, box.x, 0.02)
    assert.near(30, box.y, 0.02)
    assert.near(0, box.angle, 1e-3)
    slider.motor_speed = -20
    run(world, 60)
    assert.near(30, slider.distance, 0.1)
  end)

  it("a rope is slack until it has its length", function()
    local world = bodies.world(100)
    local ball = dynamic(world, Circle(0, 10, 5))
    local rope = world:join("rope", ball, nil, { x2 = 0, y2 = 0, length = 100 })
    run(world, 60)
    assert.near(100, ball.vy, 1e-3)
    run(world, 120)
    assert.near(100, ball.y, 0.01)
    assert.is_true(ball.asleep)
    rope.length = 120
    run(world, 120)
    assert.near(120, ball.y, 0.01)
  end)

  it("a spring has its frequency, and sags by g / omega squared", function()
    local world = bodies.world(100)
    local ball = dynamic(world, Circle(0, 50, 5))
    local spring = world:join("spring", ball, nil, { x2 = 0, y2 = 0, frequency = 0.5, damping = 0 })
    local rest = 50 + 100 / math.pi ^ 2
    assert.near(
      2,
      period(world, function()
        return ball.y - rest
      end),
      0.01
    )
    spring.damping = 1
    run(world, 300)
    assert.near(rest, ball.y, 0.1)
  end)

  it("a weld makes two bodies move as one", function()
    local world = bodies.world()
    local a, b = dynamic(world, Box(-10, 0, 20, 10)), dynamic(world, Box(10, 0, 20, 10))
    local weld = world:join("weld", a, b, { x = 0, y = 0 })
    b:impulse(0, 4000)
    run(world, 60)
    assert.near(0, weld.angle, 1e-3)
    assert.near(4000 * 10 / (400 * (40 ^ 2 + 10 ^ 2) / 12), a.spin, 0.005)
  end)

  it("a welded beam keeps up with the character that holds it", function()
    local world = bodies.world()
    local hero = world:add(Circle(0, 0, 8), { type = "character" })
    local last = hero
    for i = 1, 5 do
      local box = dynamic(world, Box(i * 20, 0, 20, 6), { mask = {} })
      world:join("weld", box, last)
      last = box
    end
    run(world, 100, function()
      at_most(20, math.abs(last.x - hero.x - 100) + math.abs(last.y - hero.y), "the lag")
      world:move(hero, 5, -3)
    end)
  end)

  it("a welded beam comes to rest", function()
    local world, last = bodies.world(900), nil
    for i = 1, 10 do
      local box = dynamic(world, Box(i * 20 - 10, 0, 20, 6))
      world:join("weld", box, last, { x = i * 20 - 20, y = 0 })
      last = box
    end
    run(world, 1500)
    assert.is_true(last.asleep)
    at_most(10, math.abs(last.y))
  end)

  for _, kind in ipairs { "hinge", "slider", "weld" } do
    it("a " .. kind .. " on long arms gives no energy to what it joins", function()
      local random, most = bodies.generator(9), kind == "weld" and 30 or 1000
      for trial = 1, bodies.LONG and 200 or 12 do
        local world, list = bodies.world(), {}
        local radius, heaviest = trial % 2 == 0 and 8 or 0.2, trial % 4 < 2 and 1 or most
        for i = 1, 6 do
          local fields = {
            mask = {},
            mass = heaviest ^ random(0, 1),
            vx = random(-300, 300),
            vy = random(-300, 300),
          }
          local ball = dynamic(world, Circle(i * 30, random(-20, 20), radius), fields)
          local other = list[math.floor(random(1, i))]
          if other then
            local options = { x = (ball.x + other.x) / 2, y = random(-9, 9) }
            if kind == "slider" then
              options = { axis_x = 1, axis_y = random(0, 1), lower = -20, upper = 20 }
            end
            world:join(kind, ball, other, options)
          end
          list[i] = ball
        end
        local function energy()
          local sum = 0
          for _, ball in ipairs(list) do
            sum = sum + ball.mass * (ball.vx ^ 2 + ball.vy ^ 2 + (radius * ball.spin) ^ 2 / 2)
          end
          return sum
        end
        local first = energy()
        run(world, 300, function()
          at_most(1.01 * first, energy(), "the energy")
        end)
      end
    end)
  end

  it("a drag brings the point that it took hold of to its target", function()
    local world = bodies.floored(500)
    local box = dynamic(world, Box(0, -10, 20, 20))
    run(world, 60)
    local drag = world:join("drag", box, nil, { x = 8, y = -18 })
    drag.x, drag.y = 200, -150
    run(world, 120)
    assert.near(200, drag.x1, 2)
    assert.near(-150, drag.y1, 2)
    assert.is_true(drag:remove())
    assert.is_false(drag:remove())
    run(world, 30)
    at_most(-200, -box.vy)
  end)
end)

describe("a joint", function()
  local world, a, b

  before_each(function()
    world = bodies.world()
    a, b = dynamic(world, Circle(0, 0, 10)), dynamic(world, Circle(5, 0, 10))
  end)

  it("keeps its bodies from colliding, unless it has collide", function()
    local rope = world:join("rope", a, b, { length = 100 })
    run(world, 10)
    assert.equal(5, b.x)
    rope.collide = true
    run(world, 60)
    assert.near(20, b.x - a.x, 0.1)
  end)

  it("goes when one of its bodies is removed, even in a loop over events", function()
    local rod = world:join("rod", a, b)
    world:attach(Circle(-12, 0, 4), a)
    world:add(graze.Rect(-100, 20, 200, 10))
    world.gravity_y = 500
    assert.same({ rod }, world:joints(a))
    assert.equal(b, rod.b)
    run(world, 60, function()
      for _ in world:events() do
        world:remove(a)
      end
    end)
    assert.same({}, world:joints())
    assert.is_nil(rod.a)
    assert.equal("Joint(rod, removed)", tostring(rod))
    assert.near(10, b.y, 0.2)
  end)

  it("is let go of once it is removed", function()
    local seen = setmetatable({}, { __mode = "k" })
    for _ = 1, 200 do
      local other = dynamic(world, Circle(50, 0, 1))
      seen[world:join("rod", a, other)] = true
      world:remove(other)
    end
    collectgarbage()
    local left = 0
    for _ in pairs(seen) do
      left = left + 1
    end
    at_most(20, left)
  end)

  it("says what is wrong", function()
    local wall = world:add(Circle(0, 0, 1))
    local elsewhere = graze.World()
    local stranger = dynamic(elsewhere, Circle(0, 0, 1))
    local function refuses(text, ...)
      local ok, message = pcall(world.join, world, ...)
      assert.is_false(ok)
      assert.matches(text, message, 1, true)
    end
    refuses("in another world", "rod", a, stranger)
    refuses("not in this world", "rod", a, Circle(0, 0, 1))
    refuses("joined to itself", "weld", a, a)
    refuses('the kind must be "hinge"', "revolute", a, b)
    refuses('type is "dynamic"', "hinge", wall)
    refuses("options come after b", "hinge", a, { x = 1 })
    refuses("did you mean 'lower'", "hinge", a, b, { lowr = 1 })
    refuses("a weld has no field 'length'", "weld", a, b, { length = 1 })
    refuses("length must be", "rod", a, b, { length = 0 / 0 })
    refuses("y must be", "hinge", a, b, { x = 1 })
    refuses("lower must not be above upper", "hinge", a, b, { lower = 2, upper = 1 })
    refuses("needs x2 and y2", "rope", a)
    refuses("needs axis_x and axis_y", "slider", a)
    assert.same({}, world:joints())
    assert.has_error(function()
      world:join("rod", a, b).force = 1
    end, "field 'force' of a joint is read-only")
    assert.equal(1, #elsewhere)
  end)
end)
