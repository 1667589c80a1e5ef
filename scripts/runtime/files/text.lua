-- Text files as editors really save them.
local from_unicode = require "runtime.util.from_unicode"

local text = {}

---UTF-8 with no byte order mark, and with "\n" for each line's end.
---@param bytes string
---@return string
function text.decode(bytes)
  bytes = from_unicode(bytes)
  return bytes:find("\r", 1, true) and bytes:gsub("\r\n?", "\n") or bytes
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
