-- Reads the parts of what string.dump gives in Lua 5.4: see its ldump.c.

local HEADER_BYTES = 31
local INTEGER, FLOAT, SHORT_STRING, LONG_STRING = 3, 19, 4, 20

---@class graze.DumpReader
---@field dump string
---@field at integer
local Reader = {}
Reader.__index = Reader

---Starts after the header, at the outermost function's count of upvalues.
---@param dump string
---@return graze.DumpReader
function Reader.new(dump)
  return setmetatable({ dump = dump, at = HEADER_BYTES + 1 }, Reader)
end

---@param first integer
---@return string # What has been read from there on.
function Reader:since(first)
  return self.dump:sub(first, self.at - 1)
end

---@param bytes integer
---@return string
function Reader:take(bytes)
  self.at = self.at + bytes
  return self:since(self.at - bytes)
end

---@return integer
function Reader:byte()
  self.at = self.at + 1
  return self.dump:byte(self.at - 1)
end

---@return integer
function Reader:size()
  local value = 0
  repeat
    local byte = self:byte()
    value = value << 7 | byte & 0x7f
  until byte >= 0x80
  return value
end

---@return string # Empty if it was left out.
function Reader:text()
  return self:take(math.max(self:size() - 1, 0))
end

---@return table<string, true> # The constants that are strings.
function Reader:constants()
  local strings = {}
  for _ = 1, self:size() do
    local tag = self:byte()
    if tag == INTEGER or tag == FLOAT then
      self.at = self.at + 8
    elseif tag == SHORT_STRING or tag == LONG_STRING then
      strings[self:text()] = true
    end
  end
  return strings
end

return Reader
