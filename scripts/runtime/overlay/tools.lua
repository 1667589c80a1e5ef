-- The loop's one door to the overlay and the developer's tools.
local controls = require "runtime.session.controls"

local tools = {}

---@param _ graze.Options
function tools.start(_) end

---@param event table
---@return boolean # Whether the event was the tools', and so not the game's.
function tools.handle(event)
  return controls.shows_overlay and require("runtime.overlay.panel").handle(event)
end

---Call once a tick, before its frames.
function tools.tick() end

---@return boolean
function tools.is_open()
  return controls.shows_overlay
end

return tools
