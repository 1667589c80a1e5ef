---@meta host.image

local image = {}

---Red, green and blue of each pixel, row by row, as they would look on black.
---@param bytes string An image file.
---@return string? pixels
---@return any width Or, with no pixels, why not.
---@return integer height
function image.decode(bytes) end

return image
