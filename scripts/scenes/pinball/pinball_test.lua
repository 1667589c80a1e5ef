local test = require "graze.test"

local function launch(game, frames)
  game:hold("space")
  game:step(frames)
  game:release()
  game:step()
end

test("the weakest launch takes the ball round the arch", function()
  local game = test.load("pinball")
  local ball = game.state.in_play[1]
  launch(game, 2)
  game:step(50)
  assert(ball.x < 400)
end)

test("a flipper sends the ball up the table", function()
  local game = test.load("pinball")
  local ball = game.state.in_play[1]
  ball.x, ball.y = 180, 665
  game:step(8)
  game:hold("left")
  game:step(5)
  assert(ball.vy < -700)
  test.near(game.state.flippers[1].angle, -0.5, 1e-9)
end)

test("the last target frees a second ball", function()
  local game = test.load("pinball")
  local state = game.state
  for i, target in ipairs(state.world:shapes("target")) do
    local ball = state.in_play[1]
    ball.x, ball.y, ball.vx, ball.vy = 400, target.y, 600, 0
    game:step(2)
    test.equal(state.score, 500 * i)
  end
  test.equal(#state.in_play, 2)
end)

test("a game is played to its end, and the ball never leaves the table", function()
  local game = test.load("pinball")
  local state = game.state
  for frame = 1, 20000 do
    local ball = state.in_play[1]
    if not ball then
      break
    elseif ball.x > 436 and ball.y > 700 then
      launch(game, 5 + frame % 50)
    end
    game:release()
    if frame < 1500 and ball.y > 645 and ball.vy > 0 then
      game:hold(ball.x < 225 and "left" or "right")
    end
    game:step(3)
    assert(ball.y > 50 and ball.x > 14 and ball.x < 466 or ball.y > 760)
  end
  test.equal(state.outcome, "lost")
  assert(state.score > 1000)
  game:tap("space")
  game:step()
  test.equal(game.state.balls, 3)
end)
