-- What a `load` could have read: all the data that the functions which it ran can reach.
local cells = require "runtime.reload.cells"
local contents = require "runtime.reload.contents"

local load_dependencies = {}

---Whether a load could have read any of some entries.
---@param load graze.PastLoad
---@param known graze.Snapshot
---@param revision graze.Revision
---@param changes fun(object: any): any[] The keys in question, of an object of the snapshot.
---@return boolean
function load_dependencies.reach(load, known, revision, changes)
  local queue, met, names, environments = {}, {}, {}, {}
  local function visit(value)
    local is_data = type(value) ~= "function" or cells.names[value]
    if known[value] and is_data and not met[value] then
      queue[#queue + 1], met[value] = value, true
    end
  end
  for _, closure in ipairs(load.closures) do
    local node = revision:function_of(closure, revision.old)
    for name in next, node and node.strings or {} do
      names[name] = true
    end
    for name, cell in next, known[closure] or {} do
      if name == "_ENV" and node and known[cell] then
        environments[known[cell].value or environments] = true
      else
        visit(cell)
      end
    end
  end
  -- Of the globals, it has read only those that it names.
  for globals in next, environments do
    for _, key in ipairs(known[globals] and changes(globals) or {}) do
      if names[key] then
        return true
      end
    end
    for name in next, known[globals] and names or {} do
      visit(known[globals][name])
    end
  end
  -- A string's methods need no name of a global.
  visit(_G.string)
  for _, object in ipairs(load.shared) do
    visit(object)
  end
  for _, object in ipairs(queue) do
    if changes(object)[1] ~= nil then
      return true
    end
    for key, value in next, known[object] do
      visit(key)
      -- Every module is in reach of a load that requires, and the globals are not through those.
      visit(not (rawequal(object, package.loaded) and rawequal(value, _G)) and value)
    end
  end
  return false
end

---@param closures function[]
---@param revision graze.Revision
---@return boolean
function load_dependencies.is_code_edited(closures, revision)
  for _, closure in ipairs(closures) do
    local fate = revision:fate(closure)
    if fate and not (fate.is and fate.is.own == fate.last.own) then
      return true
    end
  end
  return false
end

---Whether a save has changed a function that a load ran, or anything that it could have read.
---@param load graze.PastLoad
---@param pairing graze.Pairing Of the files' old and new snapshots.
---@return boolean
function load_dependencies.are_edited(load, pairing)
  if load_dependencies.is_code_edited(load.closures, pairing.revision) then
    return true
  end
  return load_dependencies.reach(load, pairing.old.entries, pairing.revision, function(object)
    local is_paired = pairing.new_of[object] ~= nil
    return is_paired and pairing:changes(object) or { cells.names[object] and contents.DIGEST }
  end)
end

return load_dependencies
