local graze = require "graze"
local movement = require "tests.support.movement"
local Rect, Circle = graze.Rect, graze.Circle

describe("world:push", function()
  local world, lift
  before_each(function()
    world = graze.World()
    lift = world:add(Rect(0, 0, 50, 4))
  end)

  it("lifts the rider of a one-way platform", function()
    lift.one_way = true
    local rider = world:add(Rect(10, -10, 10, 10))
    assert.same({}, world:push(lift, 0, -30))
    assert.same({ 10, -40, -30 }, { rider.x, rider.y, lift.y })
  end)

  it("leaves fixed shapes where they are, and crushes against them", function()
    local wall = world:add(Rect(40, -32, 16, 32), { fixed = true })
    local floor = world:add(Rect(-100, 20, 200, 16), { fixed = true })
    local rider = world:add(Rect(25, -10, 10, 10))
    assert.same({}, world:push(lift, 10, 0))
    assert.same({ 40, 30 }, { wall.x, rider.x })
    local under = world:add(Rect(20, 10, 10, 10))
    assert.same({ under }, world:push(lift, 0, 30))
    assert.same({ 20, 10 }, { floor.y, under.y })
    assert.is_true(graze.restore(graze.snapshot(floor:copy())).fixed)
  end)

  for _, kind in ipairs(movement.kinds) do
    for _, one_way in ipairs { false, true } do
      it(("carries a %s every way, one_way %s"):format(kind.name, one_way), function()
        lift.one_way = one_way
        local rider = world:add(kind.make(25, 0))
        local offset = rider.x - lift.x
        for frame = 1, 1000 do
          assert.same({}, world:push(lift, 7.3 * math.cos(frame / 9), 11.1 * math.sin(frame / 7)))
          assert.is_false(rider:overlaps(lift))
          assert.equal(lift, world:walk(rider, 0, frame % 2 * 0.3).ground)
        end
        assert.near(offset, rider.x - lift.x, 1e-9)
      end)
    end

    it("shoves a " .. kind.name .. " up a ramp, and crushes it against a wall", function()
      world:add(graze.Polygon { 70, 10, 170, -10, 170, 10 }, { layer = "level" })
      world:add(Rect(150, -100, 10, 200), { layer = "level" })
      lift.y, lift.h, lift.mask = -50, 100, { "default" }
      local crate = world:add(kind.make(60, 10))
      for _ = 1, 40 do
        assert.same({}, world:push(lift, 2, 0))
        assert.is_false(crate:overlaps(lift))
      end
      assert.same({ crate }, world:push(lift, 15, 0))
      local x, _, w = crate:bounds()
      assert.near(150, x + w, 1e-9)
    end)
  end

  it("picks up a body on the way, and leaves one that it does not reach", function()
    local near, far = world:add(Rect(0, -20, 10, 10)), world:add(Rect(20, -100, 10, 10))
    world:push(lift, 0, -30)
    assert.same({ -40, -100 }, { near.y, far.y })
  end)

  it("carries riders that stand side by side", function()
    local a, b = world:add(Rect(0, -10, 10, 10)), world:add(Rect(10, -10, 10, 10))
    world:push(lift, 30, 0)
    assert.same({ 30, 40 }, { a.x, b.x })
    world:push(lift, -60, 0)
    assert.same({ -30, -20 }, { a.x, b.x })
  end)

  it("carries a rider once, when it stands on two platforms that move together", function()
    local other = world:add(Rect(-50, 0, 50, 4))
    local rider = world:add(Rect(0, -20, 12, 20), { layer = "hero" })
    for _, x in ipairs { -10, -6, -2 } do
      rider.x = lift.x + x
      for _ = 1, 10 do
        world:push(other, -1, 0, "hero")
        world:push(lift, -1, 0, "hero")
      end
      assert.equal(lift.x + x, rider.x)
    end
  end)

  it("reports a rider that is crushed under a roof, which stays put", function()
    local roof = world:add(Rect(-100, -30, 200, 5))
    local rider = world:add(Rect(10, -10, 10, 10))
    assert.same({}, world:push(lift, 0, -15))
    assert.same({ rider }, world:push(lift, 0, -100))
    assert.same({ -25, -30 }, { rider.y, roof.y })
  end)

  it("reports a body that is crushed from above, for as long as it is", function()
    world:add(Rect(-100, 20, 200, 5))
    local victim = world:add(Circle(25, 15, 5))
    assert.same({ victim }, world:push(lift, 0, 7))
    assert.same({ victim }, world:push(lift, 0, 1))
    assert.equal(15, victim.y)
  end)

  it("does not crush a rider that a wall wipes off, or that lands on a floor", function()
    world:add(Rect(25, -50, 5, 45))
    local rider = world:add(Rect(10, -10, 10, 10))
    assert.same({}, world:push(lift, 10, 0))
    assert.equal(15, rider.x)
    world:add(Rect(-100, 10, 200, 5), { layer = "level" })
    assert.same({}, world:push(lift, 0, 30, "default"))
    assert.equal(0, rider.y)
  end)

  it("never crushes with a one-way platform, nor shoves from its side or underside", function()
    lift.one_way = true
    world:add(Rect(-100, -30, 200, 5))
    local rider, beside = world:add(Rect(10, -10, 10, 10)), world:add(Rect(55, -3, 10, 10))
    assert.same({}, world:push(lift, 20, 0))
    assert.same({}, world:push(lift, 0, -20))
    assert.same({}, world:push(lift, 0, 50))
    assert.same({ -25, 55, -3 }, { rider.y, beside.x, beside.y })
  end)

  it("passes the push on through stacks and rows of the loose layers", function()
    local tile = world:add(Rect(30, -10, 10, 10))
    local crate = world:add(Rect(0, -10, 10, 10), { layer = "loose" })
    local hero = world:add(Circle(5, -14, 4), { layer = "loose" })
    assert.same({}, world:push(lift, -3, -20, "loose"))
    assert.same({ -3, -30, 2, -34, -10 }, { crate.x, crate.y, hero.x, hero.y, tile.y })
    local first = world:add(Rect(50, -22, 10, 10), { layer = "loose" })
    local second = world:add(Rect(62, -22, 10, 10), { layer = "loose" })
    assert.same({}, world:push(lift, 20, 0, "loose"))
    assert.near(67, first.x, 1e-12)
    assert.near(77, second.x, 1e-12)
    assert.is_false(first:overlaps(second))
  end)

  it("leaves sensors alone, and tells of those that a rider passes", function()
    world:add(Rect(10, -10, 10, 10), { data = "rider" })
    local coin = world:add(Rect(60, -8, 1, 1), { sensor = true, data = "coin" })
    world:push(lift, 100, 0)
    assert.same({ "enter rider coin", "exit rider coin" }, movement.events(world))
    assert.equal(60, coin.x)
  end)
end)
