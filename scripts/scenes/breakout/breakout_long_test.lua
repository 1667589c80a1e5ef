local graze = require "graze"
local test = require "graze.test"

local FIELD = graze.Rect(0, 0, 800, 600)

-- Follows the ball that will come down first, and tilts the bounce towards a brick.
local function play_well(game, state)
  local paddle, target, soonest = state.paddle, 400, math.huge
  for _, ball in ipairs(state.world:query(FIELD, "ball")) do
    local seconds = ball.vy > 0 and (paddle.y - ball.y) / ball.vy or 9
    if seconds < soonest then
      local brick = state.world:nearest(ball.x, ball.y, "brick")
      local tilt = math.max(-0.3, math.min((brick.x + 25 - ball.x) / (paddle.y - brick.y) / 3, 0.3))
      target, soonest = ball.x + ball.vx / 30 - tilt * paddle.w, seconds
    end
  end
  game:release()
  if math.abs(target - paddle:center()) > 5 then
    game:hold(target < paddle:center() and "left" or "right")
  end
  if state.balls == 0 then
    game:tap("space")
  end
end

test("a good player clears all three walls", function()
  local game = test.load("breakout")
  game:step_until(function(state)
    return state.outcome or play_well(game, state)
  end, 40000)
  test.equal(game.state.outcome, "won")
  test.equal(game.state.score, 10 * (44 + 48 + 35 + 8)) -- 8 bricks take two hits
end)
