-- The regular expressions of world files, as far as Lua's patterns can say the same.
local name_pattern = {}

local CLASSES = { d = "0-9", w = "%w_", s = "%s", D = "%D", S = "%S" }

---@param letter string What follows a backslash.
---@return string? # For use between brackets.
local function escaped(letter)
  return CLASSES[letter] or letter:find("^%p$") and "%" .. letter or nil
end

---@param regexp string
---@param at integer
---@return string? pattern For one character.
---@return integer next
local function read_atom(regexp, at)
  local first, set = regexp:sub(at, at), regexp:match("^%[(.-[^\\])%]", at)
  if set then
    local is_known = not set:find("[", 1, true)
    local members = set:gsub("([\\%%])(.?)", function(sign, letter)
      local member = sign == "%" and "%%" .. letter or escaped(letter)
      is_known = is_known and member ~= nil
      return member
    end)
    return is_known and "[" .. members .. "]" or nil, at + #set + 2
  elseif first == "\\" then
    local member = escaped(regexp:sub(at + 1, at + 1))
    return member and "[" .. member .. "]", at + 2
  elseif first:find("[|*+?{[^$]") then
    return nil, at
  end
  return first == "." and first or first:gsub("%p", "%%%0"), at + 1
end

---@param regexp string
---@param at integer
---@param atom string
---@return string pattern
---@return integer next
local function read_repeat(regexp, at, atom)
  local sign, lazy = regexp:match("^([*+])(%??)", at)
  local least, comma, most, after = regexp:match("^{(%d%d?)(,?)(%d?%d?)}()", at)
  if sign then
    return (sign == "+" and atom or "") .. atom .. (lazy == "" and "*" or "-"), at + 1 + #lazy
  elseif least and comma ~= "" and most == "" then
    return atom:rep(least + 1) .. "*", after
  elseif least then
    local optional = most == "" and 0 or most - least
    return atom:rep(least + 0) .. (atom .. "?"):rep(optional), after
  elseif regexp:sub(at, at) == "?" then
    return atom .. "?", at + 1
  end
  return atom, at
end

---@param regexp string
---@return (fun(name: string): number?, number?)? match Gives a name's two numbers.
---@return string? expected What the expression should have been.
function name_pattern.compile(regexp)
  local start, body, finish = regexp:match("^(%^?)(.-)(%$?)$")
  local parts, groups, at = { start }, "", 1
  while at <= #body do
    local part = body:match("^[()]", at)
    if part then
      groups, at = groups .. part, at + 1
    else
      local atom, after = read_atom(body, at)
      if not atom then
        return nil, "made of characters, sets, repeats and two groups; or else list the maps"
      end
      part, at = read_repeat(body, after, atom)
    end
    parts[#parts + 1] = part
  end
  if groups ~= "()()" then
    return nil, "one with two groups, for x and y"
  end
  local pattern = table.concat(parts) .. finish
  return function(name)
    local x, y = name:match(pattern)
    return x and (tonumber(x, 10) or 0), y and (tonumber(y, 10) or 0)
  end
end

return name_pattern
