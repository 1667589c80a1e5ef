-- Runs unchanged on the desktop and in the browser. Prints the best seconds of each workload.
local graze = require "graze"

local seed = 12345
local function random()
  seed = seed * 16807 % 2147483647
  return seed / 2147483647
end

local function time(name, rounds, frame)
  local best, answer = math.huge, nil
  for _ = 1, 5 do
    local start = os.clock()
    for _ = 1, rounds do
      answer = frame()
    end
    best = math.min(best, (os.clock() - start) / rounds)
  end
  print(name, best, answer)
end

local function circles(count, side, fields)
  local world, all = graze.World(), {}
  for i = 1, count do
    all[i] = world:add(graze.Circle(random() * side, random() * side, 2 + 4 * random()), fields())
  end
  return world, all
end

local swarm = circles(100000, 6325, function()
  return { response = "cross", vx = 240 * random() - 120, vy = 240 * random() - 120 }
end)
time("swarm, 100,000", 20, function()
  swarm:step(1 / 60)
  return swarm:count_pairs()
end)

local level, boxes = graze.World(), {}
for i = 0, 200 * 200 - 1 do
  local x, y = i % 200 * 16, i // 200 * 16
  if random() < 0.2 then
    level:add(graze.Rect(x, y, 16, 16), { type = "static" })
  elseif #boxes < 1000 and i % 30 == 0 then
    boxes[#boxes + 1] = level:add(graze.Rect(x + 3, y + 3, 10, 10), { type = "character" })
  end
end
time("1,000 moves", 100, function()
  for _, box in ipairs(boxes) do
    level:move(box, 8 * random() - 4, 8 * random() - 4)
  end
  return boxes[1].x
end)

local horde, members = circles(10000, 1400, function()
  return { type = "crowd" }
end)
for _, member in ipairs(members) do
  member.vx, member.vy = (700 - member.x) / 10, (700 - member.y) / 10
end
time("a crowd of 10,000", 30, function()
  horde:step(1 / 60)
  return members[1].x
end)

local pile, balls = circles(1000, 400, function()
  return { type = "dynamic" }
end)
pile.gravity_y, pile.sleep = 600, false
for _, wall in ipairs { { -60, -500, 50, 1000 }, { 410, -500, 50, 1000 }, { -60, 410, 520, 50 } } do
  pile:add(graze.Rect(table.unpack(wall)), { type = "static" })
end
time("a pile of 1,000", 100, function()
  pile:step(1 / 60)
  return balls[1].x
end)

local particles = {}
for i = 1, 10000 do
  particles[i] = { x = random(), y = random(), vx = random(), vy = random() }
end
time("10,000 particles in Lua", 100, function()
  for i = 1, #particles do
    local p = particles[i]
    p.x, p.y, p.vy = p.x + p.vx / 60, p.y + p.vy / 60, math.min(p.vy + 10, 500)
  end
  return particles[1].y
end)
