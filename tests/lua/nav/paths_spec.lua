local graze = require "graze"
local nav = require "tests.support.nav"
local shapes = require "tests.support.shapes"

local function world_of(...)
  local world = graze.World()
  for _, shape in ipairs { ... } do
    world:add(shape, { layer = "wall", type = "static" })
  end
  return world
end

-- A room from 0 to 100 each way, with a gap from y = 40 to 56 in its right wall.
local function room()
  return world_of(
    graze.Rect(-10, -10, 120, 10),
    graze.Rect(-10, 100, 120, 10),
    graze.Rect(-10, 0, 10, 100),
    graze.Rect(100, 0, 10, 40),
    graze.Rect(100, 56, 10, 44)
  )
end

local function assert_within(shortest, path)
  local length = nav.length(assert(path))
  assert.is_true(length >= shortest - 1e-6 and length <= shortest * 1.02, length)
end

describe("a path", function()
  it("is a straight line where nothing is in the way", function()
    assert.same({ 1, 2, 30, 40 }, graze.World():path(1, 2, 30, 40))
    assert.same({ 50, 50, 50, 50 }, room():path(50, 50, 50, 50, { radius = 5 }))
  end)

  it("goes round a circle by two tangents and an arc, at any scale and place", function()
    for _, case in ipairs { { 1, 0 }, { 1e-4, 0 }, { 1e5, 0 }, { 1, 1e9 } } do
      local s, at = case[1], case[2]
      local world = world_of(graze.Circle(at, at, 45 * s))
      local path = world:path(at - 100 * s, at, at + 100 * s, at, { radius = 5 * s })
      assert_within((2 * math.sqrt(100 ^ 2 - 50 ^ 2) + 50 * math.pi / 3) * s, path)
      assert.equal(0, nav.hits_along(world, path, 5 * s))
    end
  end)

  it("takes a gap that fits exactly, and none that is narrower", function()
    local world = room()
    assert.equal(0, nav.hits_along(world, world:path(20, 20, 150, 10, { radius = 8 }), 8))
    assert.same({ nil, "no way" }, { world:path(20, 20, 150, 10, { radius = 8.001 }) })
  end)

  it("winds through corridors that fit exactly, and between corners that do", function()
    for seed = 1, 6 do
      local rand = nav.generator(seed)
      local world = nav.tiles(rand, 12, 16, 0.3)
      for _ = 1, 10 do
        local x, y = 8 + 16 * math.floor(rand(0, 12)), 8 + 16 * math.floor(rand(0, 12))
        local path = world:path(x, y, -40, -40, { radius = 8 })
        assert.equal(world:path(x, y, -40, -40, { radius = 1 }) == nil, path == nil)
        assert.equal(0, path and nav.hits_along(world, path, 8) or 0)
      end
    end
    local world = world_of(graze.Rect(-900, -900, 900, 900), graze.Rect(6, 8, 900, 900))
    local path = world:path(30, -6, -30, 14, { radius = 5 }) -- the corners are 10 apart
    assert.is_true(nav.length(path) < 100)
    assert.equal(0, nav.hits_along(world, path, 5))
  end)

  it("crosses a large map, and finds no way into a shut room there", function()
    local world = nav.tiles(nav.generator(2), 110, 16, 0.2)
    for _, wall in ipairs {
      { -99, -99, 80, 5 },
      { -99, -24, 80, 5 },
      { -99, -99, 5, 80 },
      { -24, -99, 5, 80 },
    } do
      world:add(graze.Rect(wall[1], wall[2], wall[3], wall[4]), { layer = "wall" })
    end
    local x, y = nav.free_place(world, nav.generator(1), 1760, 5)
    assert.same({ nil, "no way" }, { world:path(x, y, -60, -60, { radius = 5 }) })
    local path = assert(world:path(-9, -9, 1770, 1770, { radius = 5 }))
    assert.equal(0, nav.hits_along(world, path, 5))
  end)

  it("takes no point through a seam or a corner", function()
    local world = world_of(graze.Rect(0, -50, 10, 50), graze.Rect(0, 0, 10, 50))
    assert_within(10 + 2 * math.sqrt(10 ^ 2 + 50 ^ 2), world:path(-10, 0, 20, 0))
    world = world_of(graze.Rect(-50, -50, 50, 50), graze.Rect(0, 0, 50, 50))
    assert.is_true(nav.length(world:path(-5, 5, 5, -5)) > 190)
  end)

  it("says which end is blocked, and can snap it to where there is room", function()
    local world, options = room(), { radius = 5 }
    assert.same({ nil, "start blocked" }, { world:path(2, 50, 50, 50, options) })
    assert.same({ nil, "goal blocked" }, { world:path(50, 50, -5, 50, options) })
    assert.same(
      { nil, "start blocked" },
      { world_of(graze.Rect(0, 0, 99, 99)):path(50, 50, 60, 50) }
    )
    options.snap = true
    assert.same({ 5, 50, 5, 5 }, world:path(2, 50, 1, 2, options))
    assert.same({ nil, "goal blocked" }, { world:path(50, 50, -1, 50, options) })
  end)

  it("starts from where a move has left a circle against a wall", function()
    local rand = nav.generator(1)
    local world = nav.jumble(rand, 16, 240)
    for _ = 1, 60 do
      local x, y = nav.free_place(world, rand, 240, 4)
      local ball = world:add(graze.Circle(x, y, 4), { type = "character" })
      world:move(ball, rand(-60, 60), rand(-60, 60))
      world:remove(ball)
      assert.equal(
        0,
        nav.hits_along(world, assert(world:path(ball.x, ball.y, x, y, { radius = 4 })), 4)
      )
    end
  end)

  it("goes round the near corner from a hair inside a wall, as does a field", function()
    local world, options = world_of(graze.Rect(0, 0, 100, 100)), { radius = 8 }
    for _, depth in ipairs { 1e-9, 1e-7, 9e-7, 2e-6 } do
      for _, way in ipairs { 1e-4, 0.003, 1, 20 } do
        local x, y, shortest = 108 - depth, 100 - way, way + 4 * math.pi + 30
        assert_within(shortest - 1e-4, world:path(x, y, 70, 108, options))
        assert_within(shortest - 1e-4, world:path(70, 108, x, y, options))
        assert.near(shortest, world:flow(x, y, options):distance(70, 108), 1e-3)
        assert.near(shortest, world:flow(70, 108, options):distance(x, y), 1e-3)
      end
    end
  end)

  it("sees a door shut, open, slide, turn and go", function()
    local world = room()
    local function is_open()
      return world:path(50, 50, 150, 50, { radius = 5 }) ~= nil
    end
    assert.is_true(is_open())
    local door = world:add(graze.Box(105, 48, 2, 16), { type = "kinematic" })
    assert.is_false(is_open())
    door.sensor = true
    assert.is_true(is_open())
    door.sensor, door.vy = false, 20
    assert.is_false(is_open())
    world:step(1)
    assert.is_true(is_open())
    door.y = 42
    assert.is_false(is_open())
    door.angle = math.pi / 2
    assert.is_true(is_open())
    door.angle = 0
    world:remove(door)
    assert.is_true(is_open())
  end)

  it("goes through sensors, characters, crowds, other layers and what it ignores", function()
    for _, fields in ipairs { { sensor = true }, { type = "character" }, { type = "crowd" } } do
      local world = graze.World()
      world:add(graze.Circle(50, 0, 9), fields)
      assert.equal(4, #world:path(0, 0, 100, 0))
    end
    local post = graze.Circle(50, 0, 9)
    local world = world_of(post)
    for _ = 1, 2 do
      assert.is_true(#world:path(0, 0, 100, 0, "wall") > 4)
      assert.equal(4, #world:path(0, 0, 100, 0, { "tree" }))
      assert.equal(4, #world:path(0, 0, 100, 0, { mask = "wall", ignore = post }))
    end
  end)

  it("goes round only what its filter accepts, and asks at each call", function()
    local world, asked = room(), {}
    local door = world:add(graze.Rect(100, 40, 10, 16), { layer = "door", data = {} })
    local bolt = world:attach(graze.Rect(104, 40, 2, 16), door, { layer = "bolt" })
    world:add(graze.Circle(70, 48, 3), { sensor = true })
    local function path(mask)
      local function filter(shape)
        asked[#asked + 1] = shape
        return not (shape.data and shape.data.open)
      end
      return world:path(50, 48, 150, 48, { radius = 5, mask = mask, filter = filter })
    end
    assert.is_nil(path { "wall", "door" })
    assert.same(world:shapes { "wall", "door" }, asked)
    door.data.open = true
    assert.same({ 50, 48, 150, 48 }, path { "wall", "door" })
    assert.is_nil(path()) -- unlike `ignore`, a filter speaks for one shape
    bolt.data = door.data
    assert.same({ 50, 48, 150, 48 }, path())
    assert.is_nil(world:path(50, 48, 150, 48, { radius = 5 }))
  end)

  it("is for the world as its filter leaves it", function()
    local world = room()
    local door = world:add(graze.Rect(100, 40, 10, 16))
    local function filter()
      world:remove(door)
      return world:path(0, 0, 9, 9) or true
    end
    assert.same({ 50, 48, 150, 48 }, world:path(50, 48, 150, 48, { filter = filter }))
    shapes.assert_raises("nope", world.path, world, 50, 48, 150, 48, {
      filter = function()
        error "nope"
      end,
    })
  end)

  it("takes an empty table as no options, and an empty mask as no layers", function()
    local world = room()
    assert.same({ 50, 50, -50, 50 }, world:path(50, 50, -50, 50, { mask = {} }))
    assert.equal(100, world:flow(50, 50, { mask = {} }):distance(-50, 50))
    assert.is_true(#world:path(50, 50, -50, 50, {}) > 4)
    assert.is_true(world:flow(50, 50, {}):distance(-50, 50) > 100)
    assert.is_truthy(world:cast(graze.Circle(50, 50, 1), -100, 0, {}))
    assert.is_false(world:visible(50, 50, 300, {}):contains(-50, 50))
  end)

  it("is right for more radii than a world keeps graphs for", function()
    local world = room()
    local field = world:flow(150, 48, { radius = 2 })
    for radius = 1, 40 do
      assert.equal(radius <= 8, world:path(50, 50, 200, 0, { radius = radius }) ~= nil)
      assert.equal(100, radius % 20 == 0 and field:distance(50, 48) or 100)
    end
  end)

  it("names a bad argument", function()
    local world = room()
    for text, options in pairs {
      ["did you mean 'radius'"] = { raduis = 5 },
      ["radius must be 0 or more, got -1"] = { radius = -1 },
      ["snap must be true or false"] = { snap = 1 },
      ["ignore must be a shape"] = { ignore = { 1 } },
      ["filter must be a function, got number"] = { filter = 1 },
      ["cannot also have 'radius'"] = { "wall", radius = 5 },
      ["{ radius = 8 }"] = 8,
    } do
      shapes.assert_raises(text, world.path, world, 0, 0, 1, 1, options)
    end
    shapes.assert_raises("y2", world.path, world, 0, 0, 1, 0 / 0)
  end)
end)

describe("a field", function()
  it("leads to its target, which can move", function()
    local field = room():flow(80, 60, { radius = 5 })
    shapes.assert_near(
      { 0.6, 0.8, 50 },
      select(1, field:direction(50, 20)),
      select(2, field:direction(50, 20)),
      field:distance(50, 20)
    )
    assert.same({ 0, 0 }, { field:direction(80, 60) })
    assert.same({ 50, 30 }, { field:target(50, 30) })
    assert.same({ 50, 30 }, { field:target() })
    assert.same({ 0, 1 }, { field:direction(50, 20) })
  end)

  it("gives no direction or distance where there is no way", function()
    local field = room():flow(50, 50, { radius = 9 })
    assert.same({ 0, 0 }, { field:direction(150, 48) })
    assert.is_nil(field:distance(150, 48))
    field:target(-5, 50)
    assert.is_nil(field:distance(50, 50))
  end)

  it("leads to and from places that are too near a wall", function()
    local field = room():flow(1, 50, { radius = 5 })
    assert.equal(45, field:distance(50, 50))
    assert.near(4 + math.sqrt(90 ^ 2 + 30 ^ 2), field:distance(99, 20), 1e-9)
    assert.is_true(field:direction(99, 20) < -0.9)
  end)

  it("steers a layer, by the centres of its bodies, and leaves the rest", function()
    local world = graze.World()
    local box = world:add(graze.Rect(-5, 25, 10, 10), { layer = "enemy" })
    local member = world:add(graze.Circle(40, 0, 1), { layer = "enemy", type = "crowd" })
    local fixed = world:add(graze.Circle(9, 9, 1), { layer = "enemy", type = "static" })
    local other = world:add(graze.Circle(-20, 0, 1), { vx = 3 })
    world:flow(0, 0, "wall"):steer("enemy", 10)
    world:step(1)
    shapes.assert_near(
      { -5, 15, 30, 0, 0, 3 },
      box.x,
      box.y,
      member.x,
      member.y,
      fixed.vx,
      other.vx
    )
  end)

  it("takes all of a crowd out of a U-shaped wall and round it", function()
    local world = world_of(
      graze.Rect(0, 0, 200, 10),
      graze.Rect(0, 190, 200, 10),
      graze.Segment(200, 0, 200, 200)
    )
    for i = 0, 199 do
      local member = graze.Circle(60 + i % 14 * 9, 30 + math.floor(i / 14) * 9, 4)
      world:add(member, { type = "crowd", layer = "crowd" })
    end
    local goal = graze.Circle(300, 100, 15)
    local field = world:flow(goal.x, goal.y, { radius = 4 })
    for _ = 1, 600 do -- single file would take 1,050
      field:steer("crowd", 120)
      world:step(1 / 60)
      for _, member in ipairs(world:query(goal, "crowd")) do
        world:remove(member)
      end
    end
    assert.equal(0, #world:shapes("crowd"))
  end)

  it("asks its filter again when its layers change or its target is set", function()
    local world, calls = room(), 0
    local door = world:add(graze.Rect(100, 40, 10, 16), { data = { open = true } })
    local function filter(shape)
      calls = calls + 1
      return not (shape.data and shape.data.open)
    end
    local field = world:flow(150, 48, { radius = 5, filter = filter })
    local other = world:flow(150, 48, { radius = 5, ignore = door })
    assert.same({ 100, 90, 6 }, { field:distance(50, 48), field:distance(60, 48), calls })
    door.data.open = false
    field:target(150, 48)
    assert.same({ nil, 100 }, { field:distance(50, 48), other:distance(50, 48) })
    door.data.open = true
    world:add(graze.Circle(70, 48, 9), { data = door.data })
    assert.equal(100, field:distance(50, 48))
    assert.is_true(other:distance(50, 48) > 101)
    shapes.assert_raises("function", graze.snapshot, field)
  end)

  it("keeps its world alive, and goes in a snapshot with its options", function()
    local world = room()
    local post = world:add(graze.Circle(50, 48, 9), { layer = "wall" })
    world:add(graze.Circle(70, 48, 9), { layer = "tree" })
    local field = world:flow(150, 48, { radius = 3, mask = "wall", ignore = post })
    local bytes = graze.snapshot(field)
    local copy = graze.restore(bytes)
    collectgarbage()
    collectgarbage()
    assert.equal("Field(to 150, 48, radius 3)", tostring(copy))
    assert.equal(130, copy:distance(20, 48))
    assert.equal(bytes, graze.snapshot(copy))
  end)

  it("names a bad argument", function()
    local world = room()
    local field = world:flow(0, 0)
    shapes.assert_raises("no option 'snap'", world.flow, world, 0, 0, { snap = true })
    shapes.assert_raises("with a colon", field.direction, 1, 2)
    shapes.assert_raises("the name of a layer", field.steer, field, 5)
    world:add(graze.Circle(50, 50, 5), { type = "dynamic", layer = "rock" })
    shapes.assert_raises("in their own way", field.steer, field, "rock", 9)
    shapes.assert_raises("speed", field.steer, field, "crowd")
  end)
end)

describe("what is visible", function()
  it("is a disc in the open, and all of a closed room", function()
    assert.near(math.pi * 1e4, graze.World():visible(5, 5, 100):area(), math.pi * 20)
    local world = room()
    world:add(graze.Rect(100, 40, 10, 16))
    local polygon = world:visible(30, 40, 500)
    assert.near(1e4, polygon:area(), 1e-6)
    assert.equal(8, #polygon:points())
  end)

  it("does not leak through seams and corners, on a grid that rounds or not", function()
    for _, tile in ipairs { 16, 0.1, 23.7 } do
      local world = graze.World()
      for i = -4, 4 do -- a diamond of tiles that touch only at their corners
        for _, row in ipairs { 4 - math.abs(i), math.abs(i) - 4 } do
          world:add(graze.Rect(i * tile, row * tile, tile, tile))
        end
      end
      for i = 0, 48 do
        local x, y = (i % 7 / 2 - 1) * tile, (math.floor(i / 7) / 2 - 1) * tile
        local left, top, w, h = world:visible(x, y, 50 * tile):bounds()
        assert.is_true(math.max(w, h) < 7.001 * tile and math.min(left, top) > -3.001 * tile)
      end
    end
  end)

  it("does not leak between circles that touch", function()
    local world = graze.World()
    for i = 0, 4 do
      for _, at in ipairs { { i, 0 }, { i, 4 }, { 0, i }, { 4, i } } do
        world:add(graze.Circle(at[1] * 20, at[2] * 20, 10))
      end
    end
    for _, eye in ipairs { { 30, 30 }, { 40, 40 }, { 50, 13 } } do
      local _, _, w, h = world:visible(eye[1], eye[2], 900):bounds()
      assert.is_true(w < 80.1 and h < 80.1)
    end
  end)

  it("is nil from inside a shape, and shines from its edge", function()
    local world = world_of(graze.Rect(-500, 0, 500, 50), graze.Rect(0, 0, 500, 50))
    assert.is_nil(world:visible(0, 25, 100))
    assert.is_nil(world:visible(0, -25, 0))
    assert.near(math.pi * 5e3, world:visible(0, 0, 100):area(), 40)
    assert.near(math.pi * 7.5e3, world:visible(500, 50, 100):area(), 40)
  end)

  it("takes the options of a query", function()
    local world = graze.World()
    local post = world:add(graze.Rect(20, -5, 10, 10), { layer = "post", sensor = true })
    local function sees(x, y, options)
      return world:visible(0, 0, 100, options):contains(x, y)
    end
    assert.is_false(sees(50, 0))
    for _, options in ipairs {
      "wall",
      { ignore = post },
      { solid = true },
      {
        filter = function(shape)
          return shape ~= post
        end,
      },
      {
        filter = function(shape)
          return world:remove(shape) or true
        end,
      },
    } do
      assert.is_true(sees(50, 0, options))
      if not world:has(post) then
        world:add(post)
      end
    end
    assert.is_true(sees(50, 16))
    assert.is_false(sees(50, 16, { margin = 3 }))
    world:add(graze.Rect(-10, 20, 20, 5), { one_way = true })
    world:add(graze.Rect(-10, -25, 20, 5), { one_way = true })
    assert.is_false(sees(0, 50, { solid = true }))
    assert.is_true(sees(0, -50, { solid = true }))
  end)

  it("is a polygon that can be stored and made again", function()
    for seed = 1, 20 do
      local rand = nav.generator(seed)
      local world = nav.jumble(rand, 20, 240)
      local x, y = nav.free_place(world, rand, 240, 0)
      local polygon = world:visible(x, y, 200)
      assert.equal(polygon:area(), graze.Polygon(polygon:points()):area())
    end
  end)
end)
