---@meta host.classes

local classes = {}

---Makes a table a class for good, with those of its `__index` chain that have an `__index`.
---@param metatable table?
function classes.note(metatable) end

---@param value any
---@return boolean
function classes.is_class(value) end

---The same C function, but that it notes its second argument.
---@param set_metatable function
---@return function
function classes.noting_metatable(set_metatable) end

---The same C function, but that it notes each table in its second argument that has an `__index`.
---@param restore function
---@return function
function classes.noting_names(restore) end

---@alias graze.WriteCheck fun(target: any, key: any, value: any)

---A check that asks `judge` only of a class that another owner made, or of a key that starts "__".
---@param owner integer
---@param judge graze.WriteCheck
---@return graze.WriteCheck
function classes.write_check(owner, judge) end

---The same C function, but that it first calls `check` with the table it writes to, and what follows.
---@param writer function
---@param check graze.WriteCheck
---@param argument integer The table's place; if that argument is nil, it is the first.
---@return function
function classes.checking(writer, check, argument) end

return classes
