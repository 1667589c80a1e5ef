-- What the specs of shapes and snapshots share.
local assert = require "luassert"
local graze = require "graze"

local shapes = {}

-- One shape of each kind. Each holds the point (5, 5), and all fit in the square 0..10.
function shapes.one_of_each()
  return {
    graze.Circle(5, 5, 3),
    graze.Rect(2, 3, 6, 4),
    graze.Segment(1, 1, 9, 9),
    graze.Capsule(3, 5, 7, 5, 2),
    graze.Polygon { 0, 0, 10, 0, 10, 10, 5, 6, 0, 10 },
  }
end

-- Points on a star: a concave outline whose edges all pass close to one another.
function shapes.star_points(count, inner, outer)
  local points = {}
  for i = 1, count do
    local angle, radius = i / count * 2 * math.pi, i % 2 == 0 and outer or inner
    points[2 * i - 1], points[2 * i] = radius * math.cos(angle), radius * math.sin(angle)
  end
  return points
end

-- A regular polygon, as near to a circle as `count` makes it.
function shapes.round(count, x, y, radius)
  return graze.Polygon(shapes.star_points(count, radius, radius)):translate(x, y)
end

-- Checks the first results of a call.
function shapes.assert_near(expected, ...)
  for i, value in ipairs(expected) do
    assert.near(value, (select(i, ...)), 1e-12)
  end
end

function shapes.assert_raises(text, action, ...)
  local ok, message = pcall(action, ...)
  assert.is_false(ok, "expected an error with: " .. text)
  assert.matches(text, message, 1, true)
end

return shapes
