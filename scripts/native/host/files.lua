---@meta host.files

local files = {}

---@param path string
---@return "file"|"folder"|"other"|nil kind
---@return any size Or, with no kind, why not.
---@return string stamp It changes with each save.
function files.stat(path) end

---@param path string
---@return string[]? names
---@return string? message
function files.list(path) end

---@param path string
---@return string? path
---@return string? message
function files.real_path(path) end

---A folder that exists already is no error.
---@param path string
---@return true? made
---@return string? message
function files.make_folder(path) end

return files
