-- Finds each old table's and function's new self, by walking two images side by side.
local Image = require "runtime.reload.image"

---Each local that is the only one of its name in its file.
---@param image graze.Image
---@return table<string, graze.Cell|false>
local function cells_by_name(image)
  local cells = {}
  for _, cell in ipairs(image.cells) do
    local name = cell.source .. ":" .. cell.name
    cells[name] = cells[name] == nil and cell
  end
  return cells
end

---Enters the pairs of two programs into `selves`: tables, functions, shapes, worlds and locals.
---@param older graze.Program
---@param newer graze.Program
---@param selves table<any, any> Old to new.
return function(older, newer, selves)
  local old, new = assert(older.image), assert(newer.image)
  local tables, functions, tables_walked = {}, {}, 0

  local function offer(before, after, name)
    if before == nil or type(before) ~= type(after) or rawequal(before, after) then
      return
    elseif old.functions[before] and selves[before] ~= after then
      -- An alias may have been pointed elsewhere; a function follows the name it was defined by.
      if not selves[before] or name ~= nil and older:name_of(before) == name then
        selves[before], functions[#functions + 1] = after, before
      end
    elseif
      not selves[before] and (old.copies[before] and new.copies[after] or old.sums[before])
    then
      selves[before], tables[#tables + 1] = after, old.copies[before] and before or nil
    end
  end

  local function offer_entries(before, after)
    for key, value in pairs(before) do
      offer(value, after[selves[key] or key], key)
    end
  end

  local function walk_tables()
    while tables_walked < #tables do
      tables_walked = tables_walked + 1
      local before = tables[tables_walked]
      offer_entries(old.copies[before], new.copies[selves[before]])
      offer(old.metatables[before], new.metatables[selves[before]])
    end
  end

  local function offer_cell(before, after)
    if before and after and not selves[before] then
      selves[before] = after
      offer(before.value, after.value, before.name)
      walk_tables()
    end
  end

  -- Fields first: they name the objects, where a local may be a mere alias.
  offer_entries(old.modules, new.modules)
  offer_entries(old.globals, new.globals)
  walk_tables()
  local new_cells = cells_by_name(new)
  for name, cell in pairs(cells_by_name(old)) do
    offer_cell(cell, new_cells[name])
  end
  -- Locals that share a name are told apart by the functions that use them.
  for _, before in ipairs(functions) do
    local after, indexes = selves[before], {}
    for index, name in Image.upvalues(after) do
      indexes[name] = index
    end
    for index, name in Image.upvalues(before) do
      offer_cell(old:cell_at(before, index), indexes[name] and new:cell_at(after, indexes[name]))
    end
  end
end
