-- Moves all that the game holds over to the new code: references, closures and coroutines.
local patching = require "host.reference_patching"
local script = require "host.script"
local cells = require "runtime.reload.cells"
local contents = require "runtime.reload.contents"
local function_tree = require "runtime.reload.function_tree"

---How to make a closure of a function's new version.
---@class graze.Recipe
---@field fate graze.Fate
---@field sources (integer|function)[]? For each upvalue: the old closure's, or a cell.
---@field lacks string? The variable that it needs and cannot have.

---@class graze.Migration
---@field revision graze.Revision
---@field fresh graze.Snapshot
---@field first_serial integer What is newer belongs to the new code.
---@field successors table<any, any>
---@field joins table<lightuserdata, function> The cell that stays, for each new upvalue that goes.
---@field recipes table<integer, graze.Recipe|false> By prototype.
---@field variables table<string, table<string, function>> Cells, by source and variable.
---@field notes table<string, true>
local Migration = {}
Migration.__index = Migration

---The cells of a file's top-level locals, in its new version.
---@param source string
---@return table<string, function>
function Migration:variables_of(source)
  if not self.variables[source] then
    local found = { _ENV = cells.of(self.revision.new[source].main, 1) }
    for object, entries in pairs(self.fresh) do
      local is_its = contents.kind(object) == "closure"
        and debug.getinfo(object, "S").source == source
      local node = is_its and self.revision:function_of(object, self.revision.new)
      for _, upvalue in ipairs(node and node.upvalues or {}) do
        if upvalue.variable then
          found[upvalue.variable] = self.successors[entries[upvalue.name]] or entries[upvalue.name]
        end
      end
    end
    self.variables[source] = found
  end
  return self.variables[source]
end

---@param fate graze.Fate
---@return graze.Recipe
function Migration:plan(fate)
  if not fate.is then
    return { fate = fate }
  end
  local sources, held = {}, {}
  for i, upvalue in ipairs(fate.was.upvalues) do
    local mark, new_name = upvalue.variable and "!" or "", self.revision.renames[upvalue.name]
    held[upvalue.name .. mark], held[(new_name or upvalue.name) .. mark] = i, i
  end
  for i, upvalue in ipairs(fate.is.upvalues) do
    local variable = upvalue.variable and self:variables_of(fate.source)[upvalue.variable]
    local renamed = fate.was.code == fate.is.code and fate.was.upvalues[i]
    sources[i] = held[upvalue.name .. (upvalue.variable and "!" or "")]
      or variable
      or renamed
        and not (renamed.variable or upvalue.variable)
        and self:is_renamed(fate, renamed.name)
        and i
    if not sources[i] then
      return { fate = fate, lacks = upvalue.name }
    end
  end
  return { fate = fate, sources = sources }
end

---@param fate graze.Fate
---@param name string
---@return boolean # Whether the new version of the file has no local of this name at all.
function Migration:is_renamed(fate, name)
  return not self.revision.new[fate.source].root.bytes:find(
    string.char(0x81 + #name) .. name,
    1,
    true
  )
end

---@param fate graze.Fate
---@param text string
function Migration:note(fate, text)
  local line = (fate.is or fate.last).line
  self.notes[("%s:%d: %s"):format(fate.source:sub(2), line, text)] = true
end

---Whether this save has changed a function into something that the game does not run.
---@param fate graze.Fate
---@return boolean
local function is_news(fate)
  return not fate.is or fate.is.whole ~= fate.last.whole and fate.is.whole ~= fate.was.whole
end

---@param closure function
---@param recipe graze.Recipe
---@return function
local function rebuild(closure, recipe)
  local node = assert(recipe.fate.is)
  local caller = script.owner(select(2, script.origin(closure)))
  node.factory = node.factory or function_tree.factory(node, recipe.fate.source)
  local successor = node.factory()
  script.owner(caller)
  for i, source in ipairs(recipe.sources) do
    if type(source) == "function" then
      debug.upvaluejoin(successor, i, source, 1)
    else
      debug.upvaluejoin(successor, i, closure, source)
    end
  end
  patching.take_rank(successor, closure)
  return successor
end

---@param closure function
function Migration:rejoin(closure)
  for i = 1, debug.getinfo(closure, "u").nups do
    local cell = self.joins[debug.upvalueid(closure, i)]
    if cell then
      debug.upvaluejoin(closure, i, cell, 1)
    end
  end
end

---@param closure function
---@param is_faint boolean
---@return function? successor
---@return boolean? is_settled
function Migration:move_closure(closure, is_faint)
  if script.origin(closure) > self.first_serial then
    return self:rejoin(closure)
  end
  local id = patching.prototype(closure)
  if self.recipes[id] == nil then
    local fate = self.revision:fate(closure)
    local is_same = fate
      and fate.is
      and fate.is.bytes == fate.was.bytes
      and fate.is.own == fate.was.own
    self.recipes[id] = fate and not is_same and self:plan(fate) or false
  end
  local recipe = self.recipes[id]
  if recipe and recipe.sources then
    return rebuild(closure, recipe)
  elseif recipe then
    self.revision:keep_stray(recipe.fate)
    if is_news(recipe.fate) and not is_faint then
      local text = recipe.lacks and ("it was made without '%s'"):format(recipe.lacks)
        or recipe.fate.last.has_twin and "its line had another just like it"
        or "it is no longer in the file"
      self:note(recipe.fate, ("this closure keeps its old code, as %s; F6 replays"):format(text))
    end
  end
  return nil, true
end

---@param thread thread
---@param is_faint boolean
function Migration:move_coroutine(thread, is_faint)
  for level = 0, math.maxinteger do
    local call = debug.getinfo(thread, level, "fS")
    if not call then
      break
    elseif call.what ~= "C" and script.origin(call.func) > self.first_serial then
      self:rejoin(call.func)
    elseif call.what ~= "C" then
      local fate = self.revision:fate(call.func)
      if fate then
        self.revision:keep_stray(fate)
      end
      if fate and is_news(fate) and not is_faint then
        self:note(fate, "this coroutine is under way, and ends in its old code; F6 replays")
      end
    end
  end
end

---@param merge graze.Merge
---@param first_serial integer
---@return graze.Migration
function Migration.new(merge, first_serial)
  local self = { revision = merge.pairing.revision, fresh = merge.pairing.new.entries }
  self.first_serial, self.successors = first_serial, merge.successors
  self.joins, self.recipes, self.variables, self.notes = {}, {}, {}, {}
  setmetatable(self, Migration)
  for goes, stays in next, merge.successors do
    if cells.names[goes] then
      self.joins[debug.upvalueid(goes, 1)] = stays
    end
  end
  -- Now, as patching will change the snapshot.
  for source in next, self.revision.edited do
    self:variables_of(source)
  end
  cells.forget(merge.successors)
  return self
end

---Patches every reference in the game's Lua state.
---@param successors table<any, any>
---@param faint table<table, true> Records, which keep nothing in play.
---@param first_serial integer
---@param on_code fun(code: function|thread, is_faint: boolean): function?, boolean?
function Migration.patch(successors, faint, first_serial, on_code)
  -- No finalizer may run while the walk is in the middle of a table.
  local is_running = collectgarbage "isrunning"
  collectgarbage "stop"
  local _ <close> = setmetatable({}, {
    __close = function()
      collectgarbage(is_running and "restart" or "stop")
    end,
  })
  -- The runtime's `require` leads to all its modules, and they to all of the game.
  patching.patch(require, successors, faint, first_serial, on_code)
end

return Migration
