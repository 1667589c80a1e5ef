-- The movers workload through graze.bump, beside the same through a plain `move`.
local bench = require "tests.support.bench"

local BUILD = os.getenv("GRAZE_BUILD") or "build"
local COMMANDS = {
  { "Lua 5.4", "lua5.4" },
  {
    "LuaJIT",
    ("LUA_CPATH='%s/luajit/?.so' LUA_PATH='?.lua;scripts/module/?.lua' luajit"):format(BUILD),
    target = 0.333,
  },
}

bench.heading("graze.bump")
for _, lua in ipairs(COMMANDS) do
  local pipe = assert(io.popen(lua[2] .. " tests/bench/world/bump_movers.lua"))
  local bump, plain = pipe:read("n", "n")
  assert(pipe:close())
  bench.row {
    name = "a move, in " .. lua[1],
    graze = bump,
    peer = plain,
    peer_name = "graze's own move",
    target = lua.target,
  }
end
