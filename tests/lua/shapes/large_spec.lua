-- Outlines of many edges take paths of their own. Two round ones must act as two circles do.
local graze = require "graze"
local shapes = require "tests.support.shapes"

local COUNT = os.getenv("GRAZE_LONG") and 50000 or 4000
local FLAT = 2 * 100 * (1 - math.cos(math.pi / COUNT)) + 1e-9 -- how far both lie inside their circles

describe("two round polygons of many vertices", function()
  local a, b = shapes.round(COUNT, 0, 0, 100), shapes.round(COUNT, 0, 0, 100)

  local function each_way(distance, check)
    for _, way in ipairs { { 0.6, 0.8 }, { -1, 0 }, { 0.28, -0.96 } } do
      a.x, a.y, b.x, b.y = 0, 0, way[1] * distance, way[2] * distance
      check(way[1], way[2])
    end
  end

  it("lie as far apart as their circles", function()
    each_way(250, function()
      assert.near(50, a:distance(b), FLAT)
    end)
  end)

  it("overlap as deep as their circles", function()
    each_way(170, function(x, y)
      local depth, nx, ny = a:contact(b)
      assert.near(30, depth, FLAT)
      assert.near(-1, nx * x + ny * y, 1e-5)
    end)
  end)

  it("meet when their circles do, in a sweep and in a move", function()
    each_way(250, function(x, y)
      assert.near(0.5, a:sweep(100 * x, 100 * y, b), FLAT / 100)
      assert.is_nil(a:sweep(-100 * y, 100 * x, b))
      local world = graze.World()
      a.response = "stop"
      world:add(a)
      world:add(b)
      world:move(a, 100 * x, 100 * y)
      assert.near(50, a.x * x + a.y * y, FLAT)
      assert.is_false(a:overlaps(b))
      world:remove(a)
      world:remove(b)
    end)
  end)

  it("stop a ray at the circle", function()
    each_way(250, function(x, y)
      assert.near(0.3, b:raycast(0, 0, 500 * x, 500 * y), FLAT / 500)
    end)
  end)
end)

it("stops a cog on the tips of another's teeth", function()
  local a = graze.Polygon(shapes.star_points(400, 99, 100))
  local b = a:copy():translate(250, 0)
  assert.near(0.5, a:sweep(100, 0, b), 0.011)
  local world = graze.World()
  a.response = "stop"
  world:add(a)
  world:add(b)
  world:move(a, 100, 0)
  assert.near(50.5, a.x, 0.51)
  assert.is_false(a:overlaps(b))
end)
