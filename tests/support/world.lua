-- For tests of the World: shapes are told apart by the names in their `data`.
local world = {}

function world.names(shapes)
  local names = {}
  for i, shape in ipairs(shapes) do
    names[i] = shape.data
  end
  return table.concat(names, " ")
end

function world.pairs(w)
  local names = {}
  for a, b in w:pairs() do
    names[#names + 1] = a.data .. b.data
  end
  return table.concat(names, " ")
end

function world.events(w)
  local lines = {}
  for kind, a, b in w:events() do
    lines[#lines + 1] = ("%s %s %s"):format(kind, a.data, b.data)
  end
  return table.concat(lines, ", ")
end

-- Two rounds: the first only runs a world's finalizer.
function world.collect()
  collectgarbage()
  collectgarbage()
end

return world
