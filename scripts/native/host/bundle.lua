---@meta host.bundle

---The files that are built into the program.
local bundle = {}

---@type string
bundle.version = ""

---@param path string
---@return string?
function bundle.read(path) end

---@return string[]
function bundle.paths() end

return bundle
