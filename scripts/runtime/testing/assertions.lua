-- The checks of graze.test. Each raises an error that says what was expected and what was found.
local wording = require "runtime.util.wording"

local assertions = {}

local DEFAULT_TOLERANCE = 1e-9

---@param value any
---@return string
local function show(value)
  if math.type(value) == "float" and tonumber(tostring(value)) ~= value then
    return ("%.17g"):format(value)
  end
  return type(value) == "userdata" and tostring(value) or wording.value(value)
end

---@param what any
---@param message string
local function fail(what, message)
  error(what == nil and message or tostring(what) .. ": " .. message, 0)
end

---@param value any
---@return string? # The same for shapes of the same outline.
local function outline_of(value)
  local is_shape, kind = pcall(function()
    return type(value) == "userdata" and value.kind
  end)
  if is_shape and kind then
    local numbers = kind == "circle" and { value.x, value.y } or value:points()
    numbers[#numbers + 1] = (kind == "circle" or kind == "capsule") and value.radius or nil
    for i, number in ipairs(numbers) do
      numbers[i] = show(number + 0.0)
    end
    return kind .. " " .. table.concat(numbers, " ")
  end
end

---@param actual any
---@param expected any
---@param where string
---@param compared table<table, table<table, true>> The pairs met so far, so that cycles end.
---@return string? # The first difference.
local function difference(actual, expected, where, compared)
  if actual == expected or outline_of(actual) and outline_of(actual) == outline_of(expected) then
    return nil
  elseif type(actual) ~= "table" or type(expected) ~= "table" then
    local place = where == "" and "" or " at " .. where
    return ("expected %s%s, got %s"):format(show(expected), place, show(actual))
  end
  compared[actual] = compared[actual] or {}
  if compared[actual][expected] then
    return nil
  end
  compared[actual][expected] = true
  for _, keys in ipairs { expected, actual } do
    for key in pairs(keys) do
      local is_name = type(key) == "string" and key:find "^[%a_][%w_]*$"
      local step = is_name and "." .. key or "[" .. show(key) .. "]"
      local found = difference(actual[key], expected[key], where .. step, compared)
      if found then
        return found
      end
    end
  end
end

function assertions.equal(actual, expected, what)
  local found = difference(actual, expected, "", {})
  if found then
    fail(what, found)
  end
end

function assertions.near(actual, expected, tolerance, what)
  tolerance = tolerance or DEFAULT_TOLERANCE
  if type(expected) ~= "number" then
    wording.bad_argument(2, "near", "a number", expected)
  elseif type(tolerance) ~= "number" then
    wording.bad_argument(3, "near", "a tolerance", tolerance)
  end
  local is_near = type(actual) == "number" and math.abs(actual - expected) <= tolerance
  if not is_near and actual ~= expected then
    local text = "expected %s to within %s, got %s"
    fail(what, text:format(show(expected), show(tolerance), show(actual)))
  end
end

function assertions.raises(action, text)
  if type(action) ~= "function" then
    wording.bad_argument(1, "raises", "a function", action)
  elseif text ~= nil and type(text) ~= "string" then
    wording.bad_argument(2, "raises", "a string", text)
  end
  local ok, problem = pcall(action)
  if ok then
    fail(nil, "expected an error, but there was none")
  elseif text and not tostring(problem):find(text, 1, true) then
    fail(nil, ("expected an error with '%s', got: %s"):format(text, tostring(problem)))
  end
end

return assertions
