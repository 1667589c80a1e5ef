-- All that the host draws over a scene: the error screen, notices, and the F1 overlay.
local game = require "host.game"
local camera_state = require "runtime.game.camera_state"
local draw_list = require "runtime.game.draw_list"
local draw = require "runtime.api.draw"
local menu = require "runtime.mods.menu"
local console = require "runtime.overlay.console"
local inspector = require "runtime.overlay.inspector"
local plots = require "runtime.overlay.plots"
local predict = require "runtime.overlay.prediction"
local scrubber = require "runtime.overlay.scrubber"
local widgets = require "runtime.overlay.widgets"
local panel = require "runtime.overlay.panel"
local style = require "runtime.overlay.style"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local controls = require "runtime.session.controls"
local history = require "runtime.session.history"
local report = require "runtime.session.report"
local session = require "runtime.session.session"
local input_log = require "runtime.session.input_log"
local touch = require "runtime.session.touch"

local screen = {}

-- The overlay is laid out for this size, and scaled to the scene's.
local LAYOUT_WIDTH, LAYOUT_HEIGHT = 800, 480
local MARGIN, MAX_SUMMARY_BYTES = 24, 500

---@param text string
---@param y number
---@param color string
---@param options graze.TextOptions
---@return number # The y below it.
local function paragraph(text, y, color, options)
  draw.text(text, MARGIN, y, color, options)
  return y + select(2, draw.text_size(text, options))
end

---Each function that was running, with its locals.
---@param failure graze.Failure
---@param y number
---@param width number
---@param bottom number
local function draw_frames(failure, y, width, bottom)
  local font = style.font()
  local columns, lines = math.floor(width / draw.text_size("m", font)), {}
  for frame in failure.traceback:gmatch "\t([^\n]*)" do
    lines[#lines + 1] = frame
  end
  for i, frame in ipairs(lines) do
    local rows = {}
    for _, variable in ipairs(failure.locals and failure.locals[i] or {}) do
      local clipped = style.clip(variable, columns - 7)
      variable = #clipped < #variable and clipped .. "..." or clipped
      if rows[1] and #rows[#rows] + #variable + 4 <= columns then
        rows[#rows] = rows[#rows] .. "    " .. variable
      else
        rows[#rows + 1] = "    " .. variable
      end
    end
    for row = 0, #rows do
      if y + style.LINE <= bottom then
        draw.text(
          rows[row] or style.clip(frame, columns),
          MARGIN,
          y,
          rows[row] and style.warning or style.faint,
          font
        )
      end
      y = y + style.LINE
    end
  end
end

---@param failure graze.Failure
---@param width number
---@param height number
local function draw_failure(failure, width, height)
  local wrap = width - 2 * MARGIN
  draw.rect(0, 0, width, height, style.backdrop)
  local title = session.is_loaded and "Paused after frame " .. session.frame or "Not running"
  local y = paragraph(title, MARGIN, style.bad, { size = 22 }) + 8
  local summary = failure.summary:sub(1, MAX_SUMMARY_BYTES)
  y = paragraph(summary, y, style.text, style.font { size = 15, wrap = wrap }) + 14
  for _, line in ipairs(report.excerpt(failure, 3)) do
    local is_culprit = line.number == failure.line
    if is_culprit then
      draw.rect(MARGIN - 6, y, wrap + 12, style.LINE, style.bad_panel)
    end
    local text = ("%4d  %s"):format(line.number, line.text)
    draw.text(text, MARGIN, y, is_culprit and style.text or style.faint, style.font())
    y = y + style.LINE
  end
  draw_frames(failure, y + 14, wrap, height - 40)
  draw.rect(0, height - 40, width, 40, style.button)
  local advice = controls.has_tools()
      and "Save a fix to carry on.   ` console   F3 step back   F5 restart   F6 replay   Esc quit"
    or "Esc quit"
  paragraph(advice, height - 28, style.text, style.font())
end

---@param text string
---@param bottom number
---@param width number
---@param color string
---@return number # Its top.
local function banner(text, bottom, width, color)
  local font = style.font { wrap = width - 32 }
  text = text:sub(1, MAX_SUMMARY_BYTES)
  local w, h = draw.text_size(text, font)
  draw.rounded_rect(8, bottom - h - 14, w + 16, h + 10, 5, color)
  draw.text(text, 16, bottom - h - 9, style.text, font)
  return bottom - h - 14
end

---@return string?
local function status()
  if session.replay_to and not session.failure then
    return ("Replaying: frame %d of %d"):format(session.frame, session.replay_to)
  elseif controls.paused and not (session.failure or menu.is_open) then
    local text = "Paused at frame %d of %d   F2 play   F3 back   F4 forward"
    return text:format(session.frame, math.max(session.frame, input_log.length()))
  end
end

---@param width number
---@param bottom number
---@return number # Their top.
local function draw_banners(width, bottom)
  if status() then
    bottom = banner(assert(status()), bottom, width, style.button)
  end
  local rejected = session.rejected
  if rejected then
    local line = report.excerpt(rejected, 0)[1]
    local text = rejected.summary .. (line and ("\n%4d  %s"):format(line.number, line.text) or "")
    bottom = banner(
      "The save was not taken; the old code goes on.\n" .. text,
      bottom,
      width,
      style.bad_panel
    )
  end
  -- On the error screen, a panel's colour would not set them off from the locals below.
  local notices, color = terminal.notices(), session.failure and style.button or style.panel
  for i = #notices, 1, -1 do
    bottom = banner(notices[i].text, bottom, width, color)
  end
  return bottom
end

---@param width integer
---@param height integer
---@param selection graze.Selection
---@return graze.Inspection
local function inspect(width, height, selection)
  if session.is_loaded then
    local pointer = controls.pointer
    local ok, inspection = terminal.muted(
      bridge.call,
      bridge.limits.load,
      "runtime.overlay.worlds",
      "draw",
      pointer.x,
      pointer.y,
      selection
    )
    if ok then
      return inspection
    elseif inspection.kind == "quit" then
      session.fail(inspection)
    else
      terminal.warn("the overlay cannot show the worlds: " .. inspection.summary)
    end
    controls.shows_overlay = false
    session.is_loaded = game.alive() or session.go_back(session.frame)
    -- The failure has closed the list.
    draw_list.begin("overlay", width, height)
  end
  return { layers = {}, shapes = 0 }
end

function screen.draw()
  local scene = session.description or { width = LAYOUT_WIDTH, height = LAYOUT_HEIGHT }
  local scale = math.min(scene.width / LAYOUT_WIDTH, scene.height / LAYOUT_HEIGHT) ^ 0.8
  local width, height = scene.width / scale, scene.height / scale
  -- First, as it plays frames, and they draw.
  local selection = controls.shows_overlay and predict() or {}
  widgets.scale = scale
  widgets.clear()
  camera_state.set_size(scene.width, scene.height)
  draw_list.begin("overlay", scene.width, scene.height)
  local inspection = controls.shows_overlay
    and not menu.is_open
    and inspect(scene.width, scene.height, selection)
  if touch.is_shown() then
    draw.camera()
    touch.draw()
  end
  draw.camera(width / 2, height / 2, scale)
  -- With the overlay on, the last good frame matters more than the whole report.
  if menu.is_open then
    require "runtime.mods.menu_view"(width, height, scale)
    height = height - 36
  elseif session.failure and not inspection then
    draw_failure(session.failure, width, height)
    height = height - 40
  elseif (inspection or controls.paused) and controls.has_tools() and history.oldest() then
    height = height - scrubber.HEIGHT
    scrubber.draw(width, height)
  end
  if console.is_open and not menu.is_open then
    height = console.draw(width, height, session.failure ~= nil)
  end
  if inspection and session.failure then
    height = banner(session.failure.summary, height - 4, width, style.bad_panel) + 4
  end
  local bottom = draw_banners(width, height - 4)
  if not (menu.is_open or session.failure and not inspection) then
    plots.draw(width)
  end
  if inspection then
    inspector.draw(bottom + 4)
    panel.draw(inspection, width, height)
  end
  draw_list.commit()
end

return screen
