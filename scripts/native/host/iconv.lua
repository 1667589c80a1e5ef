---@meta host.iconv

---@param bytes string
---@param encoding string
---@return string? text In UTF-8. Nil if the encoding is unknown, or the bytes are not in it.
return function(bytes, encoding) end
