local iconv = require "host.iconv"

local MARKS = { ["\xff\xfe"] = "UTF-16LE", ["\xfe\xff"] = "UTF-16BE" }

---A file's text, with no byte order mark. Its encoding is UTF-8 unless the file names another.
---@param bytes string
---@param declared? string The encoding that the file's own header names.
---@return string? text
---@return string? problem
return function(bytes, declared)
  local encoding = MARKS[bytes:sub(1, 2)] or declared
  local text = not encoding and bytes or iconv(bytes, encoding)
  if not text or text:sub(1, 4):find "\0" then
    return nil, "its encoding cannot be read; save the file as UTF-8"
  end
  return text:sub(1, 3) == "\xef\xbb\xbf" and text:sub(4) or text
end
