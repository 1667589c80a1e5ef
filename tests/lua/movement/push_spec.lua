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

  it("does not crush a ball that slips round its corner, however fast it goes", function()
    for _, frames in ipairs { 1, 2, 100 } do
      world = graze.World()
      world:add(Rect(60, -200, 16, 400), { fixed = true })
      local platform, ball = world:add(Rect(0, 0, 40, 40)), world:add(Circle(50, -9, 10))
      for _ = 1, frames do
        assert.same({}, world:push(platform, 12 / frames, 0))
        assert.is_false(ball:overlaps(platform))
      end
      assert.near(50, ball.x, 1e-9)
    end
  end)

  it("crushes a whole row against a wall, and tells of each hit once", function()
    world:add(Rect(80, -100, 16, 200), { data = "wall" })
    local first = world:add(Rect(55, -3, 10, 10), { layer = "crate", data = "first" })
    local second = world:add(Rect(66, -3, 10, 10), { layer = "crate", data = "second" })
    assert.same({ first, second }, world:push(lift, 16, 0, "crate"))
    assert.same({ 60, 70, 16 }, { first.x, second.x, lift.x })
    local events = movement.events(world)
    table.sort(events)
    assert.same({ "hit first second", "hit second wall" }, { events[#events - 1], events[#events] })
    assert.equal(2, select(2, table.concat(events):gsub("hit", "")))
  end)

  it("tells of each hit once in a row that is already against the wall", function()
    world:add(Rect(70, -100, 16, 200), { data = "wall" })
    world:add(Rect(50, -3, 10, 10), { layer = "crate", data = "first" })
    world:add(Rect(60, -3, 10, 10), { layer = "crate", data = "second" })
    assert.equal(2, #world:push(lift, 1, 0, "crate"))
    local events = movement.events(world)
    table.sort(events)
    assert.same({ "enter nil first", "hit first second", "hit second wall" }, events)
  end)

  it("crushes the rider of a crate against a beam, however fast it goes through", function()
    for _, frames in ipairs { 1, 2, 60 } do
      world = graze.World()
      world:add(Rect(30, -40, 4, 28), { fixed = true })
      local piston = world:add(Rect(0, -40, 2, 40))
      local crate = world:add(Rect(2, -10, 20, 10), { layer = "loose" })
      local hero, crushed = world:add(Rect(8, -20, 6, 10), { layer = "loose" }), {}
      for _ = 1, frames do
        for _, body in ipairs(world:push(piston, 60 / frames, 0, "loose")) do
          crushed[body] = true
        end
      end
      assert.same({ [hero] = true }, crushed)
      assert.same({ 24, 62 }, { hero.x, crate.x })
    end
  end)

  it("takes the rider of a crate where the crate goes: up a ramp, and no further", function()
    world:add(graze.Polygon { 50, 4, 80, 4, 180, -46, 180, 20, 50, 20 }, { fixed = true })
    lift.y, lift.h = -100, 104
    local crate = world:add(Rect(50, -16, 30, 20), { layer = "loose" })
    local hero = world:add(Rect(55, -26, 10, 10), { layer = "loose" })
    for _ = 1, 10 do
      assert.same({}, world:push(lift, 2, 0, "loose"))
    end
    assert.near(75, hero.x, 1e-6)
    assert.near(-36, hero.y, 1e-6)
    world:add(Rect(104, -25, 10, 5), { fixed = true })
    assert.same({ crate }, world:push(lift, 8, 0, "loose"))
    assert.near(79, hero.x, 1e-6)
  end)

  it("passes on no more of a push than a crate makes, when a kerb holds it back", function()
    lift.w = 100
    world:add(Rect(22, -4, 2, 3), { fixed = true })
    world:add(Rect(42, -50, 10, 49), { fixed = true })
    local crate = world:add(Rect(10, -20, 10, 20), { layer = "crate" })
    local balloon = world:add(Rect(25, -18, 10, 10), { layer = "crate" })
    assert.same({}, world:push(lift, 20, 0, "crate"))
    assert.same({ 12, 25 }, { crate.x, balloon.x })
  end)

  for _, origin in ipairs { 0, 1e6, 1e9 } do
    it("keeps a pyramid whole and crushes none of it, at " .. origin, function()
      lift.x, lift.y, lift.w = origin, origin + 0.3, 100
      local crates, offsets = {}, {}
      for row = 0, 3 do
        for column = 0, 3 - row do
          local crate = world:add(Rect(origin + (column + row / 2) * 11, origin - 99, 10.3, 10.3))
          world:walk(crate, 0, 200)
          table.insert(crates, crate)
          offsets[crate] = { crate.x - lift.x, crate.y - lift.y }
        end
      end
      for frame = 1, 300 do
        local speed = frame % 100 / 5
        assert.same({}, world:push(lift, speed * math.cos(frame / 9), speed * math.sin(frame / 7)))
        for _, crate in ipairs(crates) do
          assert(movement.is_free(world, crate))
          assert.near(offsets[crate][1], crate.x - lift.x, 1e-4)
          assert.near(offsets[crate][2], crate.y - lift.y, 1e-4)
        end
      end
    end)
  end

  it("shoves a row of any kinds along a floor, and crushes none of it", function()
    movement.add_tiles(world, 0, 10, 40, 1)
    lift.y, lift.h = -20, 30
    for i, kind in ipairs { 1, 5, 1, 3, 3 } do
      world:walk(world:add(movement.kinds[kind].make(50 + 14.1 * i, 10)), 0, 1)
    end
    for frame = 1, 200 do
      assert.same({}, world:push(lift, 0.1 + frame % 7 * 0.7, 0))
    end
  end)

  it("neither enters nor crushes crates that it comes just up to, by sums that round", function()
    for gap = 1, 30 do
      world = graze.World()
      local piston, crates = world:add(Rect(-10, 0, 10, 10)), {}
      for i = 1, 4 do
        crates[i] = world:add(Rect(gap / 10 * i + 10.2 * (i - 1), 0, 10.2, 10), { layer = "crate" })
      end
      for _ = 1, 130 do
        assert(#world:push(piston, 0.1, 0, "crate") == 0, "a crush with gaps of " .. gap)
        for _, crate in ipairs(crates) do
          assert(movement.is_free(world, crate), "an overlap with gaps of " .. gap)
        end
      end
    end
  end)

  it("closes up a long row in one push, and then crushes all of it", function()
    world:add(Rect(3200, -50, 10, 100), { fixed = true })
    local last
    for i = 0, 299 do
      last = world:add(Rect(50.1 + i * 10.3, 0, 10.2, 10), { layer = "crate" })
    end
    assert.same({}, world:push(lift, 80, 0, "crate"))
    assert.near(130 + 299 * 10.2, last.x, 1e-6)
    assert.equal(300, #world:push(lift, 80, 0, "crate"))
  end)

  it("leaves sensors alone, and tells of those that a rider passes", function()
    world:add(Rect(10, -10, 10, 10), { data = "rider" })
    local coin = world:add(Rect(60, -8, 1, 1), { sensor = true, data = "coin" })
    world:push(lift, 100, 0)
    assert.same({ "enter rider coin", "exit rider coin" }, movement.events(world))
    assert.equal(60, coin.x)
  end)
end)

describe("world:push, told neither what is fixed nor what is loose,", function()
  local world
  before_each(function()
    world = graze.World()
  end)

  local function places()
    local list = {}
    for i, shape in ipairs(world:shapes()) do
      list[i] = tostring(shape)
    end
    return list
  end

  for name, build in pairs {
    ["a floor"] = function()
      world:add(Rect(-200, 0, 400, 16))
    end,
    ["a wall"] = function()
      world:add(Rect(0, -200, 16, 400))
    end,
    ["a floor of tiles"] = function()
      movement.add_tiles(world, -80, 0, 10, 1)
    end,
    ["a ledge of fractional tiles"] = function()
      for i = 0, 9 do
        world:add(Rect(i * 10.1, 0, 10.1, 10.1))
      end
    end,
    ["a block of tiles"] = function()
      movement.add_tiles(world, 0, 0, 6, 6)
    end,
    ["a wall of tiles"] = function()
      movement.add_tiles(world, 0, -160, 1, 20)
    end,
    ["a pillar on a floor"] = function()
      world:add(Rect(0, -180, 80, 240))
      world:add(Rect(-200, 60, 400, 16))
    end,
    ["deep ground"] = function()
      world:add(Rect(-150, 0, 300, 100))
    end,
    ["terrain"] = function()
      world:add(graze.Polygon { -200, 30, 0, 0, 50, 20, 200, -20, 200, 200, -200, 200 })
    end,
    ["a line"] = function()
      world:add(graze.Segment(-40, 10, 40, 0))
    end,
    ["a one-way plank"] = function()
      world:add(Rect(0, 0, 16, 4), { one_way = true })
    end,
    ["another platform"] = function()
      world:push(world:add(Rect(0, 0, 16, 16)), 0, 0)
    end,
  } do
    it("goes through " .. name .. " and moves none of it", function()
      build()
      local before = places()
      local lift = world:add(Rect(-60, -20, 48, 8))
      for frame = 1, 400 do
        local x, y = -20 - 40 * math.cos(frame / 11), 10 - 30 * math.cos(frame / 7)
        assert.same({}, world:push(lift, x - lift.x, y - lift.y))
      end
      world:remove(lift)
      assert.same(before, places())
    end)
  end

  it("shoves a new crate of the tiles' size over deep ground, and crushes it", function()
    movement.add_tiles(world, -32, 0, 12, 6)
    movement.add_tiles(world, 64, -16, 6, 1)
    local piston, crate = world:add(Rect(-8, -12, 8, 8)), world:add(Rect(16, -16, 16, 16))
    for _ = 1, 12 do
      assert.same({}, world:push(piston, 4, 0))
    end
    assert.equal(48, crate.x)
    assert.same({ crate }, world:push(piston, 4, 0))
  end)

  it("shoves a new box that touches nothing, however small the piston", function()
    for _, size in ipairs { { 16, 40 }, { 40, 40 }, { 50, 200 } } do
      world = graze.World()
      local piston, box = world:add(Rect(0, 10, 8, 4)), world:add(Rect(10, 0, size[1], size[2]))
      for _ = 1, 10 do
        assert.same({}, world:push(piston, 2, 0))
      end
      assert.equal(28, box.x)
    end
  end)

  it("crushes a new crate on deep ground, when all are of the press's size", function()
    movement.add_tiles(world, -80, 0, 10, 6)
    local press, crate = world:add(Rect(0, -32, 16, 16)), world:add(Rect(0, -16, 16, 16))
    assert.same({ crate }, world:push(press, 0, 2))
  end)

  it("remembers a body that has moved in any world, but not its copy or a check", function()
    local function is_carried(plank)
      world = graze.World()
      plank.y = -4
      world:add(plank)
      world:push(world:add(Rect(0, 0, 20, 4)), 0, -1)
      world:remove(plank)
      return plank.y == -5
    end
    local plank = world:add(Rect(-50, -4, 120, 4))
    world:check(plank, 0, 1)
    world:check(plank, 0, 1, function() end)
    world:remove(plank)
    assert.is_false(is_carried(plank))
    world:move(world:add(plank), 0, 1)
    world:remove(plank)
    assert.is_false(is_carried(plank:copy()))
    assert.is_true(is_carried(graze.restore(graze.snapshot(plank))))
    assert.is_true(is_carried(plank))
  end)

  it("crushes a body against the floor for as long as it presses, and keeps the floor", function()
    movement.add_tiles(world, -80, 0, 10, 1)
    local before = places()
    local press, victim = world:add(Rect(0, -56, 32, 40)), world:add(Rect(8, -16, 12, 16))
    for _ = 1, 10 do
      assert.same({ victim }, world:push(press, 0, 2))
    end
    assert.same(before, { table.unpack(places(), 1, 10) })
  end)

  it("keeps a wall of its own size, once it has crushed a body against it", function()
    local piston, box = world:add(Rect(0, 0, 10, 10)), world:add(Rect(10, 0, 10, 10))
    local wall = world:add(Rect(25, 0, 10, 10))
    local crushed = {}
    for _ = 1, 20 do
      for _, body in ipairs(world:push(piston, 1, 0)) do
        crushed[body] = true
      end
    end
    assert.same({ [box] = true }, crushed)
    assert.same({ 15, 0, 25, 0 }, { box.x, box.y, wall.x, wall.y })
  end)

  it("leaves the bodies of a crush, and the riders beside it, just where they belong", function()
    world:add(Rect(0, -30, 20, 10), { fixed = true })
    local lift, victim = world:add(Rect(0, 0, 100, 4)), world:add(Rect(5, -16, 10, 16))
    local rider = world:add(Rect(50, -10, 10, 10))
    assert.same({ victim }, world:push(lift, 8, -8))
    assert.same({ 13, -20, 58, -18 }, { victim.x, victim.y, rider.x, rider.y })
  end)

  for name, stir in pairs {
    move = function(body)
      world:move(body, 0, 1)
    end,
    walk = function(body)
      world:walk(body, 0, 1)
    end,
    step = function(body)
      body.vy = 1
      world:step(1)
    end,
  } do
    it("carries a long plank and what stands on it, once they have used " .. name, function()
      local lift = world:add(Rect(0, 0, 20, 4))
      local plank, hero = world:add(Rect(-50, -4, 120, 4)), world:add(Rect(0, -14, 10, 10))
      stir(plank)
      stir(hero)
      local saved = graze.restore(graze.snapshot { world, lift, plank, hero })
      for _, game in ipairs { { world, lift, plank, hero }, saved } do
        assert.same({}, game[1]:push(game[2], 3, -20))
        assert.same({ -47, -24, 3, -34 }, { game[3].x, game[3].y, game[4].x, game[4].y })
      end
    end)
  end
end)
