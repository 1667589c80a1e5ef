---@meta graze

---What `require "graze"` returns, in the host and in any Lua 5.4.
---@class graze
local graze = {}

---A circle about x, y.
---@param x number
---@param y number
---@param radius number
---@return graze.Circle
function graze.Circle(x, y, radius) end

---An upright rectangle with its top left at x, y.
---@param x number
---@param y number
---@param w number
---@param h number
---@return graze.Rect
function graze.Rect(x, y, w, h) end

---A line between two points, with no thickness.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return graze.Segment
function graze.Segment(x1, y1, x2, y2) end

---Everything within `radius` of the line between two points.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius number
---@return graze.Capsule
function graze.Capsule(x1, y1, x2, y2, radius) end

---A convex or concave polygon of up to 50,000 vertices, in either winding.
---@param points number[] `{x1, y1, x2, y2, ...}`. The outline may not cross or touch itself.
---@return graze.Polygon
function graze.Polygon(points) end

---A box that can turn: the Polygon of this size about a centre.
---@param cx number
---@param cy number
---@param w number
---@param h number
---@param angle? number
---@return graze.Polygon
function graze.Box(cx, cy, w, h, angle) end

---Whether two shapes penetrate each other, exactly. Touching is false.
---@param a graze.Shape
---@param b graze.Shape
---@return boolean
function graze.overlaps(a, b) end

---Whether two shapes share a point, exactly, the boundary included.
---@param a graze.Shape
---@param b graze.Shape
---@return boolean
function graze.touches(a, b) end

---Whether a point is in the shape, exactly. A Rect leaves out its right and bottom edges.
---@param a graze.Shape
---@param x number
---@param y number
---@return boolean
function graze.contains(a, x, y) end

---The distance between the centres of two shapes.
---@param a graze.Shape
---@param b graze.Shape
---@return number
function graze.center_distance(a, b) end

---The gap between two shapes, 0 if they touch, and the nearest point of each.
---@param a graze.Shape
---@param b graze.Shape
---@return number gap
---@return number ax
---@return number ay
---@return number bx
---@return number by
function graze.distance(a, b) end

---How two shapes meet, or nil if they are apart. Moving the first by depth * n separates them, and
---p is in both.
---@param a graze.Shape
---@param b graze.Shape
---@return number? depth
---@return number nx
---@return number ny
---@return number px
---@return number py
function graze.contact(a, b) end

---The part that two Rects share, or nil if they do not overlap.
---@param a graze.Rect
---@param b graze.Rect
---@return graze.Rect?
function graze.intersection(a, b) end

---Where a ray first touches the shape, as a part of its length, and the normal there; or nil.
---@param a graze.Shape
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number? t
---@return number nx
---@return number ny
function graze.raycast(a, x1, y1, x2, y2) end

---Where the first shape, moving by dx, dy, first penetrates b, as a part of the move, and the
---normal out of b; or nil.
---@param a graze.Shape
---@param dx number
---@param dy number
---@param b graze.Shape
---@return number? t
---@return number nx
---@return number ny
function graze.sweep(a, dx, dy, b) end

---The sine, with the same bits on every machine, and exact at quarter turns.
---@param angle number
---@return number
function graze.sin(angle) end

---The cosine, with the same bits on every machine, and exact at quarter turns.
---@param angle number
---@return number
function graze.cos(angle) end

---As `math.atan`, with the same bits on every machine: the angle of the point (x, y).
---@param y number
---@param x? number 1 by default
---@return number
function graze.atan(y, x) end

---As `math.exp`, with the same bits on every machine.
---@param x number
---@return number
function graze.exp(x) end

---As `math.log`, with the same bits on every machine.
---@param x number
---@param base? number e by default
---@return number
function graze.log(x, base) end

---As `x ^ y`, with the same bits on every machine.
---@param x number
---@param y number
---@return number
function graze.pow(x, y) end

---Plain data, with any shapes and worlds in it, as a string of bytes.
---@param value any
---@param names? table<string, any> Metatables, functions and the like, which are stored by name.
---@return string
function graze.snapshot(value, names) end

---A new copy of the value in a snapshot. Damaged bytes raise an error.
---@param bytes string
---@param names? table<string, any> What each name in the snapshot stands for now.
---@return any
function graze.restore(bytes, names) end

return graze
