-- graze SCENE: sets a run up from its options, plays it, and gives its exit status.
local clock = require "host.clock"
local files = require "host.files"
local window = require "host.window"
local path = require "runtime.util.path"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local choices = require "runtime.mods.choices"
local history = require "runtime.session.history"
local input_file = require "runtime.files.input_file"
local loop = require "runtime.session.loop"
local mod_list = require "runtime.mods.mod_list"
local scene_finder = require "runtime.files.scene_finder"
local recorder = require "runtime.session.recorder"
local refuse = require "runtime.util.refuse"
local saves = require "runtime.files.saves"
local session = require "runtime.session.session"
local input_log = require "runtime.session.input_log"

---Refuses now, rather than when the run is over and lost.
---@param what string
---@param file string?
local function check_writable(what, file)
  if not file then
    return
  end
  local existed = files.stat(file)
  if existed and (path.ending(file) == "lua" or path.ending(file) == "zip") then
    refuse.usage(("the %s would be written over %s"):format(what, file))
  end
  local handle, message = io.open(file, "ab")
  if not handle then
    return refuse.data(("cannot write the %s %s"):format(what, message))
  end
  handle:close()
  if not existed then
    os.remove(file)
  end
end

---@param options graze.Options
---@param input graze.InputFile
---@return { key: string, text: string }[]
local function overrides_of(options, input)
  local overrides = {}
  for _, assignments in ipairs { input.sets, options.set } do
    for _, assignment in ipairs(assignments) do
      local key, text = assignment:match "^%s*([^=]-)%s*=(.*)$"
      overrides[#overrides + 1] = { key = key, text = text }
    end
  end
  return overrides
end

---@param file string
---@param scene graze.SceneSource
---@return boolean
local function is_found_unasked(file, scene)
  for _, folder in ipairs(path.name(path.folder(file)) == "mods" and scene.mod_folders or {}) do
    if files.stat(path.join(folder, path.name(file))) then
      return true
    end
  end
  return false
end

---A recording's mods, where they can still be found, and then the command line's.
---@param options graze.Options
---@param input graze.InputFile
---@param scene graze.SceneSource
---@return string[]
local function mods_of(options, input, scene)
  local arguments = {}
  for _, argument in ipairs(input.mods) do
    -- A game that has been moved or copied has its own mods folder.
    if not is_found_unasked(argument, scene) then
      if files.stat(argument) or scene_finder.bundled("mods")[argument] then
        arguments[#arguments + 1] = argument
      else
        local text = "the recording used the mod %s, which is not there; --mod can name it"
        terminal.warn(text:format(argument))
      end
    end
  end
  return table.move(options.mod, 1, #options.mod, #arguments + 1, arguments)
end

---A stranger's recording is not a program.
---@param input graze.InputFile
local function drop_code(input)
  local first = math.huge
  for frame, events in pairs(input.events) do
    for i = #events, 1, -1 do
      if events[i][1] == "console" then
        first = math.min(first, frame)
        table.remove(events, i)
      end
    end
  end
  if first < math.huge then
    terminal.say(
      ("the input has lines of code from frame %d; they run only with --console"):format(first)
    )
  end
end

---@param options graze.Options
---@param input graze.InputFile
local function set_up(options, input)
  local scene, problem = scene_finder.scene(options.scene or "gallery")
  if not scene then
    return refuse[files.stat(options.scene or "") == "file" and "data" or "usage"](problem)
  end
  check_writable("screenshot", options.screenshot)
  check_writable("recording", options.record)
  bridge.set_limits(options)
  bridge.setup = {
    scene = scene,
    seed = options.seed
      or input.seed
      or options.headless and 0
      or math.floor(clock.now() * 1e6) ~ os.time(),
    live = options.watch or options.console or not options.headless or input.last_tick > 0,
    tools = options.console and "asked" or not scene_finder.packed_name and "offered" or nil,
    overrides = overrides_of(options, input),
    options = input.options,
    tweaks = {},
    arg = { [-1] = scene_finder.executable, [0] = scene.label, table.unpack(options.words) },
  }
  if input.is_empty and not options.frames then
    terminal.warn(options.input .. " is empty, so it neither plays nor ends this run")
  end
  if input.edited then
    local text = "the game was edited at frame %d of this recording, so the replay may differ"
    terminal.say(text:format(input.edited))
  end
  if input.is_cut_short then
    terminal.say(("this recording was cut short, in frame %d"):format(input.frames))
  end
  if input.is_recording then
    saves.log, saves.use_disk = input.saves, false
  end
  if not options.console then
    drop_code(input)
  end
  mod_list.start(mods_of(options, input, scene), scene, input.off)
  function bridge.on_id(id)
    if not input.is_recording then
      choices.start(id)
    end
    -- A packed page cannot be edited, and its memory never shrinks.
    local is_page = files.system == "web" and scene_finder.packed_name and not options.history_limit
    local is_wanted = bridge.setup.live and not is_page or #mod_list.all > 0
    history.enabled = bridge.limits.history > 0 and is_wanted
  end
  input_log.reset(input.events, input.frames or input.last_frame)
  recorder.start(options.record, input)
end

local is_open, has_wrong_set = false, false

---Opens the window only when there is a scene or an error to show: a plain script needs none.
---@param options graze.Options
---@param description { title: string, width: integer, height: integer }
local function show(options, description)
  if is_open then
    return window.configure(description.title, description.width, description.height)
  end
  if not options.headless and not window.has_display() then
    if not options.frames then
      refuse.usage "there is no display to open a window on; run with --headless --frames N"
    end
    terminal.say "there is no display, so this runs as with --headless"
    options.headless = true
  end
  local settings = { title = description.title, headless = options.headless }
  settings.width, settings.height = description.width, description.height
  local opened, message = window.open(settings)
  if not opened then
    refuse.data(tostring(message))
  end
  is_open = true
end

---@param options graze.Options
---@return boolean # Whether there is anything to play or to wait for.
local function begin(options)
  function session.on_description(description)
    if description.objection and not is_open then
      refuse.usage(description.objection)
    elseif description.objection then
      terminal.warn(description.objection)
      has_wrong_set = has_wrong_set or not bridge.setup.live
    end
    show(options, description)
  end
  function bridge.services.pulse()
    if not session.description then
      terminal.flush()
    end
    return is_open and loop.keep_answering()
  end
  local failure, is_plain_script = session.load(bridge.limits.load)
  if failure then
    session.fail(failure)
    local can_wait = options.headless and options.watch
      or not options.headless and window.has_display()
    if session.quit or not can_wait then
      return false
    end
    show(options, { title = bridge.setup.scene.name, width = 800, height = 480 })
  end
  if is_plain_script and (options.screenshot or options.record) then
    terminal.say "the file returned no scene, and a plain script has no frames to save"
  end
  return not is_plain_script
end

local function report_unused_sets()
  for _, override in ipairs(session.description and bridge.setup.overrides or {}) do
    if not bridge.sets_met[override.key] then
      local text = "--set %s=%s was not used: no scene named '%s' ran"
      terminal.warn(text:format(override.key, override.text, override.key:match "^(.*):"))
    end
  end
end

---@param options graze.Options
---@return integer status
return function(options)
  local input = input_file.read(options.input)
  set_up(options, input)
  if begin(options) then
    options.frames = options.frames
      or options.headless and not options.watch and input.frames
      or nil
    loop.play(options, input)
    recorder.finish()
    report_unused_sets()
    if options.screenshot then
      local saved, message = loop.screenshot(options.screenshot)
      if not saved then
        refuse.data(tostring(message))
      end
    end
  end
  window.close()
  local has_failed = session.failure
    or recorder.has_diverged
    or options.headless and mod_list.has_failed
  return (session.quit or 0) ~= 0 and session.quit or has_failed and 1 or has_wrong_set and 2 or 0
end
