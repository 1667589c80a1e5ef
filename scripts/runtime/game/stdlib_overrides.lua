-- Fits Lua's standard library to a run that is repeatable, and that can be replayed in silence.
local key_order = require "host.key_order"
local script = require "host.script"

local standard = {}

---@param ... any
function standard.print(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = script.call(tostring, words[i])
  end
  script.ask("write", "stdout", table.concat(words, "\t", 1, words.n) .. "\n")
end

---@param ... any
---@return boolean
local function is_writable(...)
  local values = table.pack(...)
  for i = 1, values.n do
    if type(values[i]) ~= "string" and type(values[i]) ~= "number" then
      return false
    end
  end
  return true
end

---@param library table The scene's io.
local function route_output(library)
  local names = { [library.stdout] = "stdout", [library.stderr] = "stderr" }
  local output = library.output
  local function write(file, ...)
    if names[file] and is_writable(...) then
      script.ask("write", names[file], ...)
      return true, file
    end
  end
  script.observe(getmetatable(library.stdout).__index.write, write)
  script.observe(library.write, function(...)
    return write(output(), ...)
  end)
end

---A C module's memory is outside the heap, so no snapshot holds it.
---@param library table The scene's package.
local function notice_native_code(library)
  -- A searcher gives a loader, and loadlib a function or true. Text says why not.
  local function notice(...)
    if ... and type(...) ~= "string" then
      script.note_native_code()
    end
    return ...
  end
  for i = 3, 4 do
    local search = library.searchers[i]
    library.searchers[i] = script.observe(search, function(name)
      if is_writable(name) then
        return true, notice(script.call(search, name))
      end
    end)
  end
  local loadlib = library.loadlib
  library.loadlib = script.observe(loadlib, function(file, name)
    if is_writable(file, name) then
      return true, notice(loadlib(file, name))
    end
  end)
end

---Ends the run at once, but whole: with its output, recording and screenshot.
---@param status? number|boolean
function standard.exit(status)
  script.ask("quit", status == false and 1 or math.tointeger(status) or 0)
  script.leave()
end

local MAX_READINGS = 64

---@type table<function, number[]>?, table<function, integer>
local readings, taken = nil, {}

---From now on, the clocks first give these readings, and new ones are added to them. So a `load`
---that seeds by the clock builds the same level each time that it is run for a reload.
---@param list table<function, number[]>? nil ends that.
function standard.use_readings(list)
  readings, taken = list, {}
end

---@param clock function
local function repeat_readings(clock)
  script.observe(clock, function(date)
    local list = readings
    if list and date == nil and (taken[clock] or 0) < MAX_READINGS then
      local at = (taken[clock] or 0) + 1
      taken[clock], list[clock], readings = at, list[clock] or {}, nil
      list[clock][at] = list[clock][at] or clock()
      readings = list
      return true, list[clock][at]
    end
  end)
end

function standard.install()
  repeat_readings(_G.os.time)
  repeat_readings(_G.os.clock)
  -- Lua's own refuses any other status before it would exit.
  script.observe(_G.os.exit, function(status)
    if status == nil or type(status) == "boolean" or math.tointeger(tonumber(status)) then
      standard.exit(tonumber(status) or status)
    end
  end)
  rawset(_G, "pairs", key_order.pairs)
  rawset(_G, "next", key_order.next)
  rawset(_G, "print", standard.print)
  rawset(_G.table, "sort", table.sort)
  route_output(_G.io)
  notice_native_code(_G.package)
end

return standard
