-- Checks the arguments of the API functions that are written in Lua.
local sorted_keys = require "runtime.util.sorted_keys"
local wording = require "runtime.util.wording"

local check = {}

local LIMIT = 1e15

---@param value any
---@return string
function check.describe(value)
  if value ~= value then
    return "NaN"
  elseif type(value) == "string" then
    return "'" .. value:sub(1, 60) .. "'"
  end
  return type(value) == "number" and tostring(value) or type(value)
end

---Raises "bad x in 'camera' (expected a number, got nil)".
---@param caller string
---@param name string
---@param wanted string
---@param value any
function check.refuse(caller, name, wanted, value)
  local got = check.describe(value)
  error(("bad %s in '%s' (expected %s, got %s)"):format(name, caller, wanted, got), 0)
end

---@param caller string
---@param name string
---@param value any
---@param least? number
---@param most? number
---@return number
function check.number(caller, name, value, least, most)
  least, most = least or -LIMIT, most or LIMIT
  if type(value) ~= "number" then
    check.refuse(caller, name, "a number", value)
  elseif value ~= value or value < least or value > most then
    check.refuse(caller, name, ("a number from %g to %g"):format(least, most), value)
  end
  return value
end

---@param caller string
---@param name string
---@param value any
---@param wanted type
function check.type(caller, name, value, wanted)
  if type(value) ~= wanted then
    check.refuse(caller, name, "a " .. wanted, value)
  end
  return value
end

---@param caller string
---@param position integer
---@param value any
---@param wanted type
---@return any
function check.argument(caller, position, value, wanted)
  if type(value) ~= wanted then
    wording.bad_argument(position, caller, wanted, value)
  end
  return value
end

---@param caller string
---@param position integer
---@param value any
---@return integer
function check.integer(caller, position, value)
  local integer = math.tointeger(check.argument(caller, position, value, "number"))
  if not integer then
    wording.bad_argument(position, caller, "a whole number", value)
  end
  return integer --[[@as integer]]
end

local NO_OPTIONS = {}

---Gives back a table of options, or for nil an empty one. Makes no garbage.
---@param caller string
---@param options any
---@param types table<string, string> For each option, the types that it may have.
---@return table
function check.options(caller, options, types)
  if options == nil then
    return NO_OPTIONS
  end
  for name, value in next, check.type(caller, "options", options, "table") do
    if not types[name] then
      local known = table.concat(sorted_keys(types), ", ")
      local hint = type(name) == "string" and wording.suggestion(name, types) or ""
      error(
        ("'%s' has no option %s (it has %s)%s"):format(caller, check.describe(name), known, hint),
        0
      )
    elseif not types[name]:find(type(value), 1, true) then
      check.refuse(caller, name, "a " .. types[name], value)
    end
  end
  return options
end

return check
