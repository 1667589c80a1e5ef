-- Gives each captured local an identity. A cell is a closure whose only upvalue is that local.
local cells = {}

---@type table<lightuserdata, function>
local by_id = setmetatable({}, { __mode = "v" })

---@class graze.CellName
---@field name string
---@field source string

---@type table<function, graze.CellName>
cells.names = setmetatable({}, { __mode = "k" })

---@param closure function
---@param index integer
---@return function?
function cells.find(closure, index)
  return by_id[debug.upvalueid(closure, index)]
end

---@param closure function
---@param index integer
---@return function
function cells.of(closure, index)
  local cell = cells.find(closure, index)
  if not cell then
    local value = nil
    function cell()
      return value
    end
    debug.upvaluejoin(cell, 1, closure, index)
    by_id[debug.upvalueid(closure, index)] = cell
    local name = debug.getupvalue(closure, index)
    cells.names[cell] = { name = name, source = debug.getinfo(closure, "S").source }
  end
  return cell
end

---Forgets cells that have been given up for others.
---@param successors table<any, any>
function cells.forget(successors)
  for id, cell in next, by_id do
    if successors[cell] then
      by_id[id], cells.names[cell] = nil, nil
    end
  end
end

return cells
