---@meta

---How a move answers a shape in its way. With "cross" it passes through.
---@alias graze.Response "slide"|"stop"|"bounce"|"cross"

---A layer's name, or a list of up to 1,024 of them.
---@alias graze.Mask string|string[]

---@class graze.Shape
---@field layer string The one layer that it is on; "default" at first.
---@field mask? graze.Mask The layers that it meets; nil, the default, is all. Reads as a new list.
---@field sensor boolean Whether it only reports: it blocks nothing, and nothing blocks it.
---@field one_way boolean Whether it blocks only what comes down on to it.
---@field fixed boolean Whether it is part of the level, which `world:push` never carries or shoves.
---@field vx number Its speed across in `world:step`, in units a second.
---@field vy number Its speed down in `world:step`, in units a second.
---@field response graze.Response How it answers what it meets as it moves; "slide" at first.
---@field data any Your own value.
---@field id integer Read-only. Counts from 1 in the order of adding to a world; nil until it is added.

---The fields that `world:add` may set.
---@class graze.BodyFields
---@field layer? string The one layer that it is on.
---@field mask? graze.Mask The layers that it meets.
---@field sensor? boolean Whether it only reports.
---@field one_way? boolean Whether it blocks only what comes down on to it.
---@field fixed? boolean Whether `world:push` never carries or shoves it.
---@field vx? number Its speed across.
---@field vy? number Its speed down.
---@field response? graze.Response How it answers what it meets.
---@field data? any Your own value.

---A shape that a ray touches.
---@class graze.RayHit
---@field shape graze.Shape The shape.
---@field other graze.Shape The same, by the name that it has in a hit of `move`.
---@field t number Where the ray first touches it, as a part of the ray's length.
---@field nx number The x of the unit normal there.
---@field ny number The y of that normal.

---@class graze
local graze = {}

---An empty world. It needs no cell size and no bounds.
---@return graze.World
function graze.World() end

---Shapes that can be searched and moved among each other. `#world` is their number.
---@class graze.World
---@operator len: integer
local World = {}

---Adds a shape that is in no world, sets any fields, and returns it.
---@generic T: graze.Shape
---@param shape T
---@param fields? graze.BodyFields
---@return T
function World:add(shape, fields) end

---Takes a shape out. Returns false, and does nothing, if it is not in this world.
---@param shape graze.Shape
---@return boolean
function World:remove(shape) end

---Whether the shape is in this world.
---@param shape graze.Shape
---@return boolean
function World:has(shape) end

---A new array of all the shapes, or of those on some layers, in the order of id.
---@param mask? graze.Mask
---@return graze.Shape[]
function World:shapes(mask) end

---The other shapes that overlap a shape, which need not be in the world, in the order of id.
---@param shape graze.Shape
---@param mask? graze.Mask
---@param into? graze.Shape[] An array to fill in place of a new one.
---@return graze.Shape[]
function World:query(shape, mask, into) end

---The shapes that contain a point, in the order of id.
---@param x number
---@param y number
---@param mask? graze.Mask
---@param into? graze.Shape[] An array to fill in place of a new one.
---@return graze.Shape[]
function World:at(x, y, mask, into) end

---The first shape that a ray touches, the part of its length at which, and the normal; or nil.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param mask? graze.Mask
---@return graze.Shape? shape
---@return number t
---@return number nx
---@return number ny
function World:raycast(x1, y1, x2, y2, mask) end

---Every shape that a ray touches, by t and then by id.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param mask? graze.Mask
---@return graze.RayHit[]
function World:raycast_all(x1, y1, x2, y2, mask) end

---The shape nearest to a point, its distance (0 from inside it) and its nearest point; or nil.
---@param x number
---@param y number
---@param mask? graze.Mask
---@return graze.Shape? shape
---@return number distance
---@return number px
---@return number py
function World:nearest(x, y, mask) end

---For a loop over each pair of shapes that meet and overlap, once, with the lesser id first.
---@return fun(): graze.Shape, graze.Shape
function World:pairs() end

---How many pairs `pairs` would give.
---@return integer
function World:count_pairs() end

---For a loop over what has happened since the last call. A sensor comes second; a hit has the
---mover first, and the normal out of the other shape.
---@return fun(): "enter"|"exit"|"hit", graze.Shape, graze.Shape, number?, number?
function World:events() end

---Moves every shape by its velocity for dt seconds, with its `response`.
---@param dt number
function World:step(dt) end

---The bytes that the world holds besides its Lua objects, which `collectgarbage("count")` leaves out.
---@return integer
function World:memory() end
