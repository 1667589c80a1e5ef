-- Run with: graze test
local test = require "graze.test"

test("Shift slows the circles to a quarter of their speed", function()
  local game = test.load("circles", { mods = { "." } })
  game:hold("d", "shift")
  game:step(40)
  test.near(game.state.a.x, 100 + 40 / 4)
end)
