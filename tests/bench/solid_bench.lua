-- Crowds and dynamic bodies beside Box2D 2.4 and Chipmunk, each in a process of its own.
local bench = require "tests.support.bench"

local FOLDER = (os.getenv("GRAZE_BUILD") or "build") .. "/tests/bench/solid/"
local GRAZE = "lua5.4 tests/bench/solid/graze.lua"
local BOX2D, CHIPMUNK = ("'%sbox2d'"):format(FOLDER), ("'%schipmunk'"):format(FOLDER)
local TIME, EARLY, DEEPEST, MEAN, MOTION, BYTES, GARBAGE = 1, 2, 3, 4, 5, 6, 7

-- The figures of the quickest of some runs: fewer, the longer one takes.
local function measure(command, workload, count)
  local best, spent = nil, 0
  for _ = 1, 5 do
    local pipe, figures = assert(io.popen(("%s %s %d"):format(command, workload, count))), {}
    for word in pipe:read("a"):match("[^\n]*\n$"):gmatch("%S+") do -- Chipmunk prints a banner
      figures[#figures + 1] = tonumber(word)
    end
    assert(pipe:close() and figures[1], command .. " failed")
    best = best and best[TIME] < figures[TIME] and best or figures
    spent = spent + 600 * figures[TIME]
    if spent > 4 then
      break
    end
  end
  return best
end

local function title_of(workload, count)
  local digits = tostring(count):reverse():gsub("(%d%d%d)(%d)", "%1,%2"):reverse()
  return ("%s(%s)"):format(workload, digits)
end

-- Each line is { name, figure, unit =, limit =, target = }. The target is against Box2D.
local function compare(workload, count, lines)
  if not bench.wanted(title_of(workload, count)) then
    return
  end
  local ours = measure(GRAZE, workload, count)
  local box2d, chipmunk = measure(BOX2D, workload, count), measure(CHIPMUNK, workload, count)
  for i, line in ipairs(lines) do
    local figure = line[2]
    line.name, line.graze = i == 1 and title_of(workload, count) or "  " .. line[1], ours[figure]
    line.peer, line.peer_name = box2d[figure], box2d[figure] and "Box2D"
    bench.row(line)
    if chipmunk[figure] then
      local row = { name = "", graze = ours[figure], unit = line.unit }
      row.peer, row.peer_name = chipmunk[figure], "Chipmunk"
      bench.row(row)
    end
  end
end

-- One workload of graze's against another.
local function relate(name, workload, count, base, base_count, most, lines)
  if not bench.wanted(name) then
    return
  end
  local ours, other = measure(GRAZE, workload, count), measure(GRAZE, base, base_count)
  local row = { name = name, graze = ours[TIME], limit = most * other[TIME] }
  row.peer, row.peer_name = other[TIME], title_of(base, base_count)
  bench.row(row)
  for _, line in ipairs(lines) do
    line.name, line.graze = "  " .. line[1], ours[line[2]]
    bench.row(line)
  end
end

bench.heading("Solid bodies: one step, and its quality")
compare("horde", 10000, {
  { "", TIME, target = 50 },
  { "deepest overlap", DEEPEST, unit = "px", limit = 1.5 },
  { "mean overlap", MEAN, unit = "px", limit = 0.2 },
  { "moved in a frame", MOTION, unit = "px", limit = 0.02 },
})
relate("horde(100,000)", "horde", 100000, "horde", 10000, 11, {
  { "deepest overlap", DEEPEST, unit = "px", limit = 2.5 },
  { "memory of a member", BYTES, unit = "B", limit = 300 },
  { "garbage of all steps", GARBAGE, unit = "B", limit = 0 },
})
compare("door", 500, { { "", TIME, unit = "frames", limit = 1300 } })
for _, pile in ipairs { { 1000, 5, 0.4 }, { 10000, 7, 1, 600 } } do
  compare("pile", pile[1], {
    { "", TIME, target = pile[2] },
    { "while it falls", EARLY },
    { "deepest overlap", DEEPEST, unit = "px", limit = pile[3] },
    { "mean speed", MOTION, unit = "px/s", limit = 0.5 },
    { "memory of a body", BYTES, unit = "B", limit = pile[4] },
    { "garbage of all steps", GARBAGE, unit = "B", limit = 0 },
  })
end
relate("asleep(10,000)", "asleep", 10000, "pile", 10000, 0.02, {})
for _, pyramid in ipairs { { 20, 5, 0.3 }, { 100, 8, 7 } } do
  compare("pyramid", pyramid[1], {
    { "", TIME, target = pyramid[2] },
    { "the top sinks", DEEPEST, unit = "px", limit = pyramid[3] },
  })
end
