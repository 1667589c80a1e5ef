-- Finds each old table's and function's new self, by walking two images side by side.
local pairing = {}

---Whether the line that defines a function holds this name.
---@param program graze.Program
---@param closure function
---@param name any
---@return boolean
local function is_defined_as(program, closure, name)
  local info = debug.getinfo(closure, "S")
  local number = 0
  for line in (program.sources[info.source] or ""):gmatch "([^\n]*)\n?" do
    number = number + 1
    if number == info.linedefined then
      return name == (line:match "function%s+[%w_.:]-([%w_]+)%s*%(" or line:match "([%w_]+)%s*=")
    end
  end
  return false
end

---Enters the pairs of two programs into `selves`.
---@param older graze.Program
---@param newer graze.Program
---@param selves table<any, any> Old object to new.
function pairing.match(older, newer, selves)
  local old, new = assert(older.image), assert(newer.image)
  local queue, walked = {}, 0

  local function offer(before, after, name)
    if before == nil or type(before) ~= type(after) or rawequal(before, after) then
      return
    elseif old.copies[before] and new.copies[after] and not selves[before] then
      selves[before], queue[#queue + 1] = after, before
    elseif old.functions[before] and selves[before] ~= after then
      -- An alias may have been pointed elsewhere; a function follows the name it was defined by.
      if not selves[before] or is_defined_as(older, before, name) then
        selves[before] = after
      end
    end
  end

  local function offer_entries(before, after)
    for key, value in pairs(before) do
      offer(value, after[selves[key] or key], key)
    end
  end

  local function walk_queue()
    while walked < #queue do
      walked = walked + 1
      local before = queue[walked]
      offer_entries(old.copies[before], new.copies[selves[before]])
      offer(old.metatables[before], new.metatables[selves[before]])
    end
  end

  offer_entries(old.modules, new.modules)
  offer_entries(old.globals, new.globals)
  walk_queue()
  for source, cells in pairs(old.cells) do
    for name, cell in pairs(cells) do
      local successor = new.cells[source] and new.cells[source][name]
      offer(cell.value, successor and successor.value, name)
    end
  end
  walk_queue()
end

---The pairs that may be put into `state`: a plain table that the game has altered is state itself.
---@param older graze.Program
---@param selves table<any, any>
---@param replacements table<any, any>
function pairing.add_replacements(older, selves, replacements)
  local old = assert(older.image)
  -- Most defined tables never get into `state`, so ask only about those that are met there.
  local fallback = getmetatable(replacements)
  setmetatable(replacements, {
    __index = function(_, object)
      if old.functions[object] or old.copies[object] then
        local is_data = old.copies[object] and not old.classes[object]
        local successor = not (is_data and old:is_altered(object)) and selves[object] or false
        replacements[object] = successor
        return successor
      end
      return fallback and fallback.__index(replacements, object)
    end,
  })
end

return pairing
