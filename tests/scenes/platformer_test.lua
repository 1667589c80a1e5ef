local test = require "graze.test"

local INPUTS = "../fixtures/platformer/"

test("a run over slopes, planks, stairs and lifts reaches the flag unhurt", function()
  local game = test.load("platformer")
  game:play(INPUTS .. "win.input")
  test.equal(game.state.outcome, "won")
  test.equal(game.state.lives, 3)
  local taken = 0
  for _, coin in ipairs(game.state.map:objects_of("coin")) do
    taken = taken + (coin.visible and 0 or 1)
  end
  assert(taken > 10)
  test.equal(game.state.coins, taken)
end)

test("a player who never jumps loses, and can start again", function()
  local game = test.load("platformer")
  game:play(INPUTS .. "lose.input")
  test.equal(game.state.outcome, "lost")
  game:tap("pad_a")
  game:step()
  test.equal(game.state.lives, 3)
  test.equal(game.state.coins, 0)
end)

test("down drops through a plank", function()
  local game = test.load("platformer")
  local hero = game.state.hero
  hero.x, hero.y = 470, 60
  game:step(30)
  test.equal(hero.y + hero.h, 6 * 16)
  game:tap("down")
  game:step(10)
  assert(hero.y + hero.h > 6 * 16 + 4)
end)

test("a beetle that is jumped on is gone, and costs no life", function()
  local game = test.load("platformer", { settings = { beetle_speed = 0 } })
  game:step()
  local beetle = game.state.beetles[2].shape
  game.state.hero.x, game.state.hero.y = beetle.x, beetle.y - 40
  game:step(60)
  assert(not game.state.world:has(beetle))
  test.equal(game.state.lives, 3)
end)

-- Presses jump at the top of each jump, three times, and returns the height that was reached.
local function triple_jump(mods)
  local game = test.load("platformer", { mods = mods })
  local floor, height = game.state.hero.y, 0
  for _ = 1, 3 do
    game:step()
    game:hold("space")
    game:step(19)
    game:release()
    height = math.max(height, floor - game.state.hero.y)
  end
  return height
end

local ONE_JUMP = 290 ^ 2 / (2 * 900)

test("there is no jumping in the air", function()
  test.near(triple_jump {}, ONE_JUMP, 3)
end)

test("the mod double-jump allows a second jump, and no third", function()
  test.near(triple_jump { "double-jump" }, 2 * ONE_JUMP, 6)
end)
