-- What the game prints, and what the host has to say.
local clock = require "host.clock"

local console = {}

local MAX_HELD_BYTES = 1 << 20
local NOTICE_SECONDS, MAX_NOTICES = 5, 4

---"held" output waits to see whether its frame is run again; "muted" output is from a replay.
---@type "direct"|"held"|"muted"
console.mode = "direct"

local held, held_bytes = {}, 0
local warned = {}

---@type { text: string, expires: number }[]
local notices = {}

function console.flush()
  for _, write in ipairs(held) do
    io[write.stream]:write(table.unpack(write))
  end
  console.discard()
end

function console.discard()
  if #held > 0 then
    held, held_bytes = {}, 0
  end
end

---@param stream "stdout"|"stderr"
---@param ... string|number
function console.write(stream, ...)
  if console.mode == "direct" then
    io[stream]:write(...)
  elseif console.mode == "held" and ... then
    held[#held + 1] = { stream = stream, ... }
    for _, piece in ipairs(held[#held]) do
      held_bytes = held_bytes + #tostring(piece) + 16
    end
    if held_bytes > MAX_HELD_BYTES then
      console.flush()
    end
  end
end

---Calls a function with the game's output muted.
---@param action function
---@param ... any
---@return any, any
function console.muted(action, ...)
  local mode = console.mode
  console.mode = "muted"
  local first, second = action(...)
  console.mode = mode
  return first, second
end

---@param text string
function console.log(text)
  io.stdout:flush()
  io.stderr:write(text .. "\n")
end

---Shows a line in the window for a few seconds.
---@param text string
function console.show(text)
  for i = #notices, 1, -1 do
    if notices[i].text == text or i <= #notices - MAX_NOTICES + 1 then
      table.remove(notices, i)
    end
  end
  notices[#notices + 1] = { text = text, expires = clock.now() + NOTICE_SECONDS }
end

---Tells the user, on stderr and in the window.
---@param text string
function console.say(text)
  console.log("graze: " .. text)
  console.show(text)
end

---Says something once in a run.
---@param text string
function console.warn(text)
  if not warned[text] then
    warned[text] = true
    console.say(text)
  end
end

---@return { text: string }[]
function console.notices()
  while notices[1] and notices[1].expires < clock.now() do
    table.remove(notices, 1)
  end
  return notices
end

return console
