local graze = require "graze"
local host = require "tests.support.host"
local support = require "tests.support.world"

local Circle, Rect = graze.Circle, graze.Rect
local names = support.names

describe("a query", function()
  local world, box, ball

  before_each(function()
    world = graze.World()
    box = world:add(Rect(10, 0, 10, 10), { data = "box", layer = "wall" })
    ball = world:add(Circle(30, 5, 5), { data = "ball" })
    world:add(Rect(0, 0, 10, 10), { data = "zone", sensor = true, layer = "zone" })
  end)

  it("finds what overlaps, by id, and not what only touches", function()
    assert.equal("box ball zone", names(world:query(Rect(5, 0, 25, 10))))
    assert.equal("", names(world:query(Rect(20, 0, 5, 10))))
    assert.equal("", names(world:query(box)))
    assert.equal("box", names(world:query(box:copy())))
  end)

  it("finds a point on a seam in one tile", function()
    assert.equal("box", names(world:at(10, 5)))
    assert.equal("ball", names(world:at(25, 5)))
  end)

  it("keeps to a mask: a name or a list, known or not", function()
    local all = Rect(0, 0, 40, 10)
    assert.equal("box", names(world:query(all, "wall")))
    assert.equal("ball zone", names(world:query(all, { "zone", "never used", "default" })))
    assert.equal("", names(world:query(all, {})))
    assert.equal("box", names(world:query(all, { "wall", margin = 50 }))) -- as released
    assert.equal("box ball zone", names(world:touching(all, {})))
    assert.error_matches(function()
      world:touching(all, { "wall", solid = true })
    end, "cannot also have 'solid'")
    assert.equal("", names(world:at(15, 5, "never used")))
    assert.equal(ball, (world:raycast(-10, 5, 40, 5, { "default" })))
    assert.equal(box, (world:nearest(100, 5, "wall")))
  end)

  it("fills an array that it is given", function()
    local into = { 1, 2, 3 }
    assert.equal(into, world:at(15, 5, nil, into))
    assert.same({ box }, into)
    assert.same({}, world:query(Circle(99, 99, 1), nil, into))
  end)

  it("gives a ray's first hit, or all of them in order", function()
    assert.same({ ball, 0.1, 1, 0 }, { world:raycast(40, 5, -10, 5) })
    assert.is_nil(world:raycast(0, 20, 40, 20))
    local hits = world:raycast_all(40, 5, -10, 5)
    assert.same({ shape = box, other = box, t = 0.4, nx = 1, ny = 0 }, hits[2])
    assert.same({ 3, "ball", "zone" }, { #hits, hits[1].shape.data, hits[3].shape.data })
    assert.same({}, world:raycast_all(0, 20, 40, 20))
  end)

  it("gives a tie to the lesser id", function()
    assert.same({ box, 0.5, 0, -1 }, { world:raycast(10, -10, 10, 10) })
    assert.same({ box, 3, 10, 0 }, { world:nearest(10, -3) })
  end)

  it("finds the nearest shape from inside, from far off, and in an empty world", function()
    assert.same({ ball, 0, 31, 5 }, { world:nearest(31, 5) })
    assert.same({ ball, 1e12 - 35, 35, 5 }, { world:nearest(1e12, 5) })
    assert.is_nil(graze.World():nearest(0, 0))
  end)

  it("sees every kind of write", function()
    local bar = world:add(graze.Capsule(100, 0, 120, 0, 1), { data = "bar" })
    for _, case in ipairs({
      { box, "x", 200, 205, 5 },
      { box, "y", 200, 205, 205 },
      { box, "w", 1e6, 9e5, 205 },
      { box, "h", 50, 205, 240 },
      { ball, "radius", 20, 30, -14 },
      { bar, "angle", math.pi / 2, 110, 9 },
      { bar, "x2", 150, 149, 10 },
    }) do
      local shape, field, value, x, y = table.unpack(case)
      assert.same({}, world:at(x, y))
      shape[field] = value
      assert.same({ shape }, world:at(x, y))
    end
    ball:translate(0, -500)
    ball.layer = "wall"
    assert.same({ ball }, world:at(30, -495, "wall"))
    assert.same({}, world:at(30, -495, "default"))
  end)

  it("tells 200 layers apart", function()
    for i = 1, 200 do
      world:add(Circle(0, 100, 1), { layer = "layer " .. i, data = i })
    end
    for i = 1, 200 do
      assert.equal(tostring(i), names(world:at(0, 100, { "layer " .. i })))
    end
  end)

  it("is not slowed by one huge shape among tiny ones", function()
    local floor = world:add(Rect(-1e9, 100, 2e9, 10))
    for i = 1, 1000 do
      world:add(Circle(i * 1e6 - 5e8, 100, 0.01))
    end
    assert.equal(1000, #world:query(floor))
    assert.equal(1000, world:count_pairs())
    assert.equal(1001, #world:raycast_all(-1e15, 100, 1e15, 100))
    assert.equal(floor, (world:nearest(7, 1e9)))
  end)

  it("makes no garbage", function()
    local into, mask, probe = {}, { "wall" }, Circle(15, 5, 1)
    ball.vx, ball.response = 1, "cross"
    local function frames()
      local before = collectgarbage("count")
      for _ = 1, 100 do
        world:step(1)
        world:count_pairs()
        world:raycast(-10, 5, 40, 5, mask)
        world:nearest(0, 0)
        world:query(probe, mask, into)
        world:pairs()
        world:events()
      end
      return collectgarbage("count") - before
    end
    collectgarbage("stop")
    frames()
    local garbage = frames()
    collectgarbage("restart")
    assert.equal(0, garbage)
  end)
end)

describe("results", function()
  it("come in one order in 20 processes", function()
    local script = host.file(
      "order.lua",
      [[
      local graze = require "graze"
      local world = graze.World()
      for i = 1, 30 do
        world:add(graze.Circle(i * 7 % 5, i % 3, 9), { layer = "layer " .. i % 4 })
      end
      for _, shape in ipairs(world:at(1, 1)) do io.write(shape.id, " ") end
      for a, b in world:pairs() do io.write(a.id, "-", b.id, " ") end]]
    )
    local sanitized = host.build .. "/tests/support/lua"
    local lua = host.exists(sanitized) and sanitized or host.lua
    local expected = {}
    for a = 1, 30 do
      table.insert(expected, a, a .. " ")
      for b = a + 1, 30 do
        expected[#expected + 1] = a .. "-" .. b .. " "
      end
    end
    for _ = 1, 20 do
      assert.equal(table.concat(expected), host.execute({ lua, script }).stdout)
    end
  end)
end)
