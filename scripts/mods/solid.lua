-- For circles: they push each other, and so never turn red.
---@type graze.ModTable
local mod = { name = "solid", version = "1.0.0", after = { "gravity" }, wrap = {} }
mod.description = "The circles push each other."

-- Rounding could leave them overlapping by the last bit, so push a hair further.
local CLEARANCE = 1e-6

---@param pushed graze.Shape
---@param pusher graze.Shape
local function push(pushed, pusher)
  if pushed:overlaps(pusher) then
    local depth, nx, ny = pushed:contact(pusher)
    pushed:translate(nx * (depth + CLEARANCE), ny * (depth + CLEARANCE))
  end
end

-- A wrap stands in for one of the scene's functions, and gets that function first.
function mod.wrap.move(original, state, circle, dx, dy)
  original(state, circle, dx, dy)
  push(circle == state.a and state.b or state.a, circle)
end

-- This runs after gravity's update, which may have dropped one onto the other.
function mod.update(state)
  if state.a.y < state.b.y then
    push(state.a, state.b)
  else
    push(state.b, state.a)
  end
end

return mod
