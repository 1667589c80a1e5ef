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
---@param seconds? number After this long the scene's list is left unfinished.
---@return integer? slowest If it was: the owner whose marks took longest.
function window.present(seconds) end

---@param path string
---@param with_overlay? boolean
---@param seconds? number If painting takes longer, no file is written.
---@return true? written
---@return string? message
---@return integer? slowest As for `present`.
function window.screenshot(path, with_overlay, seconds) end

---With no argument, changes over.
---@param on? boolean
function window.set_fullscreen(on) end

---Text is typed while either the tools or the scene want it. It takes effect at the next poll.
---@param on boolean
function window.text_input(on) end

---@param on boolean
function window.scene_text_input(on) end

---@return string[]
function window.key_names() end

function window.close() end

return window
