-- Turns text as editors save it into UTF-8.
local encoding = {}

-- Windows-1252 has these in 0x80..0x9f, and is Latin-1 above.
local WINDOWS = {
  utf8.codepoint(
    "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ",
    1,
    -1
  ),
}

---@param bytes string
---@param order "<"|">"
---@return string
local function from_utf16(bytes, order)
  local format, high = order .. "I2", nil
  return (
    bytes:gsub("..", function(pair)
      local unit = format:unpack(pair)
      if unit & 0xfc00 == 0xd800 then
        high = unit
        return ""
      elseif unit & 0xfc00 == 0xdc00 then
        unit = high and 0x10000 + (high - 0xd800 << 10) + unit - 0xdc00 or 0xfffd
      end
      high = nil
      return utf8.char(unit)
    end)
  )
end

---@param character string
---@return string
local function from_windows(character)
  return utf8.char(WINDOWS[character:byte() - 0x7f] or character:byte())
end

---@param bytes string
---@return string? text
---@return string? message
function encoding.to_utf8(bytes)
  if bytes:find("^\xff\xfe") or bytes:find("^[^\0]\0") then
    bytes = from_utf16(bytes, "<")
  elseif bytes:find("^\xfe\xff") or bytes:find("^\0[^\0]") then
    bytes = from_utf16(bytes, ">")
  end
  if bytes:find("^\xef\xbb\xbf") then
    bytes = bytes:sub(4)
  end
  if utf8.len(bytes) then
    return bytes
  end
  local declared = bytes:sub(1, 200):lower():match("<%?xml[^>]*encoding=[\"']([%w_-]+)") or "utf-8"
  if not (declared == "utf-8" or declared:find("1252$") or declared:find("8859%-1$")) then
    return nil, ("the encoding %s is not supported; save the file as UTF-8"):format(declared)
  end
  return (bytes:gsub("[\x80-\xff]", from_windows))
end

return encoding
