local graze = require "graze"
local shapes = require "tests.support.shapes"

local Circle, Rect, Segment = graze.Circle, graze.Rect, graze.Segment
local Capsule, Polygon = graze.Capsule, graze.Polygon
local near, raises = shapes.assert_near, shapes.assert_raises

local function set(shape, field, value)
  shape[field] = value
end

describe("a shape", function()
  it("knows its kind, bounds, centre and area", function()
    local expected = {
      { "circle", 2, 2, 6, 6, 5, 5, 9 * math.pi },
      { "rect", 2, 3, 6, 4, 5, 5, 24 },
      { "segment", 1, 1, 8, 8, 5, 5, 0 },
      { "capsule", 1, 3, 8, 4, 5, 5, 16 + 4 * math.pi },
      { "polygon", 0, 0, 10, 10, 5, (100 * 5 - 20 * 26 / 3) / 80, 80 },
    }
    for i, shape in ipairs(shapes.one_of_each()) do
      local kind, x, y, w, h, center_x, center_y, area = table.unpack(expected[i])
      assert.equal(kind, shape.kind)
      assert.same({ x, y, w, h }, { shape:bounds() })
      assert.near(center_x, (shape:center()), 1e-10)
      assert.near(center_y, select(2, shape:center()), 1e-10)
      near({ area }, shape:area())
    end
  end)

  it("prints as the call that makes it", function()
    assert.equal("Circle(1, 2.5, 0.1)", tostring(Circle(1, 2.5, 0.1)))
    assert.equal("Rect(0.30000000000000004, 2, 3, 4)", tostring(Rect(0.1 + 0.2, 2, 3, 4)))
    assert.equal("Segment(1, 2, 3, 4)", tostring(Segment(1, 2, 3, 4)))
    assert.equal("Capsule(1, 2, 3, 4, 5)", tostring(Capsule(1, 2, 3, 4, 5)))
    assert.equal("Polygon{4, 0, 0, 0, 0, 3}", tostring(Polygon { 4, 0, 0, 0, 0, 3 }))
    assert.matches(
      ", ... 40 vertices in all}",
      tostring(Polygon(shapes.star_points(40, 1, 2))),
      1,
      true
    )
  end)

  it("moves whole by x, y and translate, and keeps whole numbers whole", function()
    for _, shape in ipairs(shapes.one_of_each()) do
      local points = shape:points()
      shape.x = shape.x + 1000
      shape.y = shape.y - 7
      assert.equal(shape, shape:translate(1, 2))
      for i, value in ipairs(shape:points()) do
        assert.equal(points[i] + (i % 2 == 1 and 1001 or -5), value)
      end
    end
  end)

  it("is copied with nothing shared but its data", function()
    for _, shape in ipairs(shapes.one_of_each()) do
      shape.data = {}
      local text, copy = tostring(shape), shape:copy()
      assert.equal(text, tostring(copy))
      assert.equal(shape.data, copy.data)
      copy.x = 100
      pcall(set, copy, "angle", 1)
      assert.equal(text, tostring(shape))
    end
  end)

  it("puts an end exactly where it is told, and keeps its angle", function()
    local capsule = Capsule(0, 0, 10, 0, 1)
    capsule.angle = math.pi / 2
    capsule.x2, capsule.y2, capsule.radius = 0.1, 0.7, 2
    assert.equal("Capsule(5, -5, 0.1, 0.7, 2)", tostring(capsule))
    assert.same({ 5, -5, 0.1, 0.7 }, { capsule.x1, capsule.y1, capsule.x2, capsule.y2 })
    assert.equal(math.pi / 2, capsule.angle)
  end)

  it("has a right and a bottom, if it is a rect", function()
    local rect = Rect(0.1, 1, 0.2, 2)
    assert.same({ 0.1 + 0.2, 3 }, { rect.right, rect.bottom })
    raises("'right' is read-only", set, rect, "right", 1)
  end)

  it("refuses a bad number by name, and stays as it was", function()
    raises("bad argument #3 to 'Circle' (radius must be 0 or more, got -5)", function()
      graze.Circle(0, 0, -5)
    end)
    raises("w must be 0 or more, got -5", Rect, 0, 0, -5, 10)
    raises("h must be a number, got no value", Rect, 0, 0, 5)
    raises("y2 must be a finite number, got NaN", Segment, 0, 0, 1, 0 / 0)
    raises("x must be within the limit of 1e15, got 2e+15", Circle, 2e15, 0, 1)
    local rect, capsule = Rect(1, 2, 3, 4), Capsule(1, 2, 3, 4, 5)
    raises("w must be 0 or more, got -1", set, rect, "w", -1)
    raises("x must be a number, got string", set, rect, "x", "left")
    raises("y must be a finite number, got -infinity", set, rect, "y", -math.huge)
    raises("dy would take y beyond the limit", rect.translate, rect, 1, 1e15)
    raises("angle must be a finite number, got NaN", set, capsule, "angle", 0 / 0)
    assert.equal(
      "Rect(1, 2, 3, 4) Capsule(1, 2, 3, 4, 5)",
      tostring(rect) .. " " .. tostring(capsule)
    )
  end)

  it("refuses a field that it does not have, and says what was meant", function()
    local circle = Circle(0, 0, 1)
    local message =
      "Circle has no field 'raduis' (did you mean 'radius'? your own values go in .data)"
    raises(message, set, circle, "raduis", 2)
    raises(message, function()
      return circle.raduis
    end)
    raises("Circle has no field 'w'", set, circle, "w", 2)
    raises("Circle has no field 'health' (your own values go in .data)", set, circle, "health", 2)
    raises("Circle has no field '1'", set, circle, 1, 2)
    raises("did you mean 'w'?", set, Rect(0, 0, 1, 1), "width", 2)
    raises("rect:to_polygon()", set, Rect(0, 0, 1, 1), "angle", 2)
    raises("'overlaps' is a method", set, circle, "overlaps", 2)
  end)

  it("keeps its metatable to itself", function()
    assert.equal("graze.Shape", getmetatable(Circle(0, 0, 1)))
  end)
end)

describe("turning", function()
  it("is clockwise on screen, about the centre, and exact at quarter turns", function()
    local box = Rect(0, 0, 40, 20):to_polygon(math.pi / 2)
    assert.same({ 30, -10, 30, 30, 10, 30, 10, -10 }, box:points())
    for quarters = -1000, 1000 do
      box.angle = quarters % 2 == 0 and quarters * math.pi / 2 or math.rad(90 * quarters)
      assert.same(quarters % 2 == 0 and { 0, 0, 40, 20 } or { 10, -10, 20, 40 }, { box:bounds() })
    end
  end)

  it("does not drift in any number of turns and moves", function()
    local points = { 0.1, 0.2, 7.3, 0.4, 5.5, 9.6 }
    local polygon = Polygon(points)
    local x, y = polygon.x, polygon.y
    for _ = 1, os.getenv("GRAZE_LONG") and 1000000 or 20000 do
      polygon.angle = polygon.angle + 0.37
      polygon.x = polygon.x + 1.1
    end
    polygon.x, polygon.y, polygon.angle = x, y, 0
    assert.same(points, polygon:points())
  end)

  it("takes a rect without area too", function()
    assert.same({ 5, -5, 5, 5 }, Rect(0, 0, 10, 0):to_polygon(math.pi / 2):points())
    assert.is_true(Rect(1, 2, 0, 0):to_polygon(1):contains(1, 2))
  end)

  it("uses a sine and cosine that are right to the last bit or two", function()
    for i = -20000, 20000 do
      local angle = i * 0.00037 * 10 ^ (i % 15)
      local error = math.max(
        math.abs(graze.sin(angle) - math.sin(angle)),
        math.abs(graze.cos(angle) - math.cos(angle))
      )
      assert(error < 2.3e-16, angle)
    end
  end)

  it("gives the same bits on every machine", function()
    -- sin(1), cos(1) and sin(100), correctly rounded.
    assert.equal(0x1.aed548f090ceep-1, graze.sin(1))
    assert.equal(0x1.14a280fb5068cp-1, graze.cos(1))
    assert.equal(-0x1.03425b78c4db8p-1, graze.sin(100))
  end)

  it("keeps those bits from release to release, as recordings depend on them #lua54", function()
    local digest = 0
    for i = -5000, 5000 do
      local angle = i * i * i / 977
      for _, value in ipairs { graze.sin(angle), graze.cos(angle) } do
        digest = digest * 1000003 + string.unpack("i8", string.pack("d", value))
      end
    end
    assert.equal(4096936454121134696, digest)
  end)
end)

describe("Polygon", function()
  it("takes repeated and collinear points, and a closing point", function()
    local square = Polygon { 0, 0, 5, 0, 5, 0, 10, 0, 10, 10, 0, 10, 0, 0 }
    assert.same({ 0, 0, 5, 0, 10, 0, 10, 10, 0, 10 }, square:points())
    assert.equal(100, square:area())
  end)

  it("acts as a segment if all its points lie on one line", function()
    local flat = Polygon { 5, 5, 0, 0, 10, 10 }
    assert.equal(0, flat:area())
    assert.is_true(flat:contains(8, 8) and flat:overlaps(Segment(0, 4, 4, 0)))
  end)

  it("names the edges that cross or touch", function()
    raises(
      "the outline crosses itself: edge 1 (vertex 1 to 2) crosses edge 3 (vertex 3 to 4)",
      Polygon,
      { 0, 0, 10, 10, 10, 0, 0, 10 }
    )
    raises(
      "edge 1 (vertex 1 to 3) crosses edge 4 (vertex 4 to 5)",
      Polygon,
      { 0, 0, 0, 0, 10, 10, 10, 0, 0, 10 }
    )
    raises("the outline touches itself: edge 1", Polygon, { 0, 0, 10, 0, 10, 10, 5, 0, 0, 10 })
  end)

  it("names what is wrong with the list", function()
    raises("at least three distinct points", Polygon, {})
    raises("at least three distinct points", Polygon, { 0, 0, 1, 1, 0, 0, 1, 1 })
    raises("an odd count of numbers, 7: vertex 4 has no y", Polygon, { 0, 0, 1, 0, 1, 1, 5 })
    raises("y of vertex 2 must be a finite number, got NaN", Polygon, { 0, 0, 1, 0 / 0, 1, 1 })
    raises("x of vertex 3 must be a number, got boolean", Polygon, { 0, 0, 1, 0, true, 1 })
    raises("write one flat list", Polygon, { { 0, 0 }, { 1, 0 }, { 1, 1 } })
    raises("table {x1, y1, x2, y2, ...} expected, got number", Polygon, 0, 0, 1, 0, 1, 1)
  end)

  it("takes 50,000 vertices, and refuses more before it reads any", function()
    local star = Polygon(shapes.star_points(50000, 500, 1000))
    assert.near(50000 * 500 * 1000 * math.sin(2 * math.pi / 50000) / 2, star:area(), 1e-3)
    assert.is_true(star:contains(499, 0) and star:overlaps(Circle(0, 1005, 6)))
    near({ 100 }, star:distance(Circle(1200, 0, 100)))
    assert.near(0.5, (star:raycast(2000, 0, 0, 0)), 1e-3)
    local endless = setmetatable({}, {
      __len = function()
        return 100002
      end,
      __index = error,
    })
    raises("a polygon's limit is 50000 vertices, got 50001", Polygon, endless)
  end)
end)
