local graze = require "graze"
local bodies = require "tests.support.bodies"

local Circle, Rect = graze.Circle, graze.Rect
local run, at_most = bodies.run, bodies.at_most

local function lattice(world, count, spacing)
  local list, columns, random = {}, math.ceil(math.sqrt(count)), bodies.generator(5)
  for i = 0, count - 1 do
    local x, y = i % columns - columns / 2, math.floor(i / columns) - columns / 2
    local circle = Circle(x * spacing + random(0, 1), y * spacing + random(0, 1), 4)
    list[i + 1] = world:add(circle, { type = "crowd" })
  end
  return list
end

local function head_for(list, x, y, speed)
  for _, body in ipairs(list) do
    local dx, dy = x - body.x, y - body.y
    local scale = speed / math.max(math.sqrt(dx * dx + dy * dy), 1e-9)
    body.vx, body.vy = dx * scale, dy * scale
  end
end

local function deepest(world)
  local most = 0
  for a, b in world:pairs() do
    most = math.max(most, bodies.depth(a, b))
  end
  return most
end

describe("a crowd", function()
  it("goes where it wishes when there is room, and keeps its wish", function()
    local world = bodies.world(980)
    local list = lattice(world, 100, 9.5)
    local x = list[37].x
    head_for(list, 1e15, 0, 90)
    run(world, 60)
    assert.near(x + 90, list[37].x, 1e-4)
    assert.near(90, list[37].vx, 1e-9)
  end)

  it("jams without being crushed, and without a word", function()
    local world = bodies.world()
    local list = lattice(world, 400, 12)
    run(world, 240, function()
      head_for(list, 0, 0, 60)
      assert.is_nil(world:events()())
    end)
    at_most(1.5, deepest(world))
    local mean = 0
    for _, body in ipairs(list) do
      mean = mean + math.sqrt(body.x ^ 2 + body.y ^ 2) / #list
    end
    assert.near(84 * 2 / 3, mean, 4) -- 400 packed discs fill a radius of 84
  end)

  it("never overlaps the level, at any speed", function()
    for _, speed in ipairs { 60, 900, 1e6 } do
      local world = bodies.world()
      local walls = bodies.room(world, 200)
      walls[5] = world:add(graze.Polygon { 150, 20, 190, 60, 170, 60, 150, 90 })
      walls[6] = world:add(Circle(40, 160, 15))
      local list = lattice(world, 64, 10)
      list[65] = world:add(Rect(0, -60, 10, 14), { type = "crowd" })
      list[66] = world:add(Circle(0, 65, 20), { type = "crowd" })
      for _, body in ipairs(list) do
        body:translate(100, 100)
      end
      run(world, 90, function(frame)
        head_for(list, frame < 45 and 400 or -100, frame < 45 and -100 or 400, speed)
        for _, wall in ipairs(walls) do
          for _, other in ipairs(world:query(wall)) do
            assert.are_not.equal("crowd", other.type)
          end
        end
      end)
      for _, body in ipairs(list) do
        at_most(100, math.max(math.abs(body.x - 100), math.abs(body.y - 100)))
      end
    end
  end)

  it("gives way by mass", function()
    local world = bodies.world()
    local light = world:add(Circle(0, 0, 4), { type = "crowd", mass = 1 })
    local heavy = world:add(Circle(4, 0, 4), { type = "crowd", mass = 3 })
    run(world, 5)
    assert.near(-3, light.x, 4 / 1000)
    assert.near(5, heavy.x, 4 / 1000)
  end)

  it("makes room for giants, wherever they all are", function()
    for _, x in ipairs { 0, 1e9 } do
      local world = bodies.world()
      lattice(world, 100, 10)
      world:add(Circle(-x - 500, x, 4), { type = "crowd" })
      world:add(Circle(3, 2, 30), { type = "crowd" })
      world:add(Circle(20, 2, 25), { type = "crowd" })
      run(world, 120)
      at_most(0.1, deepest(world))
    end
  end)

  it("passes through the members that it does not meet", function()
    local world = bodies.world()
    local ghost = world:add(Circle(0, 0, 4), { type = "crowd", mask = "wall" })
    world:add(Circle(1, 0, 4), { type = "crowd" })
    run(world, 5)
    assert.equal(0, ghost.x)
  end)

  it("spreads out from one point", function()
    local world = bodies.world()
    for _ = 1, 5000 do
      world:add(Circle(0, 0, 4), { type = "crowd" })
    end
    run(world, 60)
    at_most(0.5, deepest(world))
  end)

  it("is thrown aside by a blast, and comes to a stop", function()
    local world = bodies.world()
    local list = lattice(world, 200, 9)
    for _, body in ipairs(world:query(Circle(0, 0, 30))) do
      local scale = body.mass * 900 / math.sqrt(body.x ^ 2 + body.y ^ 2)
      body:impulse(body.x * scale, body.y * scale)
    end
    run(world, 120)
    assert.same({}, world:query(Circle(0, 0, 20)))
    at_most(0.1, deepest(world))
    local x = list[105].x
    run(world, 10)
    assert.near(x, list[105].x, 1e-3)
  end)

  it("is ploughed through by a heavy ball, which it slows", function()
    local world = bodies.world()
    local list = lattice(world, 200, 10)
    local ball = bodies.dynamic(world, Circle(-150, 0, 15), { vx = 400, mass = 20000 })
    run(world, 60, function()
      for _, body in ipairs(list) do
        assert.is_false(body:overlaps(ball))
      end
    end)
    at_most(-100, -ball.x)
    at_most(395, ball.vx)
  end)

  it("keeps out of a ball that goes further in a step than a member is wide", function()
    for _, speed in ipairs { 900, 3000, 20000 } do
      local world = bodies.world()
      local list = lattice(world, 400, 9)
      local ball = bodies.dynamic(world, Circle(-150, 0, 15), { vx = speed, mass = 5000 })
      run(world, 30, function()
        for _, body in ipairs(list) do
          assert.is_false(body:overlaps(ball))
        end
      end)
      at_most(-100, -ball.x)
    end
  end)

  it("hardly slows a plank of a thousand times a member's mass, as that spins through", function()
    for _, spin in ipairs { 3, 10, -20 } do
      local world = bodies.world()
      lattice(world, 100, 9)
      local fields = { vx = 400, spin = spin, mass = 50000 }
      local plank = bodies.dynamic(world, graze.Box(-80, 1, 40, 10, 0.3), fields)
      run(world, 30)
      at_most(40, 400 - plank.vx, "the loss") -- taking all 100 along would cost 36.5
    end
  end)

  it("stays ahead of a bullet that strikes it squarely", function()
    for _, speed in ipairs { 1e3, 1e5, 1e6 } do
      for _, mass in ipairs { 1, 50, 5000 } do
        local world = bodies.world()
        local member = world:add(Circle(0, 0, 4), { type = "crowd" })
        local bullet = bodies.dynamic(world, Circle(-300, 0, 1), { vx = speed, mass = mass })
        run(world, 30, function()
          at_most(member.x - 5, bullet.x, "the bullet's place")
        end)
      end
    end
  end)

  it("never overlaps the dynamic bodies that are thrown about its room", function()
    for seed = 1, bodies.LONG and 60 or 3 do
      local world, random = bodies.world(seed % 2 * 980), bodies.generator(seed * 7919)
      bodies.room(world, 150)
      local list, thrown =
        lattice(world, 49, 9.5), {
          Circle(20, 30, 12),
          graze.Box(55, 30, 24, 16, 1),
          graze.Capsule(80, 20, 90, 50, 3),
          graze.Polygon { 110, 20, 140, 20, 140, 50, 132, 50, 132, 28, 110, 28 },
          graze.Segment(20, 60, 70, 65),
          Rect(120, 70, 20, 20),
        }
      for _, member in ipairs(list) do
        member:translate(75, 115)
      end
      list[50] = world:add(Rect(10, 130, 6, 7), { type = "crowd" })
      for _, shape in ipairs(thrown) do
        bodies.dynamic(world, shape, { mass = 10 ^ random(1, 5) })
      end
      local speed = 10 ^ random(2, 4.5)
      run(world, 90, function(frame)
        head_for(list, 0, 150, 60)
        for _, body in ipairs(thrown) do
          for _, other in ipairs(world:query(body)) do
            assert.is_false(other.type == "crowd" and other:overlaps(body))
          end
          if frame % 30 == 1 then
            body.vx, body.vy, body.spin =
              random(-speed, speed), random(-speed, speed), random(-30, 30)
          end
        end
      end)
    end
  end)

  it("bears a weight that wedges a member against a crate", function()
    local world = bodies.floored(980)
    bodies.dynamic(world, Rect(-20, -10, 40, 10))
    local member = world:add(Circle(0, -14, 4), { type = "crowd" })
    local weight = bodies.dynamic(world, Rect(-20, -60, 40, 40), { mass = 1e4 })
    run(world, 90, function()
      assert.is_false(member:overlaps(weight))
    end)
    assert.near(-10 - 8 - 40, weight.y, 1)
    at_most(980 / 60, weight.vy)
  end)

  it("leaves a gap that it has outgrown, by the nearer end", function()
    local world = bodies.world()
    world:add(Rect(-100, -50, 300, 47), { type = "static" })
    world:add(Rect(-100, 3, 300, 47), { type = "static" })
    local member = world:add(Circle(-70, 0, 2), { type = "crowd" })
    run(world, 1)
    member.radius = 5
    run(world, 1)
    assert.near(-100 - 4, member.x, 1e-6) -- 3, 4, 5 from each corner
    assert.near(0, member.y, 1e-6)
  end)

  it("leaves a gap that has closed on it", function()
    local world = bodies.world()
    world:add(Rect(-100, -50, 300, 47), { type = "static" })
    local jaw = world:add(Rect(-100, 30, 300, 47), { type = "static" })
    local member = world:add(Circle(-70, 2, 5), { type = "crowd" })
    run(world, 2)
    jaw.y = 3
    run(world, 1)
    assert.is_false(member:overlaps(jaw))
    at_most(-104 + 1e-6, member.x)
  end)

  it("stops a crate that would crush a member against a wall", function()
    local world = bodies.floored(980)
    local member = world:add(Circle(0, -4, 4), { type = "crowd" })
    local crate = bodies.dynamic(world, Rect(-20, -60, 40, 40))
    run(world, 90, function()
      at_most(-4, member.y)
      assert.is_false(member:overlaps(crate))
    end)
  end)
end)
