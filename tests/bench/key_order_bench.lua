-- The host's ordered pairs and next, beside stock Lua's on the same script.
local bench = require "tests.support.bench"
local host = require "tests.support.host"

local SCRIPT = [[
  local function keyed(count)
    local t = {}
    for i = 1, count do t["key" .. i] = i end
    return t
  end
  local function array(count)
    local t = {}
    for i = 1, count do t[i] = i end
    return t
  end
  local best = math.huge
  for _ = 1, 5 do
    local t, sum = %s, 0
    local start = os.clock()
    for _ = 1, %d do %s end
    best = math.min(best, os.clock() - start)
  end
  print(best)]]

local SUM = "for _, value in pairs(t) do sum = sum + value end"

-- `limit` is a thirtieth of what release 1.0 took.
-- stylua: ignore
local ROWS = {
  { "drain 6,000 keys by next", "keyed(6000)", 1, "while next(t) do t[next(t)] = nil end", target = 1 / 3 },
  { "pairs, five fields", "{ x = 1, y = 2, vx = 3, vy = 4, hp = 5 }", 200000, SUM, target = 1 / 2 },
  { "pairs, 10,000 keys", "keyed(10000)", 200, SUM, target = 1 / 2 },
  { "pairs, array of 100,000", "array(100000)", 20, SUM, target = 1 / 2 },
  { "next(t) == nil, array 100,000", "array(100000)", 100000, "sum = next(t) == nil", limit = 2.6e-3 / 30 },
  { "next(t) == nil, 10,000 keys", "keyed(10000)", 5000, "sum = next(t) == nil", limit = 0.6e-3 / 30 },
  { "next in a walk, 10,000 keys", "keyed(10000)", 1, "for _ in next, t do next(t) end", target = 1 / 10 },
  { "next in a walk, array of 10,000", "array(10000)", 1, "for _ in next, t do next(t) end", target = 1 / 10 },
}

bench.heading("Key order")

for _, row in ipairs(ROWS) do
  local name, subject, repeats, work = table.unpack(row)
  if bench.wanted(name) then
    local file = host.file("main.lua", SCRIPT:format(subject, repeats, work))
    local function seconds(result)
      return assert(tonumber(result.stdout), result.stderr) / repeats
    end
    bench.row {
      name = name,
      graze = seconds(host.run { file, "--headless" }),
      peer = seconds(host.execute { arg[-1], file }),
      peer_name = "stock Lua",
      target = row.target,
      limit = row.limit,
    }
  end
end
