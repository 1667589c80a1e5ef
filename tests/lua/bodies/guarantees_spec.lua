-- What holds at any speed and under any load.
local graze = require "graze"
local bodies = require "tests.support.bodies"

local Box, Circle, Rect = graze.Box, graze.Circle, graze.Rect
local dynamic, run, at_most = bodies.dynamic, bodies.run, bodies.at_most

-- Each gives a shape about a point, and its thickness.
local MAKERS = {
  function(x, y)
    return Circle(x, y, 4), 8
  end,
  function(x, y)
    return Box(x, y, 12, 12, 0.3), 12
  end,
  function(x, y)
    return Box(x, y, 30, 2, 1), 2
  end,
  function(x, y)
    return Rect(x - 3, y - 5, 6, 10), 6
  end,
  function(x, y)
    return graze.Capsule(x - 8, y, x + 8, y, 3), 6
  end,
  function(x, y)
    return graze.Polygon { x - 8, y + 6, x + 8, y + 6, x, y - 6 }, 12
  end,
  function(x, y)
    return graze.Polygon {
      x - 9,
      y - 9,
      x - 3,
      y - 9,
      x - 3,
      y + 3,
      x + 9,
      y + 3,
      x + 9,
      y + 9,
      x - 9,
      y + 9,
    },
      6
  end,
}

local function expect_inside(shape, walls, allowance)
  local x, y = shape:center()
  local side = walls[1].x * 2
  at_most(0, math.max(-x, -y, x - side, y - side), "how far outside " .. tostring(shape))
  for _, wall in ipairs(walls) do
    at_most(allowance, bodies.depth(shape, wall), "the depth of " .. tostring(shape))
  end
end

describe("a room of segments", function()
  it("holds bodies at any speed and spin, to 1% of their thickness", function()
    local random = bodies.generator(11)
    for trial = 1, bodies.LONG and 400 or 8 do
      local world, thickness = bodies.world(trial % 2 * 900), {}
      local speed = 10 ^ (3 + trial % 4)
      local walls = bodies.room(world, 300)
      for i, make in ipairs(MAKERS) do
        local shape, least = make(37 * i, random(30, 270))
        thickness[dynamic(world, shape, { restitution = random(0, 1) })] = least
      end
      for frame = 0, 59 do
        for _, body in ipairs(frame % 10 == 0 and world:shapes() or {}) do
          body.vx, body.vy, body.spin =
            random(-speed, speed), random(-speed, speed), random(-500, 500)
        end
        world:step(bodies.DT)
        for body, least in pairs(thickness) do
          expect_inside(body, walls, least / 100)
        end
      end
    end
  end)

  it("holds a body under one of 1,000 times its mass", function()
    for _, make in ipairs(MAKERS) do
      local world = bodies.world(980)
      local walls = bodies.room(world, 100)
      local shape, thickness = make(50, 80)
      dynamic(world, shape, { mass = 1 })
      local weight = dynamic(world, Rect(1, 10, 98, 30), { mass = 1000, vy = 600 })
      run(world, 90, function()
        expect_inside(shape, walls, thickness / 100)
        expect_inside(weight, walls, 0.3)
      end)
    end
  end)

  it("holds a body that a kinematic one squeezes", function()
    for _, speed in ipairs { 60, 3000 } do
      for _, make in ipairs(MAKERS) do
        for _, kind in ipairs { "dynamic", "crowd" } do
          local world = bodies.world(300)
          local walls = bodies.room(world, 100)
          local shape, thickness = make(70, 80)
          world:add(shape, { type = kind })
          world:add(Rect(-200, -10, 240, 120), { type = "kinematic", vx = speed })
          run(world, 80, function()
            expect_inside(shape, walls, kind == "crowd" and 0 or thickness / 100)
          end)
        end
      end
    end
  end)
end)

describe("a body that is put inside the level", function()
  it("comes out by the shortest way, whatever the shape of that", function()
    local hill = graze.Polygon { -200, 0, 200, 0, 300, -50, 300, 400, -200, 400 }
    for _, ground in ipairs { Rect(-200, 0, 500, 400), hill } do
      for _, depth in ipairs { 2, 60 } do
        local world = bodies.world(980)
        world:add(ground:copy())
        local ball, box =
          dynamic(world, Circle(0, depth, 10)), dynamic(world, Box(50, depth, 20, 20))
        run(world, 120)
        assert.near(-10, ball.y, 0.2)
        assert.near(-10, box.y, 0.2)
      end
    end
  end)

  for _, kind in ipairs { "dynamic", "crowd" } do
    it("comes out of tiles as out of one block, as a " .. kind .. " body", function()
      for _, side in ipairs { 160, 16 } do
        -- Each starts at x, y, and its nearest place outside the block follows.
        for _, case in ipairs { { 70, 37, 70, -4 }, { 125, 64, 164, 64 }, { 48, 150, 48, 164 } } do
          for _, shape in ipairs { Circle(case[1], case[2], 4), Box(case[1], case[2], 8, 8) } do
            local world = bodies.world()
            for x = 0, 160 - side, side do
              for y = 0, 160 - side, side do
                world:add(Rect(x, y, side, side), { type = "static" })
              end
            end
            world:add(shape, { type = kind })
            run(world, 10)
            assert.near(case[3], shape.x, 1e-6)
            assert.near(case[4], shape.y, 1e-6)
          end
        end
      end
    end)
  end
end)

describe("bodies that have parted", function()
  it("give back the room for their contacts", function()
    local world = bodies.world()
    for i = 0, 1999 do
      dynamic(world, Circle(i % 50 * 8, math.floor(i / 50) * 8, 4), { events = false })
    end
    run(world, 1)
    local packed = world:memory()
    for _, body in ipairs(world:shapes()) do
      body.x, body.y = 2 * body.x, 2 * body.y
    end
    run(world, 130)
    at_most(0.7 * packed, world:memory(), "the bytes")
  end)
end)

describe("bodies that are put on one point", function()
  local function heap(world, count, fields)
    for i = 1, count do
      dynamic(world, i % 2 == 0 and Circle(50, 50, 4) or Box(50, 50, 8, 8), fields)
    end
  end

  it("spread out, in memory that grows as their number", function()
    local world = bodies.world()
    heap(world, 2000)
    run(world, 20)
    at_most(3000, world:memory() / #world, "the bytes of each")
    for a, b in world:pairs() do
      at_most(0.5, bodies.depth(a, b), "the overlap")
    end
  end)

  it("stay in their room", function()
    local world = bodies.world()
    local walls = bodies.room(world, 100)
    heap(world, 120)
    run(world, 3, function()
      for _, body in ipairs(world:shapes()) do
        if body.type == "dynamic" then
          expect_inside(body, walls, 0.08)
        end
      end
    end)
  end)

  it("stay there if they do not meet", function()
    local world = bodies.world()
    heap(world, 200, { mask = "wall" })
    run(world, 1)
    assert.equal(200, #world:at(50, 50))
  end)
end)

describe("a thin dynamic body", function()
  it("stops a fast small one", function()
    for _, speed in ipairs { 700, 5000, 1e5, 1e6 } do
      for _, bullet in ipairs { Circle(-300, 3000 / speed, 1), Box(-300, 3000 / speed, 2, 2) } do
        local world = bodies.world()
        local plank = dynamic(world, Box(0, 0, 1, 100))
        dynamic(world, bullet, { vx = speed })
        local shared = speed * bullet.mass / (bullet.mass + plank.mass)
        run(world, math.ceil(300 / speed * 60) + 1, function()
          local cos, sin = math.cos(plank.angle), math.sin(plank.angle)
          at_most(0, cos * (bullet.x - plank.x) + sin * (bullet.y - plank.y))
        end)
        assert.near(shared, plank.vx, shared / 20)
      end
    end
  end)

  it("stops one that a blow has only just sent its way", function()
    local world = bodies.world()
    dynamic(world, Circle(-100, 0, 5), { vx = 20000, restitution = 1, mass = 3 })
    local struck = dynamic(world, Circle(0, 0, 1), { mass = 3 })
    local plank = dynamic(world, Box(40, 0, 1, 100), { mass = 1000 })
    run(world, 3, function()
      at_most(plank.x, struck.x)
    end)
    at_most(-50, -plank.vx)
  end)

  it("stops such a one, and what it is joined to", function()
    for _, kind in ipairs { "rope", "rod", "spring", "hinge", "weld" } do
      for _, speed in ipairs { 5000, 20000, 3e5 } do
        local world = bodies.world()
        dynamic(world, Circle(-100, 0, 5), { vx = speed, restitution = 1, mass = 3 })
        local struck = dynamic(world, Circle(0, 0, 1), { mass = 3 })
        local towed = dynamic(world, Circle(2, 15, 1), { mass = 1 })
        world:join(kind, struck, towed)
        local plank = dynamic(world, Box(40, 0, 1, 1e5), { mass = 1e4 })
        run(world, 5, function()
          at_most(plank.x, math.max(struck.x, towed.x), "the place of the " .. kind)
        end)
      end
    end
  end)
end)

describe("a thin kinematic body", function()
  it("strikes a small one, however fast they rush at each other", function()
    local random = bodies.generator(3)
    for trial = 1, bodies.LONG and 5000 or 200 do
      local world = bodies.world()
      local fields = { type = "kinematic", vx = -10 ^ random(1, 5) }
      local paddle = world:add(graze.Segment(0, -1e5, 0, 1e5), fields)
      local shape = trial % 2 == 0 and Circle(-200, 0, 0.5) or Box(-200, 0, 2, 1, trial)
      dynamic(world, shape, { vx = 10 ^ random(0, 6), spin = random(0, 60) })
      run(world, 20, function()
        at_most(paddle.x, shape.x, "the place of body " .. trial)
      end)
    end
  end)

  it("keeps light and heavy bodies in a drum that turns", function()
    local world, list = bodies.world(900), {}
    local hub = world:add(Circle(50, 50, 0), { type = "kinematic", sensor = true })
    for _, wall in ipairs(bodies.room(world, 100)) do
      world:attach(wall, hub)
    end
    for i = 0, 63 do
      local x, y = 8 + i % 8 * 12, 8 + math.floor(i / 8) * 12
      local shape = i % 2 == 0 and Circle(x, y, 4) or Box(x, y, 7, 7)
      list[i + 1] = dynamic(world, shape, { mass = i % 5 == 0 and 1000 or 1 })
    end
    hub.spin = 3
    run(world, 300, function()
      local cos, sin = math.cos(hub.angle), math.sin(hub.angle)
      for _, body in ipairs(list) do
        local x, y = body.x - 50, body.y - 50
        at_most(47, math.max(math.abs(cos * x + sin * y), math.abs(cos * y - sin * x)))
      end
    end)
  end)
end)

describe("a floor of separate pieces", function()
  local FLOORS = {
    tiles = function(x)
      return Rect(x, 0, 16, 16)
    end,
    segments = function(x)
      return graze.Segment(x, 0, x + 16, 0)
    end,
    boxes = function(x)
      return Box(x + 8, 8, 16, 16)
    end,
  }

  for name, piece in pairs(FLOORS) do
    it("of " .. name .. " catches nothing that slides or rolls", function()
      for _, speed in ipairs { 7, 90, -400, 2500 } do
        local world = bodies.world(980)
        for x = -480, 2800, 16 do
          world:add(piece(x))
        end
        local list = {
          dynamic(world, Box(0.3, -10, 20, 20), { friction = 0 }),
          dynamic(world, Box(40, -3, 6, 6), { friction = 0 }),
          dynamic(world, Rect(70, -30, 16, 30), { friction = 0 }),
          dynamic(world, Circle(126, -9, 9), { spin = speed / 9 }),
          dynamic(world, graze.Capsule(160, -4, 190, -4, 4), { friction = 0 }),
          dynamic(world, Box(230, -40, 20, 20), { friction = 0, vy = 300 }),
        }
        for _, body in ipairs(list) do
          body.vx = speed
        end
        run(world, 60, function(frame)
          for i, body in ipairs(list) do
            at_most(math.abs(speed) / 1000, math.abs(body.vx - speed), "the loss of body " .. i)
            at_most(
              (i == 6 and frame < 15) and 500 or 1,
              math.abs(body.vy),
              "the hop of body " .. i
            )
          end
        end)
      end
    end)
  end

  it("that rise as one catches nothing either", function()
    local world = bodies.world(980)
    for x = 0, 1600, 16 do
      world:add(Rect(x, 0, 16, 16), { type = "kinematic", vy = -20 })
    end
    local box = dynamic(world, Box(30, -10, 20, 20), { friction = 0, vx = 500, vy = -20 })
    run(world, 120)
    assert.near(500, box.vx, 0.5)
    assert.near(-50, box.y, 0.2)
  end)

  -- Each adds the crate that spans x to x + 20, with its top at y = -10.
  local CRATES = {
    loose = function(world, x)
      return dynamic(world, Box(x + 10, -5, 20, 10), { mass = 2000 })
    end,
    attached = function(world, x, first)
      local crate = Box(x + 10, -5, 20, 10)
      return first and world:attach(crate, first) or dynamic(world, crate)
    end,
    ["static and dynamic"] = function(world, x)
      return world:add(Rect(x, -10, 20, 10), { type = x % 60 == 0 and "static" or "dynamic" })
    end,
  }

  local function crate_floor(add)
    local world = bodies.floored(980)
    local first = add(world, 0)
    for x = 20, 800, 20 do
      add(world, x, first)
    end
    return world
  end

  for name, add in pairs(CRATES) do
    it("of " .. name .. " crates catches nothing", function()
      for _, speed in ipairs { 20, 230, 1300 } do
        local world = crate_floor(add)
        local list = { Box(29, -18, 16, 16), Rect(61, -26, 16, 16), Circle(115, -18, 8) }
        for _, shape in ipairs(list) do
          dynamic(world, shape, { friction = 0 })
        end
        run(world, 20)
        for _, body in ipairs(list) do
          body.vx = speed
        end
        run(world, 30, function()
          for i, body in ipairs(list) do
            at_most(speed / 100, math.abs(body.vx - speed), "the loss of body " .. i)
            at_most(2, math.abs(body.vy), "the hop of body " .. i)
          end
        end)
      end
    end)
  end

  it("of crates lets boxes be pushed along it, with more force than their weight", function()
    local world = crate_floor(CRATES.loose)
    world:add(Rect(820, -10, 20, 10))
    local rear, front = dynamic(world, Box(70, -18, 24, 16)), dynamic(world, Box(94, -18, 24, 16))
    local ram = world:add(Rect(38, -45, 20, 33), { type = "kinematic", friction = 0 })
    run(world, 90, function(frame)
      ram.vx = math.min(frame, 30) * 3
      at_most(0.2, math.abs(rear.y + 18) + math.abs(front.y + 18), "the hop")
    end)
    assert.near(ram.x + 20 + 24 + 12, front.x, 0.2)
  end)

  it("of crates still has its steps", function()
    local world = bodies.floored(980)
    dynamic(world, Box(-50, -5, 100, 10), { mass = 1e4 })
    dynamic(world, Box(50, -5.5, 100, 11), { mass = 1e4 })
    local box = dynamic(world, Rect(-60, -30, 20, 20), { friction = 0, vx = 100 })
    run(world, 30)
    at_most(-19.5, box.x)
  end)

  it("still has its steps and its gaps", function()
    local world = bodies.world(980)
    world:add(Rect(-100, 0, 100, 16))
    world:add(Rect(0, -1, 100, 16))
    world:add(Rect(112, -1, 100, 16))
    local box = dynamic(world, Rect(-60, -20, 20, 20), { friction = 0, vx = 100 })
    local ball = dynamic(world, Circle(105, -12, 10))
    run(world, 120)
    assert.near(-20, box.x, 0.2)
    assert.near(-1 - 8, ball.y, 0.2)
  end)
end)
