-- The main loop: 60 ticks a second by the clock, or as fast as it can when nobody watches.
local clock = require "host.clock"
local game = require "host.game"
local window = require "host.window"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local controls = require "runtime.session.controls"
local HOST_KEYS = require("runtime.files.input_file").HOST_KEYS
local live = require "runtime.session.live"
local menu = require "runtime.mods.menu"
local rendering = require "runtime.session.rendering"
local session = require "runtime.session.session"
local step = require "runtime.session.step"
local input_log = require "runtime.session.input_log"
local tools = require "runtime.overlay.tools"
local touch = require "runtime.session.touch"
local watcher = require "runtime.files.watcher"

local loop = {}

local STEP = 1 / 60
-- After a longer stall the lost time is let go, rather than chased by ever more frames.
local MAX_TICKS_BEHIND = 3
local REPLAY_SLICE_SECONDS = 0.05

---@type graze.Options
local options
local updates, ticks = 0, 0

---The frame and version that the scene's picture shows.
local pictured_frame, pictured_version
local pictured_commands = 0

---Events that came while a script was keeping the loop waiting.
local backlog = {}

local is_menu_wanted = false

---Keeps the window alive during a long call.
---@return boolean quit
function loop.keep_answering()
  for _, event in ipairs(window.poll()) do
    if event[1] == "quit" then
      return true
    end
    backlog[#backlog + 1] = event
  end
  return false
end

---@return boolean
local function is_standing_still()
  return controls.paused or session.failure ~= nil or session.replay_to ~= nil
end

---@param event table
local function add_to_timeline(event)
  input_log.add(event, not is_standing_still() and session.frame or nil)
end

---@param event table
local function handle(event)
  if event[1] == "pointer" then
    controls.pointer.x, controls.pointer.y = event[2], event[3]
  end
  if menu.handle(event) then
    return
  elseif HOST_KEYS[event[2]] then
    if controls.has_tools() or event[2] == "f12" then
      controls.handle(event)
    end
  elseif tools.handle(event) then
    return
  elseif
    event[1] == "quit" or (session.failure and event[1] == "down" and event[2] == "escape")
  then
    session.quit = 0
  else
    touch.route(event, add_to_timeline)
  end
end

local function take_events()
  if is_menu_wanted then
    is_menu_wanted = false
    menu.open()
  end
  session.quit = loop.keep_answering() and 0 or session.quit
  while #backlog > 0 do
    handle(table.remove(backlog, 1))
  end
end

---@return boolean
local function is_over()
  return session.quit ~= nil or updates >= (options.frames or math.huge) or game.interrupted()
end

local function catch_up()
  local deadline = clock.now() + REPLAY_SLICE_SECONDS
  while session.replay_to and not session.failure and not session.quit and clock.now() < deadline do
    live.follow_edits()
    if session.frame >= session.replay_to then
      session.replay_to, pictured_frame = nil, nil
    elseif not (session.failure or step "silent") then
      live.follow_edits()
    end
  end
end

---@param is_seen boolean
local function run_frame(is_seen)
  is_seen = is_seen or updates + 1 == options.frames
  -- A frame that a mod spoiled is run again at once.
  while not (session.failure or session.replay_to or is_over()) do
    if step(is_seen and "shown" or "unseen") then
      updates = updates + 1
      if is_seen or session.quit then
        pictured_frame, pictured_version = session.frame, session.version
      end
      return
    end
  end
end

---@param input graze.InputFile
---@param is_seen boolean
local function tick(input, is_seen)
  catch_up()
  if not session.replay_to or session.failure then
    ticks = ticks + 1
    for _, event in ipairs(input.host_events[ticks] or {}) do
      controls.handle(event)
    end
    tools.tick()
    local steps = controls.tick()
    for _ = 1, controls.paused and steps or 1 do
      run_frame(is_seen)
    end
  end
end

local function refresh_picture()
  local is_stale = pictured_frame ~= session.frame or pictured_version ~= session.version
  is_stale = is_stale or pictured_commands ~= session.commands and is_standing_still()
  if is_stale and not session.replay_to then
    pictured_commands = session.commands
    session.redraw()
    pictured_frame, pictured_version = session.frame, session.version
  end
end

local has_overlay, sound_moment = false, nil

local function refresh_overlay()
  local is_wanted = tools.is_open() or is_standing_still() or session.rejected
  is_wanted = is_wanted or #terminal.notices() > 0 or touch.is_shown()
  if is_wanted or has_overlay then
    require("runtime.overlay.screen").draw()
  end
  has_overlay = is_wanted and true or false
end

local function refresh_sound()
  local moment = is_standing_still() and session.frame or "playing"
  if moment ~= sound_moment and session.is_loaded then
    bridge.stage("settle_sound", moment ~= "playing")
    sound_moment = moment
  end
end

---@param input graze.InputFile
local function play_in_real_time(input)
  local is_paced = os.getenv "GRAZE_UNPACED" == nil
  local due = clock.now()
  while not is_over() do
    take_events()
    window.text_input(menu.is_typing() or tools.is_typing())
    if session.failure or session.rejected then
      watcher.seek_missing()
    end
    local changes = watcher.poll()
    if changes then
      live.take_in(changes)
    end
    local started = clock.now()
    -- Where the frame itself is too slow, more frames would only make it later.
    local most = session.frame_seconds < STEP and MAX_TICKS_BEHIND or 0
    local behind = math.max(0, math.min((started - due) // STEP, most))
    for late = is_paced and behind or 0, 0, -1 do
      tick(input, late == 0 and not options.headless)
    end
    due = math.max(due + (behind + 1) * STEP, clock.now() - MAX_TICKS_BEHIND * STEP)
    refresh_sound()
    session.work_seconds = session.frame_seconds
    if not options.headless then
      refresh_picture()
      refresh_overlay()
      rendering.present()
    end
    local may_rest = is_paced and (session.failure or not session.replay_to)
    clock.sleep(may_rest and math.min(due - clock.now(), STEP) or 0)
  end
end

---@param input graze.InputFile
local function play_flat_out(input)
  -- Paused with no key still to come, the run could never go on.
  local function is_stuck()
    return controls.paused and ticks >= input.last_tick and not controls.has_waiting_keys()
  end
  while not (is_over() or session.failure or is_stuck()) do
    tick(input, false)
    -- A world keeps its rays only once the overlay has asked for them.
    if controls.shows_overlay then
      refresh_overlay()
    end
    session.work_seconds = session.frame_seconds
  end
end

---@param run_options graze.Options
---@param input graze.InputFile
function loop.play(run_options, input)
  options, controls.input = run_options, input
  tools.start(options)
  function bridge.services.show_mods()
    -- Input that plays again must not open it again.
    local is_fresh = terminal.mode ~= "muted" and session.frame + 1 >= input_log.length()
    is_menu_wanted = is_fresh and not options.headless
  end
  if options.headless and not (options.watch or options.console and not options.frames) then
    play_flat_out(input)
  else
    play_in_real_time(input)
  end
end

---Saves the last frame, with the overlay or the error screen if one is up.
---@param file string
---@return boolean?
---@return string? message
function loop.screenshot(file)
  if not session.failure or bridge.setup.live then
    refresh_picture()
  end
  local with_overlay = bridge.setup.live and (controls.shows_overlay or session.failure ~= nil)
  if with_overlay then
    refresh_overlay()
  end
  return rendering.screenshot(file, with_overlay)
end

return loop
