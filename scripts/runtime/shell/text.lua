-- Text files as editors really save them.
local text = {}

---@param bytes string After the byte order mark.
---@param format string For one unit.
---@return string
local function from_utf16(bytes, format)
  local characters, at = {}, 1
  while at < #bytes do
    local code = string.unpack(format, bytes, at)
    at = at + 2
    if code >= 0xD800 and code < 0xDC00 and at < #bytes then
      code = 0x10000 + (code - 0xD800 << 10) + (string.unpack(format, bytes, at) & 0x3FF)
      at = at + 2
    end
    characters[#characters + 1] = utf8.char(code)
  end
  return table.concat(characters)
end

---UTF-8 with no byte order mark, and with "\n" for each line's end.
---@param bytes string
---@return string
function text.decode(bytes)
  local mark = bytes:sub(1, 2)
  if mark == "\xFF\xFE" or mark == "\xFE\xFF" then
    bytes = from_utf16(bytes:sub(3), mark == "\xFF\xFE" and "<I2" or ">I2")
  end
  bytes = bytes:sub(1, 3) == "\xEF\xBB\xBF" and bytes:sub(4) or bytes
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
