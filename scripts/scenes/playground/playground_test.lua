local test = require "graze.test"

test("left alone, the stacks stand and go to sleep", function()
  local game = test.load("playground")
  local crates = game.state.world:shapes("crate")
  game:step(120)
  for _, crate in ipairs(crates) do
    assert(crate.asleep)
  end
  test.near(crates[#crates].y, 460 - 11.5 * 24, 1)
end)

test("the car drives over the bridge", function()
  local game = test.load("playground")
  game:hold("right")
  for _ = 1, 240 do
    game:step()
    assert(game.state.car.y < 500)
  end
  assert(game.state.car.x > 550)
end)

test("the mouse lifts the ragdoll in one piece, and lets it go", function()
  local game = test.load("playground")
  local world, doll = game.state.world, game.state.doll
  local joints = #world:joints()
  game:point(doll.x, doll.y)
  game:hold("mouse1")
  game:step()
  game:point(150, 100)
  game:step(90)
  test.near(doll.x, 150, 5)
  test.near(doll.y, 100, 10)
  for _, joint in ipairs(world:joints()) do
    assert(joint.kind ~= "hinge" or joint.distance < 0.5)
  end
  game:release()
  game:step(30)
  test.equal(#world:joints(), joints)
  assert(doll.y > 150)
end)
