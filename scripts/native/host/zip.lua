---@meta host.zip

local zip = {}

---@param path string
---@return true? opened
---@return string? message
function zip.open(path) end

function zip.close() end

---@param folder string
---@return string[]?
function zip.list(folder) end

---@param entry string
---@return "file"|"folder"|nil kind
---@return integer size
function zip.stat(entry) end

---@param entry string
---@param size integer
---@return string? bytes
---@return string? message
function zip.read(entry, size) end

return zip
