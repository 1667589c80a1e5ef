local graze = require "graze"
local support = require "tests.support.world"
local workloads = require "tests.bench.world.workloads"

local Circle = graze.Circle

local function pile(letters)
  local world, shapes = graze.World(), {}
  for letter in letters:gmatch(".") do
    shapes[letter] = world:add(Circle(0, 0, 1), { data = letter })
  end
  return world, shapes
end

local function swarm(count)
  local world = graze.World()
  workloads.balls("swarm", count, function(x, y, radius, vx, vy)
    world:add(Circle(x, y, radius), { vx = vx, vy = vy, response = "cross" })
  end)
  return world
end

describe("pairs", function()
  it("come once each, by id, and not for shapes that only touch", function()
    local world, shapes = pile("abcd")
    shapes.b.x = 2
    assert.same({ "ac ad cd", 3 }, { support.pairs(world), world:count_pairs() })
  end)

  it("need the mask of each shape to have the layer of the other", function()
    local world, shapes = pile("abc")
    shapes.a.layer, shapes.a.mask = "shot", { "wall" }
    shapes.b.layer = "wall"
    assert.equal("ab bc", support.pairs(world))
    shapes.b.mask = { "default" }
    assert.equal("bc", support.pairs(world))
  end)

  it("skip a shape that the loop has removed, and one that it has added", function()
    local world, shapes = pile("abcd")
    local seen = {}
    for a, b in world:pairs() do
      seen[#seen + 1] = a.data .. b.data
      world:remove(shapes.c)
      for _ = 1, 200 do -- enough for the world to rearrange itself
        world:remove(world:add(Circle(0, 0, 1)))
      end
      world:add(Circle(0, 0, 1), { data = "e" })
    end
    assert.same({ "ab", "ad", "bd" }, seen)
  end)

  it("survive a loop that nests, breaks, raises or drops the world", function()
    local world = pile("abc")
    for _ in world:pairs() do
      assert.equal("ab ac bc", support.pairs(world))
    end
    assert.has_error(function()
      for _ in world:pairs() do
        error("stop")
      end
    end, "stop")
    assert.equal("ab ac bc", support.pairs(world))
    local count = 0
    for _ in pile("abcd"):pairs() do
      support.collect()
      count = count + 1
    end
    assert.equal(6, count)
  end)

  it("are counted in little memory, even when there are too many to list", function()
    local world = pile(("x"):rep(4200))
    assert.equal(4200 * 4199 / 2, world:count_pairs())
    assert.is_true(world:memory() < 1e6)
    assert.error_matches(function()
      world:pairs()
    end, "8817900 pairs overlap, and the limit for listing them is 8388608")
  end)

  it("in the swarm add up to the known sums", function()
    for count, expected in pairs({ [1000] = 4683, [10000] = 51584 }) do
      local world, sum = swarm(count), 0
      for _ = 1, 20 do
        world:step(1 / 60)
        sum = sum + world:count_pairs()
      end
      assert.equal(expected, sum)
    end
  end)
end)

describe("non-solid motion", function()
  it("adds velocity * dt, whoever looks and whatever is written between steps", function()
    local world = swarm(1000)
    local shapes, expected = world:shapes(), {}
    for i, shape in ipairs(shapes) do
      expected[i] = { x = shape.x, vx = shape.vx }
    end
    for frame = 1, 30 do
      world:step(1 / 60)
      world:count_pairs()
      for _, twin in ipairs(expected) do
        twin.x = twin.x + twin.vx * (1 / 60)
      end
      shapes[frame].vx, expected[frame].vx = frame, frame
      shapes[frame + 100].x, expected[frame + 100].x = frame, frame
      shapes[frame + 200].radius = 1
      shapes[frame + 300].layer = "other"
      world:remove(shapes[frame + 400])
      expected[frame + 400].vx = 0
    end
    local restored = graze.restore(graze.snapshot(world)):shapes()
    assert.equal(expected[1000].x, restored[#restored].x)
    for i, shape in ipairs(shapes) do
      assert.equal(expected[i].x, shape.x)
    end
  end)

  it("ends when the response changes", function()
    local world = swarm(1000)
    local ball = world:add(Circle(-100, 0, 1), { vx = -1, response = "cross" })
    world:add(graze.Rect(-120, -5, 10, 10))
    for frame = 1, 15 do
      world:step(1)
      world:count_pairs()
      ball.response = frame < 5 and "cross" or "stop"
    end
    assert.near(-109, ball.x, 1e-9)
  end)

  it("stops at the limit of coordinates", function()
    local world = graze.World()
    local ball = world:add(Circle(0, 0, 1), { vx = 4e14, response = "cross" })
    for _ = 1, 5 do
      world:step(1)
      world:count_pairs()
    end
    assert.equal(8e14, ball.x)
  end)
end)

describe("a run", function()
  local function build()
    local world, rand = swarm(1500), workloads.generator()
    for i, shape in ipairs(world:shapes()) do
      if i % 50 == 0 then
        shape.response, shape.layer = i % 100 == 0 and "bounce" or "slide", "solid"
      end
    end
    for i = 1, 40 do
      world:add(graze.Rect(rand() * 700, rand() * 700, 16, 16), { sensor = i % 4 == 0 })
    end
    return world
  end

  -- The events of each frame, and the world at the end.
  local function play(meddle)
    local world, log = build(), {}
    for frame = 1, 24 do
      world:step(1 / 30)
      world = meddle(world, frame) or world
      if frame % 6 == 0 then
        for kind, a, b in world:events() do
          log[#log + 1] = ("%s %d %d"):format(kind, a.id, b.id)
        end
      end
    end
    return table.concat(log, "\n"), graze.snapshot(world)
  end

  it("is the same whatever is asked on the way, and across snapshots", function()
    local log, ending = play(function() end)
    assert.matches("hit", log)
    for _, meddle in ipairs({
      function(world)
        world:count_pairs()
      end,
      function(world, frame)
        for i = 1, frame % 3 * 6 do
          world:raycast(0, i, 700, 700)
          world:pairs()
        end
      end,
      function(world)
        return graze.restore(graze.snapshot(world))
      end,
    }) do
      local other_log, other_ending = play(meddle)
      assert.is_true(log == other_log and ending == other_ending)
    end
  end)
end)
