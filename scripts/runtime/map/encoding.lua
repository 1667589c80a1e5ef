-- Turns text as editors save it into UTF-8.
local from_unicode = require "runtime.util.from_unicode"

local encoding = {}

-- Windows-1252 has these in 0x80..0x9f, and is Latin-1 above.
local WINDOWS = {
  utf8.codepoint(
    "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ",
    1,
    -1
  ),
}

---@param character string
---@return string
local function from_windows(character)
  return utf8.char(WINDOWS[character:byte() - 0x7f] or character:byte())
end

---@param bytes string
---@return string? text
---@return string? message
function encoding.to_utf8(bytes)
  bytes = from_unicode(bytes)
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
