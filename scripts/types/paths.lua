---@meta

---Who must get through, and past what. Sensors, characters and crowds are never in the way.
---@class graze.FieldOptions
---@field radius? number Of the circle that travels; 0 by default.
---@field mask? graze.Mask The layers to go round; all by default.
---@field ignore? graze.Shape|graze.Shape[] Shapes that are not in the way.
---@field filter? fun(shape: graze.Shape): any Only the shapes for which it is true are in the way. A field asks again when its layers change or its target is set.

---The options of a field, and one more.
---@class graze.PathOptions: graze.FieldOptions
---@field snap? boolean Moves an end where the circle does not fit to the nearest place where it does, within two diameters.

---A flow field: the way to one place from everywhere. It follows the world's changes.
---@class graze.Field
local Field = {}

---The unit vector along which to go from a point; 0, 0 at the target, and where there is no way.
---@param x number
---@param y number
---@return number dx
---@return number dy
function Field:direction(x, y) end

---The length of the way from a point, or nil if there is none.
---@param x number
---@param y number
---@return number?
function Field:distance(x, y) end

---Moves the target, if given one, and returns it.
---@param x? number
---@param y? number
---@return number x
---@return number y
function Field:target(x, y) end

---Sets the velocity of every body on a layer, but static ones, to `speed` along the field.
---@param layer string
---@param speed number Below 0, they back away.
function Field:steer(layer, speed) end

---@class graze.World
local World = {}

---The way for a circle as `{x1, y1, x2, y2, ...}`, within 2% of the shortest; or nil, and why.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? graze.Mask|graze.PathOptions
---@return number[]? points
---@return "no way"|"start blocked"|"goal blocked"? reason
function World:path(x1, y1, x2, y2, options) end

---A field that leads a circle to this point.
---@param x number
---@param y number
---@param options? graze.Mask|graze.FieldOptions
---@return graze.Field
function World:flow(x, y, options) end

---The polygon that can be seen from a point, out to a radius; or nil from inside a shape.
---@param x number
---@param y number
---@param radius number
---@param options? graze.Mask|graze.QueryOptions
---@return graze.Polygon?
function World:visible(x, y, radius, options) end
