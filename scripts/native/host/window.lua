---@meta host.window

local window = {}

---@param options { title: string?, width: integer?, height: integer?, headless: boolean? }
---@return true? opened
---@return string? message
function window.open(options) end

---@return boolean
function window.has_display() end

---@param title string?
---@param width integer
---@param height integer
function window.configure(title, width, height) end

---The input events since the last call, and `{"quit"}`.
---@return table[]
function window.poll() end

---Shows the committed lists, unless the window shows them already.
function window.present() end

---@param path string
---@param with_overlay? boolean
---@return true? written
---@return string? message
function window.screenshot(path, with_overlay) end

---With no argument, changes over.
---@param on? boolean
function window.set_fullscreen(on) end

---@return string[]
function window.key_names() end

function window.close() end

return window
