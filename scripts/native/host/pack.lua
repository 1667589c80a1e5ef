---@meta host.pack

local pack = {}

---@param bytes string
---@return string stream As a zip holds it.
---@return integer crc
function pack.deflate(bytes) end

---@param path string
---@return true? done
---@return string? message
function pack.make_executable(path) end

return pack
