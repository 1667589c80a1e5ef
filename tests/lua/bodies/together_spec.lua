-- Dynamic bodies among the other types, and their sleep.
local graze = require "graze"
local bodies = require "tests.support.bodies"

local Box, Circle, Rect = graze.Box, graze.Circle, graze.Rect
local dynamic, run, at_most = bodies.dynamic, bodies.run, bodies.at_most

-- Returns the function that takes one frame of its walk, and gives what it stands on.
local function walker(world, hero)
  local fall = 0
  return function(dx)
    fall = fall + 980 / 3600
    local ground = world:walk(hero, dx or 0, fall).ground
    fall = ground and 0 or fall
    return ground
  end
end

describe("a character", function()
  it("stands on a crate, which goes to sleep under it", function()
    local world = bodies.floored(980)
    local crate = dynamic(world, Box(0, -15, 30, 30))
    local hero = world:add(Rect(-8, -90, 16, 24), { type = "character" })
    local walk = walker(world, hero)
    run(world, 180, function(frame)
      local ground = walk()
      assert.is_true(frame < 30 or ground == crate)
      assert.is_false(hero:overlaps(crate))
    end)
    assert.near(-54, hero.y, 0.1)
    assert.near(0, crate.x, 0.01)
    assert.is_true(crate.asleep)
  end)

  it("bears a crate on its head, and walks out from under it", function()
    local world = bodies.floored(980)
    local hero = world:add(Rect(0, -24, 16, 24), { type = "character" })
    local crate = dynamic(world, Box(8, -80, 30, 30))
    run(world, 120, function(frame)
      world:walk(hero, frame > 60 and 2 or 0, 1)
      assert.is_false(hero:overlaps(crate))
    end)
    assert.same({ 120, -24 }, { hero.x, hero.y })
    assert.near(-15, crate.y, 0.1)
  end)

  it("tips a seesaw with its weight, and back as it walks across", function()
    local world = bodies.floored(980)
    local plank = dynamic(world, Box(0, -25, 200, 6))
    world:join("hinge", plank, nil)
    local hero = world:add(Rect(50, -53, 16, 24), { type = "character" })
    local walk, grounded = walker(world, hero), 0
    run(world, 90, function()
      grounded = grounded + (walk() == plank and 1 or 0)
    end)
    assert.near(math.asin(22 / 100), plank.angle, 0.01)
    run(world, 180, function()
      grounded = grounded + (walk(hero.x > -70 and -2 or 0) == plank and 1 or 0)
    end)
    assert.near(-math.asin(22 / 100), plank.angle, 0.01)
    at_most(5, 270 - grounded, "the frames in the air")
  end)

  it("rides a crate that rides a lift", function()
    local world = bodies.world(980)
    local lift = world:add(Rect(-50, 0, 100, 10), { type = "kinematic" })
    local crate = dynamic(world, Box(0, -15, 30, 30))
    local hero = world:add(Rect(-8, -54, 16, 24), { type = "character" })
    local walk = walker(world, hero)
    for _, velocity in ipairs { { 0, 0 }, { 0, -60 }, { 0, 0 }, { 20, 0 }, { 0, 0 }, { 0, 40 } } do
      lift.vx, lift.vy = velocity[1], velocity[2]
      run(world, 60, function()
        walk()
      end)
      assert.near(lift.y - 15, crate.y, 0.3)
      assert.near(lift.x + 50, crate.x, 1)
      assert.near(crate.y - 39, hero.y, 0.3)
      assert.near(crate.x - 8, hero.x, 2)
    end
  end)

  it("is shoved by a kinematic body that spins", function()
    local world = bodies.world()
    local blade = world:add(Box(0, 0, 200, 4), { type = "kinematic", spin = 12 })
    local hero = world:add(Circle(40, 30, 5), { type = "character" })
    run(world, 6, function()
      assert.is_false(hero:overlaps(blade))
    end)
    assert.near(1.2, blade.angle, 1e-12)
    at_most(-1.2, -math.atan(hero.y / hero.x))
  end)
end)

describe("a dynamic body", function()
  it("is launched by a flipper at 30 rad/s, as fast as that moves there", function()
    for _, reach in ipairs { 30, 50, 75 } do
      local world = bodies.world(980)
      local pivot = world:add(Circle(0, 0, 5), { type = "kinematic" })
      world:attach(graze.Capsule(0, 0, 80, 0, 5), pivot)
      local ball = dynamic(world, Circle(reach, -11, 6))
      run(world, 10)
      pivot.spin = -30
      run(world, 2)
      pivot.spin = 0
      at_most(-30 * reach * 0.95, -bodies.speed(ball))
      at_most(30 * 100, bodies.speed(ball))
      at_most(-20 * reach, ball.vy)
    end
  end)

  it("jumps up through a one-way platform, and lands on it", function()
    for _, shape in ipairs { Box(0, -10, 20, 20), Circle(0, -10, 10), Rect(-10, -20, 20, 20) } do
      local world = bodies.floored(980)
      for x = -48, 32, 16 do
        world:add(Rect(x, -100, 16, 6), { one_way = true })
      end
      dynamic(world, shape, { vy = -600 })
      run(world, 15)
      assert.near(-600 + 980 / 4, shape.vy, 0.01)
      run(world, 120)
      assert.near(-110, select(2, shape:center()), 0.2)
    end
  end)

  it("feels a thin spike with its hurtbox as it dashes through", function()
    local world = bodies.world()
    local hero = dynamic(world, Circle(0, 0, 8), { vx = 9000, mask = "wall" })
    local hurtbox = world:attach(Circle(0, 0, 4), hero, { sensor = true })
    local spike, kinds = world:add(graze.Segment(200, -20, 200, 20)), {}
    run(world, 3, function()
      for kind, a, b in world:events() do
        assert.same({ spike, hurtbox }, a == spike and { a, b } or { b, a })
        kinds[#kinds + 1] = kind
      end
    end)
    assert.same({ "enter", "exit" }, kinds)
  end)

  it("tells of a bullet that crosses it, as does a crowd member, and neither is moved", function()
    for _, kind in ipairs { "dynamic", "crowd" } do
      local world, kinds = bodies.world(), {}
      local body = world:add(Circle(100, 0, 5), { type = kind })
      world:add(Circle(0, 1, 1), { vx = 3000, response = "cross" })
      run(world, 4, function()
        for event in world:events() do
          kinds[#kinds + 1] = event
        end
      end)
      assert.same({ { "enter", "exit" }, 100, 0 }, { kinds, body.x, body.y })
    end
  end)

  it("gets clear of 300 others that start on the same point", function()
    local world = bodies.world()
    for _ = 1, 300 do
      dynamic(world, Circle(0, 0, 4))
    end
    run(world, 1)
    at_most(300 * 20000, world:memory())
    run(world, 300)
    for a, b in world:pairs() do
      at_most(0.4, bodies.depth(a, b))
    end
  end)

  it("says what is wrong with a push or a number", function()
    local world, floor = bodies.floored(980)
    local ball = dynamic(world, Circle(0, -10, 10))
    local function refuses(text, action)
      assert.matches(text, select(2, pcall(action)), 1, true)
    end
    refuses("mass must be", function()
      ball.mass = 0
    end)
    refuses("ix must be", function()
      ball:impulse(0 / 0, 0)
    end)
    refuses("py must be", function()
      ball:force(1, 1, 5)
    end)
    refuses('type is "dynamic"', function()
      floor:force(1, 1)
    end)
    refuses("h must be above 0", function()
      Box(0, 0, 1, 0)
    end)
    world:remove(ball)
    refuses("in no world", function()
      ball:impulse(1, 1)
    end)
  end)
end)

describe("a pile", function()
  local world, floor, pile

  local function sleepers()
    local count = 0
    for _, box in ipairs(pile) do
      count = count + (box.asleep and 1 or 0)
    end
    return count
  end

  before_each(function()
    world, floor = bodies.floored(980)
    pile = {}
    for row = 0, 3 do
      for j = 0, 3 - row do
        pile[#pile + 1] = dynamic(world, Box(10 * row + 20 * j, -10 - 20 * row, 20, 20))
      end
    end
    run(world, 60)
    assert.equal(10, sleepers())
  end)

  it("lies quite still while it sleeps, whatever goes on elsewhere", function()
    local before = bodies.state(world)
    local ball = dynamic(world, Circle(-300, -100, 10), { restitution = 0.9 })
    local hero = world:add(Rect(-200, -24, 16, 24), { type = "character" })
    run(world, 30, function()
      world:walk(hero, 1, 1)
    end)
    world:remove(ball)
    world:remove(hero)
    assert.equal(before, bodies.state(world))
  end)

  for name, disturb in pairs {
    ["the floor is removed"] = function()
      world:remove(floor)
    end,
    ["the floor is moved"] = function()
      floor.y = 40
    end,
    ["the floor becomes a sensor"] = function()
      floor.sensor = true
    end,
    ["a box is taken from under it"] = function()
      world:remove(table.remove(pile, 2))
    end,
    ["a box is struck"] = function()
      pile[10]:impulse(1e4, 0)
    end,
    ["a box is told to"] = function()
      pile[1].asleep = false
    end,
    ["a ball lands on it"] = function()
      dynamic(world, Circle(30, -100, 5), { vy = 900 })
    end,
    ["a wall is put into it"] = function()
      world:add(Rect(-30, -10, 22, 5))
    end,
    ["a kinematic body comes"] = function()
      world:add(Rect(-40, -15, 20, 5), { type = "kinematic", vx = 300 })
    end,
    ["a crowd member walks into it"] = function()
      world:add(Circle(-20, -10, 5), { type = "crowd", vx = 200 })
    end,
    ["gravity changes"] = function()
      world.gravity_x = 100
    end,
    ["sleep is switched off"] = function()
      world.sleep = false
    end,
  } do
    it("wakes when " .. name, function()
      disturb()
      run(world, 4)
      assert.equal(0, sleepers())
    end)
  end
end)

describe("a step of dynamic bodies, joints and a crowd", function()
  it("makes no garbage", function()
    local world = bodies.floored(980)
    for i = 1, 20 do
      local box = dynamic(world, Box(i * 15, -10 * i, 10, 10, i))
      world:join("rope", box, dynamic(world, Circle(i * 15, -10 * i - 20, 4)))
      world:add(Circle(i * 15, -5, 4), { type = "crowd", vx = -30 })
    end
    local garbage = require("tests.support.movement").garbage(function()
      run(world, 30)
    end)
    assert.equal(0, garbage)
  end)
end)
