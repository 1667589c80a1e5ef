---@meta host.draw

---The functions of graze.draw that are written in C.
---@type table<string, function>
local draw = {}

return draw
