-- Bodies of every type in one world, under random changes.
local graze = require "graze"
local movement = require "tests.support.movement"

local TYPES = { "static", "character", "kinematic", "crowd", "dynamic" }
local LAYERS = { "a", "b", "c" }

local function new_game(seed)
  return { world = graze.World(), seed = seed }
end

-- Each game has a generator of its own, so that a copy goes on with the same numbers.
local function random(game, count)
  game.seed = game.seed * 16807 % 2147483647
  return game.seed % count + 1
end

local function add(game)
  local shape = movement.kinds[random(game, 5)].make(random(game, 150), random(game, 150))
  return game.world:add(shape, {
    type = TYPES[random(game, 7)],
    layer = LAYERS[random(game, 3)],
    mask = random(game, 4) == 1 and { "a", "b" } or nil,
    sensor = random(game, 5) == 1,
    response = random(game, 3) == 1 and "cross" or "bounce",
    vx = random(game, 400) - 200,
  })
end

local changes = {
  add,
  function(game, shape)
    game.world:remove(shape)
    for _ = 1, 30 do -- enough gaps for the world to close them now and then
      game.world:remove(add(game))
    end
  end,
  function(game, shape)
    game.world:attach(add(game), shape)
  end,
  function(game, shape)
    game.world:detach(shape)
  end,
  function(game, shape)
    shape.type, shape.events = TYPES[random(game, 7)], random(game, 3) > 1
  end,
  function(game, shape)
    shape.layer, shape.sensor, shape.x =
      LAYERS[random(game, 3)], random(game, 5) == 1, random(game, 150)
  end,
  function(game, shape)
    local method = ({ "move", "walk", "push" })[random(game, 3)]
    game.world[method](game.world, shape.body, random(game, 60) - 30, random(game, 60) - 30)
  end,
  function(game)
    game.world:step(1 / 30)
  end,
}

local function change(game)
  while #game.world < 30 do
    add(game)
  end
  changes[random(game, #changes)](game, game.world:shapes()[random(game, #game.world)])
end

local function takes(shape, other)
  return not shape.mask or other.layer ~= "c"
end

local function overlapping(world)
  local shapes, found = world:shapes(), {}
  for i, a in ipairs(shapes) do
    for j = i + 1, #shapes do
      local b = shapes[j]
      if a:overlaps(b) and takes(a, b) and takes(b, a) and a.body ~= b.body then
        found[#found + 1] = { a, b }
      end
    end
  end
  return found
end

local function crosses(shape)
  return shape.response == "cross" and shape.body.type ~= "crowd"
end

local function give_events(a, b)
  local one, other = a.body.type, b.body.type
  local rests = one == "dynamic" or other == "dynamic" or one == "crowd" and other == "crowd"
  return a.events
    and a.body.events
    and b.events
    and b.body.events
    and (a.sensor or b.sensor or crosses(a) or crosses(b) or not rests)
end

local function key(a, b)
  return math.min(a.id, b.id) .. " " .. math.max(a.id, b.id)
end

describe("a world of every type of body", function()
  it("has the pairs of a loop over all, and tells each that enters and leaves", function()
    for seed = 1, movement.trials(100) do
      local game, inside = new_game(seed), {}
      for round = 1, 60 do
        change(game)
        for _, layer in ipairs(round % 2 == 0 and LAYERS or { false }) do
          for kind, a, b in game.world:events(layer or nil) do
            if kind ~= "hit" then
              assert(inside[key(a, b)] == (kind == "exit" or nil), "seed " .. seed)
              inside[key(a, b)] = kind == "enter" or nil
            end
          end
        end
        local expected, on_a, all = {}, 0, overlapping(game.world)
        for _, pair in ipairs(all) do
          expected[key(pair[1], pair[2])] = give_events(pair[1], pair[2]) or nil
          on_a = on_a + ((pair[1].layer == "a" or pair[2].layer == "a") and 1 or 0)
        end
        assert.same(expected, inside, "seed " .. seed)
        assert.equal(on_a, game.world:count_pairs("a"))
        if round % 3 == 0 then
          assert.equal(#all, game.world:count_pairs())
        end
      end
    end
  end)

  it("goes on from a snapshot just as it would have", function()
    local function play(game)
      for round = 1, 30 do
        change(game)
        if round % 7 == 0 then
          game.world:events("a")
        end
      end
      return game
    end
    for seed = 1, movement.trials(200) do
      local game = play(new_game(seed))
      local copy = graze.restore(graze.snapshot(game))
      assert(graze.snapshot(play(game)) == graze.snapshot(play(copy)), "seed " .. seed)
    end
  end)
end)
