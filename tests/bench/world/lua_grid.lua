-- The swarm as a careful programmer would write it in Lua 5.4 or LuaJIT: an array for each field,
-- a grid of linked lists in arrays, half of the neighbours, and no garbage.
--   lua_grid.lua swarm COUNT CELL
local workloads = require "tests.bench.world.workloads"

local MARGIN = 60
local count, cell = tonumber(arg[2]), tonumber(arg[3])
local columns = math.floor((math.sqrt(400 * count) + 2 * MARGIN) / cell) + 3

local ffi = rawget(_G, "jit") and require "ffi"

local function zeros(kind, length)
  if ffi then
    return ffi.new(kind .. "[?]", length + 1)
  end
  local array = {}
  for i = 1, length do
    array[i] = 0
  end
  return array
end

local balls = {}
for _, field in ipairs({ "x", "y", "radius", "vx", "vy" }) do
  balls[field] = zeros("double", count)
end
local lists = {
  heads = zeros("int", columns * (columns + 1)),
  nexts = zeros("int", count),
  cells = zeros("int", count),
}

local added = 0
workloads.balls(arg[1], count, function(x, y, radius, vx, vy)
  added = added + 1
  balls.x[added], balls.y[added], balls.radius[added] = x, y, radius
  balls.vx[added], balls.vy[added] = vx, vy
end)

-- Each ball meets those filed before it, so the nine cells round it cost half of their pairs; a
-- ball that keeps clear of a cell's edge skips the cells beyond that edge.
local FRAME = [=[
local balls, lists, count, cell, columns, margin, dt = ...
local floor = math.floor
return function()
  local xs, ys, radii, vxs, vys = balls.x, balls.y, balls.radius, balls.vx, balls.vy
  local heads, nexts, cells, pairs = lists.heads, lists.nexts, lists.cells, 0
  local cell, columns, margin, dt = cell, columns, margin, dt
  for i = 1, count do
    local x, y, radius = xs[i] + vxs[i] * dt, ys[i] + vys[i] * dt, radii[i]
    xs[i], ys[i] = x, y
    local gx, gy, far = x + margin, y + margin, radius + 6
    local left, right = CELL(gx - far), CELL(gx + far)
    for row = CELL(gy - far) * columns, CELL(gy + far) * columns, columns do
      for place = row + left, row + right do
        local j = heads[place]
        while j ~= 0 do
          local dx, dy, reach = xs[j] - x, ys[j] - y, radii[j] + radius
          if dx * dx + dy * dy < reach * reach then
            pairs = pairs + 1
          end
          j = nexts[j]
        end
      end
    end
    local place = CELL(gy) * columns + CELL(gx)
    nexts[i], cells[i] = heads[place], place
    heads[place] = i
  end
  for i = 1, count do
    heads[cells[i]] = 0
  end
  return pairs
end
]=]

-- Lua 5.4 rounds fastest with operators that LuaJIT cannot parse.
local source = FRAME:gsub("CELL(%b())", ffi and "floor(%1 / cell)" or "(%1 // cell | 0)")
local frame = assert(load(source))(balls, lists, count, cell, columns, MARGIN, workloads.DT)
print(("%g %d"):format(workloads.time(frame)))
