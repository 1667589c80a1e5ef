-- Makes an edit to an earlier version of a file than the one that it was made to.
local align = require "runtime.reload.align"

---@param text string
---@return string[]
local function lines_of(text)
  local lines = {}
  for line in (text .. "\n"):gmatch "[^\n]*\n" do
    lines[#lines + 1] = line
  end
  return lines
end

---@param line string
---@return string
local function itself(line)
  return line
end

---@param base string[]
---@param other string[]
---@return table<integer, integer> # Where each line of the base is in the other, in rising order.
local function positions(base, other)
  local alignment, found, last = align.new(base, other), {}, 0
  alignment:by_key(itself)
  for i = 1, #base do
    local at, following = alignment.new_of[i], alignment.new_of[i + 1]
    -- A lone line that matches far ahead, such as an `end`, would hide all before it.
    if at and at > last and (at == last + 1 or following == at + 1 or i == #base) then
      found[i], last = at, at
    end
  end
  found[#base + 1] = #other + 1
  return found
end

---@param earlier string
---@param base string
---@param edited string What the edit made of `base`. Where both differ from that, this wins.
---@return string
return function(earlier, base, edited)
  local theirs, lines, ours = lines_of(earlier), lines_of(base), lines_of(edited)
  local in_theirs, in_ours, parts = positions(lines, theirs), positions(lines, ours), {}
  local from, from_theirs, from_ours = 1, 1, 1
  for i = 1, #lines + 1 do
    if in_theirs[i] and in_ours[i] then
      local new = table.concat(ours, "", from_ours, in_ours[i] - 1)
      local is_edited = new ~= table.concat(lines, "", from, i - 1)
      parts[#parts + 1] = is_edited and new
        or table.concat(theirs, "", from_theirs, in_theirs[i] - 1)
      parts[#parts + 1] = lines[i]
      from, from_theirs, from_ours = i + 1, in_theirs[i] + 1, in_ours[i] + 1
    end
  end
  return (table.concat(parts):sub(1, -2))
end
