-- Console lines and the inspector's changes. They are input: each runs once, before its frame.
local run = require "runtime.game.run_state"

local commands = {}

-- A paused game runs a command at once, and must not run it again when the frame comes.
local last_frame, done = 0, 0

---@param event table
---@return boolean
function commands.is_command(event)
  return event[1] == "console" or event[1] == "edit"
end

---Runs those of a frame's commands that have not run yet.
---@param events table[]?
---@param frame integer
---@return string? answer To the last one.
---@return boolean? ok
function commands.run(events, frame)
  local count, answer, ok = 0, nil, nil
  for i = 1, events and #events or 0 do
    local event = assert(events)[i]
    if commands.is_command(event) then
      count = count + 1
      if frame ~= last_frame or count > done then
        last_frame, done, run.in_command = frame, count, true
        answer, ok = require("runtime.tools.evaluate")[event[1]](event[2])
        run.in_command = nil
      end
    end
  end
  return answer, ok
end

return commands
