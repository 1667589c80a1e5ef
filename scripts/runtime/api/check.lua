-- Checks the arguments of the API functions that are written in Lua.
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

local NO_OPTIONS = {}

---Makes a function that gives back a table of options, or an empty one, if it has only these keys.
---@param caller string
---@param names string[]
---@return fun(options: any): table
function check.options(caller, names)
  local known = {}
  for _, name in ipairs(names) do
    known[name] = true
  end
  return function(options)
    if options == nil then
      return NO_OPTIONS
    end
    for name in next, check.type(caller, "options", options, "table") do
      if not known[name] then
        local message = "'%s' has no option %s; the options are %s"
        error(message:format(caller, check.describe(name), table.concat(names, ", ")), 0)
      end
    end
    return options
  end
end

return check
