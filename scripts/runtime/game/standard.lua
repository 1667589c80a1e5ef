-- Fits Lua's standard library to a run that is repeatable, and that can be replayed in silence.
local key_order = require "host.key_order"
local script = require "host.script"

local standard = {}

---@param ... any
function standard.print(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = tostring(words[i])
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
  local methods = getmetatable(library.stdout).__index
  local write, output = methods.write, library.output
  function methods.write(file, ...)
    if not (names[file] and is_writable(...)) then
      return write(file, ...)
    end
    script.ask("write", names[file], ...)
    return file
  end
  function library.write(...)
    return methods.write(output(), ...)
  end
end

---A C module's memory is outside the heap, so no snapshot holds it.
---@param library table The scene's package.
local function notice_native_code(library)
  local function noticing(search, is_found)
    return function(...)
      local results = table.pack(search(...))
      if is_found(results[1]) then
        script.note_native_code()
      end
      return table.unpack(results, 1, results.n)
    end
  end
  for i = 3, 4 do
    library.searchers[i] = noticing(library.searchers[i], function(loader)
      return type(loader) == "function"
    end)
  end
  library.loadlib = noticing(library.loadlib, function(result)
    return result
  end)
end

---Ends the run at once, but whole: with its output, recording and screenshot.
---@param status? integer|boolean
function standard.exit(status)
  script.ask("quit", status == false and 1 or math.tointeger(status) or 0)
  script.leave()
end

---While set, this is what os.time() gives.
---@type integer?
standard.fixed_time = nil

---What os.time() first gave since this was cleared.
---@type integer?
standard.first_time = nil

function standard.install()
  local time = _G.os.time
  rawset(_G.os, "time", function(date)
    local now = not date and standard.fixed_time or time(date)
    standard.first_time = standard.first_time or not date and now or nil
    return now
  end)
  rawset(_G.os, "exit", standard.exit)
  rawset(_G, "pairs", key_order.pairs)
  rawset(_G, "next", key_order.next)
  rawset(_G, "print", standard.print)
  rawset(_G.table, "sort", table.sort)
  route_output(_G.io)
  notice_native_code(_G.package)
end

return standard
