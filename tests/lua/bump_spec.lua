-- Expected values are worked out by hand from the rules in bump.lua's documentation.
local bump = require "graze.bump"
local bench = require "tests.support.bench"
local raises = require("tests.support.shapes").assert_raises

local function world_of(boxes)
  local world = bump.newWorld(16)
  for _, box in ipairs(boxes) do
    assert.equal(box[1], world:add(table.unpack(box)))
  end
  return world
end

local function always(kind)
  return function()
    return kind
  end
end

local function names(collisions)
  local list = {}
  for i, collision in ipairs(collisions) do
    list[i] = collision.other
  end
  return table.concat(list, " ")
end

local FLOOR = { { "hero", 0, 0, 10, 10 }, { "floor", -50, 30, 200, 10 } }

describe("graze.bump", function()
  it("keeps items of any type, and their boxes", function()
    local item = {}
    local world = world_of { { item, 1, 2, 3, 4 }, { "b", 20, 0, 16, 16 }, { 7, 0, 0, 1, 1 } }
    assert.same({ 1, 2, 3, 4 }, { world:getRect(item) })
    world:update(item, 100, 200)
    world:update("b", 16, 16, 32, 5)
    assert.same({ 100, 200, 3, 4 }, { world:getRect(item) })
    assert.same({ { "b" }, 1 }, { world:queryPoint(47, 20) })
    world:remove(7)
    assert.same({ { item, "b" }, 2 }, { world:getItems() })
    assert.same({ true, false, 2 }, { world:hasItem("b"), world:hasItem(7), world:countItems() })
    assert.same({ 3, 7, 13 }, { world:countCells(), world:toCell(100, 200) })
    assert.same({ 96, 192 }, { world:toWorld(7, 13) })
  end)

  it("describes a collision in full", function()
    local x, y, collisions, count = world_of(FLOOR):move("hero", 20, 40)
    assert.same({ 20, 20, 1 }, { x, y, count })
    assert.same({
      item = "hero",
      other = "floor",
      type = "slide",
      overlaps = false,
      ti = 0.5,
      move = { x = 20, y = 40 },
      normal = { x = 0, y = -1 },
      touch = { x = 10, y = 20 },
      slide = { x = 20, y = 20 },
      itemRect = { x = 0, y = 0, w = 10, h = 10 },
      otherRect = { x = -50, y = 30, w = 200, h = 10 },
    }, collisions[1])
  end)

  it("touches, crosses, bounces or ignores, as the filter says", function()
    local ends = {
      touch = { 10, 20, 1 },
      cross = { 20, 40, 1 },
      bounce = { 20, 0, 1 },
      [false] = { 20, 40, 0 },
    }
    for kind, expected in pairs(ends) do
      local world = world_of(FLOOR)
      local x, y, _, count = world:check("hero", 20, 40, always(kind))
      assert.same(expected, { x, y, count })
      assert.same({ 0, 0, 10, 10 }, { world:getRect("hero") })
      world:move("hero", 20, 40, always(kind))
      assert.same({ x, y, 10, 10 }, { world:getRect("hero") })
      assert.equal("hero", world:queryPoint(x + 5, y + 5)[1])
    end
  end)

  it("meets things in order, each once, and shows the filter the world before the move", function()
    local world =
      world_of { FLOOR[1], { "wall", 50, -50, 5, 80 }, FLOOR[2], { "coin", 5, 15, 2, 2 } }
    local x, y, collisions = world:move("hero", 100, 100, function(item, other)
      assert.same({ { "hero" }, 1 }, { world:queryRect(1, 1, 1, 1) })
      return item == "hero" and other == "coin" and "cross" or "slide"
    end)
    assert.same({ 40, 20, "coin floor wall" }, { x, y, names(collisions) })
  end)

  it("backs out of an overlap along the move, or by the shortest way when still", function()
    local world = world_of { { "hero", 0, 22, 10, 10 }, FLOOR[2] }
    local x, y, collisions = world:check("hero", 4, 26)
    assert.same({ 4, 20, true, -20 }, { x, y, collisions[1].overlaps, collisions[1].ti })
    assert.same({ x = -2, y = 20 }, collisions[1].touch)
    x, y, collisions = world:check("hero", 0, 22, always "touch")
    assert.same({ 0, 20, { x = 0, y = -1 } }, { x, y, collisions[1].normal })
    assert.same({ 0, 22 }, { world:check("hero", 0, 22), (select(2, world:check("hero", 0, 22))) })
  end)

  it("takes a response of your own", function()
    local world = world_of { { "hero", 0, 50, 10, 10 }, FLOOR[2] }
    world:addResponse("one way", function(within, collision, ...)
      local is_landing = collision.normal.y < 0 and not collision.overlaps
      return bump.responses[is_landing and "slide" or "cross"](within, collision, ...)
    end)
    assert.equal(0, select(2, world:move("hero", 0, 0, always "one way")))
    assert.equal(20, select(2, world:move("hero", 0, 90, always "one way")))
    raises("unknown collision type 'odd'", world.move, world, "hero", 0, 90, always "odd")
  end)

  it("projects a box that is no item", function()
    local collisions, count = world_of(FLOOR):project(nil, 2, -20, 4, 4, 2, 80)
    assert.same(
      { "hero floor", 2, 0.16, 0.46 },
      { names(collisions), count, collisions[1].ti, collisions[2].ti }
    )
  end)

  it("keeps bump.lua's rules on edges", function()
    local world = world_of { { "a", 0, 0, 10, 10 }, { "b", 20, 0, 10, 10 } }
    assert.equal(0, select(2, world:queryPoint(0, 5)))
    assert.equal(0, select(2, world:queryRect(10, 0, 10, 10)))
    assert.equal(0, select(2, world:querySegment(-5, 0, 50, 0)))
    assert.equal(0, select(2, world:querySegment(2, 2, 8, 8)))
    assert.same({ { "b", "a" }, 2 }, { world:querySegment(45, 5, 5, 5) })
    assert.same({ "a" }, (world:querySegment(45, 5, 5, 5, function(item)
      return item == "a"
    end)))
    assert.same(
      { item = "b", ti1 = 0.375, ti2 = 0.625, x1 = 30, y1 = 5, x2 = 20, y2 = 5 },
      world:querySegmentWithCoords(45, 5, 5, 5)[1]
    )
    world:add("corner", -20, -20, 10, 10)
    local x, y = world:move("corner", 0, 0)
    assert.same({ -10, 0 }, { x, y })
  end)

  it("counts a segment through any corner of a box as crossing it", function()
    local world = world_of { { "box", 0, 0, 10, 10 } }
    for _, ends in ipairs { { -5, 5, 5, -5 }, { 5, -5, 15, 5 }, { 15, 5, 5, 15 }, { 5, 15, -5, 5 } } do
      local found, count = world:querySegmentWithCoords(table.unpack(ends))
      assert.same({ 1, 0.5, 0.5 }, { count, found[1].ti1, found[1].ti2 })
    end
  end)

  it("never catches on a seam or ends in a tile, at sizes that do not add up exactly", function()
    local rand = bench.generator()
    for _ = 1, 200 do
      local tile, top, size = 0.1 + rand() * 30, rand() * 1000 - 500, 0.1 + rand() * 20
      local world, x, y = bump.newWorld(), 0, top - size - rand()
      for i = 0, 60 do
        world:add(i, i * tile, top, tile, tile)
      end
      world:add("hero", x, y, size, size)
      for _ = 1, 40 do
        local goal = x + tile * rand()
        x, y = world:move("hero", goal, y + 1 + rand())
        assert.equal(goal, x)
        assert.is_true(y + size <= top and y + size > top - 1e-9)
      end
    end
  end)

  it("moves and checks as a search of every box says, touching or overlapping", function()
    local rand, world, boxes, met = bench.generator(), bump.newWorld(), {}, 0
    local function whole(most)
      return math.floor(rand() * most)
    end
    for i = 1, 60 do
      boxes[i] = { whole(60), whole(60), 1 + whole(6), 1 + whole(6) }
      world:add(i, table.unpack(boxes[i]))
    end
    for _ = 1, 600 do
      local item, expected = 1 + whole(60), {}
      local x, y, w, h = table.unpack(boxes[item])
      local goal_x, goal_y = x + whole(9) - 4, y + whole(9) - 4
      for i, b in ipairs(boxes) do
        local collision =
          bump.rect.detectCollision(x, y, w, h, b[1], b[2], b[3], b[4], goal_x, goal_y)
        expected[i] = i ~= item and collision and collision.ti or nil
      end
      for _, method in ipairs { "check", "move" } do
        local _, _, collisions = world[method](world, item, goal_x, goal_y, always "cross")
        local found = {}
        for _, collision in ipairs(collisions) do
          found[collision.other] = collision.ti
        end
        assert.same(expected, found)
      end
      assert.same({ goal_x, goal_y, w, h }, { world:getRect(item) })
      boxes[item][1], boxes[item][2], met = goal_x, goal_y, met + (next(expected) and 1 or 0)
    end
    assert.is_true(met > 60 and met < 540)
  end)

  it("names what is wrong", function()
    local world = world_of(FLOOR)
    raises("added to the world twice", world.add, world, "hero", 0, 0, 1, 1)
    raises("w and h must be numbers above 0, got 0 and 1", world.add, world, "new", 0, 0, 0, 1)
    raises("x and y must be numbers, got nil and number", world.update, world, "hero", nil, 0)
    raises("item ghost must be added", world.move, world, "ghost", 0, 0)
    raises("cellSize must be a number above 0", bump.newWorld, -1)
    raises("must be a finite number", world.add, world, "new", 0 / 0, 0, 1, 1)
    assert.is_false(world:hasItem("new"))
  end)
end)
