local graze = require "graze"
local movement = require "tests.support.movement"
local Rect, Circle = graze.Rect, graze.Circle

describe("world:separate", function()
  local world
  before_each(function()
    world = graze.World()
  end)

  it("leaves a free shape where it is", function()
    world:add(Rect(10, 0, 10, 10))
    assert.same({ 0, 0, true }, { world:separate(world:add(Rect(0, 0, 10, 10))) })
  end)

  it("takes a circle out of a circle along the line of their centres", function()
    world:add(Circle(0, 0, 6))
    local x, y = world:separate(world:add(Circle(3, 4, 4)))
    assert.near(6, x, 1e-9)
    assert.near(8, y, 1e-9)
  end)

  for _, kind in ipairs(movement.kinds) do
    it("lifts a " .. kind.name .. " straight out of a floor of tiles, from any depth", function()
      movement.add_tiles(world, -160, 0, 20, 10)
      for _, depth in ipairs { 0.001, 3, 20, 50.5 } do
        for _, x in ipairs { -5, 0, 8 } do
          local shape = world:add(kind.make(x, depth))
          local before = shape.x
          assert.is_true((select(3, world:separate(shape))))
          assert.near(before, shape.x, 1e-9)
          assert.near(0, movement.feet(shape), 1e-9)
          assert.is_true(movement.is_free(world, shape))
          world:remove(shape)
        end
      end
    end)
  end

  it("leaves a corner by both walls, and a wedge along its middle", function()
    world:add(Rect(-100, 0, 200, 100))
    world:add(Rect(0, -100, 100, 100))
    assert.same({ -10, -10, true }, { world:separate(world:add(Rect(-7, -8, 10, 10))) })
    world:add(graze.Polygon { 490, -100, 500, 0, 400, 0, 400, -100 })
    world:add(graze.Polygon { 510, -100, 600, -100, 600, 0, 500, 0 })
    local x, y = world:separate(world:add(Circle(500, -40, 5)))
    assert.near(500, x, 1e-6)
    assert.near(-5 * math.sqrt(101), y, 1e-6)
  end)

  it("moves nothing when the way out is longer than the limit", function()
    world:add(Rect(0, 0, 100, 100))
    local ball = world:add(Circle(50, 20, 5))
    assert.same({ 50, 20, false }, { world:separate(ball, 24) })
    assert.same({ 50, -5, true }, { world:separate(ball, 25) })
  end)

  it("takes no notice of sensors and one-way platforms", function()
    world:add(Rect(0, 0, 100, 100), { sensor = true })
    world:add(Rect(0, 20, 100, 4), { one_way = true })
    assert.same({ 50, 20, true }, { world:separate(world:add(Circle(50, 20, 5))) })
  end)
end)
