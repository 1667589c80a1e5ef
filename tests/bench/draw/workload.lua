-- What both programs draw: 10,000 things drifting across 800 x 480. It runs in LuaJIT too.
local workload = { count = 10000, x = {}, y = {}, radius = {}, speed = {} }

local seed = 12345
local function random()
  seed = seed * 16807 % 2147483647
  return seed / 2147483647
end

for i = 1, workload.count do
  workload.x[i], workload.y[i] = random() * 800, random() * 480
  workload.radius[i], workload.speed[i] = 2 + random() * 4, random() * 2
end

return workload
