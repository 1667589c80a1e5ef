-- Whether two values are one: NaN is itself, and 1 is not 1.0.

---@param a any
---@param b any
---@return boolean
return function(a, b)
  if type(a) == "number" and type(b) == "number" then
    return a == b and math.type(a) == math.type(b) or a ~= a and b ~= b
  end
  return rawequal(a, b)
end
