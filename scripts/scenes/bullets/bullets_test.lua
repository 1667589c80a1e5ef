local graze = require "graze"
local test = require "graze.test"

local VAULT = graze.Rect(0, 0, 2048, 1152)

test("walls shelter the start, where 20,000 bullets are already about", function()
  local game = test.load("bullets")
  game:step(120)
  local world = game.state.world
  test.equal(#world:query(VAULT, { "bullet", "dart", "spent" }), 20000)
  assert(#world:query(VAULT, "bullet") > 18000)
  test.equal(game.state.shields, 5)
  for _, turret in ipairs(game.state.turrets) do
    test.equal(turret.aim, 0)
  end
end)

test("a player who stands in a turret's sight is shot down, and can start again", function()
  local game = test.load("bullets")
  game:hold("pad_down")
  game:step(25)
  game:release()
  game:hold("pad_left")
  game:step(40)
  game:release()
  game:hold("pad_up")
  game:step(15)
  game:release()
  game:step_until(function(state)
    return state.outcome
  end)
  test.equal(game.state.outcome, "lost")
  game:tap("enter")
  game:step()
  test.equal(game.state.shields, 5)
end)
