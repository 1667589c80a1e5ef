-- Checks what scripts pass to the map functions.
local wording = require "runtime.wording"

local arguments = {}

---@param name string
---@param position integer
---@param value any
---@param expected string
function arguments.check(name, position, value, expected)
  if type(value) ~= expected then
    wording.bad_argument(position, name, expected, value)
  end
end

---@param name string
---@param position integer
---@param value any
---@return integer
function arguments.integer(name, position, value)
  arguments.check(name, position, value, "number")
  local integer = math.tointeger(value)
  if not integer then
    wording.bad_argument(position, name, "a whole number", value)
  end
  return integer --[[@as integer]]
end

---@param set table<string, any>
---@return string[]
function arguments.sorted_keys(set)
  local keys = {}
  for key in next, set do
    keys[#keys + 1] = type(key) == "string" and key or nil
  end
  table.sort(keys)
  return keys
end

---A checked copy of a table of options.
---@param name string
---@param options any
---@param types table<string, string> For each option, the types that it may have.
---@return table
function arguments.options(name, options, types)
  if options ~= nil and type(options) ~= "table" then
    error(("the options of '%s' must be a table, got %s"):format(name, type(options)), 0)
  end
  local checked = {}
  for key, value in next, options or checked do
    if not types[key] then
      local known = table.concat(arguments.sorted_keys(types), ", ")
      error(("'%s' has no option '%s' (it has %s)"):format(name, key, known), 0)
    elseif not types[key]:find(type(value), 1, true) then
      error(
        ("option '%s' of '%s' must be a %s, got %s"):format(key, name, types[key], type(value)),
        0
      )
    end
    checked[key] = value
  end
  return checked
end

return arguments
