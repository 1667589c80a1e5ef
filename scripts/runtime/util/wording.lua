-- Pieces of messages.
local wording = {}

---@param a string
---@param b string
---@return integer
local function edit_distance(a, b)
  local above = {}
  for j = 0, #b do
    above[j] = j
  end
  for i = 1, #a do
    local row = { [0] = i }
    for j = 1, #b do
      local change = a:byte(i) == b:byte(j) and 0 or 1
      row[j] = math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + change)
    end
    above = row
  end
  return above[#b]
end

---" (did you mean 'x'?)" if a key of `known` is close to the word, else "".
---@param word string
---@param known table
---@return string
function wording.suggestion(word, known)
  local best, least = nil, math.min(3, #word // 2 + 1)
  for name in pairs(known) do
    if type(name) == "string" and math.abs(#name - #word) < least then
      local distance = edit_distance(word:lower(), name:lower())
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
