local graze = require "graze"
local test = require "graze.test"

local VAULT = graze.Rect(0, 0, 2048, 1152)
local KEYS_X, KEYS_Y = { [-1] = "left", [1] = "right" }, { [-1] = "up", [1] = "down" }

-- For each open cell, the number of steps to the nearest gem.
local function distances(state)
  local steps, queue = {}, {}
  for _, gem in ipairs(state.world:query(VAULT, "gem")) do
    local column, row = state.map:cell_at(gem.x, gem.y)
    steps[row * 64 + column], queue[#queue + 1] = 0, row * 64 + column
  end
  for _, cell in ipairs(queue) do
    for _, near in ipairs { cell - 1, cell + 1, cell - 64, cell + 64 } do
      local x, y = near % 64 * 32 + 16, near // 64 * 32 + 16
      if not steps[near] and not state.world:at(x, y, { "wall", "turret" })[1] then
        steps[near], queue[#queue + 1] = steps[cell] + 1, near
      end
    end
  end
  return steps
end

local function way_left(state, steps, x, y)
  local column, row = state.map:cell_at(x, y)
  local best = math.huge
  for _, move in ipairs { { 0, 0 }, { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
    local c, r = column + move[1], row + move[2]
    local dx, dy = c * 32 + 16 - x, r * 32 + 16 - y
    local gap = math.sqrt(dx * dx + dy * dy)
    best = math.min(best, (steps[r * 64 + c] or math.huge) * 48 + gap)
  end
  return best
end

-- Whether a bullet would meet a player who went on from x, y at this velocity for a moment.
local function is_dangerous(bullets, x, y, vx, vy, delay)
  local body = graze.Circle(0, 0, 6)
  for _, bullet in ipairs(bullets) do
    body.x, body.y = x - bullet.vx * delay, y - bullet.vy * delay
    if body:sweep((vx - bullet.vx) / 6, (vy - bullet.vy) / 6, bullet) then
      return true
    end
  end
  return false
end

-- Takes the best of the nine ways, walking or dashing.
local function play_well(game, state, steps)
  local player, best = state.player, { cost = math.huge }
  local bullets = state.world:query(graze.Circle(player.x, player.y, 120), { "bullet", "dart" })
  for way = 0, state.rest <= 0 and 17 or 8 do
    local dx, dy, dash = way % 3 - 1, way // 3 % 3 - 1, way > 8
    local scale = dx * dy == 0 and 1 or math.sqrt(0.5)
    local reach = (dash and 90 or 12) * scale
    local x, y = state.world:check(player, dx * reach, dy * reach)
    local cost = way_left(state, steps, x, y) + (dash and 150 or 0)
    if dash and (way == 13 or is_dangerous(bullets, x, y, 0, 0, 0.2)) then
      cost = math.huge
    elseif not dash and state.safe < 0.2 then
      local vx, vy = (x - player.x) * 12.5, (y - player.y) * 12.5
      cost = cost + (is_dangerous(bullets, player.x, player.y, vx, vy, 0) and 1000 or 0)
    end
    best = cost < best.cost and { cost = cost, KEYS_X[dx], KEYS_Y[dy], dash and "space" or nil }
      or best
  end
  game:release()
  for index = 1, 3 do
    if best[index] then
      game:hold(best[index])
    end
  end
end

test("a good player takes every gem", function()
  local game = test.load("bullets")
  local steps = {}
  game:step_until(function(state)
    if not state.outcome and state.frame % 3 == 0 then
      steps[state.gems] = steps[state.gems] or distances(state)
      play_well(game, state, steps[state.gems])
    end
    return state.outcome
  end, 9000)
  test.equal(game.state.outcome, "won")
end)
