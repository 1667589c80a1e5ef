-- How the tools reach the game: to look at it, to change it by input, and to see what is to come.
local clock = require "host.clock"
local game = require "host.game"
local bridge = require "runtime.session.bridge"
local history = require "runtime.session.history"
local session = require "runtime.session.session"
local terminal = require "runtime.session.terminal"
local input_log = require "runtime.session.input_log"

local probe = {}

local EVALUATE, INSPECT = "runtime.tools.evaluate", "runtime.tools.inspect"
local PREDICTED_FRAMES, PREDICTION_SECONDS = 180, 0.25

---Calls a function that only looks.
---@param module string
---@param name string
---@param ... any
---@return any, any # Nothing if it fails.
function probe.ask(module, name, ...)
  if session.is_loaded then
    local ok, first, second = bridge.call(bridge.limits.frame, module, name, ...)
    if ok then
      return first, second
    end
    session.is_loaded = game.alive() or session.go_back(session.frame)
  end
end

---Calls a function in the game as it was when it failed, and then puts the game back.
---@param name string
---@param text string
---@return boolean, any, any
local function in_wreck(name, text)
  local wreck = session.failure and history.wreck
  local before = wreck and history.capture()
  if before then
    game.restore(wreck)
  end
  local ok, first, second = bridge.call(bridge.limits.frame, EVALUATE, name, text)
  if before then
    game.restore(before)
    history.recycle(before)
  end
  session.is_loaded = session.is_loaded and game.alive()
  return ok, first, second
end

---Runs a command now, as input of the next frame. One that fails is taken back.
---@param event table
---@param before userdata?
---@return string answer
---@return boolean ok
local function issue(event, before)
  local frame = session.frame + 1
  input_log.insert(frame, event)
  local events = assert(input_log.logged(frame))
  local has_run, answer, ok =
    bridge.call(bridge.limits.frame, "runtime.game.commands", "run", events, frame)
  if not has_run and answer.kind == "quit" then
    session.fail(answer)
  elseif not (has_run and ok) and (before or not has_run) then
    table.remove(events)
    if before then
      game.restore(before)
    end
  end
  session.is_loaded, session.commands = game.alive(), session.commands + 1
  history.recycle(before)
  return has_run and answer or answer.summary, has_run and ok
end

---@param line string
---@return string answer
---@return boolean ok
---@return string printed
function probe.run_line(line)
  if not game.alive() then
    return "the game is not running", false, ""
  end
  local printed, write, mode = {}, bridge.services.write, terminal.mode
  function bridge.services.write(stream, ...)
    printed[#printed + 1] = table.concat { ... }
    write(stream, ...)
  end
  terminal.mode = "direct"
  local answer, ok
  if session.failure or not session.is_loaded then
    local has_run
    has_run, answer, ok = in_wreck("console", line)
    if not has_run and answer.kind == "quit" then
      session.fail(answer)
    end
    answer, ok = has_run and answer or answer.summary, has_run and ok
  else
    answer, ok = issue({ "console", line }, (history.capture()))
  end
  bridge.services.write, terminal.mode = write, mode
  return answer, ok, table.concat(printed)
end

---@param line string
---@return string[] names
---@return string stem
function probe.complete(line)
  if game.alive() then
    local ok, names, stem = in_wreck("complete", line)
    if ok then
      return names, stem
    end
  end
  return {}, ""
end

---@param path string
---@param value number|string|boolean
function probe.set(path, value)
  local literal = probe.ask("runtime.tools.paths", "literal", value)
  if literal then
    local answer, ok = issue { "edit", path .. " = " .. literal }
    if not ok then
      terminal.show(answer)
    end
  end
end

---@param path string
---@return number[]
local function follow(path)
  local points, deadline = {}, clock.worked() + PREDICTION_SECONDS
  local ok, x, y = bridge.call(bridge.limits.frame, INSPECT, "center", path)
  for frame = session.frame + 1, session.frame + PREDICTED_FRAMES do
    if not (ok and x) or clock.worked() > deadline then
      break
    end
    points[#points + 1], points[#points + 2] = x, y
    local has_run, quit, new_scene = bridge.stage("frame", input_log.logged(frame), "silent")
    if not has_run or quit or new_scene then
      break
    end
    ok, x, y = bridge.call(bridge.limits.frame, INSPECT, "center")
  end
  return points
end

---Where a body will go over the coming seconds of input. The game is left as it is.
---@param path string
---@return number[] # x and y for each frame.
function probe.predict(path)
  local before = session.is_loaded and history.capture()
  if not before then
    return {}
  end
  local points = terminal.muted(follow, path)
  game.restore(before)
  history.recycle(before)
  return points
end

return probe
