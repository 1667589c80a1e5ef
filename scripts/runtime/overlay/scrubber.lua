-- The timeline: a bar from the oldest frame of history to the last input, to drag the game along.
local draw = require "runtime.api.draw"
local style = require "runtime.overlay.style"
local widgets = require "runtime.overlay.widgets"
local controls = require "runtime.session.controls"
local history = require "runtime.session.history"
local session = require "runtime.session.session"
local input_log = require "runtime.session.input_log"

local scrubber = { HEIGHT = 22 }

local INSET = 16

local first, last = 0, 0

---@param width number
---@param top number
function scrubber.draw(width, top)
  -- The ends stand still under a drag.
  if not widgets.is_dragging() then
    first, last = history.oldest() or session.frame, math.max(session.frame, input_log.length())
  end
  local length, middle = width - 2 * INSET, top + scrubber.HEIGHT / 2
  local function x_of(frame)
    return INSET + length * math.max(0, math.min(1, (frame - first) / math.max(1, last - first)))
  end
  local function seek()
    local share = math.max(0, math.min(1, (widgets.pointer() - INSET) / length))
    controls.seek(math.floor(first + share * (last - first) + 0.5))
  end
  widgets.add { x = 0, y = top, w = width, h = scrubber.HEIGHT, press = seek, drag = seek }
  draw.rect(0, top, width, scrubber.HEIGHT, style.panel)
  draw.rounded_rect(INSET, middle - 2, length, 4, 2, style.button)
  draw.rounded_rect(INSET, middle - 2, x_of(session.frame) - INSET, 4, 2, style.faint)
  for frame = math.max(first, last - 3600), last do
    for _, event in ipairs(input_log.logged(frame) or {}) do
      local is_command = event[1] == "console" or event[1] == "edit"
      if is_command or event[1] == "down" then
        draw.rect(x_of(frame) - 0.5, middle - 7, 1, 4, is_command and style.warning or style.good)
        break
      end
    end
  end
  draw.circle(x_of(session.frame), middle, 6, style.text)
end

return scrubber
