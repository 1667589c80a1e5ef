local graze = require "graze"
local shapes = require "tests.support.shapes"

local Circle, Rect, Segment = graze.Circle, graze.Rect, graze.Segment
local Capsule, Polygon = graze.Capsule, graze.Polygon
local near, raises = shapes.assert_near, shapes.assert_raises

describe("the five classic tests", function()
  it("do not count circles that only touch as overlapping", function()
    local a, b = Circle(0, 0, 2), Circle(3, 4, 3) -- centres 5 apart
    assert.is_false(a:overlaps(b))
    assert.is_true(a:touches(b))
    assert.equal(5, a:center_distance(b))
  end)

  it("do not count a shared edge as an overlap of rects", function()
    local a, b = Rect(0, 0, 10, 10), Rect(10, 0, 10, 10)
    assert.is_false(a:overlaps(b))
    assert.is_true(a:touches(b))
    assert.is_nil(a:intersection(b))
    assert.same({ 0, -1, 0, 10, 5 }, { a:contact(b) })
  end)

  it("give the part that two rects share", function()
    assert.same(
      { 0, 0, 100, 100 },
      { Rect(0, 0, 200, 300):intersection(Rect(0, 0, 100, 100)):bounds() }
    )
    assert.same({ 5, 2, 5, 8 }, { Rect(0, 0, 10, 10):intersection(Rect(5, 2, 20, 20)):bounds() })
    assert.same(
      { 0.1, 0.1, 0.2, 0.2 },
      { Rect(0, 0, 1, 1):intersection(Rect(0.1, 0.1, 0.2, 0.2)):bounds() }
    )
  end)

  it("count a rect's nearest point on the circle as touching", function()
    assert.is_true(Rect(3, 4, 10, 10):touches(Circle(0, 0, 5)))
    assert.is_false(Rect(3, 4 + 2 ^ -50, 10, 10):touches(Circle(0, 0, 5)))
  end)

  it("put a rect's left and top edge in, and its right and bottom out", function()
    local rect = Rect(0, 0, 10, 10)
    assert.is_true(rect:contains(0, 5) and rect:contains(5, 0) and rect:contains(0, 0))
    assert.is_false(rect:contains(10, 5) or rect:contains(5, 10))
  end)

  it("put a point on a circle in it", function()
    assert.is_true(Circle(0, 0, 5):contains(3, 4))
    assert.is_false(Circle(0, 0, 5):contains(3, 4 + 2 ^ -50))
  end)

  it("add the squares, where a tutorial subtracts them", function()
    assert.is_false(Circle(0, 0, 1):overlaps(Circle(1.5, 1.5, 1)))
  end)

  it("keep the fractions of centres", function()
    assert.is_false(Circle(0.1, 0, 0.3):overlaps(Circle(0.9, 0, 0.3)))
    assert.is_true(Circle(0.9, 0, 0.3):overlaps(Circle(1.1, 0, 0.3)))
  end)

  it("are right where squares overflow an integer", function()
    for _, far in ipairs { 65536, 4294967296, 1000000000000 } do
      assert.is_false(Circle(0, 0, 1):overlaps(Circle(far, 0, 1)))
      assert.is_true(Circle(0, 0, far):overlaps(Circle(far, 0, 1)))
    end
  end)
end)

describe("faults that other libraries have had", function()
  it("cut no number to an integer", function()
    near({ 0.3, 1, 0 }, Circle(0.7, 0.7, 0.25):contact(Rect(0.5, 0.5, 0.25, 0.5)))
    near({ 0.1, -1, 0 }, Rect(0.1, 0, 10, 10):contact(Rect(10, 0, 10, 10)))
  end)

  it("find the way out for a centre inside the other shape", function()
    near({ 3, 0, -1 }, Circle(70, 2, 1):contact(Rect(0, 0, 100, 10)))
  end)

  it("find the way out for a rounded shape deep in a polygon", function()
    local triangle = Polygon { 0.25, 2.5, -0.75, 2.5, 1.25, 0.5 }
    near({ 1.15, -1, 0 }, Capsule(0, 0, 0, 3, 0.4):contact(triangle))
  end)

  it("let no short ray miss", function()
    near({ 1 / 2.6, -1, 0 }, Rect(100, -64, 10, 64):raycast(99, -37.35, 101.6, -37.35))
  end)

  it("treat the ends of a ray alike for rects and polygons", function()
    for _, box in ipairs { Rect(0, 0, 10, 10), Rect(0, 0, 10, 10):to_polygon() } do
      assert.same({ 1, -1, 0 }, { box:raycast(-10, 5, 0, 5) })
      assert.is_nil(box:raycast(20, 5, 30, 5))
      assert.equal(0, (box:raycast(5, 5, 30, 5)))
      assert.same({ 0.5, -1, 0 }, { box:raycast(-10, 0, 10, 0) })
    end
  end)

  it("hit a segment end on", function()
    assert.same({ 0.25, -1, 0 }, { Segment(10, 0, 20, 0):raycast(0, 0, 40, 0) })
    assert.same({ 0.25, -1, 0 }, { Segment(20, 0, 10, 0):raycast(0, 0, 40, 0) })
  end)

  it("stop a sweep neither early nor late", function()
    near({ 0.99, 0, 1 }, Circle(50, 200, 1):sweep(0, -100, Rect(0, 0, 100, 100)))
  end)

  it("see an end that lies on a segment, whichever way each is written", function()
    for _, a in ipairs { Segment(585, 95, 581, 98), Segment(581, 98, 585, 95) } do
      for _, b in ipairs { Segment(585, 105, 585, 45), Segment(585, 45, 585, 105) } do
        assert.is_true(a:touches(b) and b:touches(a))
        assert.is_false(a:overlaps(b) or b:overlaps(a))
      end
    end
  end)

  it("find a point near a concave outline's inner edge, in either winding", function()
    local xs, ys =
      { -32, 14, 14, 44, 90, 92, 32, 32, 14, -32 }, { -20, -20, -2, 24, 24, 86, 86, 40, 26, 26 }
    local results = {}
    for _, step in ipairs { 1, -1 } do
      local points = {}
      for i = 1, #xs do
        points[2 * i - 1], points[2 * i] = xs[i * step % #xs + 1], ys[i * step % #xs + 1]
      end
      local outline = Polygon(points)
      assert.is_true(outline:contains(-9.95, 3))
      results[step] =
        { outline:area(), { outline:center() }, { Circle(20, 10, 7):contact(outline) } }
    end
    assert.same(results[1], results[-1])
  end)
end)

describe("sweep", function()
  local floor = Rect(0, 10, 100, 10)

  it("lets every kind slide along a surface, and stop just on it", function()
    for _, shape in ipairs(shapes.one_of_each()) do
      local _, y, _, h = shape:bounds()
      shape:translate(0, 10 - (y + h))
      assert.is_nil(shape:sweep(200, 0, floor))
      assert.is_nil(shape:sweep(3, -1, floor))
      assert.same({ 0, 0, -1 }, { shape:sweep(3, 1, floor) })
      shape:translate(0, -4)
      assert.is_nil(shape:sweep(3, 4, floor))
      assert.same({ 0.5, 0, -1 }, { shape:sweep(3, 8, floor) })
    end
  end)

  it("goes by the end of the move as it is rounded", function()
    assert.is_nil(Rect(0, 0, 10, 10):sweep(0.1, 0, Rect(10.1, 0, 10, 10)))
  end)

  it("never points the normal onward when rounding ends a move inside a corner", function()
    local cases = {
      { Rect(0.1, 3 * 0.1, 3 * 0.1, 0.1), 0.4, -0.2, Segment(0.1, 0.8, 0.8, 0.2) },
      { Segment(1.2, 2.1, 3 * 0.3, 1.5), 1.2, -1.8, Rect(2.4, 0.3, 3 * 0.3, 1.2) },
      { Capsule(0, 0.1, 0.5, 0.8, 0), 0.1, 7 * 0.1, Rect(0.1, 0.8, 0, 0.4) },
    }
    for _, case in ipairs(cases) do
      local a, dx, dy, b = table.unpack(case)
      local t, nx, ny = a:sweep(dx, dy, b)
      near({ 1, 1 }, t, nx * nx + ny * ny)
      assert.is_true(nx * dx + ny * dy < 1e-12)
    end
  end)

  it("hits a box of the same height, where only corners meet", function()
    assert.same({ 0.25, -1, 0 }, { Rect(0, 0, 10, 10):sweep(40, 0, Rect(20, 0, 10, 10)) })
  end)

  it("keeps its digits on a long way", function()
    near({ 0.5 - 2e-12, -0.8, -0.6 }, Circle(-1e12, -3, 2):sweep(2e12, 0, Circle(0, 0, 3)))
  end)

  it("gives 0 and the way out for a start inside", function()
    assert.same({ 0, 0, -1 }, { Circle(50, 9, 2):sweep(0, -50, floor) })
    assert.same({ 0, 0, -1 }, { Circle(50, 9, 2):sweep(0, 0, floor) })
  end)
end)

describe("contact with a concave polygon", function()
  local corner = Polygon { 0, 0, 10, 0, 10, 90, 100, 90, 100, 100, 0, 100 }

  it("never shows an inner edge", function()
    for x = 16, 94 do
      near({ 2, 0, -1 }, Circle(x, 87, 5):contact(corner))
      near({ 2, 0, -1 }, Rect(x, 88, 4, 4):contact(corner))
    end
    near({ 4, -1, 0 }, Circle(3, 85, 1):contact(corner))
    near({ 4, 0, 1 }, Circle(5, 97, 1):contact(corner))
  end)

  it("leaves an inner corner by the diagonal", function()
    near({ 5, 0.6, -0.8 }, Circle(12, 89, 5):contact(corner))
    near({ 5, -0.6, 0.8 }, corner:contact(Rect(7, 84, 10, 10)))
  end)

  it("finds a slot of just the right width", function()
    local slot = Polygon { 0, 0, 40, 0, 40, 50, 50, 50, 50, 0, 90, 0, 90, 90, 0, 90 }
    assert.same({ 1, -1, 0 }, { table.unpack({ Rect(41, 30, 10, 10):contact(slot) }, 1, 3) })
  end)

  it("finds the way out of a finely cut bowl", function()
    local points = { -1100, 2000, 1100, 2000 }
    for i = 0, 5000 do
      local angle = i / 5000 * math.pi
      table.insert(points, 1000 * math.cos(angle))
      table.insert(points, 1000 * math.sin(angle))
    end
    local depth, nx, ny = Circle(0.6 * 950, 0.8 * 950, 100):contact(Polygon(points))
    assert.near(50, depth, 1e-3)
    assert.near(-0.6, nx, 1e-3)
    assert.near(-0.8, ny, 1e-3)
  end)
end)

describe("every function", function()
  local PAIR_FUNCTIONS = { "overlaps", "touches", "center_distance", "distance", "contact" }

  it("is a method too, for all 25 pairs", function()
    for _, a in ipairs(shapes.one_of_each()) do
      for _, b in ipairs(shapes.one_of_each()) do
        for _, name in ipairs(PAIR_FUNCTIONS) do
          assert.same({ graze[name](a, b) }, { a[name](a, b) })
        end
        assert.is_true(a:touches(b) and a:contains(5, 5))
        assert.equal(0, (graze.raycast(a, 5, 5, 5, 5)))
        assert.is_nil(graze.sweep(a, -5, 0, b:translate(20, 0)))
      end
    end
  end)

  it("gives the nearest points", function()
    assert.same({ 5, 3, 4, 6, 8 }, { Circle(0, 0, 5):distance(Rect(6, 8, 1, 1)) })
  end)

  it("makes no garbage", function()
    local all, others = shapes.one_of_each(), shapes.one_of_each()
    local function call_all()
      for _, a in ipairs(all) do
        for _, b in ipairs(others) do
          for _, name in ipairs(PAIR_FUNCTIONS) do
            a[name](a, b)
          end
          a:contains(1, 2)
          a:raycast(-1, 0, 9, 9)
          a:sweep(3, 4, b)
        end
      end
    end
    collectgarbage("stop")
    finally(function()
      collectgarbage("restart")
    end)
    call_all() -- lets the stack grow
    local before = collectgarbage("count")
    call_all()
    local after = collectgarbage("count")
    assert.equal(before, after)
  end)

  it("names a bad argument", function()
    local circle = Circle(0, 0, 1)
    raises("shape expected, got table", graze.overlaps, circle, { x = 0, y = 0 })
    raises("shape expected, got no value", circle.overlaps, circle)
    local file = rawget(_G, "jit") and "userdata" or "FILE*"
    raises("shape expected, got " .. file, graze.contact, io.stdout, circle)
    raises("Rect expected, got Circle", graze.intersection, Rect(0, 0, 1, 1), circle)
    raises("y must be a finite number, got NaN", graze.contains, circle, 0, 0 / 0)
    raises("x2 must be a number, got nil", graze.raycast, circle, 0, 0, nil, 1)
    raises("dx must be a finite number, got infinity", graze.sweep, circle, math.huge, 0, circle)
  end)
end)
