---@meta

---What all five kinds have. A number is at most 1e15 in size, and a size is 0 or more.
---@class graze.Shape
---@field x number A Rect's left, and the centre of every other kind. Writing it moves the shape whole.
---@field y number A Rect's top, and the centre of every other kind. Writing it moves the shape whole.
---@field kind "circle"|"rect"|"segment"|"capsule"|"polygon" Read-only.
local Shape = {}

---A new shape with the same fields, in no world. The two share the value in `data`.
---@generic T
---@param self T
---@return T
function Shape:copy() end

---The smallest upright rectangle that holds the shape.
---@return number x
---@return number y
---@return number w
---@return number h
function Shape:bounds() end

---The middle of the shape; for a Polygon, its centre of area.
---@return number x
---@return number y
function Shape:center() end

---The area that the shape covers.
---@return number
function Shape:area() end

---Adds to x and y, and returns the shape.
---@generic T
---@param self T
---@param dx number
---@param dy number
---@return T
function Shape:translate(dx, dy) end

---A new list `{x1, y1, x2, y2, ...}` of the vertices, corners, ends or centre, where they are now.
---@return number[]
function Shape:points() end

---Whether two shapes penetrate each other, exactly. Touching is false.
---@param b graze.Shape
---@return boolean
function Shape:overlaps(b) end

---Whether two shapes share a point, exactly, the boundary included.
---@param b graze.Shape
---@return boolean
function Shape:touches(b) end

---Whether a point is in the shape, exactly. A Rect leaves out its right and bottom edges.
---@param x number
---@param y number
---@return boolean
function Shape:contains(x, y) end

---The distance between the centres of two shapes.
---@param b graze.Shape
---@return number
function Shape:center_distance(b) end

---The gap between two shapes, 0 if they touch, and the nearest point of each.
---@param b graze.Shape
---@return number gap
---@return number ax
---@return number ay
---@return number bx
---@return number by
function Shape:distance(b) end

---How two shapes meet, or nil if they are apart. Moving the first by depth * n separates them, and
---p is in both.
---@param b graze.Shape
---@return number? depth
---@return number nx
---@return number ny
---@return number px
---@return number py
function Shape:contact(b) end

---Where a ray first touches the shape, as a part of its length, and the normal there; or nil.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number? t
---@return number nx
---@return number ny
function Shape:raycast(x1, y1, x2, y2) end

---Where the first shape, moving by dx, dy, first penetrates b, as a part of the move, and the
---normal out of b; or nil.
---@param dx number
---@param dy number
---@param b graze.Shape
---@return number? t
---@return number nx
---@return number ny
function Shape:sweep(dx, dy, b) end

---A circle.
---@class graze.Circle: graze.Shape
---@field radius number The distance from the centre to the edge.
---@field angle number How far it has turned, in radians, clockwise on screen; 0 when made.

---An upright rectangle.
---@class graze.Rect: graze.Shape
---@field w number The width.
---@field h number The height.
---@field right number x + w. Read-only.
---@field bottom number y + h. Read-only.
local Rect = {}

---The part that two Rects share, or nil if they do not overlap.
---@param b graze.Rect
---@return graze.Rect?
function Rect:intersection(b) end

---A Polygon with the same corners: a box that can turn. It has default body fields.
---@param angle? number
---@return graze.Polygon
function Rect:to_polygon(angle) end

---A line between two points.
---@class graze.Segment: graze.Shape
---@field x1 number The first end. Writing it leaves the other end where it is.
---@field y1 number The first end.
---@field x2 number The second end.
---@field y2 number The second end.
---@field angle number The turn about the centre, in radians, clockwise on screen; 0 when made.

---A line with a radius.
---@class graze.Capsule: graze.Shape
---@field x1 number The first end. Writing it leaves the other end where it is.
---@field y1 number The first end.
---@field x2 number The second end.
---@field y2 number The second end.
---@field radius number Half the thickness.
---@field angle number The turn about the centre, in radians, clockwise on screen; 0 when made.

---A convex or concave polygon.
---@class graze.Polygon: graze.Shape
---@field angle number The turn about the centre, in radians, clockwise on screen; 0 when made.
