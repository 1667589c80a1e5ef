local REPLACEMENT = "\u{fffd}"

---@param bytes string
---@param format string For one unit.
---@return string
local function from_utf16(bytes, format)
  local high
  local text = bytes:gsub("..?", function(pair)
    local unit, first = #pair == 2 and format:unpack(pair) or 0xfffd, high
    high = unit & 0xfc00 == 0xd800 and unit or nil
    if unit & 0xfc00 == 0xdc00 then
      return first and utf8.char(0x10000 + (first - 0xd800 << 10) + unit - 0xdc00) or REPLACEMENT
    end
    return (first and REPLACEMENT or "") .. (high and "" or utf8.char(unit))
  end)
  return high and text .. REPLACEMENT or text
end

---UTF-8 with no byte order mark, from UTF-8 or UTF-16. Other bytes stay as they are.
---@param bytes string
---@return string
return function(bytes)
  if bytes:find "^\xff\xfe" or bytes:find "^[^\0]\0" then
    bytes = from_utf16(bytes, "<I2")
  elseif bytes:find "^\xfe\xff" or bytes:find "^\0[^\0]" then
    bytes = from_utf16(bytes, ">I2")
  end
  return bytes:find "^\xef\xbb\xbf" and bytes:sub(4) or bytes
end
