---@meta host.key_order

---Keys come in this order: numbers, strings, booleans, then objects by when they were made.
local key_order = { pairs = pairs, next = next }

---@param object table
---@return any[]
function key_order.keys(object) end

---Lua's `setmetatable` or debug's, made to tell `next` of each metatable.
---@param original function
---@return function
function key_order.noting_metatables(original) end

return key_order
