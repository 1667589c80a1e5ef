-- A new table with the same entries. It runs no metamethod, and copies no metatable.

---@param source table
---@return table
return function(source)
  local copy = {}
  for key, value in next, source do
    copy[key] = value
  end
  return copy
end
