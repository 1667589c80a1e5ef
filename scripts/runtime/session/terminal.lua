-- What the game prints, and what the host has to say.
local clock = require "host.clock"

local terminal = {}

local MAX_HELD_BYTES = 1 << 20
local NOTICE_SECONDS, MAX_NOTICES = 5, 4

---"held" output waits to see whether its frame is run again; "muted" output is from a replay.
---@type "direct"|"held"|"muted"
terminal.mode = "direct"

local held, held_bytes = {}, 0
local warned = {}

---@type { text: string, expires: number }[]
local notices = {}

function terminal.flush()
  for _, write in ipairs(held) do
    io[write.stream]:write(table.unpack(write))
  end
  terminal.discard()
end

function terminal.discard()
  if #held > 0 then
    held, held_bytes = {}, 0
  end
end

---@param stream "stdout"|"stderr"
---@param ... string|number
function terminal.write(stream, ...)
  if terminal.mode == "direct" then
    io[stream]:write(...)
  elseif terminal.mode == "held" and ... then
    held[#held + 1] = { stream = stream, ... }
    for _, piece in ipairs(held[#held]) do
      held_bytes = held_bytes + #tostring(piece) + 16
    end
    if held_bytes > MAX_HELD_BYTES then
      terminal.flush()
    end
  end
end

---Calls a function with the game's output muted.
---@param action function
---@param ... any
---@return any, any
function terminal.muted(action, ...)
  local mode = terminal.mode
  terminal.mode = "muted"
  local first, second = action(...)
  terminal.mode = mode
  return first, second
end

---@param text string
function terminal.log(text)
  io.stdout:flush()
  io.stderr:write(text .. "\n")
end

---Shows a line in the window for a few seconds.
---@param text string
function terminal.show(text)
  for i = #notices, 1, -1 do
    if notices[i].text == text or i <= #notices - MAX_NOTICES + 1 then
      table.remove(notices, i)
    end
  end
  notices[#notices + 1] = { text = text, expires = clock.now() + NOTICE_SECONDS }
end

---Tells the user, on stderr and in the window.
---@param text string
function terminal.say(text)
  terminal.log("graze: " .. text)
  terminal.show(text)
end

---Says something once in a run.
---@param text string
function terminal.warn(text)
  if not warned[text] then
    warned[text] = true
    terminal.say(text)
  end
end

---@return { text: string }[]
function terminal.notices()
  while notices[1] and notices[1].expires < clock.now() do
    table.remove(notices, 1)
  end
  return notices
end

return terminal
