---@meta host.pack

local pack = {}

---The zip follows what the file holds.
---@param path string
---@param entries { name: string, bytes: string }[]
---@param comment string
---@return true? done
---@return string? problem
function pack.append_zip(path, entries, comment) end

---@param path string
---@return true? done
---@return string? message
function pack.make_executable(path) end

return pack
