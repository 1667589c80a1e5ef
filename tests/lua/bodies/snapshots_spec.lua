-- Worlds of every type of body, played at random.
local graze = require "graze"
local bodies = require "tests.support.bodies"

local KINDS = { "hinge", "slider", "rod", "rope", "spring", "weld", "drag" }
local TYPES =
  { "dynamic", "dynamic", "dynamic", "dynamic", "crowd", "character", "kinematic", "static" }

local function pick(random, list)
  return list[math.floor(random(1, #list + 1))]
end

local function new_shape(random)
  local x, y, size = random(20, 280), random(20, 280), random(3, 14)
  return pick(random, {
    graze.Circle(x, y, size),
    graze.Circle(x, y, size),
    graze.Box(x, y, size * 2, size, x),
    graze.Rect(x, y, size, size),
    graze.Capsule(x, y, x + size, y + 5, 3),
    graze.Segment(x, y, x + size, y),
    graze.Polygon { x, y, x + 5, y + size, x + 10, y, x + 5, y + 20 },
  })
end

local function join(game, random, a, b)
  local kind = pick(random, KINDS)
  local options = ({
    hinge = { lower = -1, upper = 1, motor_speed = 1, max_force = 1e5 },
    slider = { axis_x = 1, axis_y = 1 },
    rod = { x2 = b.x, y2 = b.y },
  })[kind]
  if a.type == "dynamic" and a.body == a and b.body ~= a then
    game.joints[#game.joints + 1] = game.world:join(kind, a, b, options)
  end
end

-- Each is given the game, the generator and two of the shapes.
local ACTIONS = {
  join,
  function(game, random)
    game.world:add(new_shape(random), { type = pick(random, TYPES) })
  end,
  function(game, random)
    game.world:add(new_shape(random), { type = "dynamic", restitution = 0.5 })
  end,
  function(game, _, a)
    game.world:remove(a)
  end,
  function(game, random, a)
    game.world:attach(graze.Circle(a.x + 5, a.y, 4), a, { sensor = random(0, 2) < 1 })
  end,
  function(game, _, a)
    game.world:detach(a)
  end,
  function(_, random, a)
    a.type = pick(random, TYPES)
  end,
  function(_, random, a)
    local mass = random(1, 900)
    pcall(function() -- which its attachments may outweigh
      a.mass = mass
    end)
  end,
  function(_, random, a)
    a.x = random(20, 280)
  end,
  function(_, random, a)
    a.vx, a.spin = random(-300, 300), random(-9, 9)
  end,
  function(_, _, a)
    a.asleep = not a.asleep
  end,
  function(_, _, a)
    a.one_way = not a.one_way
  end,
  function(_, _, a)
    return a.body.type == "dynamic" and a:force(1e5, 0, 0, 0)
  end,
  function(_, _, a)
    return a.body.type == "crowd" and a:impulse(1e4, 0)
  end,
  function(game, random)
    return #game.joints > 0 and pick(random, game.joints):remove()
  end,
  function(game) -- so many gaps that the slots are packed
    for _ = 1, 150 do
      game.world:remove(game.world:add(graze.Circle(0, 0, 1)))
    end
  end,
}

local function new_game(seed)
  local game, random = { world = bodies.world(seed % 3 * 300), joints = {} }, bodies.generator(seed)
  bodies.room(game.world, 300)
  for _ = 1, 40 do
    game.world:add(new_shape(random), { type = pick(random, TYPES), damping = seed % 2 * 3 })
  end
  return game
end

local function act(game, random)
  while random(0, 1) < 0.25 do
    local shapes = game.world:shapes()
    local a, b = shapes[math.floor(random(5, #shapes + 1))], pick(random, shapes)
    pick(random, ACTIONS)(game, random, a, b)
  end
end

-- If `reopen` is given, the game goes on from a snapshot of itself before each step.
local function play(seed, frames, reopen)
  local game, random, log = new_game(seed), bodies.generator(seed * 77), {}
  for frame = 1, frames do
    act(game, random)
    game = reopen and graze.restore(graze.snapshot(game)) or game
    game.world:step(bodies.DT)
    log[frame] = bodies.state(game.world)
    for kind, a, b, _, _, _, _, speed in game.world:events() do
      log[frame] = ("%s\n%s %d %d %a"):format(log[frame], kind, a.id, b.id, speed or 0)
    end
  end
  return log, game
end

describe("a world of solid bodies", function()
  it("goes on from a snapshot with the same bits", function()
    for seed = 1, bodies.LONG and 300 or 2 do
      local expected, reopened = play(seed, 90), play(seed, 90, true)
      for frame, state in ipairs(expected) do
        assert(state == reopened[frame], ("seed %d differs at frame %d"):format(seed, frame))
        assert.is_nil(state:find "nan")
      end
    end
  end)

  -- Recordings count on these bits. The sum is that of gcc's build for x86-64 with AVX2.
  it("has the same bits on every build", function()
    local sum = 0
    for seed = 3, 5 do
      local log = play(seed, 60)
      for i = 1, #log[60] do
        sum = (sum * 31 + log[60]:byte(i)) % 1000000007
      end
    end
    assert.equal(895553615, sum)
  end)

  it("keeps a joint's world, bodies and fields in a snapshot of the joint", function()
    local world = bodies.world()
    local a = bodies.dynamic(world, graze.Circle(3, 4, 1))
    local joint = graze.restore(graze.snapshot(world:join("hinge", a, nil, { upper = 2 })))
    assert.same({ "hinge", 3, 2 }, { joint.kind, joint.a.x, joint.upper, joint.lower })
    assert.is_true(joint:remove())
    assert.equal(1, #world:joints())
  end)

  it("survives the greatest and least numbers", function()
    local numbers = { 0, 1e-15, 1e-6, 1, 50, 1e6, 1e14 }
    for seed = 1, bodies.LONG and 2000 or 10 do
      local random, world = bodies.generator(seed * 131), bodies.floored(0)
      local function any()
        return pick(random, numbers)
      end
      world.gravity_y = any()
      local last
      for i = 1, 8 do
        local shape = i % 2 == 0 and graze.Circle(any(), -any(), any())
          or graze.Box(any(), -any(), any() + 1e-9, any() + 1e-9, any())
        local fields = { vx = any(), spin = any(), mass = any() + 1e-15, friction = any() }
        fields.type, fields.restitution = pick(random, TYPES), any()
        world:add(shape, fields)
        if last and shape.type == "dynamic" then
          world:join(pick(random, { "hinge", "rod", "spring", "drag" }), shape, last)
        end
        last = shape
      end
      for _ = 1, 10 do
        world:step(pick(random, { 0, 1e-9, 1 / 60, 1 / 60, 1000 }))
      end
      assert.is_nil(bodies.state(world):find "nan")
      assert.equal(bodies.state(world), bodies.state(graze.restore(graze.snapshot(world))))
    end
  end)
end)
