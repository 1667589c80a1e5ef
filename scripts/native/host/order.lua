---@meta host.order

---Keys come in this order: numbers, strings, booleans, then objects by when they were made.
local order = { pairs = pairs, next = next, sort = table.sort }

---@param object table
---@return any[]
function order.keys(object) end

return order
