local graze = require "graze"
local support = require "tests.support.world"

local Circle, Rect = graze.Circle, graze.Rect
local names, collect = support.names, support.collect

describe("a world's shapes", function()
  local world

  before_each(function()
    world = graze.World()
  end)

  it("are counted, and listed in the order of adding", function()
    local a = Circle(0, 0, 1)
    assert.is_nil(a.id)
    assert.equal(a, world:add(a, { data = "a" }))
    local b = world:add(Rect(0, 0, 1, 1), { data = "b", layer = "wall" })
    assert.same({ 2, 1, 2 }, { #world, a.id, b.id })
    assert.is_true(world:remove(a))
    assert.same({ 1, false, true }, { #world, world:has(a), world:has(b) })
    assert.is_false(world:remove(a))
    world:add(a)
    assert.same({ "b a", 3 }, { names(world:shapes()), a.id })
    assert.equal("b", names(world:shapes("wall")))
    assert.equal("World(2 shapes)", tostring(world))
  end)

  it("have body fields, with defaults, in a world or out of one", function()
    local function fields(s)
      return { s.layer, s.mask or "all", s.sensor, s.one_way, s.vx, s.vy, s.response, s.data }
    end
    local shape = graze.Capsule(0, 0, 1, 1, 1)
    assert.same({ "default", "all", false, false, 0, 0, "slide" }, fields(shape))
    shape.layer, shape.mask, shape.sensor, shape.vy = "ship", { "rock", "ship" }, true, -2
    world:add(shape, { one_way = true, vx = 1.5, response = "bounce", data = 7 })
    local expected = { "ship", { "rock", "ship" }, true, true, 1.5, -2, "bounce", 7 }
    assert.same(expected, fields(shape))
    assert.same(expected, fields(shape:copy()))
    assert.is_nil(shape:copy().id)
    shape.mask = "rock"
    assert.same({ "rock" }, shape.mask)
    shape.mask = nil
    assert.is_nil(shape.mask)
  end)

  for _, case in ipairs({
    { "layer", { "a" }, "layer must be one name" },
    { "layer", 3, "layer must be one name" },
    { "mask", { wall = true }, "mask must be a list of layer names" },
    { "mask", { "wall", 2 }, "mask[2] must be a layer name, got number" },
    { "mask", 7, "mask must be a layer name or a list of them, got number" },
    { "sensor", 1, "sensor must be true or false, got number" },
    { "one_way", "yes", "one_way must be true or false" },
    { "vx", 0 / 0, "vx must be a finite number, got NaN" },
    { "vy", 1e300, "vy must be within the limit of 1e15" },
    { "response", "touch", [["bounce" or "cross", got "touch"]] },
    { "id", 4, "'id' is read-only" },
    { "senser", true, "did you mean 'sensor'?" },
  }) do
    local field, value, message = table.unpack(case)
    it("refuse a bad " .. field .. " and stay as they were: " .. message, function()
      local shape = Circle(0, 0, 1)
      local before = graze.snapshot(shape)
      assert.error_matches(function()
        shape[field] = value
      end, message, 1, true)
      assert.error_matches(function()
        world:add(shape, { data = "x", vx = 1, vy = 1, [field] = value })
      end, message, 1, true)
      assert.same({ 0, before }, { #world, graze.snapshot(shape) })
    end)
  end

  it("refuse a mask of more than 1,024 names", function()
    local mask = {}
    for i = 1, 1024 do
      mask[i] = "name " .. i
    end
    assert.same(mask, world:add(Circle(0, 0, 1), { mask = mask }).mask)
    mask[1025] = "one more"
    assert.error_matches(function()
      world:at(0, 0, mask)
    end, "limit is 1024 names, got 1025")
  end)

  it("name the cause of each misuse", function()
    local shape = world:add(Circle(0, 0, 1))
    local function raises(message, method, ...)
      local ok, got = pcall(method, ...)
      assert.is_false(ok)
      assert.matches(message, got, 1, true)
    end
    raises("already in this world", world.add, world, shape)
    raises("in another world; remove it from that one", world.add, graze.World(), shape)
    raises("with a colon", world.add, shape)
    raises("shape expected, got table", world.add, world, {})
    raises("table expected, got string", world.add, world, Circle(0, 0, 1), "wall")
    raises("shape expected, got graze.World", world.remove, world, world)
    raises("shape expected, got number", world.query, world, 0, 0, 10, 10)
    raises("needs no cell size", graze.World, 64)
    raises("dt must be 0 or more, got -1", world.step, world, -1)
    raises("dt must be a number, got no value", world.step, world)
    raises("y2 must be a finite number", world.raycast, world, 0, 0, 1, math.huge)
    raises("x must be a finite number, got NaN", world.nearest, world, 0 / 0, 0)
    raises("cannot set 'gravity' of a World", function()
      world.gravity = 1
    end)
    assert.is_false(graze.World():remove(shape))
    assert.same({ shape }, world:at(0, 0))
  end)

  it("are kept alive by it, and only while they are in it", function()
    local seen = setmetatable({}, { __mode = "v" })
    seen[1] = world:add(Circle(0, 0, 1), { data = "kept" })
    seen[2] = world:add(Circle(5, 0, 1))
    world:remove(seen[2])
    collect()
    assert.same({ "kept" }, { names(world:at(0, 0)), seen[2] })
  end)

  it("outlive it, where its last step left them", function()
    local shapes = {}
    for i = 1, 1000 do
      shapes[i] = world:add(Circle(3 * i, 0, 1), { vy = 1, response = "cross" })
    end
    for _ = 1, 5 do
      world:step(1)
      world:count_pairs()
    end
    world = nil
    collect()
    shapes[1].x = 7
    assert.same({ 7, 5, 5 }, { shapes[1].x, shapes[1].y, shapes[1000].y })
  end)

  it("join another as soon as it is dropped, collected or not", function()
    local shape = world:add(Circle(0, 0, 1))
    collectgarbage("stop")
    world = graze.World()
    local ok = pcall(world.add, world, shape)
    collectgarbage("restart")
    assert.is_true(ok)
    assert.same({ shape }, world:at(0, 0))
  end)

  it("cost the same memory however many have come and gone", function()
    local function churn()
      for i = 1, 20000 do
        local shape = world:add(Circle(i, 0, 1))
        world:at(i, 0)
        world:remove(shape)
      end
      collect()
      return collectgarbage("count") * 1024 + world:memory()
    end
    local before = churn()
    assert.is_true(churn() < before + 20000)
  end)
end)

describe("the collector", function()
  it("raises an error for a world that a finalizer has brought back", function()
    local risen
    setmetatable({ graze.World() }, {
      __gc = function(holder)
        risen = holder[1]
      end,
    })
    collect()
    assert.error_matches(function()
      risen:add(Circle(0, 0, 1))
    end, "the world has been collected")
  end)

  it("feels memory that only the world holds", function()
    local world = graze.World()
    for i = 1, 20000 do
      world:add(Circle(3 * i, 0, 1))
    end
    collect()
    -- A short pause, which searches that make no Lua object will outgrow.
    local pause = collectgarbage("setpause", 110)
    local mode = collectgarbage("incremental")
    collect()
    local dropped = setmetatable({ {} }, { __mode = "v" })
    world:nearest(0, 0)
    world:count_pairs()
    local left = dropped[1]
    collectgarbage("setpause", pause)
    collectgarbage(mode)
    assert.is_nil(left)
  end)

  it("may run finalizers that change a world in the midst of any call", function()
    local world, busy = graze.World(), true
    local function meddle()
      setmetatable({}, {
        __gc = function()
          if busy then
            for _, shape in ipairs(world:shapes()) do
              world:remove(shape)
            end
            for _ = 1, 20 + #world:at(0, 0) do
              world:add(Circle(0, 0, 1), { mask = { "default" } })
            end
            meddle()
          end
        end,
      })
    end
    meddle()
    math.randomseed(1)
    for _ = 1, 2000 do
      world:add(Circle(math.random(500), 0, 1), { mask = { "default" } })
      for _, a, b in world:events() do
        assert(a.radius == 1 and b.radius == 1)
      end
      for a, b in world:pairs() do
        assert(a:overlaps(b))
      end
      for _, hit in ipairs(world:raycast_all(-5, 0, 5, 0)) do
        assert(hit.shape:raycast(-5, 0, 5, 0) == hit.t)
      end
      world:remove(world:query(Rect(2, -1, 600, 2))[1] or Circle(0, 0, 0))
    end
    busy = false
    assert.is_true(#world:at(0, 0) >= 20)
  end)
end)
