-- Run with: graze test
local test = require "graze.test"

test("walking right collects a coin and ends at the wall", function()
  local game = test.load("main.lua")
  game:hold("right")
  game:step(120)
  test.equal(game.state.score, 1)
  test.near(game.state.player.x, 380 - 16, 0.001)
end)
