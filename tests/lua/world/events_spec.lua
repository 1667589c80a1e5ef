local graze = require "graze"
local support = require "tests.support.world"

local Circle, Rect = graze.Circle, graze.Rect
local events = support.events

describe("events", function()
  local world, gate, ball

  before_each(function()
    world = graze.World()
    gate = world:add(Rect(500, -10, 1, 20), { data = "gate", sensor = true })
    ball = world:add(Circle(0, 0, 1), { data = "ball" })
  end)

  local function add_far_crowd()
    for i = 1, 1000 do
      world:add(Circle(10 * i, 1e4, 1), { vx = 0.1, response = "cross" })
    end
  end

  it("give enter and exit once each, with the sensor second", function()
    assert.equal("", events(world))
    ball.x = 500
    assert.equal("enter ball gate", events(world))
    ball.y = 1
    assert.equal("", events(world))
    ball.x = 499
    assert.equal("exit ball gate", events(world))
  end)

  it("are for any shapes that meet, and follow their masks", function()
    local rock = world:add(Circle(1, 0, 1), { data = "rock" })
    assert.equal("enter ball rock", events(world))
    rock.mask = {}
    assert.equal("exit ball rock", events(world))
  end)

  it("give enter, then exit, for a sensor crossed in one move, on the first call", function()
    world:move(ball, 1000, 0)
    assert.equal("enter ball gate, exit ball gate", events(world))
    assert.equal("", events(world))
  end)

  it("tell several moves in the order in which they happened", function()
    world:add(Rect(700, -10, 10, 20), { data = "wall" })
    for _, dx in ipairs({ 499.5, 0.5, 500, -199 }) do
      world:move(ball, dx, 0)
    end
    assert.equal("enter ball gate, exit ball gate, hit ball wall, enter ball gate", events(world))
  end)

  it("give a hit's normal and point", function()
    local floor = world:add(Rect(-10, 5, 20, 1))
    world:move(ball, 0, 10)
    assert.same({ "hit", ball, floor, 0, -1, 0, 5, 0 }, { world:events()() })
  end)

  it("give none for a check", function()
    world:check(ball, 1000, 0)
    assert.equal("", events(world))
  end)

  it("see a sensor crossed by non-solid motion, however long nobody has read them", function()
    add_far_crowd()
    ball.vx, ball.response = 7, "cross"
    for _ = 1, 100 do
      world:step(1)
      world:count_pairs()
    end
    assert.equal("enter ball gate, exit ball gate", events(world))
  end)

  it("see two bodies fly through each other, from the first step on", function()
    world:remove(gate)
    add_far_crowd()
    ball.vx, ball.response = 100, "cross"
    local other = world:add(Circle(50, -50, 1), { data = "other", vy = 100, response = "cross" })
    for _ = 1, 3 do
      world:step(1)
      assert.equal("enter ball other, exit ball other", events(world))
      ball.vx, other.vy = -ball.vx, -other.vy
    end
  end)

  it("do not take paths that cross at different times for a meeting", function()
    ball.vx, ball.response = 100, "cross"
    world:add(Circle(10, -90, 1), { vy = 100, response = "cross" })
    world:step(1)
    assert.equal("", events(world))
  end)

  it("give the exit of a removed shape, and then let go of it", function()
    ball.x = 500
    events(world)
    world:remove(ball)
    local seen = setmetatable({ ball }, { __mode = "v" })
    ball = nil
    for _ = 1, 200 do
      world:remove(world:add(Circle(0, 0, 1)))
    end
    support.collect()
    assert.equal("exit ball gate", events(world))
    support.collect()
    assert.is_nil(seen[1])
  end)

  it("give an exit, then an enter, for a shape removed and added again", function()
    ball.x = 500
    events(world)
    world:remove(ball)
    world:add(ball)
    assert.equal("exit ball gate, enter ball gate", events(world))
  end)

  it("give that exit first even if the shape moves before and after", function()
    ball.x = 500
    events(world)
    world:move(ball, 0, 1)
    world:remove(ball)
    world:add(ball)
    world:move(ball, 0, 1)
    assert.equal("exit ball gate, enter ball gate", events(world))
  end)

  it("keep for the next call what a loop's body does", function()
    ball.x = 500
    local turns = 0
    for _, _, sensor in world:events() do
      turns = turns + 1
      world:remove(sensor)
    end
    assert.same({ 1, "exit ball gate" }, { turns, events(world) })
  end)

  it("do not pile up unread, nor do the shapes that they name", function()
    world:add(Rect(-10, 5, 20, 1), { data = "floor" })
    local function play()
      for _ = 1, 30000 do
        local shot = world:add(Circle(5, 0, 1), { data = "shot" })
        world:move(shot, 0, 10)
        world:remove(shot)
      end
      support.collect()
      return collectgarbage("count") * 1024 + world:memory()
    end
    local before = play()
    play()
    assert.is_true(play() < before + 2e6)
    world:move(ball, 0, 10)
    local all = events(world)
    assert.matches("hit shot floor, hit ball floor$", all)
    assert.is_true(select(2, all:gsub("hit", "")) < 8300)
  end)

  it("are kept, unread, by a snapshot", function()
    local coin = world:add(Circle(0, 0, 1), { data = "coin", sensor = true })
    events(world)
    world:remove(coin)
    world:move(ball, 1000, 0)
    local expected = "exit ball coin, enter ball gate, exit ball gate"
    assert.equal(expected, events(graze.restore(graze.snapshot(world))))
    assert.equal(expected, events(world))
  end)
end)
