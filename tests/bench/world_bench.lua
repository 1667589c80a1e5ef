-- The World beside its peers. Each runs as a process of its own, and all must give one answer.
local bench = require "tests.support.bench"

local BUILD = os.getenv("GRAZE_BUILD") or "build"
local FOLDER = "tests/bench/world/"
local ROUNDS = 5 -- taken in turn, so that a busy moment does not fall on one side alone
local SLOW = 0.15 -- a peer whose frame takes longer runs once

-- A peer runs with each of its settings, and the fastest counts.
local GRAZE = { command = "lua5.4 " .. FOLDER .. "graze.lua" }
local GRAZE_JIT =
  { command = ("LUA_CPATH='%s/luajit/?.so' luajit %sgraze.lua"):format(BUILD, FOLDER) }
local C_GRID = { name = "bare C grid", command = "c_grid", settings = { 12, 14, 16, 20 } }
local CHIPMUNK = { name = "Chipmunk", command = "chipmunk", settings = { 0, 24 } }
local CHIPMUNK_RAYS = { name = "Chipmunk", command = "chipmunk", settings = { 0, 16, 32, 48 } }
local BOX2D = { name = "Box2D", command = "box2d" }
local LUAJIT = { name = "grid in LuaJIT", settings = { 16, 24, 32 } }
local LUA = { name = "grid in Lua 5.4", settings = { 24, 32, 48 } }

for _, peer in ipairs({ C_GRID, CHIPMUNK, CHIPMUNK_RAYS, BOX2D }) do
  peer.command = ("'%s/%s%s'"):format(BUILD, FOLDER, peer.command)
end
LUAJIT.command = "luajit " .. FOLDER .. "lua_grid.lua"
LUA.command = "lua5.4 " .. FOLDER .. "lua_grid.lua"

-- The answers that were worked out when the workloads were defined.
local ANSWERS = {
  ["swarm 1000"] = "4683",
  ["swarm 10000"] = "51584",
  ["swarm 100000"] = "519820",
  ["rays 10000"] = "9992 559103.0",
}

local SAME_ANSWER_AS = { scripted = "swarm", events = "swarm", memory = "swarm" }

local function measure(who, workload, count, setting)
  local base = SAME_ANSWER_AS[workload] or workload
  local name = (who == GRAZE or who == GRAZE_JIT) and workload or base
  local command = ("%s %s %d %s"):format(who.command, name, count, setting or "")
  local pipe = assert(io.popen(command))
  local figure, answer = pipe:read("a"):match("^(%S+) ?(.-)\n")
  assert(pipe:close() and figure, command .. " failed")
  local key = base .. " " .. count
  ANSWERS[key] = ANSWERS[key] or answer
  assert(answer == ANSWERS[key], ("%s answers %s, not %s"):format(command, answer, ANSWERS[key]))
  return tonumber(figure)
end

local function best_setting(who, workload, count)
  local best
  for _, setting in ipairs(who.settings or { false }) do
    local seconds = measure(who, workload, count, setting)
    if not best or seconds < best[1] then
      best = { seconds, setting = setting }
    end
  end
  return best
end

-- A busy machine only ever adds time, so this is the best round of each entrant, { who, workload, count }.
local function race(entrants)
  local times = {}
  for i, entrant in ipairs(entrants) do
    times[i] = best_setting(table.unpack(entrant))
  end
  for _ = 2, ROUNDS do
    for i, entrant in ipairs(entrants) do
      if entrant[1] == GRAZE or times[i][1] < SLOW then
        table.insert(times[i], measure(entrant[1], entrant[2], entrant[3], times[i].setting))
      end
    end
  end
  for i, list in ipairs(times) do
    times[i] = math.min(table.unpack(list))
  end
  return times
end

local function title_of(workload, count)
  local digits = tostring(count):reverse():gsub("(%d%d%d)%f[%d]", "%1,"):reverse()
  return ("%s(%s)"):format(workload, digits)
end

-- Each rival is { peer[, workload, count], target = , name = }.
local function compare(workload, count, rivals, own)
  local title = title_of(workload, count) .. (own and " in LuaJIT" or "")
  if not bench.wanted(title) then
    return
  end
  local entrants = { { own or GRAZE, workload, count } }
  for i, rival in ipairs(rivals) do
    entrants[i + 1] = { rival[1], rival[2] or workload, rival[3] or count }
  end
  local times = race(entrants)
  for i, rival in ipairs(rivals) do
    bench.row({
      name = title,
      graze = times[1],
      peer = times[i + 1],
      peer_name = rival[1].name or "graze, " .. title_of(rival[2], rival[3]),
      target = rival.target,
    })
  end
end

local function weigh(title, workload, count, limit)
  if bench.wanted(title) then
    bench.row({ name = title, graze = measure(GRAZE, workload, count), unit = "B", limit = limit })
  end
end

bench.heading("The World: a frame, or a ray")
compare("swarm", 1000, { { C_GRID }, { CHIPMUNK }, { BOX2D }, { LUAJIT }, { LUA } })
for _, count in ipairs({ 10000, 100000 }) do
  compare("swarm", count, { { C_GRID, target = 0.67 }, { CHIPMUNK }, { BOX2D }, { LUAJIT } })
end
compare("swarm", 1000000, { { GRAZE, "swarm", 100000, target = 0.067 }, { C_GRID } })
compare("scripted", 100000, { { LUA, target = 5 }, { LUAJIT } })
compare("scripted", 100000, { { LUAJIT, target = 2 } }, GRAZE_JIT)
for _, workload in ipairs({ "mixed", "clump" }) do
  local swarm = { GRAZE, "swarm", 100000, target = 0.34 }
  compare(workload, 100000, { swarm, { CHIPMUNK, target = 2 }, { BOX2D } })
end
compare("events", 100000, { { GRAZE, "swarm", 100000 } })
compare("bullets", 20000, { { GRAZE, "swarm", 20000 } })
compare("rays", 10000, { { CHIPMUNK_RAYS, target = 1 }, { BOX2D }, { C_GRID } })
weigh("memory a body, of 1,000,000", "memory", 1000000, 256)
weigh("garbage of the hot calls", "garbage", 1000, 0)
