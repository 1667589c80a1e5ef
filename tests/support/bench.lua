-- Timing, and the table that every benchmark prints.
local bench = {}

local ROW = "  %-30s %10s   %-22s %10s %8s   %s"
local UNITS = { { 1, "s" }, { 1e-3, "ms" }, { 1e-6, "us" }, { 1e-9, "ns" } }

function bench.median(values)
  local sorted = table.move(values, 1, #values, 1, {})
  table.sort(sorted)
  return (sorted[math.ceil(#sorted / 2)] + sorted[math.floor(#sorted / 2) + 1]) / 2
end

-- The median CPU time of a call, in seconds.
function bench.time(run, repeats)
  local times = {}
  for i = 1, repeats or 5 do
    local start = os.clock()
    run(i)
    times[i] = os.clock() - start
  end
  return bench.median(times)
end

function bench.format_seconds(seconds)
  for i, unit in ipairs(UNITS) do
    if seconds >= unit[1] * 0.9995 or i == #UNITS then
      return ("%.3g %s"):format(seconds / unit[1], unit[2])
    end
  end
end

-- The workloads' generator, afresh: each call gives the next number in 0..1.
function bench.generator()
  local s = 12345
  return function()
    s = s * 16807 % 2147483647
    return s / 2147483647
  end
end

-- Whether `make bench ARGS=word` asks for this row.
function bench.wanted(name)
  return not arg[1] or name:find(arg[1], 1, true) ~= nil
end

function bench.heading(title)
  print("\n" .. title)
  print(ROW:format("", "graze", "peer", "", "ratio", "target"))
end

local function verdict(row, ratio, format)
  if row.target and ratio then
    return ("%gx %s"):format(row.target, ratio >= row.target and "met" or "MISSED")
  elseif row.limit then
    return ("under %s %s"):format(format(row.limit), row.graze <= row.limit and "met" or "MISSED")
  end
  return ""
end

-- { name, graze, peer, peer_name, target, limit, unit }. Less is better; figures are seconds unless
-- there is a `unit`. `target` is the least peer / graze, and `limit` the most that graze may take.
function bench.row(row)
  local function format(value)
    return row.unit and ("%.4g %s"):format(value, row.unit) or bench.format_seconds(value)
  end
  local ratio = row.peer and row.peer / row.graze
  print(
    ROW:format(
      row.name,
      format(row.graze),
      row.peer_name or "",
      row.peer and format(row.peer) or "",
      ratio and ("%.2fx"):format(ratio) or "",
      verdict(row, ratio, format)
    )
  )
  io.stdout:flush()
end

return bench
