-- For platformer: one more jump in the air.
local graze = require "graze"

---@type graze.ModTable
local mod = { name = "double-jump", version = "1.0.0", scenes = { "platformer" }, wrap = {} }
mod.description = "One more jump in the air."

function mod.wrap.can_jump(original, state)
  return original(state) or state.spare_jump
end

function mod.wrap.jump(original, state)
  -- A jump from the ground leaves the spare one; a jump in the air uses it up.
  state.spare_jump = state.air_time <= graze.setting("grace")
  return original(state)
end

function mod.update(state)
  state.spare_jump = state.spare_jump or state.grounded
end

function mod.unload(state)
  state.spare_jump = nil
end

return mod
