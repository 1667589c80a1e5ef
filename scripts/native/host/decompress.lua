---@meta host.decompress

local decompress = {}

---Decodes base64, skipping white space.
---@param text string
---@return string? bytes
---@return string? message
function decompress.base64(text) end

---Unpacks zlib or gzip data to at most `limit` bytes.
---@param bytes string
---@param limit integer
---@return string? bytes
---@return string? message
function decompress.inflate(bytes, limit) end

---Unpacks zstd data to at most `limit` bytes.
---@param bytes string
---@param limit integer
---@return string? bytes
---@return string? message
function decompress.zstd(bytes, limit) end

return decompress
