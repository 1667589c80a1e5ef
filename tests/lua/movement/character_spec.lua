-- The options of walk that games with a character ask for: filter, corner, push and up.
local graze = require "graze"
local movement = require "tests.support.movement"
local generator = require("tests.support.bench").generator
local Rect, Circle, Polygon = graze.Rect, graze.Circle, graze.Polygon
local feet = movement.feet

local function left_of(shape)
  return (shape:bounds())
end

local function right_of(shape)
  local x, _, w = shape:bounds()
  return x + w
end

for _, kind in ipairs(movement.kinds) do
  describe("a " .. kind.name, function()
    local world, hero
    before_each(function()
      world = graze.World()
      movement.add_tiles(world, -160, 0, 40, 1)
      hero = world:add(kind.make(0, 0), { data = "hero" })
    end)

    local function run(frames, dx, options)
      local state
      for frame = 1, frames do
        state = world:walk(hero, dx, 0.3, options)
        assert(movement.is_free(world, hero), "inside something in frame " .. frame)
      end
      return state
    end

    describe("under a slanted roof", function()
      local function frames_to_land(speed)
        hero:translate(100 - hero:center(), -feet(hero))
        local vy = -1000
        for frame = 1, 200 do
          vy = vy + 30
          local state = world:walk(hero, speed / 60, vy / 60)
          assert(vy < 0 or not state.ceiling, "a ceiling while it falls")
          vy = state.ceiling and 0 or vy
          if state.grounded then
            return frame
          end
        end
      end

      it("lands no later for running", function()
        world:add(Polygon { 0, -240, 550, -40, 550, -240 })
        assert.is_true(frames_to_land(240) <= frames_to_land(0))
      end)

      it("is told of it as a wall where it comes down to the floor", function()
        local roof = world:add(Polygon { 0, -40, 200, 0, 200, -40 })
        local state = run(100, 3)
        assert.same({ roof, true }, { state.wall, state.grounded, state.ceiling })
      end)
    end)

    describe("with `corner`", function()
      for _, speed in ipairs { 0.5, 4, 60 } do
        for _, side in ipairs { 1, -1 } do
          local function jump_at_ledge(clip)
            local edge = side > 0 and right_of(hero) - clip or left_of(hero) + clip - 32
            movement.add_tiles(world, edge, -56, 2, 2)
            local x, bumped = hero.x, false
            for _ = 1, 120 / speed do
              bumped = bumped or world:walk(hero, 0, -speed, { corner = 3 }).ceiling ~= nil
              assert(movement.is_free(world, hero))
            end
            return (x - hero.x) * side, bumped
          end

          it(
            ("slips past one that it clips by that much, at %g to %d"):format(speed, side),
            function()
              local shift, bumped = jump_at_ledge(3)
              assert.near(3, shift, 1e-4)
              assert.is_false(bumped)
              assert.near(-120, feet(hero), 1e-4)
            end
          )

          it(("bumps its head on a wider one, at %g to %d"):format(speed, side), function()
            assert.is_true(select(2, jump_at_ledge(right_of(hero) + 4)))
            assert.is_true(feet(hero) > -30)
          end)
        end
      end

      it("finds a shaft of just its width", function()
        world:add(Rect(left_of(hero) - 48, -80, 50, 50))
        world:add(Rect(right_of(hero) + 2.001, -80, 50, 50))
        assert.is_nil(world:walk(hero, 0, -120, { corner = 5 }).ceiling)
        assert.near(-120, feet(hero), 1e-4)
      end)

      it("does not slip into a wall, nor along a slanted roof", function()
        world:add(Rect(left_of(hero) - 10, -100, 9, 100))
        local ledge = world:add(Rect(right_of(hero) - 3, -60, 50, 20))
        world:walk(hero, 0, -100, { corner = 4 })
        assert.is_true(feet(hero) > -45 and movement.is_free(world, hero))
        world:remove(ledge)
        hero:translate(200 - hero:center(), -feet(hero))
        local roof, x = world:add(Polygon { 100, -100, 300, -20, 300, -100 }), hero.x
        assert.equal(roof, world:walk(hero, 0, -100, { corner = 4 }).ceiling)
        assert.equal(x, hero.x)
      end)

      it("dashes over the lip of a ledge, and still lands on one", function()
        local ledge = world:add(Rect(30, -53, 100, 20))
        hero.y = hero.y - 50
        assert.is_nil(world:walk(hero, 60, 0, { corner = 4 }).wall)
        assert.near(-53, feet(hero), 1e-4)
        hero:translate(30.5 - hero:center(), -20)
        assert.equal(ledge, world:walk(hero, 0, 40, { corner = 8 }).ground)
      end)
    end)

    describe("with `push`", function()
      local options = { push = "crate" }
      local function add_crate(x, y)
        return world:add(Rect(x, y, 16, 16), { layer = "crate", data = "crate" })
      end

      for _, speed in ipairs { 0.5, 3, 100 } do
        it("shoves a row, with its stack, as far as a wall, at " .. speed, function()
          local row = { add_crate(20, -16), add_crate(40, -16), add_crate(56, -16) }
          local top = add_crate(22, -32)
          world:add(Rect(150, -100, 10, 100))
          local state = run(300 / speed, speed, options)
          for i, crate in ipairs(row) do
            assert.near(150 - 16 * (4 - i), crate.x, 1e-4)
            assert.equal(-16, crate.y)
          end
          assert.near(104, top.x, 1e-4)
          assert.near(102, right_of(hero), 1e-4)
          assert.same({ row[1], true }, { state.wall, state.grounded, state.pushed })
        end)
      end

      it("keeps its speed, and is told what it shoves", function()
        local crate, x = add_crate(right_of(hero), -16), hero.x
        local state = run(10, 2, options)
        assert.near(x + 20, hero.x, 1e-4)
        assert.same({ crate }, { state.pushed, state.wall })
      end)

      it("shoves a crate up a slope", function()
        world:add(Polygon { 50, 0, 250, -50, 250, 0 })
        local crate = add_crate(20, -16)
        run(80, 2, options)
        assert.is_true(crate.x > 150 and movement.is_free(world, crate))
      end)

      it("leaves other layers, what is fixed, and what it stands on", function()
        local crate = add_crate(20, -16)
        run(20, 2, { push = "barrel" })
        crate.fixed = true
        run(20, 2, options)
        crate.fixed = false
        hero:translate(22 - hero:center(), -16)
        run(5, 2, options)
        assert.equal(20, crate.x)
      end)

      it("shoves no further than it can go itself", function()
        local crate = world:add(Rect(20, -10, 16, 10), { layer = "crate" })
        world:add(Rect(60, -40, 50, 29))
        run(1, 100, options)
        assert.is_true(crate.x < 66 and hero:distance(crate) < 1e-4)
      end)

      it("tells of a sensor that a crate is shoved through", function()
        add_crate(20, -16)
        world:add(Rect(140, -4, 4, 4), { sensor = true, data = "plate" })
        world:walk(hero, 125, 0, options)
        assert.same({ "enter crate plate" }, movement.events(world))
      end)
    end)

    describe("with `filter`", function()
      it("passes what it returns nil for, and asks once about each shape", function()
        local door, asked = world:add(Rect(20, -50, 10, 50), { data = "door" }), {}
        local wall = world:add(Rect(80, -50, 10, 50))
        local state = world:walk(hero, 200, 1, {
          filter = function(shape, other)
            assert(shape == hero and not asked[other])
            asked[other] = true
            return other ~= door and "slide" or nil
          end,
        })
        assert.same({ wall, true }, { state.wall, state.grounded })
      end)

      it("changes nothing if it blocks everything", function()
        world:add(Polygon { 20, 0, 60, -20, 60, 0 })
        world:add(Rect(60, -24, 40, 24))
        world:add(Rect(100, -28, 60, 2), { one_way = true })
        local twin = world:add(hero:copy(), { layer = "twin", mask = "default" })
        hero.layer, hero.mask = "hero", "default"
        local options = { step_height = 4 }
        function options.filter()
          return "slide"
        end
        for _ = 1, 100 do
          local state = world:walk(hero, 2, 0.3, options)
          assert.same(world:walk(twin, 2, 0.3, { step_height = 4 }), state)
        end
      end)

      it("keeps a crate that it passes from being shoved", function()
        local ghost = world:add(Rect(20, -16, 16, 16), { layer = "crate" })
        local crate = world:add(Rect(40, -16, 16, 16), { layer = "crate" })
        world:walk(hero, 100, 0, {
          push = "crate",
          filter = function(_, other)
            return other ~= ghost and "slide" or nil
          end,
        })
        assert.equal(20, ghost.x)
        assert.near(right_of(hero), crate.x, 1e-4)
        assert.near(100, hero:center(), 1e-4)
      end)
    end)
  end)
end

describe("world:walk", function()
  it("leaves the character where it is if the filter fails or removes it", function()
    local world = graze.World()
    world:add(Rect(-50, 10, 100, 10))
    local hero = world:add(Rect(0, 0, 10, 10))
    assert.error_matches(function()
      world:walk(hero, 5, 5, { filter = tostring })
    end, "a filter must return")
    local state = world:walk(hero, 5, 5, {
      filter = function()
        world:remove(hero)
      end,
    })
    assert.same({ x = 0, y = 0, grounded = false }, state)
  end)

  it("names a bad option", function()
    local world = graze.World()
    local hero = world:add(Rect(0, 0, 1, 1))
    for pattern, options in pairs {
      ["corner must be 0 or more"] = { corner = -1 },
      ["up must be a direction, got { 0, 0 }"] = { up = { 0, 0 } },
      ["up must be a direction such as"] = { up = "down" },
      ["up's y must be a number"] = { up = { 1 } },
      ["up's x must be a finite"] = { up = { x = 0 / 0, y = 1 } },
      ["push must be a layer or a list of layers, got boolean"] = { push = true },
      ["#4 to 'walk'"] = { push = { 1 } },
      ["filter must be a function"] = { filter = "slide" },
    } do
      assert.error_matches(function()
        world:walk(hero, 1, 1, options)
      end, pattern)
    end
  end)

  it("shoves a row of a thousand crates", function()
    local world, last = graze.World()
    world:add(Rect(-100, 0, 1e5, 10))
    for i = 1, 1000 do
      last = world:add(Rect(10 * i, -10, 10, 10), { layer = "crate" })
    end
    assert.equal(7, world:walk(world:add(Rect(0, -10, 10, 10)), 7, 1, { push = "crate" }).x)
    assert.equal(10007, last.x)
  end)

  it("puts no crate into anything, and does not end in one", function()
    local random = generator()
    for trial = 1, movement.trials(200) do
      local world, bodies = graze.World(), {}
      world:add(
        Polygon { -150, -200, -100, 0, 0, 0, 40, -10, 100, 0, 100, -200, 200, 50, -200, 50 }
      )
      for i = 1, 8 do
        local kind = movement.kinds[math.ceil(#movement.kinds * random())]
        bodies[i] = world:add(kind.make(20 * i - 90, -20 - 40 * random()), { layer = "crate" })
      end
      for _ = 1, 60 do
        local options = { push = "crate", step_height = 3, corner = 2 }
        world:walk(bodies[math.ceil(3 * random())], 60 * random() - 30, 30 * random() - 10, options)
        for _, body in ipairs(bodies) do
          assert(#world:query(body) == 0, "trial " .. trial)
          world:walk(body, 0, 5)
        end
      end
    end
  end)
end)

describe("world:walk with `up`", function()
  -- A shape from points that are turned about the origin.
  local function turned(points, angle)
    local result, cos, sin = {}, math.cos(angle), math.sin(angle)
    for i = 1, #points, 2 do
      result[i] = points[i] * cos - points[i + 1] * sin
      result[i + 1] = points[i] * sin + points[i + 1] * cos
    end
    return result
  end

  local function block(x, y, w, h)
    return { x, y, x + w, y, x + w, y + h, x, y + h }
  end

  local heroes = {
    box = function(angle)
      return Polygon(turned(block(-5, -14, 10, 14), angle))
    end,
    ball = function(angle)
      local center = turned({ 0, -6 }, angle)
      return Circle(center[1], center[2], 6)
    end,
  }

  local function play(make, angle)
    local world, path = graze.World(), {}
    for i = -2, 20 do
      world:add(Polygon(turned(block(16 * i, 0, 16, 16), angle)))
    end
    world:add(Polygon(turned({ 30, 0, 70, -20, 70, 0 }, angle)))
    world:add(Polygon(turned(block(70, -23, 30, 23), angle)))
    world:add(Polygon(turned(block(100, -26, 50, 2), angle)), { one_way = true })
    world:add(Polygon(turned(block(200, -16, 16, 16), angle)), { layer = "crate" })
    world:add(Polygon(turned(block(280, -50, 16, 50), angle)))
    local hero = world:add(make(angle))
    local options = { step_height = 4, push = "crate", up = turned({ 0, -3 }, angle) }
    for frame = 1, 150 do
      local delta = turned({ 2.1, frame % 2 * 2.3 }, angle)
      local state = world:walk(hero, delta[1], delta[2], options)
      path[frame] = turned({ hero.x, hero.y }, -angle)
      path[frame].grounded = state.grounded
    end
    return path
  end

  for name, make in pairs(heroes) do
    for _, degrees in ipairs { 180, 90, -90, 33, 200 } do
      it(("takes a %s the same way through a level turned by %d"):format(name, degrees), function()
        local upright = play(make, 0)
        assert.is_true(upright[150][1] > 250)
        for frame, place in ipairs(play(make, math.rad(degrees))) do
          assert.near(upright[frame][1], place[1], 1e-3, "frame " .. frame)
          assert.near(upright[frame][2], place[2], 1e-3, "frame " .. frame)
          assert.equal(upright[frame].grounded, place.grounded, "frame " .. frame)
        end
      end)
    end
  end

  it("walks a Rect along a ceiling of tiles", function()
    local world = graze.World()
    movement.add_tiles(world, 0, -16, 20, 1)
    local hero = world:add(Rect(0, 30, 10, 10))
    local state = world:walk(hero, 100, -50, { up = { x = 0, y = 1 } })
    assert.same({ 100, 0, true, 1 }, { state.x, state.y, state.grounded, state.ny })
  end)

  for _, kind in ipairs(movement.kinds) do
    it("takes a " .. kind.name .. " round a planet without leaving the ground", function()
      local world, turn = graze.World(), 0
      world:add(Circle(0, 0, 100))
      local hero = world:add(kind.make(0, -100))
      for frame = 1, 400 do
        local x, y = hero:center()
        local length = math.sqrt(x * x + y * y)
        local state = world:walk(hero, -2 * y / length, 2 * x / length, { up = { x, y } })
        assert(state.grounded and movement.is_free(world, hero), "frame " .. frame)
        local x2, y2 = hero:center()
        turn = turn + math.asin((x * y2 - y * x2) / (length * math.sqrt(x2 * x2 + y2 * y2)))
      end
      assert.is_true(turn > 2 * math.pi)
    end)
  end
end)

describe("a character that shoves a jointed body", function()
  -- The hero's right side starts at 52, and the door's left side is at 98.
  local function shove(stride, kind, options)
    local world = graze.World()
    local door = world:add(graze.Box(100, 30, 4, 60), { type = "dynamic", layer = "door" })
    local joint = world:join(kind, door, nil, options)
    local hero = world:add(graze.Rect(40, 38, 12, 20), { type = "character" })
    for _ = 1, 120 do
      world:walk(hero, stride, 0, { push = "door" })
      world:step(1 / 60)
    end
    return hero, joint
  end

  for name, case in pairs {
    ["a locked hinge"] = { 98, "hinge", { x = 100, y = 0, lower = 0, upper = 0 } },
    ["a weld"] = { 98, "weld", {} },
    ["a slider's limit"] = { 128, "slider", { axis_x = 1, axis_y = 0, upper = 30 } },
    ["a slider that runs across"] = { 98, "slider", { axis_x = 0, axis_y = 1 } },
  } do
    for _, stride in ipairs { 1.5, 5 } do
      it(("is held by %s, at %g a frame"):format(name, stride), function()
        assert.near(case[1], shove(stride, case[2], case[3]).right, 3 * stride)
      end)
    end
  end

  it("opens a door that is free to swing, and goes through", function()
    local hero, hinge = shove(1.5, "hinge", { x = 100, y = 0 })
    assert.is_true(hero.x > 190 and hinge.angle < -0.8)
  end)
end)
