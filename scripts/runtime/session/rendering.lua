-- Paints the last frame drawn. That is after the game's call, so it has a time limit of its own.
local window = require "host.window"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local mod_list = require "runtime.mods.mod_list"
local session = require "runtime.session.session"

local rendering = {}

---A scene with no mods is trusted to take its time.
---@return number
local function limit()
  return #mod_list.all > 0 and bridge.limits.frame or 0
end

---@return string
local function complaint()
  local text = "takes longer to paint than the time limit of %.3g s (--time-limit changes it)"
  return text:format(limit())
end

---@param owner integer
---@return boolean # Whether that was a mod, and the frame has been drawn again without it.
local function switch_off(owner)
  local mod = mod_list.by_id(owner)
  if not (mod and mod.rank and not mod.failure and session.is_loaded) then
    return false
  end
  mod_list.switch_off(mod, ("%s: what it draws %s"):format(mod.label, complaint()))
  session.next_version(false)
  local failure = session.update "mods"
  if failure then
    session.fail(failure)
  end
  session.redraw()
  return true
end

function rendering.present()
  local slowest = window.present(limit())
  if slowest and not switch_off(slowest) then
    terminal.warn("the picture is unfinished: it " .. complaint())
  end
end

---@param file string
---@param with_overlay? boolean
---@return true? written
---@return string? message
function rendering.screenshot(file, with_overlay)
  local seconds = limit()
  while true do
    local written, message, slowest = window.screenshot(file, with_overlay, seconds)
    if slowest == 0 then
      seconds = 0
    elseif not (slowest and switch_off(slowest)) then
      return written, message
    end
  end
end

return rendering
