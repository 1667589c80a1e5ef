---@meta host.script

local script = {}

---Calls one of the shell's services. Plain data is copied both ways.
---@param service string
---@param ... any
---@return any ...
function script.ask(service, ...) end

---Starts the watchdog's count anew, with this limit.
---@param seconds number
---@return number before
function script.allow(seconds) end

---Ends the shell's call into the game, at once.
function script.leave() end

---Says whose code runs from now on: 0 for the scene's, else a mod's id.
---@param owner? integer
---@return integer before
function script.owner(owner) end

---@param object? any With none, gives the newest serial.
---@return integer serial Rises with each allocation.
---@return integer owner
function script.origin(object) end

---Enters each function that is called into the set, until called with nil.
---@param set table<function, true>?
function script.trace(set) end

---Until called with nil, puts `file:line: ` in the place of the limit of each C function that a
---file calls with more arguments.
---@param limits table<function, integer|string>?
---@return boolean? # Whether that has happened since the last nil.
function script.count_arguments(limits) end

---Has the observer called first, with the arguments of each call. If it returns true, its other
---results are the call's, and the original does not run. Those of io and os change in place.
---@param original function A C function of Lua's library.
---@param observer function
---@return function observed
function script.observe(original, observer) end

---As `observe`, for one method that is called too often to see each call.
---@param original function A C function with no upvalues.
---@param observer function
---@return function observed
function script.observe_sparsely(original, observer) end

---Lets so many calls of that method on an object go unseen. With no object, all are seen again.
---@param object? any
---@param count? integer
---@return integer # How many calls on the object have gone unseen since it was last named here.
function script.pass_over(object, count) end

---Calls a function from C, so that an error which blames the caller names no line of the runtime.
---@param callee function
---@param ... any
---@return any ...
function script.call(callee, ...) end

function script.note_native_code() end

---@param bytes string|userdata
---@param so_far? integer
---@return integer
function script.hash(bytes, so_far) end

---A math library with a random stream of its own.
---@return table
function script.new_math() end

return script
