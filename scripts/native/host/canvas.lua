---@meta host.canvas

local canvas = {}

---The most pixels that a scene may have on a side.
---@type integer
canvas.max_side = nil

---@param layer "scene"|"overlay"|"trial"|nil
---@param width integer
---@param height integer
function canvas.begin(layer, width, height) end

---@param layer "scene"|"overlay"
---@return integer width
---@return integer height
function canvas.resume(layer) end

function canvas.commit() end

---Whether a frame is being drawn that nobody will see.
---@return boolean
function canvas.discarding() end

---Puts a world point on a scene point, for what is drawn next.
---@param world_x number
---@param world_y number
---@param scene_x number
---@param scene_y number
---@param zoom number
function canvas.look(world_x, world_y, scene_x, scene_y, zoom) end

---@param find fun(): table Gives runtime.game.assets, when a file is first named.
function canvas.set_asset_finder(find) end

return canvas
