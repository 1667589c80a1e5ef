-- graze test [PATH...]: runs *_test.lua files, each test in a new game.
local files = require "host.files"
local game = require "host.game"
local path = require "runtime.util.path"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local disk = require "runtime.files.disk"
local options = require "runtime.cli.options"
local parse_arguments = require "runtime.cli.arguments"
local refuse = require "runtime.util.refuse"
local report = require "runtime.session.report"
local driver_requests = require "runtime.testing.driver_requests"

local FORM = {
  flags = {
    ["--filter"] = "part of a test's name",
    ["--update"] = false,
    ["--time-limit"] = "a number of seconds",
    ["--load-limit"] = "a number of seconds",
    ["--memory-limit"] = "a number of MiB",
  },
  help = [[
Usage: graze test [PATH...] [options]

Runs each file given, and every *_test.lua under each folder; by default,
under the working directory. The exit status is 1 if a test fails.

  --filter TEXT  run only the tests that have this in their names
  --update       write the reference pictures that are missing or that differ
  --time-limit SECONDS, --load-limit SECONDS, --memory-limit MIB
                 as for a run]],
}

---@param paths string[]
---@return string[]
local function test_files(paths)
  local found = {}
  for _, given in ipairs(#paths > 0 and paths or { "." }) do
    local kind, before = files.stat(given), #found
    if not kind then
      refuse.usage(("no such file or folder: '%s'"):format(given))
    end
    found[#found + 1] = kind ~= "folder" and given or nil
    for _, name in ipairs(kind == "folder" and disk.files_under(given) or {}) do
      found[#found + 1] = name:lower():find "_test%.lua$" and path.join(given, name) or nil
    end
    if #found == before then
      refuse.data(("there is no *_test.lua under '%s'"):format(given))
    end
  end
  return found
end

---@param name string
---@param ... any
---@return boolean ok
---@return any
local function call_suite(name, ...)
  return bridge.call(bridge.limits.load, "runtime.testing.suite", name, ...)
end

---@param file string
---@param flags table
---@return boolean ok
---@return any # The names of its tests, or a graze.Failure.
local function open(file, flags)
  bridge.start()
  return call_suite("open", file, driver_requests.prepare(file, flags["--update"] or false))
end

local passed, failed = 0, 0

---@param title string
---@param problem? string
local function tally(title, problem)
  print((problem and "FAIL  " or "ok    ") .. title)
  if problem then
    terminal.log(problem)
  end
  passed, failed = passed + (problem and 0 or 1), failed + (problem and 1 or 0)
end

---@param failure graze.Failure
---@return string
local function explain(failure)
  if failure.kind == "quit" then
    return game.interrupted() and "interrupted" or "graze.quit was called outside a frame"
  end
  -- A traceback of one frame would only repeat the line above it.
  return #failure.stack > 1 and report.whole(failure) or failure.summary
end

---@param file string
---@param flags table
local function run_file(file, flags)
  local listed, names = terminal.muted(open, file, flags)
  if not listed or #names == 0 then
    return tally(file, listed and file .. ": it declares no test" or explain(names))
  end
  for number, name in ipairs(names) do
    if name:find(flags["--filter"] or "", 1, true) and not game.interrupted() then
      local ok, failure = open(file, flags)
      if ok then
        ok, failure = call_suite("run", number)
      end
      tally(file .. ": " .. name, not ok and explain(failure) or nil)
    end
  end
end

---@param flags table
local function set_limits(flags)
  local words = {}
  for flag, value in pairs(flags) do
    words[#words + 1] = flag:find "%-limit$" and flag .. "=" .. value or nil
  end
  bridge.set_limits(options.parse(words))
end

---@param arguments string[]
---@return integer status
return function(arguments)
  local paths, flags = parse_arguments(arguments, FORM)
  if not paths then
    return 0
  end
  set_limits(flags)
  for _, file in ipairs(test_files(paths)) do
    if not game.interrupted() then
      run_file(file, flags)
    end
  end
  if passed + failed == 0 then
    refuse.data(("no test has '%s' in its name"):format(flags["--filter"] or ""))
  end
  print(("%d passed, %d failed"):format(passed, failed))
  return failed == 0 and 0 or 1
end
