local graze = require "graze"
local movement = require "tests.support.movement"
local raises = require("tests.support.shapes").assert_raises

local Circle, Rect, Segment = graze.Circle, graze.Rect, graze.Segment

describe("an attached shape", function()
  local world, hero

  before_each(function()
    world = graze.World()
    hero = world:add(Rect(0, 0, 10, 10), { type = "character", data = "hero" })
  end)

  local function add_shield()
    return world:attach(Rect(10, -20, 5, 10), hero, { data = "shield" })
  end

  it("follows its body, until it is detached", function()
    local shield = add_shield()
    hero.x = 100
    world:move(hero, 0, 50)
    assert.same({ 110, 30 }, { shield.x, shield.y })
    assert.is_true(shield.body == hero and hero.body == hero and world:at(111, 31)[1] == shield)
    assert.is_true(world:detach(shield))
    assert.is_false(world:detach(shield))
    hero.x = 0
    assert.is_true(shield.x == 110 and shield.body == shield and world:has(shield))
  end)

  it("takes a new place on its body from a write", function()
    local shield = add_shield()
    shield.x = -5
    hero.x = 100
    assert.equal(95, shield.x)
  end)

  it("turns with its body, and does not drift", function()
    local wheel = world:add(Circle(100, 100, 5))
    local spoke = world:attach(Segment(100, 100, 120, 100), wheel)
    wheel.angle = math.pi / 2
    assert.near(100, spoke.x2, 1e-12)
    assert.near(120, spoke.y2, 1e-12)
    for i = 1000, 0, -1 do
      wheel.angle, wheel.x = i * 0.7, 100 + i / 3
    end
    assert.same({ 100, 100, 120, 100 }, spoke:points())
  end)

  it("blocks its body if it is solid, and adds to its mass", function()
    local shield = add_shield()
    local beam = world:add(Rect(50, -15, 5, 2), { data = "beam" })
    local x, _, hits = world:move(hero, 1000, 0)
    assert.same({ 35, 1, 150 }, { x, #hits, hero.mass })
    assert.is_true(hits[1].other == beam and hits[1].attachment == shield)
    assert.same({ "hit shield beam" }, movement.events(world))
    shield.mask = {}
    assert.equal(135, (world:move(hero, 100, 0)))
    shield.sensor = true
    assert.equal(100, hero.mass)
  end)

  it("never meets the other shapes of its body", function()
    world:attach(Circle(5, 5, 20), hero)
    world:attach(Circle(5, 5, 30), hero, { sensor = true })
    assert.same({ 0, 0 }, { world:count_pairs(), #world:touching(hero) })
    assert.equal(7, (world:move(hero, 7, 0)))
    assert.same({}, movement.events(world))
  end)

  it("feels a thin spike that its body dashes past", function()
    hero.mask = { "wall" }
    world:attach(Circle(5, -10, 3), hero, { sensor = true, layer = "hurtbox", data = "hurtbox" })
    world:add(Segment(500, -12, 500, -8), { layer = "spike", data = "spike" })
    local expected = { "enter spike hurtbox", "exit spike hurtbox" }
    world:move(hero, 1000, 0)
    assert.same(expected, movement.events(world))
    world:walk(hero, -1000, 0)
    assert.same(expected, movement.events(world))
    hero.type, hero.vx = nil, 1000
    world:step(1)
    assert.same(expected, movement.events(world))
    hero.response, hero.vx = "cross", -1000
    world:step(1)
    assert.same(expected, movement.events(world))
    hero.type, hero.vx = "kinematic", 1000
    world:step(1)
    assert.same(expected, movement.events(world))
  end)

  it("feels another body that passes it in the same step", function()
    hero.type, hero.vx = nil, 100
    world:attach(Circle(0, -30, 3), hero, { sensor = true, data = "hurtbox" })
    world:add(Circle(100, -30, 1), { vx = -100, data = "dart" })
    world:add(Circle(50, -200, 1), { vy = 100, data = "late" })
    world:step(1)
    assert.same({ "enter dart hurtbox", "exit dart hurtbox" }, movement.events(world))
  end)

  it("is a foot to walk on, over seams and up a step", function()
    world:attach(Circle(5, 15, 5), hero)
    movement.add_tiles(world, -16, 20, 20, 1)
    world:add(Rect(100, 16, 200, 4))
    for _ = 1, 100 do
      assert.is_true(world:walk(hero, 2, 1, { step_height = 4 }).grounded)
    end
    assert.near(200, hero.x, 1e-6)
    assert.near(-4, hero.y, 1e-6)
  end)

  it("carries and shoves as part of a platform", function()
    local cart = world:add(Rect(-100, 50, 10, 10), { type = "kinematic" })
    world:attach(Rect(-90, 10, 100, 4), cart)
    world:attach(Rect(-90, 100, 4, 50), cart)
    local crate = world:add(Rect(-80, 110, 10, 10), { type = "character" })
    assert.same({}, world:push(cart, 20, -5))
    assert.same({ 20, -5, -66 }, { hero.x, hero.y, crate.x })
  end)

  it("gets its body shoved, and crushed", function()
    add_shield()
    local piston = world:add(Rect(30, -20, 10, 5), { type = "kinematic" })
    world:add(Rect(-30, 0, 10, 10), { type = "static" })
    assert.same({}, world:push(piston, -25, 0))
    assert.equal(-10, hero.x)
    assert.is_true(world:push(piston, -12, 0)[1] == hero)
  end)

  it("bounces its body off another in a step", function()
    local a = world:add(Circle(0, 100, 1), { response = "bounce", vx = 10 })
    local b = world:add(Circle(20, 140, 1), { response = "bounce", vx = -10 })
    world:attach(Circle(0, 120, 2), a)
    world:attach(Circle(20, 120, 2), b)
    world:step(1)
    assert.same({ -10, 10 }, { a.vx, b.vx })
    assert.near(6, a.x, 1e-9)
  end)

  it("goes with its body, even in a loop over events", function()
    local shield = add_shield()
    world:add(Rect(0, -15, 100, 100), { sensor = true, data = "pool" })
    for _ in world:events() do
      world:remove(hero)
    end
    assert.is_true(#world == 1 and shield.body == shield and not world:has(shield))
    assert.same({ "exit hero pool", "exit shield pool" }, movement.events(world))
  end)

  it("is refused where it would make no sense", function()
    local shield, other = add_shield(), world:add(Circle(99, 0, 1))
    raises("attached to itself", world.attach, world, hero, hero)
    raises("attached to itself", world.attach, world, hero, shield)
    raises("attachments of its own", world.attach, world, hero, other)
    raises("not in this world", world.attach, world, other, Circle(0, 0, 1))
    raises("move shape.body", world.move, world, shield, 1, 0)
    local elsewhere = graze.World()
    raises("in another world", world.attach, world, elsewhere:add(Circle(0, 0, 1)), hero)
    assert.is_true(world:attach(other, shield).body == hero and #elsewhere == 1)
  end)

  it("keeps the promise: a body of many shapes ends free, and stays in its room", function()
    local function is_free(shape)
      for _, other in ipairs(world:shapes()) do
        if other.body ~= shape.body and shape:overlaps(other) then
          return false
        end
      end
      local x, y = shape:center()
      return x > 0 and x < 400 and y > 0 and y < 400
    end
    local function near(range)
      return (math.random() - 0.5) * range
    end
    for seed = 1, movement.trials(300) do
      math.randomseed(seed)
      world = graze.World()
      for _, ends in ipairs {
        { 0, 0, 400, 9 },
        { 400, 9, 390, 400 },
        { 390, 400, 0, 400 },
        { 0, 400, 0, 0 },
      } do
        world:add(Segment(table.unpack(ends)), { type = "static" })
      end
      local bodies, shapes = {}, {}
      for i = 0, seed % 2 == 0 and 5 or 19 do
        local x, y = 50 + i % 5 * 70, 60 + math.floor(i / 5) * 70
        local function make()
          return movement.kinds[math.random(5)].make(x + near(30), y + near(30))
        end
        local body = world:add(make(), { response = i % 2 == 0 and "slide" or "bounce" })
        bodies[i + 1], shapes[#shapes + 1] = body, body
        for _ = 1, math.random(0, 2) do
          shapes[#shapes + 1] = world:attach(make(), body)
        end
      end
      for round = 1, 12 do
        for _, body in ipairs(bodies) do
          body.vx, body.vy = near(300), near(300)
          if round % 3 > 0 then
            (round % 3 == 1 and world.move or world.walk)(world, body, body.vx, body.vy)
          end
        end
        world:step(round % 3 == 0 and 1 or 0)
        for _, shape in ipairs(shapes) do
          assert(is_free(shape), ("seed %d, round %d"):format(seed, round))
        end
      end
    end
  end)
end)
