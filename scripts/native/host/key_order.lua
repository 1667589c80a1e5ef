---@meta host.key_order

---Keys come in this order: numbers, strings, booleans, then objects by when they were made.
local key_order = { pairs = pairs, next = next }

---@param object table
---@return any[]
function key_order.keys(object) end

return key_order
