-- Puts a script's failure into words: `file:line: message`, then the user's frames.
local lookup = require "runtime.files.lookup"
local text = require "runtime.files.text"

local report = {}

local MAX_MESSAGE_BYTES, MAX_FRAMES = 4000, 12
local RUNAWAY_GROWTH_MIB = 48

---@class graze.Failure
---@field kind "error"|"hang"|"memory"|"crash"|"quit"
---@field owner integer Whose code was running.
---@field seconds number The time limit that was in force.
---@field stack { source: string, line: integer, name: string }[]
---@field locals string[][]? Of each frame of the stack, as `name = value`.
---@field message string?
---@field file string? Where it is reported.
---@field line integer?
---@field summary string `file:line: message`
---@field traceback string
---@field source string? The text of that file.

---Lua shortens a long path in a message to "...its/end.lua".
---@param short string
---@param hint string?
---@return string?
local function full_label(short, hint)
  local ending = short:match "^%.%.%.(.+)$"
  if lookup.scripts[short] or not ending then
    return lookup.scripts[short] and short
  elseif hint and hint:sub(-#ending) == ending then
    return hint
  end
  for label in pairs(lookup.scripts) do
    if label:sub(-#ending) == ending then
      return label
    end
  end
end

---@param failure graze.Failure
---@param limits graze.Limits
---@param growth integer By how many bytes memory grew during the call.
---@return string
local function cause(failure, limits, growth)
  if failure.kind == "hang" then
    local flag = failure.seconds == limits.load and "--load-limit" or "--time-limit"
    local is_hungry = growth >> 20 > RUNAWAY_GROWTH_MIB
    local words = "stopped after the time limit of %.3g s%s: an endless loop? (%s changes it)"
    return words:format(
      failure.seconds,
      is_hungry and (", with memory up by %d MiB"):format(growth >> 20) or "",
      flag
    )
  elseif failure.kind == "memory" then
    local limit = failure.owner == 0 and limits.memory or limits.memory // 4
    return ("out of memory: the limit is %d MiB (--memory-limit changes it)"):format(limit)
  elseif failure.kind == "crash" then
    return "the script made the Lua interpreter fault"
  end
  -- The runtime's own position would tell the user nothing.
  return (tostring(failure.message):sub(1, MAX_MESSAGE_BYTES):gsub("^%[graze%] [%w_.]+:%d+: ", ""))
end

---@param stack { source: string, line: integer, name: string }[]
---@return string
local function traceback(stack)
  local lines = { #stack > 0 and "stack traceback:" or nil }
  for i = 1, math.min(#stack, MAX_FRAMES) do
    local frame = stack[i]
    local is_unnamed = frame.name == "" or frame.name == "callee" -- what the sandbox calls any
    local name = is_unnamed and "a function" or ("function '%s'"):format(frame.name)
    name = frame.name == "(main chunk)" and "main chunk" or name
    lines[i + 1] = ("\t%s:%d: in %s"):format(frame.source, frame.line, name)
  end
  lines[#lines + 1] = #stack > MAX_FRAMES and "\t..." or nil
  return table.concat(lines, "\n")
end

---Fills in the failure's file, line, summary and traceback.
---@param failure graze.Failure
---@param limits graze.Limits
---@param growth integer
---@param file string? The file that would not compile, or that returned the wrong thing.
---@return graze.Failure
function report.complete(failure, limits, growth, file)
  local message, top = cause(failure, limits, growth), failure.stack[1]
  local short, line, rest = message:match "^([^\n]-):(%d+): (.*)$"
  local label = short and full_label(short, file or top and top.source)
  if label then
    failure.file, failure.line, message = label, math.tointeger(tonumber(line)), rest
  elseif top then
    failure.file, failure.line = top.source, top.line
  end
  local position = failure.file and ("%s:%s: "):format(failure.file, failure.line) or ""
  failure.summary, failure.traceback = position .. message, traceback(failure.stack)
  failure.file = failure.file or file
  failure.source = lookup.scripts[failure.file] and lookup.scripts[failure.file].source
  return failure
end

---@param failure graze.Failure
---@return string
function report.whole(failure)
  return failure.summary .. (failure.traceback ~= "" and "\n" .. failure.traceback or "")
end

---The lines of source around the failure.
---@param failure graze.Failure
---@param reach integer
---@return { number: integer, text: string }[]
function report.excerpt(failure, reach)
  local lines = {}
  for number, line in text.lines(failure.source or "") do
    if failure.line and failure.source and math.abs(number - failure.line) <= reach then
      lines[#lines + 1] = { number = number, text = line:sub(1, 200):gsub("\t", "  ") }
    end
  end
  return lines
end

return report
