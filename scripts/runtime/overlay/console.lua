-- The console in the window: a line to type in, and what has been answered.
local draw = require "runtime.api.draw"
local style = require "runtime.overlay.style"
local widgets = require "runtime.overlay.widgets"
local probe = require "runtime.session.probe"

local console = { is_open = false }

local MAX_LINES, SHOWN_LINES, FEW_LINES, MAX_CANDIDATES = 500, 11, 4, 60
local REPEAT_TICKS, REPEAT_GAP = 24, 2
local LAST_LETTER, FIRST_LETTER = "[^\x80-\xBF]?[\x80-\xBF]*$", "^.?[\x80-\xBF]*"

---The line that is being typed, on each side of the caret.
local before, after = "", ""

---@type { text: string, color: string }[]
local lines =
  { { text = "state, scene and graze are in scope. Tab completes.", color = style.faint } }
local entered, recalled, scrolled = {}, 1, 0
local columns, page = 96, SHOWN_LINES
local held_key, held_ticks = nil, 0

---@param text string
---@param color string
local function add(text, color)
  for line in text:gmatch "[^\n]+" do
    line = style.clip(line, 20 * columns)
    repeat
      local part = style.clip(line, columns)
      lines[#lines + 1], line = { text = part, color = color }, line:sub(#part + 1)
    until line == ""
  end
  lines, scrolled = table.move(lines, math.max(1, #lines - MAX_LINES + 1), #lines, 1, {}), 0
end

local function submit()
  local line = before .. after
  if line:find "%S" then
    entered[#entered + 1] = line ~= entered[#entered] and line or nil
    before, after, recalled = "", "", #entered + 1
    add("> " .. line, style.faint)
    local answer, ok, printed = probe.run_line(line)
    add(printed, style.text)
    add(answer, ok and style.good or style.bad)
  end
end

local function complete()
  local names, stem = probe.complete(before)
  local common = names[1] or stem
  for _, name in ipairs(names) do
    while name:sub(1, #common) ~= common do
      common = common:sub(1, -2)
    end
  end
  if #names > 1 and common == stem then
    add(table.concat(names, "  ", 1, math.min(#names, MAX_CANDIDATES)), style.faint)
  end
  before = before .. common:sub(#stem + 1)
end

---@param step integer
local function recall(step)
  recalled = math.max(1, math.min(#entered + 1, recalled + step))
  before, after = entered[recalled] or "", ""
end

---@param count integer
local function scroll(count)
  scrolled = math.max(0, math.min(#lines - page, scrolled - count))
end

local function close()
  console.is_open, held_key = false, nil
end

-- stylua: ignore
local KEYS = {
  ["return"] = submit, kp_enter = submit, tab = complete, escape = close, grave = close,
  up = function() recall(-1) end,
  down = function() recall(1) end,
  pageup = function() scroll(-page) end,
  pagedown = function() scroll(page) end,
  backspace = function() before = before:gsub(LAST_LETTER, "", 1) end,
  delete = function() after = after:gsub(FIRST_LETTER, "", 1) end,
  left = function()
    before, after = before:gsub(LAST_LETTER, "", 1), before:match(LAST_LETTER) .. after
  end,
  right = function()
    before, after = before .. after:match(FIRST_LETTER), after:gsub(FIRST_LETTER, "", 1)
  end,
  home = function() before, after = "", before .. after end,
  ["end"] = function() before, after = before .. after, "" end,
}

local REPEATS = { backspace = true, delete = true, left = true, right = true }

---@param event table
---@return boolean # Whether the event was the console's. A release is the game's, so no key sticks.
function console.handle(event)
  if event[1] == "text" then
    -- The key that opened it may be typed too.
    before = before .. (event[2] == 96 and before == "" and "" or utf8.char(event[2]))
    return true
  elseif event[1] == "up" and event[2] == held_key then
    held_key = nil
  end
  local is_key = event[1] == "down" and not event[2]:find "^mouse" and not event[2]:find "^pad%d"
  if is_key and KEYS[event[2]] then
    held_key, held_ticks = REPEATS[event[2]] and event[2] or nil, 0
    KEYS[event[2]]()
  end
  return is_key
end

function console.tick()
  held_ticks = held_ticks + 1
  if held_key and held_ticks > REPEAT_TICKS and held_ticks % REPEAT_GAP == 0 then
    KEYS[held_key]()
  end
end

---@param width number
---@param bottom number
---@param is_small boolean Whether to leave room for the error screen.
---@return number # Its top.
function console.draw(width, bottom, is_small)
  page = is_small and FEW_LINES or SHOWN_LINES
  local font, shown = style.font(), math.min(#lines, page)
  scroll(0)
  local letter, height = draw.text_size("m", font), (shown + 1) * style.LINE + 16
  local top = bottom - height
  columns = math.max(8, math.floor((width - 24) / letter))
  widgets.add { x = 0, y = top, w = width, h = height, scroll = scroll }
  draw.rect(0, top, width, height, style.solid)
  draw.rect(0, top, width, 1, style.button)
  for i = 1, shown do
    local line = lines[#lines - shown - scrolled + i]
    draw.text(line.text, 12, top + 4 + (i - 1) * style.LINE, line.color, font)
  end
  local y, start = bottom - style.LINE - 5, "> " .. style.clip(before, 4 - columns)
  draw.rect(0, y - 3, width, style.LINE + 8, style.field)
  draw.text(style.clip(start .. after, columns), 12, y, style.text, font)
  draw.rect(12 + draw.text_size(start, font), y, 2, style.LINE - 1, style.warning)
  return top
end

return console
