---@meta host.game

local game = {}

---Replaces the game with a new Lua state.
---@param services table<string, function>
---@param limit integer Bytes.
---@param mod_limit integer Bytes.
---@return boolean
function game.start(services, limit, mod_limit) end

---@param seconds number 0 for no limit.
---@param module string
---@param name string
---@param ... any Plain data.
---@return boolean ok
---@return any ... The results, or a graze.Failure.
function game.call(seconds, module, name, ...) end

---False after a jump out of the game, until it is restored or started.
---@return boolean
function game.alive() end

---What makes a snapshot unsafe now.
---@return "file"|"native"|nil
function game.obstacle() end

---Whether the scene has called io or os since this was last asked.
---@return boolean
function game.take_outside_use() end

---@param reused? userdata
---@return userdata? snapshot
---@return integer bytes
function game.snapshot(reused) end

---Gets some more of the memory that a snapshot will need. It can then only be written over.
---@param snapshot userdata?
---@param bytes integer
---@return userdata
function game.prepare(snapshot, bytes) end

---Gives back the memory that it took for earlier, larger states of the game.
---@param snapshot userdata
---@return integer bytes
function game.trim(snapshot) end

---@param snapshot userdata
function game.restore(snapshot) end

---@param snapshot userdata
function game.release(snapshot) end

---@param owner? integer
---@return integer bytes
function game.memory(owner) end

---@return integer bytes What a snapshot would take now.
function game.image_size() end

---The time that an owner has taken since this was last asked.
---@param owner integer
---@return number
function game.take_seconds(owner) end

---Whether SIGINT or SIGTERM has come.
---@return boolean
function game.interrupted() end

return game
