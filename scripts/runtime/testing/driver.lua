-- The object that `test.load` gives. It runs in the game's state, and plays the shell's part.
local script = require "host.script"
local check = require "runtime.api.check"
local input_events = require "runtime.game.input_file_syntax"
local input_names = require "runtime.game.input_names"
local wording = require "runtime.util.wording"
local random = require "runtime.game.random"
local run = require "runtime.game.run_state"
local settings = require "runtime.game.settings"
local stage = require "runtime.game.scene_lifecycle"

local driver = {}

-- Each frame starts the watchdog anew, so only this ends a test that steps for ever.
local MAX_FRAMES = 1000000
local DEFAULT_PATIENCE = 3600
local OPTIONS = { settings = "table", mods = "table", seed = "number" }
local PICTURE_OPTIONS = { tolerance = "number", pixels = "number" }

-- A Lua state holds one game, so these are that game's.
local game, Game = {}, {}
local queued, held = {}, {}
local is_drawn = false

---@param value any
---@param message? string
---@return any
local function or_raise(value, message)
  return value or error(message, 0)
end

---@param caller string
---@param position integer
---@param text any
---@return string
local function check_text(caller, position, text)
  return type(text) == "string" and text or wording.bad_argument(position, caller, "a string", text)
end

---@param caller string
---@param position integer
---@param count any
---@return integer
local function check_count(caller, position, count)
  local whole = type(count) == "number" and count >= 0 and math.tointeger(count)
  if not whole then
    wording.bad_argument(position, caller, "a whole number of frames", count)
  end
  return whole --[[@as integer]]
end

---Comes back to the test's own code, whose random numbers must not change the game's.
local function resume_test()
  game.state, game.scene, game.frame = run.state, run.scene, run.frame
  random.use_side_stream(run.config.seed, ~run.frame)
  script.allow(run.config.load_limit)
end

---@param is_shown boolean
local function run_frame(is_shown)
  if game.exit_status then
    error(("the game has quit, at frame %d"):format(run.frame), 0)
  elseif run.frame >= MAX_FRAMES then
    error(("a test may run at most %d frames"):format(MAX_FRAMES), 0)
  end
  local events = queued
  queued, is_drawn = {}, true
  script.allow(run.config.frame_limit)
  random.use_game_stream()
  game.exit_status = stage.frame(events, is_shown and "shown" or "unseen")
  resume_test()
end

---@param event table
local function queue(event)
  if event[1] == "down" or event[1] == "up" then
    held[event[2]] = event[1] == "down" or nil
  end
  queued[#queued + 1] = event
end

---@param caller string
---@param kind "down"|"up"
---@param ... any
local function queue_buttons(caller, kind, ...)
  for i = 1, math.max(1, select("#", ...)) do
    local name = check_text(caller, i, (select(i, ...)))
    queue { kind, or_raise(input_names.buttons(name))[1] }
  end
end

function Game:hold(...)
  queue_buttons("hold", "down", ...)
end

function Game:release(...)
  if select("#", ...) > 0 then
    return queue_buttons("release", "up", ...)
  end
  for name in pairs(held) do
    queue { "up", name }
  end
end

function Game:tap(...)
  queue_buttons("tap", "down", ...)
  queue_buttons("tap", "up", ...)
end

function Game:point(x, y)
  or_raise(type(x) == "number" and type(y) == "number", "point takes two numbers, x and y")
  Game.send(self, input_events.format { "pointer", x, y })
end

function Game:send(event)
  local words = {}
  for word in check_text("send", 1, event):gmatch "%S+" do
    words[#words + 1] = word
  end
  queue(or_raise(input_events.parse(words)))
end

function Game:step(count)
  count = check_count("step", 1, count == nil and 1 or count)
  for frame = 1, count do
    run_frame(frame == count)
    if game.exit_status then
      break
    end
  end
end

function Game:step_until(is_done, limit)
  if type(is_done) ~= "function" then
    wording.bad_argument(1, "step_until", "a function", is_done)
  end
  limit = check_count("step_until", 2, limit or DEFAULT_PATIENCE)
  local count = 0
  while not is_done(run.state) do
    if count == limit then
      error(("what step_until waits for did not happen in %d frames"):format(limit), 0)
    end
    run_frame(true)
    count = count + 1
  end
  return count
end

function Game:play(file)
  local input = or_raise(script.ask("test_input", check_text("play", 1, file)))
  local count = input.frames or input.last_frame
  for frame = 1, count do
    for _, event in ipairs(input.events[frame] or {}) do
      queue(event)
    end
    run_frame(frame == count)
    if game.exit_status then
      break
    end
  end
end

---@param service string
---@param ... any
---@return any
local function ask_about_picture(service, ...)
  if not is_drawn then
    is_drawn = true
    stage.draw(true)
    resume_test()
  end
  return or_raise(script.ask(service, run.frame, ...))
end

function Game:pixel(x, y)
  or_raise(type(x) == "number" and type(y) == "number", "pixel takes two numbers, x and y")
  return ask_about_picture("test_pixel", x, y)
end

function Game:expect_picture(file, options)
  options = check.options("expect_picture", options, PICTURE_OPTIONS)
  ask_about_picture("test_compare", check_text("expect_picture", 1, file), options)
end

function Game:screenshot(file)
  ask_about_picture("test_screenshot", check_text("screenshot", 1, file))
end

for name, method in pairs(Game) do
  game[name] = function(self, ...)
    if self ~= game then
      error(("call it with a colon: game:%s(...)"):format(name), 0)
    end
    return method(self, ...)
  end
end

---@param scene any
---@param options any
---@return table game
function driver.load(scene, options)
  or_raise(not run.config, "a test loads one scene; start another test for the next")
  options = check.options("load", options, OPTIONS)
  local seed = or_raise(math.tointeger(options.seed or 0), "the seed must be a whole number")
  for _, mod in ipairs(options.mods or {}) do
    or_raise(type(mod) == "string", "each of `mods` must be a path or a bundled name")
  end
  scene = scene ~= nil and check_text("load", 1, scene) or nil
  local config = or_raise(script.ask("test_config", scene, options.mods or {}, seed))
  config.settings = options.settings or {}
  local description = stage.open(config)
  or_raise(description, config.scene.label .. " is a plain script: it returns no scene")
  for key, value in pairs(config.settings) do
    local objection = settings.objection(description.defaults, key, value)
    or_raise(not objection, objection)
  end
  for _, status in ipairs(assert(description).mods) do
    or_raise(not status.problem, ("mod '%s': %s"):format(status.name, status.problem))
  end
  stage.begin()
  resume_test()
  return game
end

return driver
