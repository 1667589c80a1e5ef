-- The same script in headless Chromium and in the desktop's program.
local bench = require "tests.support.bench"
local host = require "tests.support.host"

local SCRIPT = host.root .. "/tests/bench/browser/workloads.lua"

local function figures(words)
  local result = host.execute(words, { timeout = 600, cwd = host.root })
  assert(result.status == 0, result.stderr)
  local rows = {}
  for name, seconds, answer in result.stdout:gmatch "([^\t\n]+)\t(%S+)\t(%S+)\n" do
    rows[#rows + 1] = { name = name, seconds = tonumber(seconds), answer = answer }
  end
  return rows
end

bench.heading "In the browser"
local native = figures { host.binary, SCRIPT, "--headless", "--load-limit", 0 }
for i, row in ipairs(figures { "node", "web/tests/run_in_browser.js", SCRIPT }) do
  assert(row.answer == native[i].answer, row.name .. ": the two sides disagree")
  bench.row {
    name = row.name,
    graze = row.seconds,
    peer = native[i].seconds,
    peer_name = "native",
    target = 0.5,
  }
end
