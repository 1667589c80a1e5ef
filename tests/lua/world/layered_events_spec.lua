local graze = require "graze"
local support = require "tests.support.world"

local Circle, Rect = graze.Circle, graze.Rect

local function events(world, ...)
  local lines = {}
  for kind, a, b in world:events(...) do
    lines[#lines + 1] = ("%s %s %s"):format(kind, a.layer, b.layer)
  end
  return table.concat(lines, ", ")
end

describe("events", function()
  local world, wall, coin, ball

  before_each(function()
    world = graze.World()
    wall = world:add(Rect(100, -10, 10, 20), { layer = "wall" })
    coin = world:add(Circle(50, 0, 2), { layer = "coin", sensor = true })
    ball = world:add(Circle(0, 0, 5), { layer = "ball" })
  end)

  it("give the point of a hit, and the speed of approach", function()
    ball.vx, ball.vy = 200, 8
    world:step(1)
    local _, _, _, nx, ny, px, py, speed = world:events("ball", "wall")()
    assert.same({ -1, 0, 100, 200 }, { nx, ny, px, speed })
    assert.near(8 * 95 / 200, py, 1e-12)
  end)

  it("give those where two moving bodies meet", function()
    local other = world:add(Circle(0, 40, 10), { vy = -20, layer = "other" })
    ball.vy = 30
    world:step(1)
    assert.same({ "hit", ball, other, 0, -1, 0, 20, 50 }, { world:events()() })
  end)

  it("of some layers leave the rest, and put the first layer first", function()
    world:move(ball, 200, 0)
    assert.equal("", events(world, "coin", "wall"))
    assert.equal("", events(world, "unheard of"))
    assert.same({ "hit", wall, ball, 1, 0, 100, 0, 0 }, { world:events("wall")() })
    assert.equal("", events(world, "wall"))
    assert.equal("enter coin ball, exit coin ball", events(world, "coin", "ball"))
    ball.x = 50
    assert.equal("enter ball coin", events(world))
    world:remove(coin)
    assert.equal("", events(world, "wall"))
    support.collect()
    assert.equal("exit coin ball", events(world, "coin"))
  end)

  it("read by layer are together those read at once", function()
    local function play(read)
      math.randomseed(7)
      world = graze.World()
      local shapes, lines = {}, {}
      for i = 1, 40 do
        local shape = Circle(math.random(200), math.random(200), 8)
        shapes[i] = world:add(shape, { layer = i % 2 == 0 and "a" or "b", sensor = i % 3 == 0 })
      end
      for frame = 1, 400 do
        local shape = shapes[math.random(40)]
        if frame % 3 == 0 then
          world:remove(shape)
          world:add(shape)
        end
        world:move(shape, math.random(200) - shape.x, math.random(200) - shape.y)
        for _, layers in ipairs(frame % 4 == 0 and read or {}) do
          for kind, a, b in world:events(table.unpack(layers)) do
            lines[#lines + 1] = ("%d %s %d %d"):format(
              frame,
              kind,
              math.min(a.id, b.id),
              math.max(a.id, b.id)
            )
          end
        end
      end
      table.sort(lines)
      return lines
    end
    local whole = play { {} }
    assert.is_true(#whole > 500)
    assert.same(whole, play { { "a", "a" }, { "b", "a" }, { "b" } })
  end)

  it("leave out a body with events = false, which still blocks and pairs", function()
    ball.events = false
    assert.equal(95, (world:move(ball, 200, 0)))
    ball.x = 50
    assert.same({ "", 1 }, { events(world), world:count_pairs() })
    ball.events = true
    assert.equal("enter ball coin", events(world))
    coin.events = false
    assert.equal("exit ball coin", events(world))
  end)

  it("lose none to a jam of bodies elsewhere", function()
    local size = os.getenv("GRAZE_LONG") and 3000 or 900
    for _, side in ipairs {
      { -10, 990, 10, 2000 },
      { 301, 990, 10, 2000 },
      { 0, 1001 + size / 3, 301, 10 },
    } do
      world:add(Rect(table.unpack(side)))
    end
    local jam = {}
    for i = 0, size - 1 do
      jam[i + 1] = world:add(
        Rect(i % 30 * 10, 1000 + math.floor(i / 30) * 10, 10, 10),
        { response = "bounce" }
      )
    end
    local frames, entered, most = size / 300, 0, 0
    for frame = 1, frames do
      world:move(ball, frame % 2 == 1 and 80 or -80, 0)
      for _, body in ipairs(jam) do
        body.vx, body.vy = math.random(-900, 900), 900
      end
      world:step(1 / 60)
      local count = 0
      for kind, _, b in world:events() do
        count, entered = count + 1, entered + (kind == "enter" and b == coin and 1 or 0)
      end
      most = math.max(most, count)
    end
    assert.equal(frames, entered)
    assert.is_true(most > 2 * (4096 + 2 * #world))
  end)

  local function add_movers(count, fields)
    fields.vx, fields.response = 600, "cross"
    for i = 1, count do
      world:add(Circle(10 * i, 1e4, 1), fields)
    end
  end

  -- The first events that are read, after 100 steps and then a shot through the wall.
  local function events_of_late_shot()
    for _ = 1, 100 do
      world:step(1 / 60)
    end
    ball.y, ball.response, ball.vx = 9, "cross", 1000
    world:step(1)
    return events(world)
  end

  for _, movers in ipairs { 0, 255, 256, 5000 } do
    it(
      ("tell of a bullet that crossed a wall unread, with %d movers far off"):format(movers),
      function()
        add_movers(movers, { mask = {} })
        world:add(Circle(90, -9, 1), { vx = 60, layer = "stray" }) -- an early hit that nobody reads
        assert.equal("hit stray wall, enter wall ball, exit wall ball", events_of_late_shot())
      end
    )
  end

  it(
    "tell of a bullet that crossed a wall unread, beside a fast swarm that meets itself",
    function()
      add_movers(5000, { layer = "spark" })
      assert.equal("enter wall ball, exit wall ball", events_of_late_shot())
    end
  )

  it("tell of a bullet's crossing only while it has events", function()
    ball.events = false
    ball.y, ball.response, ball.vx = 9, "cross", 1000
    world:step(1)
    assert.equal("", events(world))
    ball.x, ball.events = 0, true
    world:step(1)
    assert.equal("enter wall ball, exit wall ball", events(world))
  end)
end)

describe("pairs of some layers", function()
  it("are just those, with the first layer first", function()
    local world = graze.World()
    for _, name in ipairs { "a1", "b1", "a2", "c1" } do
      world:add(Circle(0, 0, 1), { layer = name:sub(1, 1), data = name })
    end
    local function pairs_of(...)
      local names = {}
      for a, b in world:pairs(...) do
        names[#names + 1] = a.data .. b.data
      end
      assert.equal(#names, world:count_pairs(...))
      return table.concat(names, " ")
    end
    assert.equal("b1a1 b1a2", pairs_of("b", "a"))
    assert.equal("a1a2", pairs_of("a", "a"))
    assert.equal("c1a1 c1b1 c1a2", pairs_of "c")
    assert.equal("", pairs_of "d")
  end)
end)
