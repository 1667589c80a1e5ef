local test = require "graze.test"

local function circles(...)
  return test.load("circles", { mods = { ... } })
end

test("double-speed moves two pixels a frame", function()
  local game = circles("double-speed")
  game:hold("d")
  game:step(10)
  test.equal(game.state.a.x, 120)
end)

test("solid lets one circle push the other, with no overlap", function()
  local game = circles("solid")
  game:hold("d", "s")
  for _ = 1, 100 do
    game:step()
    assert(not game.state.a:overlaps(game.state.b))
  end
  test.near(game.state.a.x, 200, 0.01)
  test.near(game.state.b.x, 200 + 64 / math.sqrt(2), 0.01)
end)

test("gravity brings both to rest on the floor, and the up key lifts one", function()
  local game = circles("gravity")
  game:step(600)
  test.near(game.state.a.y, 480 - 32, 1)
  test.near(game.state.b.y, 480 - 32, 1)
  game:hold("w")
  game:step(30)
  assert(game.state.a.y < 400 and game.state.b.y > 440)
end)

test("smiley gives the circles eyes", function()
  local game = circles("smiley")
  game:step()
  test.equal(game:pixel(100 - 9, 100 - 9), "#20242e")
  test.equal(game:pixel(100, 100), "#ffffff")
end)

test("all the mods for circles work together", function()
  local game = circles("double-speed", "solid", "gravity", "smiley")
  game:hold("d")
  game:step(10)
  test.equal(game.state.a.x, 120)
  for _ = 1, 200 do
    game:step()
    assert(not game.state.a:overlaps(game.state.b))
  end
  assert(game.state.a.x > 500 and game.state.a.y > 400 and game.state.b.y > 400)
end)
