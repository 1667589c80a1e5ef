-- Pieces of messages.
local edit_distance = require("host.spelling").edit_distance

local wording = {}

---" (did you mean 'x'?)" if a key of `known` is close to the word, else "".
---@param word string
---@param known table
---@return string
function wording.suggestion(word, known)
  local best, least = nil, math.min(3, #word // 2 + 1)
  for name in pairs(known) do
    if type(name) == "string" and math.abs(#name - #word) < least then
      local distance = edit_distance(word, name)
      if distance < least then
        best, least = name, distance
      end
    end
  end
  return best and (" (did you mean '%s'?)"):format(best) or ""
end

---A value as a message shows it. Runs none of the value's own code.
---@param value any
---@return string
function wording.value(value)
  local kind = type(value)
  if kind == "string" then
    return "'" .. value:sub(1, 80) .. "'"
  end
  local is_plain = kind == "number" or kind == "boolean" or kind == "nil"
  return is_plain and tostring(value) or "a " .. kind
end

---Raises the error for an argument, in the words of Lua's own libraries.
---@param position integer
---@param name string
---@param expected string
---@param got any
function wording.bad_argument(position, name, expected, got)
  local text = "bad argument #%d to '%s' (%s expected, got %s)"
  error(text:format(position, name, expected, wording.value(got)), 0)
end

return wording
