-- The workloads, for Lua 5.4 and LuaJIT alike. peer.c draws the same numbers.
local workloads = { FRAMES = 20, DT = 1 / 60, TILE = 16, RAY_LENGTH = 400 }

local MAP_SIDE, CLUMPS, STRAYS = 200, 10, 10

function workloads.generator()
  local s = 12345
  return function()
    s = s * 16807 % 2147483647
    return s / 2147483647
  end
end

-- Calls add(x, y, radius, vx, vy) for each ball of "swarm", "mixed" or "clump".
function workloads.balls(name, count, add)
  local rand = workloads.generator()
  local side = math.sqrt((name == "clump" and 40 or 400) * count)
  for i = 1, count + (name == "clump" and STRAYS or 0) do
    local x = rand() * side
    local y = rand() * side
    local radius = 2 + rand() * 4
    local vx = (rand() * 2 - 1) * 120
    local vy = (rand() * 2 - 1) * 120
    if name == "mixed" and i % 100 == 0 then
      radius = radius * 20
    end
    if name == "mixed" and i % 2 == 0 then
      vx, vy = 0, 0
    end
    if name == "clump" then
      x = x + (i > count and 1e9 or i % CLUMPS * 1e6)
    end
    add(x, y, radius, vx, vy)
  end
end

-- Calls add(x, y) for each solid tile. Returns a function that draws the centre of a free one.
function workloads.map(rand, add)
  local tile, free = workloads.TILE, {}
  for row = 0, MAP_SIDE - 1 do
    for column = 0, MAP_SIDE - 1 do
      if rand() < 0.2 or row % (MAP_SIDE - 1) == 0 or column % (MAP_SIDE - 1) == 0 then
        add(column * tile, row * tile)
      else
        free[#free + 1] = { (column + 0.5) * tile, (row + 0.5) * tile }
      end
    end
  end
  return function()
    local place = free[math.floor(rand() * #free) + 1]
    return place[1], place[2]
  end
end

-- The median CPU seconds of a frame, and the sum of what the frames return.
function workloads.time(frame)
  local times, sum = {}, 0
  for i = 1, workloads.FRAMES do
    local start = os.clock()
    sum = sum + frame()
    times[i] = os.clock() - start
  end
  table.sort(times)
  local middle = math.floor(#times / 2)
  return (times[middle] + times[middle + 1]) / 2, sum
end

return workloads
