-- Streams for math.random. Only `load` and `update` use the game's, so that drawing and reloading
-- cannot change what happens next.
local script = require "host.script"

local random = {}

local draw, seed = math.random, math.randomseed

---@param library { random: function }
---@return userdata
local function stream_of(library)
  return (select(2, debug.getupvalue(library.random, 1)))
end

local game_stream, side_stream = stream_of(math), stream_of(script.new_math())

---@param stream userdata
local function use(stream)
  debug.setupvalue(draw, 1, stream)
  debug.setupvalue(seed, 1, stream)
end

---@param new_seed? integer
function random.use_game_stream(new_seed)
  use(game_stream)
  if new_seed then
    seed(new_seed)
  end
end

---@param new_seed integer
---@param variation? integer
function random.use_side_stream(new_seed, variation)
  use(side_stream)
  seed(new_seed, variation or 0)
end

---Puts another stream in the place of the game's.
---@return fun() back
function random.detour()
  local stream = game_stream
  game_stream = stream_of(script.new_math())
  return function()
    game_stream = stream
    use(stream)
  end
end

---Tells one state of the stream in use from another.
---@return integer
function random.mark()
  return script.hash(stream_of { random = draw })
end

return random
