---@meta host.repoint

---Walks all that `roots` reaches, and puts each replaced object's new self in its place.
---
---`replace` is asked once about each function, and each table in `defined`. It gives nil for one
---that stays and is to be walked, or else its new self, which may be itself. The new self is
---walked only if a second result follows: a table of more to be walked.
---
---`on_code` is told of each function and coroutine that is walked, and says whether to walk a
---function's upvalues.
---@param roots table Is itself repointed.
---@param defined table<table, any>
---@param replace fun(object: table|function): any, table?
---@param on_code fun(object: function|thread): boolean
return function(roots, defined, replace, on_code) end
