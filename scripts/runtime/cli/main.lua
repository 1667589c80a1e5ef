-- The program: picks the command, and turns a refusal into one line and an exit status.
local bundle = require "host.bundle"
local options = require "runtime.cli.options"
local scene_finder = require "runtime.files.scene_finder"
local refuse = require "runtime.util.refuse"

local COMMANDS = { list = true, new = true, test = true, pack = true }

---@param arguments string[]
---@return integer
local function dispatch(arguments)
  scene_finder.locate(arguments[0])
  if not scene_finder.packed_name and COMMANDS[arguments[1]] then
    return require("runtime.cli." .. arguments[1]) { table.unpack(arguments, 2) }
  end
  if scene_finder.packed_name and arguments[1] == "list" and not arguments[2] then
    return require "runtime.cli.list" { scene_finder.executable }
  end
  local parsed = options.parse(arguments)
  if parsed.help or parsed.version then
    print(
      parsed.help and options.help(scene_finder.packed_name and arguments[0])
        or "graze " .. bundle.version
    )
    return 0
  end
  if parsed.licenses then
    print(
      scene_finder.licences()
        or "graze is under the MIT licence. This build uses the system's libraries."
    )
    return 0
  end
  if scene_finder.packed_name then
    if parsed.scene then
      refuse.usage(("a packed game takes only options, but got '%s'"):format(parsed.scene))
    end
    parsed.scene = scene_finder.executable
  end
  return require "runtime.cli.run"(parsed)
end

---@param problem any
---@return any
local function with_traceback(problem)
  return type(problem) == "table" and problem or debug.traceback(problem, 2)
end

---@param arguments string[]
---@return integer status
return function(arguments)
  local ok, result = xpcall(dispatch, with_traceback, arguments)
  if ok then
    return result
  end
  local refusal = type(result) == "table" and result or { message = "internal error: " .. result }
  io.stdout:flush()
  io.stderr:write("graze: ", refusal.message, "\n")
  return refusal.status or 1
end
