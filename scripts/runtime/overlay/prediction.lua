-- The path ahead of the selected body, while the game is paused.
local inspector = require "runtime.overlay.inspector"
local controls = require "runtime.session.controls"
local probe = require "runtime.session.probe"
local session = require "runtime.session.session"

---@class graze.Selection
---@field path string?
---@field ahead number[]?
---@field before number[]? What was ahead until the last change, to compare with.

---@type graze.Selection
local selection = {}
local frame, version, commands

---@return graze.Selection
return function()
  local path = inspector.selected
  if path ~= selection.path or frame ~= session.frame or not controls.paused then
    selection, frame, version = { path = path }, session.frame, nil
  end
  local is_stale = version ~= session.version or commands ~= session.commands
  if path and is_stale and controls.paused and not (session.failure or session.replay_to) then
    selection.before, selection.ahead = selection.ahead, probe.predict(path)
    version, commands = session.version, session.commands
  end
  return selection
end
