local graze = require "graze"
local movement = require "tests.support.movement"
local Rect, Circle, Segment, Polygon = graze.Rect, graze.Circle, graze.Segment, graze.Polygon

describe("world:move", function()
  local world
  before_each(function()
    world = graze.World()
  end)

  describe("on the inputs that other libraries got wrong", function()
    it("moves away from a touched corner", function()
      world:add(Rect(16, 0, 32, 32))
      assert.same({ -5, 27, {} }, { world:move(world:add(Rect(0, 32, 16, 16)), -5, -5) })
    end)

    it("passes a corner edge to edge", function()
      world:add(Rect(16, 32, 32, 16))
      assert.same({ 0, 40, {} }, { world:move(world:add(Rect(0, 0, 16, 16)), 0, 40) })
    end)

    it("runs over seams", function()
      movement.add_tiles(world, 0, 0, 20, 1)
      local box = world:add(Rect(0, -10.1, 12, 10.1))
      for _ = 1, 200 do
        world:move(box, 1.3, 0.5)
      end
      assert.near(260, box.x, 1e-9)
      assert.equal(-10.1, box.y)
    end)

    it("does not take the end of a one-way platform for a wall", function()
      world:add(Rect(0, 0, 50, 4), { one_way = true })
      assert.same({ 20, -4, {} }, { world:move(world:add(Rect(-20, -4, 10, 10)), 40, 0) })
      assert.same({ 20, -4, {} }, {
        world:move(
          world:add(Circle(-20, -4, 5), { mask = { "default" }, layer = "b" }),
          40,
          0,
          function(_, other)
            return other.one_way and "slide" or nil
          end
        ),
      })
    end)

    it("enters and leaves a thin sensor within one move", function()
      local ball = world:add(Circle(0, 0, 1), { data = "ball" })
      world:add(Rect(500, -10, 1, 20), { sensor = true, data = "gate" })
      assert.equal(1000, (world:move(ball, 1000, 0)))
      assert.same({ "enter ball gate", "exit ball gate" }, movement.events(world))
    end)
  end)

  describe("responses", function()
    local wall, box
    before_each(function()
      wall = world:add(Rect(20, -100, 10, 200), { data = "wall" })
      box = world:add(Rect(0, 0, 10, 10), { data = "box" })
    end)

    for response, ending in pairs {
      slide = { 10, 20 },
      stop = { 10, 5 },
      bounce = { -20, 20 },
      cross = { 40, 20 },
    } do
      it(response .. " ends where it should, and reports the wall", function()
        box.response = response
        local x, y, hits = world:move(box, 40, 20)
        assert.same(ending, { x, y })
        assert.same(ending, { box.x, box.y })
        local hit = { other = wall, t = 0.25, nx = -1, ny = 0, x = 10, y = 5, response = response }
        assert.same({ hit }, hits)
      end)
    end

    it("gives each hit's time as a part of the whole move", function()
      local floor = world:add(Rect(-100, 25, 120, 10))
      local _, _, hits = world:move(box, 40, 20)
      assert.same(
        { other = floor, t = 0.75, nx = 0, ny = -1, x = 10, y = 15, response = "slide" },
        hits[2]
      )
    end)

    it("lists any number of hits", function()
      for i = 1, 3000 do
        world:add(Rect(0, 10 + i, 1, 1), { sensor = true, data = i })
      end
      local _, _, hits = world:move(box, 0, 4096)
      assert.equal(3000, #hits)
      for i, hit in ipairs(hits) do
        assert(hit.other.data == i and hit.y == i and hit.response == "cross")
      end
    end)

    it("gives a hit event, and check gives none and moves nothing", function()
      local x, y, hits = world:check(box, 40, 20)
      assert.same({ 10, 20, 1, 0, 0 }, { x, y, #hits, box.x, box.y })
      assert.same({}, movement.events(world))
      world:move(box, 40, 20)
      assert.same({ "hit box wall" }, movement.events(world))
    end)

    it("hits nothing when it ends just on a surface", function()
      assert.same({ 10, 0, {} }, { world:move(box, 10, 0) })
    end)

    it("lists what it crosses by time, then by id", function()
      local far = world:add(Rect(16, 0, 1, 10), { sensor = true })
      local near = world:add(Rect(12, 0, 1, 5), { sensor = true })
      local twin = world:add(Rect(12, 5, 1, 5), { sensor = true })
      local _, _, hits = world:move(box, 40, 0)
      assert.equal(4, #hits)
      for i, other in ipairs { near, twin, far, wall } do
        assert.equal(other, hits[i].other)
      end
    end)

    it("passes through everything when it is a sensor", function()
      box.sensor = true
      assert.equal(40, (world:move(box, 40, 0)))
    end)

    it("meets only what both masks allow", function()
      wall.mask = { "ghost" }
      assert.same({ 40, 0, {} }, { world:check(box, 40, 0) })
      wall.mask, box.mask = nil, { "ghost" }
      assert.same({ 40, 0, {} }, { world:check(box, 40, 0) })
      assert.same({ 4e5, 0, {} }, { world:check(box, 4e5, 0) })
    end)

    it("keeps the index right", function()
      world:move(box, -50, 0)
      assert.same({ box }, world:at(-45, 5))
    end)
  end)

  it("slides up a slope by the part of the move that lies along it", function()
    world:add(Polygon { 10, 10, 110, -90, 110, 10 })
    local x, y, hits = world:move(world:add(Rect(0, 0, 10, 10)), 20, 0)
    assert.near(10, x, 1e-9)
    assert.near(-10, y, 1e-9)
    assert.near(-math.sqrt(0.5), hits[1].nx, 1e-15)
  end)

  it("comes to rest at the bottom of a sharp wedge", function()
    world:add(Segment(-10, -100, 0, 0))
    world:add(Segment(10, -100, 0, 0))
    local ball = world:add(Circle(2, -90, 1))
    for _ = 1, 5 do
      world:move(ball, 0, 200)
    end
    assert.near(0, ball.x, 1e-4)
    assert.near(-math.sqrt(101), ball.y, 1e-3)
    assert.is_true(movement.is_free(world, ball))
  end)

  it("goes into the hollow of a concave obstacle, and round a peg with its own", function()
    world:add(Polygon { 0, 0, 10, 0, 10, 30, 30, 30, 30, 0, 40, 0, 40, 40, 0, 40 })
    assert.same(
      { 20, 25 },
      { table.unpack({ world:move(world:add(Circle(20, -20, 5)), 0, 100) }, 1, 2) }
    )
    world:add(Rect(115, 0, 10, 100))
    local cap = world:add(
      Polygon { 100, -50, 140, -50, 140, -10, 130, -10, 130, -40, 110, -40, 110, -10, 100, -10 }
    )
    world:move(cap, 0, 100)
    assert.near(30, movement.feet(cap), 1e-12)
  end)

  it("does not let a point slip between the triangles of a concave mover", function()
    local corners = { 0, 0, 20, 0, 20, 10, 10, 10, 10, 20, 0, 20 }
    local ell = world:add(Polygon(corners))
    local pin = world:add(Circle(0, 0, 0))
    for from = 1, #corners, 2 do
      for to = 1, #corners, 2 do
        local dx, dy = corners[from] - corners[to], corners[from + 1] - corners[to + 1]
        pin.x, pin.y = corners[from] + 3 * dx, corners[from + 1] + 3 * dy
        if from ~= to then
          local _, _, hits = world:check(ell, 7 * dx, 7 * dy, function()
            return "stop"
          end)
          assert.equal(ell:sweep(7 * dx, 7 * dy, pin) and 1 or 0, #hits)
        end
      end
    end
  end)

  describe("with a shape of no size", function()
    local thin = {
      point = function()
        return Circle(16, -20, 0)
      end,
      ["empty rect"] = function()
        return Rect(16, -20, 0, 0)
      end,
      ["upright segment"] = function()
        return Segment(16, -25, 16, -20)
      end,
      ["level segment"] = function()
        return Segment(14, -20, 18, -20)
      end,
    }
    for name, make in pairs(thin) do
      it("stops a falling " .. name .. " at a seam, and slides it on", function()
        movement.add_tiles(world, 0, 0, 10, 1)
        local shape = world:add(make())
        world:move(shape, 0, 1e6)
        assert.near(0, movement.feet(shape), 1e-7)
        local x = shape.x
        for _ = 1, 100 do
          world:move(shape, 1, 1)
        end
        assert.near(x + 100, shape.x, 1e-6)
        assert.near(0, movement.feet(shape), 1e-7)
      end)

      it("keeps a " .. name .. " on its side of a segment", function()
        world:add(Segment(0, 0, 100, 0))
        local shape = world:add(make())
        for _ = 1, 50 do
          world:move(shape, 0.1, 30)
          assert.is_true(movement.feet(shape) < 0)
        end
      end)
    end

    it("is stopped by an obstacle of no size", function()
      world:add(Rect(30, 5, 0, 0))
      assert.equal(20, (world:move(world:add(Rect(0, 0, 10, 10)), 100, 0)))
    end)
  end)

  describe("from inside something", function()
    it("comes out of a floor of tiles, and loses no distance", function()
      movement.add_tiles(world, 0, 0, 10, 2)
      local box = world:add(Rect(5, -7, 12, 10))
      local x, y, hits = world:move(box, 30, 0)
      assert.same({ 35, -10, 0, -1 }, { x, y, hits[1].t, hits[1].ny })
    end)

    it("counts the way out as a part of a move that leaves", function()
      world:add(Rect(0, 0, 100, 100))
      assert.equal(-13, (world:move(world:add(Rect(-8, 40, 10, 10)), -5, 0)))
    end)

    it("goes no deeper when it is too deep to come out, but may leave", function()
      world:add(Rect(0, 0, 1000, 1000))
      local ball = world:add(Circle(500, 100, 2))
      assert.equal(100, (select(2, world:move(ball, 0, 50))))
      assert.equal(-50, (select(2, world:move(ball, 0, -150))))
    end)

    it("does not come out through a thin wall", function()
      world:add(Rect(0, -100, 100, 200))
      world:add(Segment(-9, -100, -9, 100))
      local box = world:add(Rect(-8, 0, 10, 10))
      assert.is_true(world:move(box, -50, 0) >= -9)
    end)
  end)

  describe("at the limit of coordinates", function()
    it("lands exactly, far away and after the longest move", function()
      for _, far in ipairs { 1e9, 1e12, 9e14 } do
        local floor = world:add(Rect(far, far, 64, 16))
        local box = world:add(Rect(far + 8, -1e14, 10, 10))
        assert.equal(far - 10, (select(2, world:move(box, 0, 1e15))))
        world:remove(floor)
      end
    end)

    it("lands exactly on a floor as wide as the world", function()
      world:add(Rect(-5e14, 0.3, 1e15, 10))
      local box = world:add(Rect(0, -5, 0.5, 0.25))
      assert.same({ 3, 0.3 - 0.25 }, { table.unpack({ world:move(box, 3, 5.1) }, 1, 2) })
    end)

    it("refuses to go beyond it, and moves nothing", function()
      local box = world:add(Rect(9e14, 0, 10, 10))
      assert.error_matches(function()
        world:move(box, 2e14, 0)
      end, "dx would take x beyond the limit")
      assert.equal(9e14, box.x)
    end)

    it("does not bounce beyond it", function()
      world:add(Rect(8e14, -100, 100, 200))
      local box = world:add(Rect(9e14, 0, 10, 10), { response = "bounce" })
      assert.is_true(world:move(box, -9e14, 0) <= 1e15)
    end)
  end)

  it("names a bad argument", function()
    local box = world:add(Rect(0, 0, 1, 1))
    for pattern, arguments in pairs {
      ["not in this world"] = { Rect(0, 0, 1, 1), 1, 1 },
      ["dx must"] = { box, 0 / 0, 1 },
      ["dy must"] = { box, 1 },
      ["function expected"] = { box, 1, 1, "slide" },
    } do
      assert.error_matches(function()
        world:move(table.unpack(arguments))
      end, pattern)
    end
  end)

  it("makes no garbage when it hits nothing", function()
    movement.add_tiles(world, 0, 0, 10, 1)
    local box = world:add(Rect(0, -10, 10, 10))
    assert.equal(
      0,
      movement.garbage(function()
        for _ = 1, 100 do
          world:move(box, 0.5, 0)
          world:check(box, 0, -1000, error)
        end
      end)
    )
  end)

  it("returns an empty list though the last one was written to", function()
    local box = world:add(Rect(0, 0, 1, 1))
    local _, _, hits = world:move(box, 1, 0)
    hits[1] = "mine"
    assert.same({}, (select(3, world:move(box, 1, 0))))
    assert.same({ "mine" }, hits)
    select(3, world:check(box, 1, 0)).note = "mine"
    assert.is_nil(next(world:push(box, 1, 0)))
    setmetatable(world:push(box, 1, 0), { __index = hits })
    assert.is_nil(select(3, world:move(box, 1, 0))[1])
  end)
end)
