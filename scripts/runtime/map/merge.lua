-- Joins the Rects of neighbouring cells: into runs along each row, then equal runs down the rows.
local merge = {}

---@class runtime.map.Block
---@field part runtime.map.Part
---@field column integer
---@field row integer
---@field columns integer
---@field rows integer

---@class runtime.map.Merger
---@field done runtime.map.Block[]
---@field row? integer
---@field runs runtime.map.Block[] Those of this row.
---@field open table<string, runtime.map.Block> By key: the run that the next cell may join.
---@field above table<string, table<integer, runtime.map.Block>> By key and column: the last block.

---@return runtime.map.Merger
function merge.new()
  return { done = {}, runs = {}, open = {}, above = {} }
end

---@param self runtime.map.Merger
local function end_row(self)
  for _, run in ipairs(self.runs) do
    local key = run.part.key --[[@as string]]
    local by_column = self.above[key] or {}
    local above = run.part.down and by_column[run.column]
    if above and above.row + above.rows == run.row and above.columns == run.columns then
      above.rows = above.rows + 1
    else
      self.above[key], by_column[run.column] = by_column, run
      table.insert(self.done, run)
    end
  end
  self.runs, self.open = {}, {}
end

---Cells must come row by row, from the left.
---@param self runtime.map.Merger
---@param part runtime.map.Part
---@param column integer
---@param row integer
---@param count integer More than 1 only for a part that spans its cell.
function merge.add(self, part, column, row, count)
  if row ~= self.row then
    end_row(self)
    self.row = row
  end
  local run = self.open[part.key]
  if run and part.across and run.column + run.columns == column then
    run.columns = run.columns + count
    return
  end
  run = { part = part, column = column, row = row, columns = count, rows = 1 }
  if part.key then
    self.open[part.key] = run
  end
  table.insert(part.key and self.runs or self.done, run)
end

---@param self runtime.map.Merger
---@return runtime.map.Block[]
function merge.finish(self)
  end_row(self)
  return self.done
end

return merge
