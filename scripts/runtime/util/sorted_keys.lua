---The keys that are strings, in order.
---@param set table
---@return string[]
return function(set)
  local keys = {}
  for key in next, set do
    keys[#keys + 1] = type(key) == "string" and key or nil
  end
  table.sort(keys)
  return keys
end
