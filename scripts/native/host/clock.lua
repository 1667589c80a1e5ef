---@meta host.clock

local clock = {}

---@return number seconds
function clock.now() end

---@param seconds number
function clock.sleep(seconds) end

return clock
