local test = require "graze.test"

local function drag(game, shape, x, y)
  game:point(shape:center())
  game:hold("mouse1")
  game:step()
  game:point(x, y)
  game:step()
  game:release()
  game:step()
end

test("a shape follows the pointer, and a contact shows in red", function()
  local game = test.load("shapes")
  game:step()
  drag(game, game.state.a, 590, 200)
  test.near(game.state.a.x, 590, 1)
  local depth, _, _, x, y = game.state.a:contact(game.state.b)
  assert(depth > 0)
  test.equal(game:pixel(math.floor(x), math.floor(y)), "#ff5c5c")
end)

test("every kind can be chosen and turned against every other", function()
  local game = test.load("shapes")
  game:step()
  drag(game, game.state.a, 500, 200)
  game:hold("e")
  local seen, count = {}, 0
  for i = 1, 42 do
    game:tap(i % 7 == 0 and "2" or "1")
    game:step(2)
    local pair = game.state.a.data .. " " .. game.state.b.data
    count = count + (seen[pair] and 0 or 1)
    seen[pair] = true
  end
  test.equal(count, 36)
  test.near(game.state.b.angle, 4 / 60, 1e-9)
end)
