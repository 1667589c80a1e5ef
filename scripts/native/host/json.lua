---@meta host.json

local json = {}

---Reads a UTF-8 JSON object or array. A null is left out of an object, and is false in an array.
---@param text string
---@return table? value
---@return string? message
---@return integer? line
function json.parse(text) end

return json
