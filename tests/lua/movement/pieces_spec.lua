-- A level that is cut into pieces acts as the same level in one piece.
local graze = require "graze"
local movement = require "tests.support.movement"
local generator = require("tests.support.bench").generator
local Rect, Circle, Polygon, Segment = graze.Rect, graze.Circle, graze.Polygon, graze.Segment

-- Each makes the part of a surface that lies between two x.
local surfaces = {
  ["a row of tiles"] = function(left, right)
    return Rect(left, 0, right - left, 16)
  end,
  ["a level line"] = function(left, right)
    return Segment(left, 0, right, 0)
  end,
  ["a slanted line"] = function(left, right)
    return Segment(left, -left / 4, right, -right / 4)
  end,
  ["a slanted band"] = function(left, right)
    return Polygon { left, left / 2, right, right / 2, right, right / 2 + 12, left, left / 2 + 12 }
  end,
}

local kinds = {
  {
    name = "point",
    make = function(x, y)
      return Circle(x, y, 0)
    end,
  },
  {
    name = "segment",
    make = function(x, y)
      return Segment(x, y, x + 5, y - 9)
    end,
  },
  {
    name = "leaning capsule",
    make = function(x, y)
      return graze.Capsule(x - 3, y - 10, x + 3, y - 4, 4)
    end,
  },
  {
    name = "polygon with two feet",
    make = function(x, y)
      return Polygon { x - 7, y, x, y - 16, x + 7, y - 3, x, y - 8 }
    end,
  },
}
for _, kind in ipairs(movement.kinds) do
  kinds[#kinds + 1] = kind
end

local function make_worlds(surface, one_way, random)
  local whole, cut = graze.World(), graze.World()
  whole:add(surface(-64, 64), { one_way = one_way })
  local left = -64
  while left < 64 do
    local right = math.min(left + (random() < 0.5 and 16 or 4 * math.ceil(5 * random())), 64)
    cut:add(surface(left, right), { one_way = one_way })
    left = right
  end
  return whole, cut
end

-- Whole numbers put corners just on seams.
local function pick(random, size, whole_number)
  local value = size * (2 * random() - 1)
  return whole_number and math.floor(value) or value
end

local ways = {}

function ways.move(world, shape, dx, dy)
  world:move(shape, dx, dy)
end

function ways.walk(world, shape, dx, dy)
  return world:walk(shape, dx, dy, { step_height = 4 }).grounded
end

function ways.step(world, shape, dx, dy)
  shape.vx, shape.vy = dx, dy
  world:step(1)
end

local function compare(surface, one_way, kind, way, random)
  local whole, cut = make_worlds(surface, one_way, random)
  local response = ({ "slide", "slide", "stop", "bounce" })[math.ceil(4 * random())]
  local exact = random() < 0.5
  local x = pick(random, 24, exact)
  local _, top = surface(x, x + 1e-3):bounds()
  local y = math.floor(top) + pick(random, 20, exact) + (exact and 0.25 or 0)
  local a = whole:add(kind.make(x, y), { response = response })
  local b = cut:add(kind.make(x, y), { response = response })
  if not one_way and not movement.is_free(whole, a) then
    return
  end
  for _ = 1, 4 do
    local dx, dy = pick(random, 8, exact), pick(random, 12, exact) + 6
    local start = tostring(a)
    local from_whole, from_cut = ways[way](whole, a, dx, dy), ways[way](cut, b, dx, dy)
    if math.abs(a.x - b.x) + math.abs(a.y - b.y) > 0.01 or from_whole ~= from_cut then
      error(("%s %s by %.17g, %.17g: %s, but %s"):format(response, start, dx, dy, a, b))
    end
  end
end

for name, surface in pairs(surfaces) do
  for _, one_way in ipairs { false, true } do
    describe(name .. (one_way and " that is one-way" or ""), function()
      for _, kind in ipairs(kinds) do
        for way in pairs(ways) do
          it(("is the same in pieces to the %s of a %s"):format(way, kind.name), function()
            local random = generator()
            for _ = 1, movement.trials(400) do
              compare(surface, one_way, kind, way, random)
            end
          end)
        end
      end
    end)
  end
end

describe("two one-way tiles", function()
  local world
  before_each(function()
    world = graze.World()
    world:add(Rect(0, 0, 16, 16), { one_way = true })
    world:add(Rect(16, 0, 16, 16), { one_way = true })
  end)

  for _, way in ipairs { "move", "walk" } do
    it("let a ball that is part of the way through fall on, in a " .. way, function()
      for _, fall in ipairs { 20, 2000 } do
        local ball = world:add(Circle(10, -6, 8))
        world[way](world, ball, 0, fall)
        assert.same({ 10, fall - 6 }, { ball.x, ball.y })
        world:remove(ball)
      end
    end)
  end

  it("still hold a ball on their outer corner", function()
    local _, _, hits = world:move(world:add(Circle(34, -20, 8), { response = "stop" }), 0, 40)
    assert.near(0.25, hits[1].nx, 1e-12)
  end)

  it("are no step to a character that is inside them", function()
    world:add(Rect(-50, 3, 200, 10))
    local hero = world:add(Rect(2, -7, 10, 10))
    assert.equal(-7, world:walk(hero, 10, 0, { step_height = 4 }).y)
  end)

  it("are a floor under a one-way block that stands on them", function()
    world:add(Rect(0, -30, 32, 30), { one_way = true })
    local ball = world:add(Circle(8, -5, 5))
    for _ = 1, 16 do
      assert.equal(-5, world:walk(ball, 1, 1).y)
    end
  end)
end)

describe("a point on tiles of any width", function()
  it("slides over every seam", function()
    for power = -9, 13 do
      local world, width = graze.World(), 10 ^ power
      for i = 0, 19 do
        world:add(Rect(i * width, 0, width, width))
      end
      local point = world:add(Circle(0.5 * width, -width, 0))
      assert.near(18.5, world:move(point, 18 * width, 30 * width) / width, 1e-6, power)
      assert.is_true(point.y < 0)
    end
  end)
end)
