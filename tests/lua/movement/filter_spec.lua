local graze = require "graze"
local movement = require "tests.support.movement"
local Rect = graze.Rect

describe("a move's filter", function()
  local world, box, walls
  before_each(function()
    world, walls = graze.World(), {}
    box = world:add(Rect(0, 0, 10, 10))
    for i = 3, 1, -1 do
      walls[i] = world:add(Rect(20 * i, -50, 5, 100), { data = i })
    end
  end)

  it("is asked once about each shape that is reached, in order", function()
    local asked = {}
    local x, _, hits = world:move(box, 100, 0, function(shape, other)
      assert.equal(box, shape)
      asked[#asked + 1] = other.data
      return other.data == 1 and "cross" or "stop"
    end)
    assert.same({ 1, 2 }, asked)
    assert.same({ 30, 2, walls[1], walls[2] }, { x, #hits, hits[1].other, hits[2].other })
  end)

  it("leaves out a shape for which it returns nothing", function()
    assert.same({ 100, 0, {} }, { world:move(box, 100, 0, function() end) })
  end)

  it("cannot make a sensor block", function()
    walls[1].sensor = true
    assert.equal(30, (world:move(box, 100, 0, function()
      return "slide"
    end)))
  end)

  it("may remove the shape that it is asked about", function()
    local x, _, hits = world:move(box, 100, 0, function(_, other)
      if other.data < 3 then
        world:remove(other)
        collectgarbage()
      end
      return "slide"
    end)
    assert.same({ 50, 1 }, { x, #hits })
  end)

  it("may remove the mover, which then stays where it was", function()
    assert.same({ 0, 0, {} }, {
      world:move(box, 100, 0, function()
        world:remove(box)
        return "slide"
      end),
    })
  end)

  it("may put a shape in the way, which then blocks", function()
    local added
    local x = world:move(box, 100, 0, function()
      added = added or world:add(Rect(13, 0, 1, 10))
      return "slide"
    end)
    assert.equal(3, x)
  end)

  it("may move other shapes, with filters of their own", function()
    local x = world:move(box, 100, 0, function(_, other)
      if other.data == 1 then
        world:move(other, 0, 500, function()
          return "slide"
        end)
      end
      return "slide"
    end)
    assert.same({ 30, 450 }, { x, walls[1].y })
  end)

  it("may step the world, and the move starts from where that leaves the mover", function()
    box.response, box.vy = "cross", 1
    local x, y = world:move(box, 100, 0, function()
      for _ = 1, 4 do
        world:step(1)
        world:count_pairs()
      end
      return "stop"
    end)
    assert.same({ 10, 4 }, { x, y })
  end)

  it("may raise, which leaves all as it was", function()
    assert.has_error(function()
      world:move(box, 100, 0, function()
        error("no", 0)
      end)
    end, "no")
    assert.same({ 0, {} }, { box.x, movement.events(world) })
    assert.equal(10, (world:move(box, 100, 0)))
  end)

  it("must return a response", function()
    for answer, pattern in pairs { [true] = "got boolean", touch = "got 'touch'" } do
      assert.error_matches(function()
        world:move(box, 100, 0, function()
          return answer
        end)
      end, "a filter must return 'slide'.*" .. pattern)
    end
  end)

  it("ends in an error if it never stops adding walls", function()
    assert.error_matches(function()
      world:move(box, 100, 0, function(_, other)
        world:remove(other)
        world:add(other)
        return "slide"
      end)
    end, "keeps putting new shapes in the way")
  end)

  it("copes with thousands of shapes on the way", function()
    for i = 1, 3000 do
      world:add(Rect(-20 - i, 0, 0.5, 10))
    end
    local asked = 0
    local x, _, hits = world:move(box, -4000, 0, function()
      asked = asked + 1
      return "cross"
    end)
    assert.same({ -4000, 3000, 3000 }, { x, #hits, asked })
  end)
end)
