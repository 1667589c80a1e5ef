---@meta host.reference_patching

local reference_patching = {}

---Walks all that `root` reaches, and puts each replaced object's successor in its place. Where a
---table has both as keys, the value under the replaced one stays.
---
---`on_code` is told of each suspended coroutine and Lua function. For a function it may give a
---successor, and whether to ask no more about those of its prototype up to `first_serial`.
---@param root any
---@param successors table<any, any>
---@param faint table<table, true> These, like weak tables, are walked last, with `is_faint` set.
---@param first_serial integer
---@param on_code fun(code: function|thread, is_faint: boolean): function?, boolean?
function reference_patching.patch(root, successors, faint, first_serial, on_code) end

---@param closure function
---@return integer # The same for the closures of one compiled function, and for no others.
function reference_patching.prototype(closure) end

---@param thread thread
---@return function? # What it will run, if it has not yet started.
function reference_patching.first_function(thread) end

---Gives a new object the place of another in the order of keys.
---@param successor function
---@param replaced function
function reference_patching.take_rank(successor, replaced) end

return reference_patching
