---@meta host.files

local files = {}

---@type "linux"|"macos"|"windows"|"web"
files.system = "linux"

---@param path string
---@return "file"|"folder"|"other"|nil kind
---@return any size Or, with no kind, why not.
---@return string stamp It changes with each save.
---@return boolean is_generated The system makes it up as it is read.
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

---In one step, and over any file that is there, which os.rename does not do on Windows.
---@param from string
---@param to string
---@return true? done
---@return string? message
function files.rename(from, to) end

---Returns once what was written would survive a power cut.
---@param file file*
---@return true? done
---@return string? message
function files.sync(file) end

---@return string? path The running program's own file.
---@return string? message
function files.program_path() end

---@return string? path Where this user's programs keep their data.
---@return string? message
function files.data_folder() end

---@return string? path Of a new, empty file.
---@return string? message
function files.temporary_file() end

---@return integer
function files.process_id() end

---Never waits.
---@return string? bytes What standard input has ready, which may be nothing; nil at its end.
function files.read_stdin() end

return files
