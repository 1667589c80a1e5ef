---@meta

---How a move answers a shape in its way. With "cross" it passes through.
---@alias graze.Response "slide"|"stop"|"bounce"|"cross"

---A layer's name, or a list of up to 1,024 of them.
---@alias graze.Mask string|string[]

---What moves a body.
---@alias graze.BodyType "static"|"character"|"kinematic"|"crowd"|"dynamic"

---Which shapes a query counts.
---@class graze.QueryOptions
---@field mask? graze.Mask The layers to look at. The default is all.
---@field ignore? graze.Shape|graze.Shape[] Shapes to leave out, with all that is attached to them.
---@field filter? fun(shape: graze.Shape): any Keeps the shapes for which it returns a true value.
---@field solid? boolean Whether to pass over sensors, and over one-way shapes unless they are met from above.
---@field margin? number Grows the query by this much on every side.

---@class graze.Shape
---@field type? graze.BodyType What moves it. With none, `step` moves it by its velocity and `response`.
---@field layer string The one layer that it is on; "default" at first.
---@field mask? graze.Mask The layers that it meets; nil, the default, is all. Reads as a new list.
---@field sensor boolean Whether it only reports: it blocks nothing, and nothing blocks it.
---@field one_way boolean Whether it blocks only what comes down on to it.
---@field fixed boolean Whether it is part of the level, which `world:push` never carries or shoves.
---@field vx number Its speed across in `world:step`, in units a second.
---@field vy number Its speed down in `world:step`, in units a second.
---@field response graze.Response How it answers what it meets as it moves; "slide" at first.
---@field events boolean Whether it gives events; true at first.
---@field spin number How fast a kinematic or dynamic body turns, in radians a second.
---@field mass number Its area, unless it is set; plus the masses of its solid attachments.
---@field friction number 0.6 at first. Two frictions combine by their geometric mean.
---@field restitution number How much of its speed a dynamic body keeps in a bounce; 0 at first. The larger of two counts.
---@field damping number The rate at which a dynamic body loses speed; 0 at first.
---@field gravity_scale number How strongly gravity pulls a dynamic body; 1 at first.
---@field upright boolean Whether a dynamic body never turns.
---@field asleep boolean Whether a dynamic body has come to rest.
---@field body graze.Shape Read-only. The body that it is attached to, or else itself.
---@field data any Your own value.
---@field id integer Read-only. Counts from 1 in the order of adding to a world; nil until it is added.

---The fields that `world:add` may set.
---@class graze.BodyFields
---@field type? graze.BodyType What moves it.
---@field layer? string The one layer that it is on.
---@field mask? graze.Mask The layers that it meets.
---@field sensor? boolean Whether it only reports.
---@field one_way? boolean Whether it blocks only what comes down on to it.
---@field fixed? boolean Whether `world:push` never carries or shoves it.
---@field vx? number Its speed across.
---@field vy? number Its speed down.
---@field response? graze.Response How it answers what it meets.
---@field events? boolean Whether it gives events.
---@field spin? number How fast it turns.
---@field mass? number Its mass, in place of its area.
---@field friction? number Its friction.
---@field restitution? number How much of its speed it keeps in a bounce.
---@field damping? number The rate at which it loses speed.
---@field gravity_scale? number How strongly gravity pulls it.
---@field upright? boolean Whether it never turns.
---@field asleep? boolean Whether it starts at rest.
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
---@field gravity_x number The pull across on dynamic bodies, in units a second squared; 0 at first.
---@field gravity_y number The pull down on them; 0 at first.
---@field sleep boolean Whether dynamic bodies that have come to rest may sleep; true at first.
---@operator len: integer
local World = {}

---Adds a shape that is in no world, sets any fields, and returns it.
---@generic T: graze.Shape
---@param shape T
---@param fields? graze.BodyFields
---@return T
function World:add(shape, fields) end

---Takes a shape out, with all that is attached to it. Returns false, and does nothing, if it is not in this world.
---@param shape graze.Shape
---@return boolean
function World:remove(shape) end

---Makes a shape part of a body, where it lies now, and returns it. Adds it first if need be.
---@generic T: graze.Shape
---@param shape T
---@param body graze.Shape
---@param fields? graze.BodyFields
---@return T
function World:attach(shape, body, fields) end

---Makes an attached shape a body of its own, where it lies now. Returns whether it was attached.
---@param shape graze.Shape
---@return boolean
function World:detach(shape) end

---Whether the shape is in this world.
---@param shape graze.Shape
---@return boolean
function World:has(shape) end

---A new array of all the shapes, or of those on some layers, in the order of id.
---@param options? graze.Mask|graze.QueryOptions
---@return graze.Shape[]
function World:shapes(options) end

---The other shapes that overlap a shape, which need not be in the world, in the order of id.
---@param shape graze.Shape
---@param options? graze.Mask|graze.QueryOptions
---@param into? graze.Shape[] An array to fill in place of a new one.
---@return graze.Shape[]
function World:query(shape, options, into) end

---The other shapes that a shape overlaps or rests against, in the order of id.
---@param shape graze.Shape
---@param options? graze.Mask|graze.QueryOptions
---@param into? graze.Shape[] An array to fill in place of a new one.
---@return graze.Shape[]
function World:touching(shape, options, into) end

---The first other shape that a shape would run into, the part of the move at which, the normal and
---the point; or nil. The shape need not be in the world, and does not move.
---@param shape graze.Shape
---@param dx number
---@param dy number
---@param options? graze.Mask|graze.QueryOptions
---@return graze.Shape? other
---@return number t
---@return number nx
---@return number ny
---@return number px
---@return number py
function World:cast(shape, dx, dy, options) end

---The shapes that contain a point, in the order of id.
---@param x number
---@param y number
---@param options? graze.Mask|graze.QueryOptions
---@param into? graze.Shape[] An array to fill in place of a new one.
---@return graze.Shape[]
function World:at(x, y, options, into) end

---The first shape that a ray touches, the part of its length at which, and the normal; or nil.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? graze.Mask|graze.QueryOptions
---@return graze.Shape? shape
---@return number t
---@return number nx
---@return number ny
function World:raycast(x1, y1, x2, y2, options) end

---Every shape that a ray touches, by t and then by id.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? graze.Mask|graze.QueryOptions
---@return graze.RayHit[]
function World:raycast_all(x1, y1, x2, y2, options) end

---The shape nearest to a point, its distance (0 from inside it) and its nearest point; or nil.
---@param x number
---@param y number
---@param options? graze.Mask|graze.QueryOptions
---@return graze.Shape? shape
---@return number distance
---@return number px
---@return number py
function World:nearest(x, y, options) end

---For a loop over each pair of shapes that meet and overlap, once, with the lesser id first.
---@param layer_a? string Only those with a shape on this layer, which then comes first.
---@param layer_b? string And with the other on this one.
---@return fun(): graze.Shape, graze.Shape
function World:pairs(layer_a, layer_b) end

---How many pairs `pairs` would give.
---@param layer_a? string
---@param layer_b? string
---@return integer
function World:count_pairs(layer_a, layer_b) end

---For a loop over what has happened since the last call. A sensor comes second; a hit has the
---mover first, then the normal out of the other shape, the point, and the speed of approach.
---@param layer_a? string Only those with a shape on this layer, which then comes first. The rest wait.
---@param layer_b? string And with the other on this one.
---@return fun(): "enter"|"exit"|"hit", graze.Shape, graze.Shape, number?, number?, number?, number?, number?
function World:events(layer_a, layer_b) end

---Moves every shape for dt seconds, as its `type` says.
---@param dt number
function World:step(dt) end

---The bytes that the world holds besides its Lua objects, which `collectgarbage("count")` leaves out.
---@return integer
function World:memory() end
