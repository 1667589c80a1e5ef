-- Affine transforms: x' = a x + c y + e, y' = b x + d y + f.
local graze = require "graze"

local transform = {}

---@alias runtime.map.Transform number[] `{a, b, c, d, e, f}`

local QUARTERS = { [0] = { 1, 0 }, [90] = { 0, 1 }, [180] = { -1, 0 }, [270] = { 0, -1 } }

---The cosine and sine. They come from the core, whose bits are the same on every machine.
---@param degrees number
---@return number cosine
---@return number sine
function transform.direction(degrees)
  local exact = QUARTERS[degrees % 360]
  if exact then
    return exact[1], exact[2]
  end
  local angle = math.rad(degrees % 360)
  return graze.cos(angle), graze.sin(angle)
end

---Turns clockwise about 0, 0 and then moves to x, y.
---@param x number
---@param y number
---@param degrees? number
---@return runtime.map.Transform
function transform.place(x, y, degrees)
  local cosine, sine = transform.direction(degrees or 0)
  return { cosine, sine, -sine, cosine, x, y }
end

---@param t runtime.map.Transform
---@param x number
---@param y number
---@return number x
---@return number y
function transform.apply(t, x, y)
  return t[1] * x + t[3] * y + t[5], t[2] * x + t[4] * y + t[6]
end

---`inner`, and then `outer`.
---@param outer runtime.map.Transform
---@param inner runtime.map.Transform
---@return runtime.map.Transform
function transform.compose(outer, inner)
  return {
    outer[1] * inner[1] + outer[3] * inner[2],
    outer[2] * inner[1] + outer[4] * inner[2],
    outer[1] * inner[3] + outer[3] * inner[4],
    outer[2] * inner[3] + outer[4] * inner[4],
    transform.apply(outer, inner[5], inner[6]),
  }
end

return transform
