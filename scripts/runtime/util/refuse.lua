-- Ends the run with one line that names the cause.
local refuse = {}

---@class graze.Refusal
---@field message string
---@field status integer

---The command line is wrong.
---@param message string
function refuse.usage(message)
  error({ message = message, status = 2 }, 0)
end

---A script or its data is wrong.
---@param message string
function refuse.data(message)
  error({ message = message, status = 1 }, 0)
end

return refuse
