local graze = require "graze"
local movement = require "tests.support.movement"
local raises = require("tests.support.shapes").assert_raises

local Circle, Rect = graze.Circle, graze.Rect

describe("a query with options", function()
  local world

  before_each(function()
    world = graze.World()
  end)

  it("finds the nearest enemy but oneself", function()
    local me, you = world:add(Circle(0, 0, 1)), world:add(Circle(10, 0, 1))
    assert.same({ you, 9, 9, 0 }, { world:nearest(0, 0, { ignore = me }) })
  end)

  it("sees through a coin, and through a platform from below", function()
    world:add(Circle(0, -20, 4), { sensor = true })
    local plank = world:add(Rect(-10, -50, 20, 4), { one_way = true })
    local roof = world:add(Rect(-10, -110, 20, 10))
    local solid = { solid = true }
    assert.is_true(world:raycast(0, 0, 0, -200, solid) == roof)
    assert.is_true(world:raycast(0, -90, 0, 0, solid) == plank)
    assert.is_true(world:cast(Rect(0, 0, 4, 4), 0, -200, solid) == roof)
    assert.is_true(world:cast(Rect(0, -60, 4, 4), 0, 200, solid) == plank)
    assert.is_nil(world:cast(Rect(0, -52, 4, 4), 0, 200, solid))
    assert.same({ plank }, world:touching(Rect(0, -54, 4, 4), solid))
    assert.same({}, world:touching(Rect(0, -46, 4, 4), solid))
  end)

  it("casts a shape that is in no world, and checks a move of one", function()
    local wall = world:add(Rect(50, -10, 10, 14))
    assert.same({ wall, 0.45, -1, 0, 50, 0 }, { world:cast(Circle(0, 0, 5), 100, 0) })
    assert.same({ wall, 0.4, -1, 0, 50, 2 }, { world:cast(Rect(0, 0, 10, 10), 100, 0) })
    assert.is_nil(world:cast(Rect(0, 4, 10, 10), 100, 0))
    local x, y, hits = world:check(Rect(0, 0, 10, 10), 100, 1, function()
      return "stop"
    end)
    assert.same({ 40, 0.4, wall }, { x, y, hits[1].other })
  end)

  it("finds whatever a move has come to rest against, and nothing further", function()
    math.randomseed(1)
    for i = 1, 200 do
      world = graze.World()
      local other = world:add(movement.kinds[i % 5 + 1].make(math.random() * 4, 8))
      local angle = math.random() * 7
      local dx, dy = 100 * math.cos(angle), 100 * math.sin(angle)
      local shape = i % 7 == 0 and Circle(dx, dy, 0)
        or movement.kinds[math.floor(i / 5) % 5 + 1].make(dx, dy + 8)
      world:add(shape, { response = "stop" })
      if world:move(shape, -dx, -dy) and world:events()() then
        assert.same({ { other }, { shape } }, { world:touching(shape), world:touching(other) })
        world:move(shape, dx / 1e3, dy / 1e3)
        assert.same({}, world:touching(shape))
      else
        assert.equal(0, i % 7)
      end
    end
  end)

  it("lets its filter use and change the world", function()
    for i = 1, 20 do
      world:add(Circle(10 * i, 0, 1), { data = i })
    end
    local function even(shape)
      world:raycast_all(0, 0, 500, 0)
      world:remove(shape)
      return shape.data % 2 == 0
    end
    assert.equal(2, world:raycast(0, 0, 500, 0, { filter = even }).data)
    assert.equal(4, world:nearest(0, 0, { filter = even }).data)
    assert.equal(8, #world:query(Rect(0, -1, 500, 2), { filter = even }))
    assert.equal(0, #world)
  end)

  it("names a bad option", function()
    raises("did you mean 'ignore'", world.at, world, 0, 0, { ignor = {} })
    raises("ignore must be a shape", world.at, world, 0, 0, { ignore = { 1 } })
    raises("filter must be a function", world.at, world, 0, 0, { filter = "wall" })
    raises("solid must be true or false", world.at, world, 0, 0, { solid = 1 })
    raises("margin must be 0 or more", world.at, world, 0, 0, { margin = -1 })
    raises("#3 to 'at' (mask must be", function()
      world:at(0, 0, { mask = 3 })
    end)
  end)

  describe("equals a loop over every shape", function()
    local function random_shape()
      local x, y = math.random() * 200, math.random() * 200
      return movement.kinds[math.random(5)].make(x, y)
    end

    -- Returns the options, and the shapes that they count.
    local function random_options(all)
      local options, ignored = { solid = math.random(2) == 1 }, {}
      options.mask = math.random(2) == 1 and "a" or nil
      options.ignore = {}
      for i = 1, math.random(0, 12) do
        options.ignore[i] = all[math.random(#all)]
        ignored[options.ignore[i]] = true
      end
      local modulus = math.random(3) ^ 3
      options.filter = modulus > 1
          and function(shape)
            return shape.id % modulus == 0
          end
        or nil
      local counted = {}
      for _, shape in ipairs(all) do
        local left_out = ignored[shape] or ignored[shape.body] or options.solid and shape.sensor
        if
          not left_out
          and shape.id % modulus == 0
          and (shape.layer == "a" or not options.mask)
        then
          counted[#counted + 1] = shape
        end
      end
      return options, counted
    end

    -- The shapes for which `measure` gives a number, in the order of that and then of id.
    local function ranked(shapes, measure)
      local list, values = {}, {}
      for _, shape in ipairs(shapes) do
        values[shape] = measure(shape) or nil
        list[#list + 1] = values[shape] and shape or nil
      end
      table.sort(list, function(a, b)
        return values[a] < values[b] or values[a] == values[b] and a.id < b.id
      end)
      return list, values
    end

    local function in_random_worlds(check)
      local found = 0
      for seed = 1, movement.trials(100) do
        math.randomseed(seed)
        world = graze.World()
        local all = {}
        for i = 1, 80 do
          all[i] =
            world:add(random_shape(), { layer = i % 2 == 0 and "a" or "b", sensor = i % 5 == 0 })
          if i % 7 == 0 then
            world:attach(all[i], all[i - 1])
          end
        end
        for _ = 1, 30 do
          local options, counted = random_options(all)
          local margin = math.random(0, 1) * math.random() * 20
          found = found + #check(options, counted, random_shape(), margin)
        end
      end
      assert.is_true(found > movement.trials(500))
    end

    it("in query, touching and at", function()
      in_random_worlds(function(options, counted, probe, margin)
        options.margin = margin
        local function within(shape)
          return ranked(counted, function(other)
            return shape:distance(other) <= margin and 0
          end)
        end
        assert.same(within(probe), world:query(probe, options))
        assert.same(within(probe), world:touching(probe, options))
        assert.same(within(Circle(probe.x, probe.y, 0)), world:at(probe.x, probe.y, options))
        assert.same(counted, world:shapes(options))
        return (within(probe))
      end)
    end)

    it("in raycast and raycast_all", function()
      in_random_worlds(function(options, counted, probe, margin)
        local x, y, dx, dy = probe.x, probe.y, 100 - probe.y, probe.x - 100
        options.margin = margin
        local expected, times = ranked(counted, function(other)
          if margin > 0 then
            return Circle(x, y, margin):sweep((x + dx) - x, (y + dy) - y, other)
          end
          return other:raycast(x, y, x + dx, y + dy)
        end)
        local hits = world:raycast_all(x, y, x + dx, y + dy, options)
        local first, t = world:raycast(x, y, x + dx, y + dy, options)
        assert.same({ #expected, expected[1], times[first] }, { #hits, first, t })
        for i, hit in ipairs(hits) do
          assert.is_true(hit.other == expected[i] and hit.t == times[hit.other])
        end
        return hits
      end)
    end)

    it("in cast", function()
      in_random_worlds(function(options, counted, probe)
        local dx, dy = 100 - probe.y, probe.x - 100
        local expected, times = ranked(counted, function(other)
          return probe:sweep(dx, dy, other)
        end)
        local other, t, _, _, px, py = world:cast(probe, dx, dy, options)
        assert.same({ expected[1], times[other] }, { other, t })
        if other then
          assert.near(0, Circle(px, py, 0):distance(other), 1e-9)
          assert.near(0, Circle(px - dx * t, py - dy * t, 0):distance(probe), 1e-9)
        end
        return { other }
      end)
    end)

    it("in nearest", function()
      in_random_worlds(function(options, counted, probe)
        local x, y = probe.x * 3 - 200, probe.y * 3 - 200
        local expected, distances = ranked(counted, function(other)
          return Circle(x, y, 0):distance(other)
        end)
        local other, distance = world:nearest(x, y, options)
        assert.same({ expected[1], distances[other] }, { other, distance })
        return { other }
      end)
    end)
  end)
end)
