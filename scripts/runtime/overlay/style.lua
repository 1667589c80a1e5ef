-- The look that the overlay's parts share.
local style = {
  panel = "#12151ce8",
  solid = "#12151c",
  backdrop = "#12151cf4",
  text = "#e8ecf4",
  faint = "#8d97ab",
  button = "#2c3446",
  field = "#1e2430",
  good = "#6fdc8c",
  warning = "#ffd166",
  bad = "#ff7b72",
  bad_panel = "#4a1519f0",
}

style.LINE = 17

---Text options for the overlay's font, with these changes.
---@param changes? graze.TextOptions
---@return graze.TextOptions
function style.font(changes)
  local options = { font = "mono", size = 13 }
  for key, value in pairs(changes or {}) do
    options[key] = value
  end
  return options
end

---One line of at most this many letters: the first ones, or the last if `count` is negative.
---@param text string
---@param count integer
---@return string
function style.clip(text, count)
  text = text:gsub("%c", " ")
  if (utf8.len(text) or 0) <= math.abs(count) then
    return utf8.len(text) and text or text:sub(1, math.abs(count))
  end
  return count < 0 and text:sub(utf8.offset(text, count))
    or text:sub(1, utf8.offset(text, count + 1) - 1)
end

---@param value any
---@return string
function style.show(value)
  if math.type(value) == "float" then
    return ("%.6g"):format(value)
  end
  local kind = type(value)
  return (kind == "table" or kind == "function" or kind == "thread") and kind or tostring(value)
end

return style
