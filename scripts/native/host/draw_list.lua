---@meta host.draw_list

local draw_list = {}

---The most pixels that a scene may have on a side.
---@type integer
draw_list.max_side = nil

---@param layer "scene"|"overlay"|"trial"|nil
---@param width integer
---@param height integer
function draw_list.begin(layer, width, height) end

---@param layer "scene"|"overlay"
---@return integer width
---@return integer height
function draw_list.resume(layer) end

function draw_list.commit() end

---Whether a frame is being drawn that nobody will see.
---@return boolean
function draw_list.discarding() end

---Puts a world point on a scene point, for what is drawn next.
---@param world_x number
---@param world_y number
---@param scene_x number
---@param scene_y number
---@param zoom number
---@param angle number
function draw_list.look(world_x, world_y, scene_x, scene_y, zoom, angle) end

---@return boolean
function draw_list.is_drawing() end

---What is drawn until `finish` goes to a new canvas.
---@param width? integer With none, it has the size and the resolution of what it is drawn in.
---@param height? integer
---@return graze.Canvas
function draw_list.begin_canvas(width, height) end

---What is drawn until `finish` is the mask for what follows.
---@param outside boolean
---@param ... number The left, top, right and bottom of the mask in the world, if they are known.
function draw_list.begin_mask(outside, ...) end

function draw_list.finish() end

function draw_list.unmask() end

---@param find fun(): table Gives runtime.game.assets, when a file is first named.
function draw_list.set_asset_finder(find) end

return draw_list
