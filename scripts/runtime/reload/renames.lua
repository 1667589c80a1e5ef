-- Finds the names that a save has replaced: gone from a file, with a new one in the same places.
local align = require "runtime.reload.align"

local NAME = "[.:]?%f[%w_][%a_][%w_]*"

-- One place may be a thing that was taken out and another that was put in.
local LEAST_PLACES = 2

---@param text string
---@return string[] lines Without comments, and with a dot before each field or method.
---@return table<string, true> names
local function read(text)
  local lines, names = {}, {}
  text = text:gsub("%-%-[^\n]*", ""):gsub("%.%.", " .. "):gsub(":", ".")
  for line in text:gmatch "%S[^\r\n]*" do
    lines[#lines + 1] = line
  end
  for name in text:gmatch(NAME) do
    names[name] = true
  end
  return lines, names
end

---@param lines string[]
---@param known table<string, true> The names of the other version.
---@return { form: string, names: string[] }[] # Each name that it lacks, with the text round it.
local function places_of_others(lines, known)
  local places = {}
  for _, line in ipairs(lines) do
    local names = {}
    local form = line:gsub(NAME, function(name)
      names[#names + 1] = not known[name] and name or nil
      return not known[name] and (name:find "^%." and ".\0" or "\0")
    end)
    -- The numbers beside a name may have been tuned in the same save.
    places[#places + 1] = names[1] and { form = form:gsub("%f[%w_]%d[%d.]*", "0"), names = names }
  end
  return places
end

---@param versions [string, string][] Each edited file, before and after.
---@return table<string, string> # The new name for each old one; a field's begin with a dot.
return function(versions)
  local new_of, old_of, counts = {}, {}, {}
  for _, texts in ipairs(versions) do
    local old_lines, old_names = read(texts[1])
    local new_lines, new_names = read(texts[2])
    local olds, news =
      places_of_others(old_lines, new_names), places_of_others(new_lines, old_names)
    local alignment = align.new(olds, news)
    alignment:by_key(function(place)
      return place.form
    end)
    for i, j in next, alignment.new_of do
      for k, old in ipairs(olds[i].names) do
        local new = news[j].names[k]
        -- false, for a name that has two partners.
        new_of[old] = (new_of[old] == nil or new_of[old] == new) and new
        old_of[new] = (old_of[new] == nil or old_of[new] == old) and old
        counts[old] = (counts[old] or 0) + 1
      end
    end
  end
  for old, new in next, new_of do
    new_of[old] = counts[old] >= LEAST_PLACES and old_of[new] and new or nil
  end
  return new_of
end
