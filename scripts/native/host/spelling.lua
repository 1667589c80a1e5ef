---@meta host.spelling

local spelling = {}

---The letters added, dropped, changed or swapped between two names, in either case.
---@param a string
---@param b string
---@return integer
function spelling.edit_distance(a, b) end

return spelling
