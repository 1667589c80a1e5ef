-- bump.rect: two boxes, in the terms in which bump.lua reports them.
local abs, min, huge = math.abs, math.min, math.huge

local rect = {}

---@class graze.bump.Rect
---@field x number
---@field y number
---@field w number
---@field h number

---@class graze.bump.Collision
---@field item? any
---@field other? any
---@field type? string
---@field overlaps boolean Whether they overlapped before the move.
---@field ti number The part of the move before they touch, or minus the area of their overlap.
---@field move { x: number, y: number }
---@field normal { x: number, y: number }
---@field touch { x: number, y: number }
---@field itemRect graze.bump.Rect
---@field otherRect graze.bump.Rect

-- bump.lua takes a shallower overlap than this for a touch.
local MARGIN = 1e-10

---When a point that goes from `start` by `delta` enters and leaves a span, and by which side.
---@param start number
---@param delta number
---@param low number
---@param high number
---@return number enters
---@return number leaves
---@return integer side
local function slab(start, delta, low, high)
  if delta > 0 then
    return (low - start) / delta, (high - start) / delta, -1
  elseif delta < 0 then
    return (high - start) / delta, (low - start) / delta, 1
  elseif start > low + MARGIN and start < high - MARGIN then
    return -huge, huge, 0
  end
  return huge, -huge, 0
end

---The parts of a segment, between two bounds, at which it enters and leaves a box, and the normals
---there. At an exact corner the side is the upright one.
---@return number? enters
---@return number? leaves
---@return integer?, integer?, integer?, integer?
function rect.getSegmentIntersectionIndices(x, y, w, h, x1, y1, x2, y2, enters, leaves)
  local in_x, out_x, side_x = slab(x1, x2 - x1, x, x + w)
  local in_y, out_y, side_y = slab(y1, y2 - y1, y, y + h)
  local nx1, ny1, nx2, ny2 = 0, 0, 0, 0
  enters, leaves = enters or 0, leaves or 1
  if in_y > enters and in_y > in_x then
    enters, ny1 = in_y, side_y
  elseif in_x > enters then
    enters, nx1 = in_x, side_x
  end
  if out_y < leaves and out_y < out_x then
    leaves, ny2 = out_y, 0 - side_y
  elseif out_x < leaves then
    leaves, nx2 = out_x, 0 - side_x
  end
  if enters <= leaves then
    return enters, leaves, nx1, ny1, nx2, ny2
  end
end

---The Minkowski difference of two boxes.
---@return number, number, number, number
function rect.getDiff(x1, y1, w1, h1, x2, y2, w2, h2)
  return x2 - x1 - w1, y2 - y1 - h1, w1 + w2, h1 + h2
end

---@return number, number
function rect.getNearestCorner(x, y, w, h, px, py)
  return abs(x - px) < abs(x + w - px) and x or x + w, abs(y - py) < abs(y + h - py) and y or y + h
end

---@return boolean
function rect.containsPoint(x, y, w, h, px, py)
  return min(px - x, x + w - px, py - y, y + h - py) > MARGIN
end

---@return boolean
function rect.isIntersecting(x1, y1, w1, h1, x2, y2, w2, h2)
  return x1 + w1 > x2 and x2 + w2 > x1 and y1 + h1 > y2 and y2 + h2 > y1
end

---Between their centres.
---@return number
function rect.getSquareDistance(x1, y1, w1, h1, x2, y2, w2, h2)
  local across, down = (x1 + w1 / 2) - (x2 + w2 / 2), (y1 + h1 / 2) - (y2 + h2 / 2)
  return across * across + down * down
end

---Where a box of this size stands against one side of a span. Assigned, not computed from the time:
---that could land a hair inside, and the box would catch on the next seam.
---@param size number
---@param low number
---@param length number
---@param side integer
---@return number
local function against(size, low, length, side)
  if side > 0 then
    return low + length
  end
  local place = low - size
  return place + size <= low and place or place - (abs(place) + size) * 2 ^ -52
end

---@return graze.bump.Collision?
function rect.detectCollision(x1, y1, w1, h1, x2, y2, w2, h2, goal_x, goal_y)
  local dx, dy = (goal_x or x1) - x1, (goal_y or y1) - y1
  local x, y, w, h = x2 - x1 - w1, y2 - y1 - h1, w1 + w2, h1 + h2
  local overlaps = x < -MARGIN and y < -MARGIN and x + w > MARGIN and y + h > MARGIN
  local time, leaves, nx, ny =
    rect.getSegmentIntersectionIndices(x, y, w, h, 0, 0, dx, dy, -huge, huge)
  local ti = time
  if overlaps then
    local out_x, out_y = rect.getNearestCorner(x, y, w, h, 0, 0)
    ti = -min(w1, abs(out_x)) * min(h1, abs(out_y))
    if dx == 0 and dy == 0 then
      local is_across = abs(out_x) < abs(out_y)
      time, nx = 0, is_across and (out_x > 0 and 1 or -1) or 0
      ny = is_across and 0 or out_y > 0 and 1 or -1
    end
  elseif not (time and time < 1 and leaves > 0 and leaves - time >= MARGIN) then
    return nil
  elseif time < 0 and -time * abs(nx ~= 0 and dx or dy) > MARGIN or time == -huge then
    return nil
  end
  return {
    -- Room for what the World adds.
    item = nil,
    other = nil,
    type = nil,
    overlaps = overlaps,
    ti = ti,
    move = { x = dx, y = dy },
    normal = { x = nx, y = ny },
    touch = {
      x = nx ~= 0 and against(w1, x2, w2, nx) or x1 + dx * time,
      y = ny ~= 0 and against(h1, y2, h2, ny) or y1 + dy * time,
    },
    itemRect = { x = x1, y = y1, w = w1, h = h1 },
    otherRect = { x = x2, y = y2, w = w2, h = h2 },
  }
end

---@param a graze.bump.Collision
---@param b graze.bump.Collision
---@return boolean
function rect.comes_before(a, b)
  if a.ti ~= b.ti then
    return a.ti < b.ti
  end
  local own, one, other = a.itemRect, a.otherRect, b.otherRect
  return rect.getSquareDistance(own.x, own.y, own.w, own.h, one.x, one.y, one.w, one.h)
    < rect.getSquareDistance(own.x, own.y, own.w, own.h, other.x, other.y, other.w, other.h)
end

return rect
