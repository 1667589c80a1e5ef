---@meta

---Something that a move met.
---@class graze.Hit
---@field other graze.Shape The shape that was met.
---@field t number The part of the whole move that was used up, from 0 to 1.
---@field nx number The x of the unit normal, which points out of `other`.
---@field ny number The y of that normal.
---@field x number The mover's x at that moment.
---@field y number The mover's y at that moment.
---@field response graze.Response How the mover answered it.
---@field attachment? graze.Shape The attached shape that met it, if not the mover itself.

---How a character walks.
---@class graze.WalkOptions
---@field max_slope? number The steepest ground that it stands on, in radians. The default is 50 degrees.
---@field step_height? number The highest step that it walks up. The default is 0.
---@field snap? number|boolean How far it follows the ground down. The default, `true`, is as far as slopes and steps require; `false` is 0.
---@field drop? boolean Whether it falls through `one_way` shapes during this call.
---@field corner? number How far it slips aside, round a corner that it clips. The default is 0.
---@field push? graze.Mask The layers whose bodies it shoves.
---@field up? number[] Which way is up for it. The default is `{ 0, -1 }`.
---@field filter? fun(shape: graze.Shape, other: graze.Shape): graze.Response? As for `move`; every response but "cross" blocks.

---Another name for `graze.GroundState`.
---@alias graze.Footing graze.GroundState

---Where a walk ended, and what it touched.
---@class graze.GroundState
---@field x number The shape's new x.
---@field y number The shape's new y.
---@field grounded boolean Whether it stands on something. Never true after a move upward.
---@field ground? graze.Shape What it stands on.
---@field nx? number The x of the ground's unit normal.
---@field ny? number The y of that normal: -1 on level ground.
---@field wall? graze.Shape What stopped it from going across, or what it slid along for being too steep.
---@field ceiling? graze.Shape What it bumped its head on.
---@field pushed? graze.Shape What it shoved.

---@class graze.World
local World = {}

---Moves a shape of this world by its `response`, through nothing and never into anything.
---@param shape graze.Shape
---@param dx number
---@param dy number
---@param filter? fun(shape: graze.Shape, other: graze.Shape): graze.Response? Chooses the response to each shape that is reached; nil passes through it unlisted.
---@return number x
---@return number y
---@return graze.Hit[] hits All that it met, in order, with the sensors that it crossed.
function World:move(shape, dx, dy, filter) end

---Tells what `move` would do, moving nothing and giving no events. The shape need not be in the world.
---@param shape graze.Shape
---@param dx number
---@param dy number
---@param filter? fun(shape: graze.Shape, other: graze.Shape): graze.Response? As for `move`.
---@return number x
---@return number y
---@return graze.Hit[] hits
function World:check(shape, dx, dy, filter) end

---Moves a character: it stays on the ground on slopes, climbs steps and lands on one-way platforms.
---@param shape graze.Shape
---@param dx number
---@param dy number
---@param options? graze.WalkOptions
---@return graze.GroundState
function World:walk(shape, dx, dy, options) end

---Moves a platform the whole way, carrying its riders and shoving what stands in its way.
---@param shape graze.Shape
---@param dx number
---@param dy number
---@param loose? string|string[] The layers that can be moved. By default, each body's `type` decides.
---@return graze.Shape[] crushed Those that had nowhere to go.
function World:push(shape, dx, dy, loose) end

---Moves a shape out of all the solid shapes that it overlaps, by the shortest way that it finds.
---@param shape graze.Shape
---@param limit? number The furthest that it may be moved.
---@return number x
---@return number y
---@return boolean free False if there was no way out; the shape has then not moved.
function World:separate(shape, limit) end
