local test = require "graze.test"

test("it counts the overlaps that a loop over all pairs finds", function()
  local game = test.load("swarm", { settings = { count = 300 } })
  game:step(30)
  local balls, overlaps = game.state.balls, 0
  for i, a in ipairs(balls) do
    for j = 1, i - 1 do
      overlaps = overlaps + (a:overlaps(balls[j]) and 1 or 0)
    end
  end
  assert(overlaps > 0)
  test.equal(game.state.overlaps, overlaps)
end)

test("Up doubles the swarm, and Down halves it", function()
  local game = test.load("swarm", { settings = { count = 100 } })
  for key, count in ("up 200 down 100 down 50"):gmatch("(%a+) (%d+)") do
    game:tap(key)
    game:step()
    test.equal(#game.state.world, tonumber(count))
  end
end)

test("the swarm stays near its field, even when it is scattered", function()
  local game = test.load("swarm", { settings = { count = 1440 } }) -- a field of 960 x 600
  game:point(100, 100)
  game:hold("mouse1")
  game:step(600)
  for _, ball in ipairs(game.state.balls) do
    test.near(ball.x, 480, 480 + 45)
    test.near(ball.y, 300, 300 + 45)
  end
end)
