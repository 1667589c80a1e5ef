---@meta

---What a joint does to its two bodies.
---@alias graze.JointKind "hinge"|"slider"|"rod"|"rope"|"spring"|"weld"|"drag"

---How a joint is made. Points are in the world, as the bodies stand now.
---@class graze.JointOptions
---@field x? number The x of the point that a hinge, slider, weld or drag joins; by default, of `a`'s centre.
---@field y? number The y of that point.
---@field x1? number The x of its end on `a`; by default, of that point.
---@field y1? number The y of that end.
---@field x2? number The x of its end on `b`. For a rod, rope or spring the default is `b`'s centre.
---@field y2? number The y of that end.
---@field axis_x? number The x of the direction in which a slider slides.
---@field axis_y? number The y of that direction.
---@field length? number Of a rod, rope or spring; by default, the distance between its ends.
---@field lower? number The least `angle` of a hinge, or `distance` of a slider.
---@field upper? number The greatest.
---@field motor_speed? number The speed at which a motor drives a hinge or a slider. With nil it has no motor.
---@field max_force? number The most force or torque that a motor or a drag may use. With nil it has no limit.
---@field frequency? number How many times a second a spring (2) or a drag (5) would swing.
---@field damping? number The damping ratio of a spring (0.2) or a drag (1). At 1 it does not overshoot.
---@field collide? boolean Whether the two bodies still collide; false at first.

---A link between two bodies, or between one and the world. Every option is a field that can be written.
---@class graze.Joint: graze.JointOptions
---@field kind graze.JointKind Read-only.
---@field a? graze.Shape Read-only. Its first body; nil once it is removed.
---@field b? graze.Shape Read-only. Its second body; nil for the world.
---@field angle number Read-only. How far `a` has turned against `b` since they were joined.
---@field distance number Read-only. Between its ends; for a slider, along the axis.
---@field force number Read-only. How hard it pulled in the last step.
local Joint = {}

---Takes the joint out of its world, and returns whether it was there.
---@return boolean
function Joint:remove() end

---@class graze.World
local World = {}

---Joins two shapes of this world, of which one at least is dynamic.
---@param kind graze.JointKind
---@param a graze.Shape
---@param b? graze.Shape nil for the world.
---@param options? graze.JointOptions
---@return graze.Joint
function World:join(kind, a, b, options) end

---A new list of its joints, or of those of one shape, in the order of joining.
---@param shape? graze.Shape
---@return graze.Joint[]
function World:joints(shape) end

---@class graze.Shape
local Shape = {}

---Gives a dynamic body or a crowd member a blow, which changes its velocity by impulse / mass.
---@param ix number
---@param iy number
---@param px? number The x of the point that is struck; by default, of the centre of mass.
---@param py? number
function Shape:impulse(ix, iy, px, py) end

---Pushes a dynamic body all through the next step.
---@param fx number
---@param fy number
---@param px? number The x of the point that is pushed; by default, of the centre of mass.
---@param py? number
function Shape:force(fx, fy, px, py) end
