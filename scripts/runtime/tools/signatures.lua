-- How many arguments each of graze's functions reads, from the annotations that editors use.
local bundle = require "host.bundle"
local library = require "runtime.game.library"

local signatures = {}

---By the name of a class or a library, and then of a function. `...` counts as no limit.
---@type table<string, table<string, number>>
local declared = {}
signatures.declared = declared

---@param parameters string
---@return number
local function count(parameters)
  local flat = parameters:sub(2, -2):gsub("%b()", ""):gsub("%b{}", ""):gsub("%b<>", "")
  return flat:find "%.%.%." and math.huge or select(2, flat:gsub("[^,]+", ""))
end

for _, path in ipairs(bundle.paths()) do
  local most = 0
  for line in (path:find "^scripts/types/" and bundle.read(path) or ""):gmatch "[^\n]+" do
    local overload = line:match "^%-%-%-@overload fun(%b())"
    local owner, mark, name, parameters = line:match "^function ([%w_]+)([.:])([%w_]+)(%b())"
    most = overload and math.max(most, count(overload)) or most
    if owner then
      declared[owner] = declared[owner] or {}
      declared[owner][name], most = math.max(most, count(parameters) + (mark == ":" and 1 or 0)), 0
    end
  end
end

---@param object any
---@param name string
---@return any
local function index(object, name)
  return object[name]
end

---@param object userdata
---@return table<string, function>
function signatures.methods_of(object)
  local methods = {}
  for _, functions in next, declared do
    for name in next, functions do
      local ok, method = pcall(index, object, name)
      methods[name] = ok and type(method) == "function" and method or nil
    end
  end
  return methods
end

---@class graze.Signature
---@field name string
---@field count integer As its caller writes them.

---@return table<function, integer> limits For each function that is written in C.
---@return table<function, graze.Signature>
function signatures.limits()
  local box, world = library.Rect(0, 0, 1, 1), library.World()
  local owners = { graze = library, draw = library.draw, Shape = box, Rect = box, World = world }
  local limits, names = {}, {}
  for owner, object in next, owners do
    local is_method = type(object) == "userdata"
    for name, most in next, declared[owner] or {} do
      local _, callee = pcall(index, object, name)
      if type(callee) == "function" and most < math.huge then
        limits[callee] = math.max(most, limits[callee] or 0)
        names[callee] = { name = name, count = most - (is_method and 1 or 0) }
      end
    end
  end
  return limits, names
end

return signatures
