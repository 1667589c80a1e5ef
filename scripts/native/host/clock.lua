---@meta host.clock

local clock = {}

---@return number seconds
function clock.now() end

---The processor time so far, to about 20 ms. A busy machine does not add to it.
---@return number seconds
function clock.worked() end

---@param seconds number
function clock.sleep(seconds) end

return clock
