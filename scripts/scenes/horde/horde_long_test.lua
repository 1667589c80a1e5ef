local test = require "graze.test"

test("one who stands still is overrun, and no ghoul is ever in a wall", function()
  local game = test.load("horde")
  local world = game.state.world
  while not game.state.outcome and game.frame < 1200 do
    game:step(30)
    for _, wall in ipairs(world:shapes { "wall", "gate" }) do
      test.equal(#world:query(wall, "ghoul"), 0)
    end
  end
  test.equal(game.state.outcome, "lost")
end)

test("one who follows the trail and flares can win", function()
  local game = test.load("horde")
  local state = game.state
  game:step()
  while not state.outcome and game.frame < 9000 do
    local trail, i = state.trail, 3
    while
      trail
      and i < #trail - 1
      and math.abs(trail[i] - trail[1]) + math.abs(trail[i + 1] - trail[2]) < 10
    do
      i = i + 2
    end
    local dx, dy =
      trail and trail[i] - state.player.x or 0, trail and trail[i + 1] - state.player.y or 0
    game:release()
    game:hold("space")
    if math.abs(dx) > math.abs(dy) / 2 then
      game:hold(dx > 0 and "right" or "left")
    end
    if math.abs(dy) > math.abs(dx) / 2 then
      game:hold(dy > 0 and "down" or "up")
    end
    game:step(2)
  end
  test.equal(state.outcome, "won")
end)
