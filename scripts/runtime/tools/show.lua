-- Values in words: as Lua would write them, cut short where they are long or deep.
local objects = require "runtime.game.userdata_kinds"
local fields = require "runtime.tools.fields"

local show = {}

local LINE, MAX_STRING, MAX_KEYS = 88, 200, 40

---@param key any
---@return boolean
function show.is_name(key)
  return type(key) == "string" and key:find "^[%a_][%w_]*$" ~= nil
end

---One line, with nothing of what a table holds.
---@param value any
---@return string
function show.briefly(value)
  if type(value) == "string" then
    local text = ("%q"):format(value:sub(1, MAX_STRING)):gsub("\\\n", "\\n")
    text = utf8.len(text) and text or text:gsub("[\x80-\xff]", "?")
    return text .. (#value > MAX_STRING and ("... (%d bytes)"):format(#value) or "")
  elseif type(value) == "table" then
    return next(value) == nil and "{}"
      or rawlen(value) > 0 and ("{%d item%s}"):format(
        rawlen(value),
        rawlen(value) > 1 and "s" or ""
      )
      or "{...}"
  elseif type(value) == "function" then
    local info = debug.getinfo(value, "S")
    local is_users = info.source:sub(1, 1) == "@"
    return is_users and ("function %s:%d"):format(info.short_src, info.linedefined) or "function"
  elseif type(value) == "thread" then
    return coroutine.status(value) .. " coroutine"
  elseif objects.is_world(value) then
    return ("World of %d"):format(#value)
  elseif type(value) == "userdata" then
    local name = rawget(debug.getmetatable(value) or {}, "__name")
    return objects.is_shape(value) and tostring(value)
      or type(name) == "string" and name
      or "userdata"
  end
  return tostring(value)
end

---@param value any
---@param depth integer
---@param indent string? nil keeps it to one line.
---@param open table<table, true> The tables that it is within.
---@return string
local function write(value, depth, indent, open)
  if type(value) ~= "table" or depth == 0 or open[value] or next(value) == nil then
    return show.briefly(value)
  end
  open[value] = true
  local parts, inner = {}, indent and indent .. "  "
  local keys, has_more = fields.keys(value, indent and MAX_KEYS or 6)
  for i, key in ipairs(keys) do
    local label = key == i and ""
      or show.is_name(key) and key .. " = "
      or "[" .. show.briefly(key) .. "] = "
    parts[i] = label .. write(rawget(value, key), depth - 1, depth > 2 and inner or nil, open)
  end
  open[value], parts[#parts + 1] = nil, has_more and "..." or nil
  local line = "{ " .. table.concat(parts, ", ") .. " }"
  if not indent or #line + #indent <= LINE and not line:find "\n" then
    return line
  end
  return "{\n" .. inner .. table.concat(parts, ",\n" .. inner) .. ",\n" .. indent .. "}"
end

---@param value any
---@return string
function show.fully(value)
  return write(value, 3, "", {})
end

---@param value any
---@return string
function show.in_line(value)
  return write(value, 1, nil, {})
end

return show
