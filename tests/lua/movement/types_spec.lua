local graze = require "graze"
local raises = require("tests.support.shapes").assert_raises

local Circle, Rect = graze.Circle, graze.Rect

describe("a body's type", function()
  local world

  before_each(function()
    world = graze.World()
  end)

  it("is nil at first, and names a wrong one", function()
    local shape = Rect(0, 0, 1, 1)
    assert.is_nil(shape.type)
    for _, name in ipairs { "static", "character", "kinematic", "crowd", "dynamic" } do
      shape.type = name
      assert.equal(name, shape:copy().type)
    end
    raises('"crowd" or "dynamic", got "rigid"', function()
      shape.type = "rigid"
    end)
    assert.equal("dynamic", shape.type)
    shape.type = nil
    assert.is_nil(shape.type)
  end)

  for _, height in ipairs { 1, 40, 41, 4000 } do
    it(("decides what a push does to a block %d tall"):format(height), function()
      for kind, x in pairs { static = 20, kinematic = 20, character = 30 } do
        world = graze.World()
        local piston = world:add(Rect(0, 0, 10, 10), { type = "kinematic" })
        local block = world:add(Rect(20, 0, 10, height), { type = kind })
        world:push(piston, 20, 0)
        assert.equal(x, block.x, kind)
      end
    end)
  end

  it("keeps a static body still, whatever layers a push names", function()
    local piston = world:add(Rect(0, 0, 10, 10))
    local block = world:add(Rect(20, 0, 10, 10), { type = "static", vx = 100 })
    world:push(piston, 20, 0, "default")
    world:step(1)
    assert.equal(20, block.x)
  end)

  it("leaves a character and its velocity to the game", function()
    world:add(Rect(-100, 10, 200, 10), { type = "static" })
    local hero = world:add(Rect(0, 0, 10, 10), { type = "character", vx = 60, vy = 60 })
    world:walk(hero, 1, 1)
    world:step(1 / 60)
    assert.same({ 1, 0, 60, 60 }, { hero.x, hero.y, hero.vx, hero.vy })
  end)

  it("lets step move a body again once it is taken away", function()
    local ball = world:add(Circle(0, 0, 1), { type = "character", vx = 8 })
    ball.type = nil
    world:step(1)
    assert.equal(8, ball.x)
  end)

  it("takes a kinematic body through the level, with its riders", function()
    local wall = world:add(Rect(60, 10, 4, 100), { type = "static" })
    local lift = world:add(Rect(0, 20, 50, 4), { type = "kinematic", vx = 32, vy = -4 })
    local hero = world:add(Rect(0, 10, 10, 10), { type = "character" })
    world:step(1)
    assert.same({ 32, 16, 32, -4 }, { lift.x, lift.y, lift.vx, lift.vy })
    assert.same({ 32, 6, 60 }, { hero.x, hero.y, wall.x })
  end)

  it("makes a character a wall to the bodies that step moves", function()
    local hero = world:add(Rect(10, -5, 10, 10), { type = "character", vx = 500 })
    local ball = world:add(Circle(0, 0, 2), { response = "bounce", vx = 12 })
    world:step(1)
    assert.same({ 4, -12, 10 }, { ball.x, ball.vx, hero.x })
  end)
end)

describe("a body's material", function()
  it("has defaults, which nil brings back", function()
    local box = Rect(0, 0, 4, 5)
    local function all(shape)
      return { shape.mass, shape.friction, shape.restitution, shape.damping, shape.gravity_scale }
    end
    assert.same({ 20, 0.6, 0, 0, 1 }, all(box))
    box.mass, box.friction, box.restitution, box.damping, box.gravity_scale = 3, 0.1, 1.5, 2, -1
    local copy = box:copy()
    box.mass, box.friction, box.restitution, box.damping, box.gravity_scale =
      nil, nil, nil, nil, nil
    collectgarbage()
    assert.same({ 3, 0.1, 1.5, 2, -1 }, all(copy))
    assert.same({ 20, 0.6, 0, 0, 1 }, all(box))
  end)

  it("refuses a mass of 0 or NaN, and a friction below 0, and sets nothing then", function()
    local world, box = graze.World(), Rect(0, 0, 4, 5)
    raises("mass must be above 0, got 0", world.add, world, box, { mass = 0, friction = 1 })
    raises("mass must be", world.add, world, box, { mass = 0 / 0 })
    raises("friction must be 0 or more", world.add, world, box, { friction = -1 })
    assert.same({ 20, 0.6, 0 }, { box.mass, box.friction, #world })
  end)

  it("takes no more memory for being changed often", function()
    local box = Rect(0, 0, 4, 5)
    local function change(first)
      for mass = first, first + 20000 do
        box.mass = mass
      end
      collectgarbage()
      collectgarbage()
      return collectgarbage("count")
    end
    assert.is_true(-change(1) + change(1e5) < 500)
  end)
end)

describe("a world's fields", function()
  it("belong to that world alone, and name a slip", function()
    local moon, space = graze.World(), graze.World()
    moon.gravity_y, moon.sleep = 160, false
    moon.gravity_x = 1
    assert.same({ 1, 160, false, 0 }, { moon.gravity_x, moon.gravity_y, moon.sleep, #moon })
    assert.same({ 0, 0, true }, { space.gravity_x, space.gravity_y, space.sleep })
    raises("did you mean 'gravity_x'", function()
      moon.gravity = 1
    end)
    raises("gravity_y must be", function()
      moon.gravity_y = 0 / 0
    end)
  end)
end)
