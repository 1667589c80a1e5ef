-- The loop's one door to the overlay and the developer's tools.
local files = require "host.files"
local lookup = require "runtime.files.lookup"
local controls = require "runtime.session.controls"
local session = require "runtime.session.session"
local terminal = require "runtime.session.terminal"

local tools = {}

local MAX_READS_PER_TICK = 256
local BYTE_ORDER_MARK = "\xef\xbb\xbf"

---What has come of stdin's next line; nil if that is not read.
---@type string?
local unfinished

---Loaded when first needed: most runs never open them.
local console, field, plots, widgets

local function load_parts()
  console, field = require "runtime.overlay.console", require "runtime.overlay.field"
  plots, widgets = require "runtime.overlay.plots", require "runtime.overlay.widgets"
end

---@param options graze.Options
function tools.start(options)
  unfinished = options.console and "" or nil
end

---@return graze.Area?
local function pick()
  return controls.shows_overlay and require("runtime.overlay.inspector").pick() or nil
end

---@param event table
---@return boolean # Whether the event was the tools', and so not the game's.
function tools.handle(event)
  local is_backquote = event[1] == "down" and event[2] == "grave"
  if
    not (
      controls.has_tools()
      and (console or is_backquote or controls.shows_overlay or controls.paused)
    )
  then
    return false
  end
  load_parts()
  if field.handle(event) or console.is_open and console.handle(event) then
    return true
  elseif
    is_backquote
    and (controls.shows_overlay or session.failure or not lookup.names_key("grave", "`"))
  then
    console.is_open = true
    return true
  end
  return widgets.handle(event, pick)
end

local function read_stdin()
  local pieces = { unfinished }
  local bytes
  repeat
    bytes = files.read_stdin()
    pieces[#pieces + 1] = bytes or "\n"
  until (bytes or "") == "" or #pieces > MAX_READS_PER_TICK
  local text = table.concat(pieces)
  local whole = text:match "^.*\n" or ""
  unfinished = bytes and text:sub(#whole + 1)
  for line in whole:gsub(BYTE_ORDER_MARK, ""):gmatch "[^\r\n]+" do
    if line:find "%S" and not session.quit then
      local answer, ok = require("runtime.session.probe").run_line(line)
      if not (ok or session.quit) then
        terminal.log("console: " .. answer)
      elseif ok and answer ~= "" then
        io.stdout:write(answer, "\n"):flush()
      end
    end
  end
end

---Call once a tick, before its frames.
function tools.tick()
  if unfinished then
    read_stdin()
  end
  if console then
    console.tick()
    widgets.tick()
    plots.sample()
    if not controls.shows_overlay then
      field.close()
    end
  end
end

---@return boolean
function tools.is_open()
  return controls.shows_overlay or console ~= nil and (console.is_open or plots.exist())
end

---@return boolean
function tools.is_typing()
  -- With the overlay on, a field may open at any click, and its first letter must not be lost.
  return controls.shows_overlay or console ~= nil and console.is_open
end

return tools
