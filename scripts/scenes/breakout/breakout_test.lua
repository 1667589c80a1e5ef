local test = require "graze.test"

test("a player who hides in a corner loses, and can start again", function()
  local game = test.load("breakout")
  game:hold("left")
  game:step_until(function(state)
    if not state.outcome then
      game:tap("space")
    end
    return state.outcome
  end, 20000)
  test.equal(game.state.outcome, "lost")
  game:tap("pad_a")
  game:step()
  test.equal(game.state.lives, 3)
end)

test("a gamepad's stick moves the paddle as far as the wall", function()
  local game = test.load("breakout")
  game:send("axis pad1_leftx 1")
  game:step(60)
  test.equal(game.state.paddle.x, 775 - 96)
end)
