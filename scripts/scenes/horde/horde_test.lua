local test = require "graze.test"

local function load(settings)
  return test.load("horde", { settings = settings })
end

local function redness(game, x, y)
  return tonumber(game:pixel(x, y):sub(2, 3), 16)
end

test("ghouls come round the walls, and bite", function()
  local game = load { ghouls = 40, ghoul_speed = 200, health = 1e6 }
  game:step(420)
  for _, ghoul in ipairs(game.state.world:shapes("ghoul")) do
    assert(ghoul:center_distance(game.state.player) < 50)
  end
  assert(game.state.health < 1e6)
end)

test("a flare burns what it shines on, and spares what is in a shadow", function()
  local game = load { ghouls = 2, ghoul_speed = 0 }
  local player, ghouls = game.state.player, game.state.world:shapes("ghoul")
  ghouls[1].x, ghouls[1].y = player.x + 90, player.y
  ghouls[2].x, ghouls[2].y = player.x - 70, player.y - 70 -- behind a corner of the shrine
  game:tap("space")
  game:step()
  test.equal(game.state.score, 1)
  assert(ghouls[1]:center_distance(player) > 500 and ghouls[2]:center_distance(player) < 100)
end)

test("the torch lights the floor, but not behind a wall", function()
  local game = load { ghouls = 0 }
  game:step()
  assert(redness(game, 500, 245) > 100)
  assert(redness(game, 290, 170) < 50)
end)

test("the gates open for the last brazier, and it wins the game", function()
  local game = load { ghouls = 0 }
  local state = game.state
  for lit = 1, #state.braziers do
    game:step()
    test.equal(#state.world:shapes("gate") > 0, lit < #state.braziers)
    state.player.x, state.player.y = table.unpack(state.trail, #state.trail - 1)
    game:step()
    test.equal(#state.world:shapes("fire"), lit)
  end
  test.equal(state.outcome, "won")
  game:tap("enter")
  game:step()
  test.equal(#state.world:shapes("fire"), 0)
end)
