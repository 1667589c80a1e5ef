local graze = require "graze"
local test = require "graze.test"

local EVERYWHERE = graze.Rect(-1e4, -1e4, 2e4, 2e4)

local function bricks(state)
  return state.world:query(EVERYWHERE, "brick")
end

test("bricks drop the laser as they do the other gifts", function()
  local game = test.load("breakout", { mods = { "laser" }, settings = { gift_chance = 1 } })
  for _, brick in ipairs(bricks(game.state)) do
    game.scene.hit_brick(game.state, brick)
  end
  local seen = {}
  for _, gift in ipairs(game.state.world:query(EVERYWHERE, "gift")) do
    seen[gift.data] = true
  end
  test.equal(seen, { wide = true, split = true, laser = true })
end)

test("the laser breaks a brick with each shot, and the score goes into the table", function()
  local settings = { ["laser.shots"] = 2, gift_chance = 0 }
  local game = test.load("breakout", { mods = { "laser", "high-scores" }, settings = settings })
  game.scene.take_gift(game.state, "laser")
  game:step()
  test.equal(game:pixel(400, 300), "#ff4d6d")
  game:step(119)
  test.equal({ #bricks(game.state), game.state.score }, { 44 - 2, 20 })
  game.state.outcome = "lost"
  game:step()
  game:tap("space")
  game:step()
  test.equal(game.state.high_scores.earlier, { 20 })
end)

test("high-scores keeps the best five games in order", function()
  local game = test.load("breakout", { mods = { "high-scores" } })
  for _, score in ipairs { 30, 70, 10, 50, 60, 20, 40 } do
    game.state.score, game.state.outcome = score, "lost"
    game:step(2)
    game:tap("space")
    game:step()
  end
  test.equal(game.state.high_scores.earlier, { 70, 60, 50, 40, 30 })
end)

test("more-walls gives six walls, and a brick that takes three hits", function()
  local game =
    test.load("breakout", { mods = { "more-walls", "laser" }, settings = { gift_chance = 0 } })
  local state, hits = game.state, {}
  state.speed = 300
  while not state.outcome do
    hits[state.level] = 0
    while bricks(state)[1] do
      game.scene.hit_brick(state, bricks(state)[1])
      hits[state.level] = hits[state.level] + 1
    end
    game:step()
  end
  test.equal({ #hits, hits[5], state.outcome }, { 6, 8 + 6 + 3 + 8, "won" })
end)

local function bees_of(state)
  local bees = {}
  for _, enemy in ipairs(state.beetles) do
    bees[#bees + 1] = enemy.class == "bee" and enemy or nil
  end
  return bees
end

test("a bee costs a life even from above, and is back in a new game", function()
  local settings = { lives = 1, ["bees.radius"] = 0 }
  local game = test.load("platformer", { mods = { "bees" }, settings = settings })
  local bees = bees_of(game.state)
  test.equal(#bees, #game.state.map:objects_of("coin") // 6)
  game.state.hero.x, game.state.hero.y = bees[1].x, bees[1].y - 20
  game:step(30)
  test.equal(game.state.outcome, "lost")
  game:tap("space")
  game:step()
  test.equal(#bees_of(game.state), #bees)
end)

test("the flag leads to the islands, which have bees too", function()
  local game =
    test.load("platformer", { mods = { "islands", "bees", "double-jump", "high-scores" } })
  game.state.hero.x, game.state.hero.y = 1430, 90
  game:step(5)
  test.equal({ game.state.map.width, game.state.outcome }, { 64 })
  assert(#bees_of(game.state) > 0)
end)

test("a player who runs, and jumps at what is ahead, crosses the islands", function()
  local game = test.load("platformer", { mods = { "islands" }, settings = { lives = 9 } })
  game.scene.start_level(game.state, 2)
  game:hold("right")
  game:step_until(function(state)
    local hero, world = state.hero, state.world
    local x, feet = hero.x + hero.w, hero.y + hero.h
    local is_danger = not world:raycast(x + 1, feet - 1, x + 1, feet + 8) or hero.vx < 5
    for _, shape in ipairs(world:query(graze.Rect(x + 1, feet - 6, 14, 4))) do
      is_danger = is_danger or not shape.sensor or shape.data.class == "beetle"
    end
    if state.grounded and is_danger then
      game:release("space")
      game:hold("space")
    end
    return state.outcome
  end)
  test.equal(game.state.outcome, "won")
end)

test("in air hockey a struck puck scores, and the mallets keep to their halves", function()
  local game = test.load("circles", { mods = { "air-hockey", "smiley" } })
  local state = game.state
  game:hold("d", "up")
  game:step_until(function()
    assert(state.a.x < 400 - 31 and state.b.y > 16 + 31)
    return state.goals[1] == 1
  end, 240)
  test.equal({ state.goals, state.puck.x, state.a.x }, { { 1, 0 }, 550, 100 })
end)

test("air hockey is won at the option's goals, and starts again", function()
  local game =
    test.load("circles", { mods = { "air-hockey" }, settings = { ["air-hockey.goals"] = 1 } })
  game.state.puck.vx, game.state.a.y = -600, 100
  game:step(60)
  test.equal(game.state.winner, "Blue")
  game:tap("space")
  game:step()
  test.equal({ game.state.goals, game.state.winner }, { { 0, 0 } })
end)

test("the puck never leaves the table but by a goal, however the players flail", function()
  local game =
    test.load("circles", { mods = { "air-hockey" }, settings = { ["air-hockey.goals"] = 99 } })
  local keys = { "w", "a", "s", "d", "up", "left", "down", "right" }
  for _ = 1, 200 do
    game:release()
    game:hold(keys[math.random(4)], keys[math.random(8)], keys[4 + math.random(4)])
    game:step(15)
    local puck = game.state.puck
    assert(puck.y > 16 and puck.y < 464)
    assert(puck.x > 16 and puck.x < 784 or puck.y > 160 and puck.y < 320)
  end
end)
