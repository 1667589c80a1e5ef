local graze = require "graze"
local movement = require "tests.support.movement"
local Rect, Polygon = graze.Rect, graze.Polygon
local feet = movement.feet

-- A slope of separate triangles and the tiles under them, from (x, 0) upward to the right.
local function add_slope(world, x, count, rise)
  for i = 0, count - 1 do
    local left, low = x + 16 * i, -rise * i
    world:add(Polygon { left, low, left + 16, low - rise, left + 16, low })
    world:add(Rect(left + 16, low - rise, 16 * (count - i), rise))
  end
end

for _, kind in ipairs(movement.kinds) do
  describe("world:walk with a " .. kind.name, function()
    local world, hero
    before_each(function()
      world = graze.World()
      movement.add_tiles(world, -160, 0, 40, 1)
      hero = world:add(kind.make(0, 0))
    end)

    local function run(frames, dx, options, dy)
      local ground_state
      for frame = 1, frames do
        ground_state = world:walk(hero, dx, dy or 0.3, options)
        assert(ground_state.grounded, "in the air in frame " .. frame)
        assert(movement.is_free(world, hero), "inside something in frame " .. frame)
      end
      return ground_state
    end

    it("stays on one-way ground with small bumps", function()
      local outline = { -50, -100, 50, -100, 51, -100.5, 70, -100.5, 70.8, -101.3, 200, -101.3 }
      table.move({ 200, -90, -50, -90 }, 1, 4, #outline + 1, outline)
      local bridge = world:add(Polygon(outline), { one_way = true })
      hero.y = hero.y - 100
      local x = hero.x
      assert.equal(bridge, run(60, 2).ground)
      assert.near(x + 120, hero.x, 1e-6)
      assert.near(-101.3, feet(hero), 1e-6)
    end)

    it("runs along tiles at full speed", function()
      local x, y = hero.x, hero.y
      local ground_state = run(100, 2)
      assert.same(
        { x + 200, y, 0, -1 },
        { ground_state.x, ground_state.y, ground_state.nx, ground_state.ny }
      )
      assert.is_nil(ground_state.wall or ground_state.ceiling)
      assert.equal(0, ground_state.ground.y)
    end)

    it("is grounded without any gravity, and not when it jumps", function()
      assert.is_true(world:walk(hero, 0, 0).grounded)
      assert.is_false(world:walk(hero, 0, -1).grounded)
      assert.is_false(world:walk(hero, 0, 0.5).grounded)
    end)

    for _, rise in ipairs { 16, 8, 5.3 } do
      it("runs up and down a slope of " .. rise .. " in 16, and stands still on it", function()
        add_slope(world, 32, 8, rise)
        local start = hero.x
        run(50, 2)
        local x, y = hero.x, hero.y
        run(200, 0, nil, 5)
        assert.same({ x, y }, { hero.x, hero.y })
        run(24, 3)
        assert.near(-8 * rise, feet(hero), 1e-9)
        run(43, -4)
        assert.near(0, feet(hero), 1e-9)
        assert.near(start, hero.x, 1e-6)
      end)
    end

    it("stops at a slope over max_slope, and slides down it", function()
      add_slope(world, 32, 8, 16)
      local options = { max_slope = math.rad(40), step_height = 4 }
      assert.equal("polygon", run(60, 2, options).wall.kind)
      assert.near(0, feet(hero), 1e-9)
      hero:translate(60, -100)
      assert.is_false(world:walk(hero, 0, 60, options).grounded)
      for _ = 1, 60 do
        world:walk(hero, 0, 5, options)
      end
      assert.near(0, feet(hero), 1e-9)
    end)

    it("climbs a slope of just max_slope", function()
      add_slope(world, 32, 8, 16)
      run(50, 2, { max_slope = math.pi / 4 })
      assert.is_true(feet(hero) < -60)
    end)

    for _, speed in ipairs { 0.2, 2, 25 } do
      it("climbs stairs of just step_height and comes down them, at " .. speed, function()
        for i = 1, 5 do
          world:add(Rect(20 * i, -6 * i, 200, 6))
        end
        local start, frames = hero.x, math.floor(150 / speed + 0.5)
        run(frames, speed, { step_height = 6 })
        assert.near(-30, feet(hero), 1e-9)
        assert.near(start + 150, hero.x, 1e-6)
        run(frames, -speed, { step_height = 6 })
        assert.near(0, feet(hero), 1e-9)
      end)

      for _, tread in ipairs { 3, 4, 6 } do
        it(("climbs stairs with treads of %d, at %g"):format(tread, speed), function()
          for i = 1, 10 do
            world:add(Rect(20 + tread * i, -4 * i, 200, 4))
          end
          local start = hero.x
          run(math.floor(150 / speed + 0.5), speed, { step_height = 4 })
          assert.near(-40, feet(hero), 1e-9)
          assert.near(start + 150, hero.x, 1e-6)
        end)
      end

      it("climbs a step at the top of a slope, at " .. speed, function()
        world:add(Polygon { 20, 0, 60, -20, 60, 0 })
        world:add(Rect(60, -26, 200, 26))
        run(math.floor(150 / speed + 0.5), speed, { step_height = 6 })
        assert.near(-26, feet(hero), 1e-9)
      end)

      for _, one_way in ipairs { false, true } do
        it(
          ("climbs a step at the foot of a slope, one_way %s, at %g"):format(one_way, speed),
          function()
            world:add(Polygon { 20, 0, 20, -6, 60, -26, 260, -26, 260, 0 }, { one_way = one_way })
            local start = hero.x
            run(math.floor(150 / speed + 0.5), speed, { step_height = 6 })
            assert.near(-26, feet(hero), 1e-9)
            assert.near(start + 150, hero.x, 1e-6)
          end
        )
      end

      it("stops at a high step that has a low one just behind its edge, at " .. speed, function()
        world:add(Rect(20, -4.5, 200, 4.5))
        world:add(Rect(20.2, -5.5, 200, 1))
        assert.is_not_nil(run(200, speed, { step_height = 4 }).wall)
        assert.near(0, feet(hero), 1e-9)
      end)

      it("steps on to one-way planks within step_height, at " .. speed, function()
        world:add(Rect(20, -4, 30, 2), { one_way = true })
        world:add(Rect(50, -4.5, 30, 2), { one_way = true })
        local last = world:add(graze.Segment(80, -8.5, 200, -8.5), { one_way = true })
        local start = hero.x
        assert.equal(last, run(math.floor(150 / speed + 0.5), speed, { step_height = 4 }).ground)
        assert.near(-8.5, feet(hero), 1e-9)
        assert.near(start + 150, hero.x, 1e-6)
      end)

      for _, tread in ipairs { 3, 7, 11 } do
        it(("climbs one-way stairs with treads of %d, at %g"):format(tread, speed), function()
          world:add(Rect(20, -4, tread, 4))
          for i = 2, 10 do
            local length = i == 10 and 200 or tread
            world:add(Rect(20 + tread * (i - 1), -4 * i, length, 2), { one_way = true })
          end
          local start = hero.x
          run(math.floor(150 / speed + 0.5), speed, { step_height = 4 })
          assert.near(-40, feet(hero), 1e-9)
          assert.near(start + 150, hero.x, 1e-6)
        end)
      end

      it("walks through a plank that is too high, or has no head room, at " .. speed, function()
        world:add(Rect(20, -4.1, 30, 2), { one_way = true })
        world:add(Rect(80, -4, 200, 2), { one_way = true })
        world:add(Rect(60, -27, 200, 10))
        local start = hero.x
        run(math.floor(50 / speed + 0.5), speed, { step_height = 4 })
        assert.near(0, feet(hero), 1e-9)
        run(math.floor(100 / speed + 0.5), speed, { step_height = 4 })
        assert.near(0, feet(hero), 1e-9)
        assert.near(start + 150, hero.x, 1e-6)
      end)

      it("stops at a step over step_height, at " .. speed, function()
        local step = world:add(Rect(20, -6.1, 200, 6.1))
        assert.equal(step, run(200, speed, { step_height = 6 }).wall)
        assert.near(0, feet(hero), 1e-9)
      end)
    end

    it("does not step up where there is no head room", function()
      world:add(Rect(20, -6, 200, 6))
      world:add(Rect(-50, -30, 200, 12))
      assert.is_not_nil(run(50, 2, { step_height = 6 }).wall)
      assert.is_true(hero:center() < 25)
    end)

    it("reports the ceiling", function()
      local roof = world:add(Rect(-50, -40, 100, 10))
      assert.equal(roof, world:walk(hero, 0, -100).ceiling)
      assert.near(-30, select(2, hero:bounds()), 1e-12)
    end)

    it("follows the ground down by snap, and no further", function()
      world:add(Rect(-50, -10, 40, 10))
      for snap, grounded in pairs { [0] = false, [9] = false, [10] = true } do
        hero:translate(-30 - hero:center(), -10 - feet(hero))
        assert.equal(grounded, world:walk(hero, 40, 0, { snap = snap }).grounded)
      end
    end)

    for name, make in pairs {
      rect = function(y)
        return Rect(-40, y, 80, 4)
      end,
      segment = function(y)
        return graze.Segment(-40, y, 40, y)
      end,
      slope = function(y)
        return graze.Segment(-40, y + 5, 40, y - 5)
      end,
    } do
      it("jumps up through a one-way " .. name .. ", lands on it and drops, every time", function()
        local random = require("tests.support.bench").generator()
        for _ = 1, movement.trials(100) do
          local platform = world:add(make(-20 - 20 * random()), { one_way = true })
          local vy, ground_state = -7 - 20 * random()
          repeat
            vy = vy + 0.37
            ground_state = world:walk(hero, random() - 0.5 - hero:center() / 50, vy)
            assert.is_nil(ground_state.ceiling or ground_state.wall)
          until ground_state.grounded
          assert.equal(platform, ground_state.ground)
          assert.equal(platform, run(5, random() - 0.5).ground)
          assert.is_false(world:walk(hero, 0, 0.37, { drop = true }).grounded)
          for _ = 1, 20 do
            world:walk(hero, 0, 3)
          end
          assert.near(0, feet(hero), 1e-9)
          world:remove(platform)
        end
      end)
    end

    it("tells of a sensor that it runs through", function()
      hero.data = "hero"
      world:add(Rect(50, -20, 1, 19), { sensor = true, data = "coin" })
      world:walk(hero, 100, 0)
      assert.same({ "enter hero coin", "exit hero coin" }, movement.events(world))
    end)
  end)
end

describe("world:walk", function()
  it("names a bad option", function()
    local world = graze.World()
    local hero = world:add(Rect(0, 0, 1, 1))
    for pattern, options in pairs {
      ["did you mean 'step_height'"] = { stepheight = 1 },
      ["no option '1'"] = { 4 },
      ["max_slope is in radians"] = { max_slope = 45 },
      ["snap must be 0 or more"] = { snap = -1 },
      ["drop must be true or false"] = { drop = 1 },
      ["table expected"] = 4,
    } do
      assert.error_matches(function()
        world:walk(hero, 1, 1, options)
      end, pattern)
    end
    assert.equal(0, hero.x)
  end)

  it("takes a ball up one-way stairs that are steeper than it is round, at any speed", function()
    local random = require("tests.support.bench").generator()
    for run = 1, movement.trials(600) do
      local world, radius = graze.World(), 2 + 5 * random()
      local step, speed = radius * (1 + random()), ({ 0.7, 5, 30 })[run % 3 + 1]
      world:add(Rect(-50, 0, 500, 16))
      local x, y = 20, 0
      for i = 1, 8 do
        local tread = i == 8 and 300 or 0.5 + 8 * random()
        y = y - step * (0.5 + random() / 2)
        world:add(graze.Segment(x, y, x + tread, y), { one_way = true })
        x = x + tread
      end
      local ball = world:add(graze.Circle(0, -radius, radius))
      for _ = 1, math.ceil(100 / speed) do
        world:walk(ball, speed, 0.3, { step_height = step })
      end
      assert.near(y, feet(ball), 1e-9, "run " .. run)
    end
  end)

  it("steps a small ball on to the low end of a slanted plank, from either side", function()
    for _, way in ipairs { 1, -1 } do
      local world = graze.World()
      world:add(Rect(-200, 0, 400, 16))
      world:add(graze.Segment(30 * way, -8, 70 * way, -28), { one_way = true })
      local top = world:add(graze.Segment(70 * way, -28, 200 * way, -28), { one_way = true })
      local ball = world:add(graze.Circle(0, -3, 3))
      for _ = 1, 50 do
        world:walk(ball, 2 * way, 0.3, { step_height = 8 })
      end
      assert.equal(top, world:walk(ball, 0, 1).ground)
    end
  end)

  it("stands in a notch between two steep walls", function()
    local world = graze.World()
    world:add(Polygon { -30, -100, 0, 0, 30, -100, 30, 10, -30, 10 })
    assert.is_true(world:walk(world:add(graze.Circle(3, -90, 5)), 0, 300).grounded)
  end)
end)
