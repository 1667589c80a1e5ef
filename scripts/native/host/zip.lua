---@meta host.zip

local zip = {}

---@class host.Zip
local Zip = {}

---@param path string
---@return host.Zip?
---@return string? problem
function zip.open(path) end

function Zip:close() end

---@param most integer How many entries to list.
---@return { name: string, size: integer, offset: integer, is_link: boolean }[]?
---@return string? problem
function Zip:list(most) end

---@param offset integer
---@param size integer
---@return string? bytes
---@return string? problem
function Zip:read(offset, size) end

return zip
