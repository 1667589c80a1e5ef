-- The variables of each function that was running when a script failed.
local script = require "host.script"
local show = require "runtime.tools.show"

local locals = {}

local MAX_FRAMES, MAX_LEVELS = 12, 100

---By name, innermost function first; upvalues too. Only in a game that has not been rolled back.
---@type table<string, any>[]?
locals.frames = nil

---@param thread thread
---@param level integer
---@param closure function
---@return table<string, any> values
---@return string[] lines
local function read_frame(thread, level, closure)
  local values, lines = {}, {}
  for i = 1, debug.getinfo(closure, "u").nups do
    local name, value = debug.getupvalue(closure, i)
    values[name] = name ~= "_ENV" and value or nil
  end
  -- For the running thread, levels count from here.
  level = thread == coroutine.running() and level + 1 or level
  for i = 1, math.maxinteger do
    local name, value = debug.getlocal(thread, level, i)
    if not name then
      break
    elseif name:sub(1, 1) ~= "(" then
      values[name], lines[#lines + 1] = value, name .. " = " .. show.in_line(value)
    end
  end
  return values, lines
end

---Called by the host before the stack unwinds.
---@param ... thread Those that are active, innermost first.
---@return true
function locals.capture(...)
  local frames, shown = {}, {}
  for _, thread in ipairs { ... } do
    for level = 0, MAX_LEVELS do
      local call = #frames < MAX_FRAMES and debug.getinfo(thread, level, "Sf")
      if call and call.source:sub(1, 1) == "@" then
        local at = #frames + 1
        frames[at], shown[at] = read_frame(thread, level, call.func)
      end
    end
  end
  locals.frames = frames
  script.ask("note_locals", shown)
  return true
end

return locals
