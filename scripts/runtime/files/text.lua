-- Text files as editors really save them.
local to_utf8 = require "runtime.util.to_utf8"

local text = {}

---UTF-8 with no byte order mark, and with "\n" for each line's end.
---@param bytes string
---@return string? content
---@return string? problem
function text.decode(bytes)
  local content, problem = to_utf8(bytes)
  return content and content:find("\r", 1, true) and content:gsub("\r\n?", "\n") or content, problem
end

---@param content string
---@return fun(): integer?, string # Each line's number and text.
function text.lines(content)
  local number, next_line = 0, content:gmatch "([^\n]*)\n?"
  return function()
    local line = next_line()
    number = number + 1
    return line and number, line
  end
end

return text
