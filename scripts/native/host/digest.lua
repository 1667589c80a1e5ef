---@meta host.digest

---Puts a number in the place of each root: a hash of all the data that it is the first to reach.
---@param roots any[]
---@param known table<any, any> Objects that are not to be entered.
---@param read_userdata fun(object: userdata): table?
return function(roots, known, read_userdata) end
