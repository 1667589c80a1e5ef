-- Writes a recording as the game goes, and checks a replay against one.
local files = require "host.files"
local game = require "host.game"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local disk = require "runtime.files.disk"
local input_file = require "runtime.files.input_file"
local mod_list = require "runtime.mods.mod_list"
local refuse = require "runtime.util.refuse"
local saves = require "runtime.files.saves"
local session = require "runtime.session.session"
local input_log = require "runtime.session.input_log"

local recorder = {}

-- A large state is summed more seldom, so that recording costs a frame about this many values.
local VALUES_PER_FRAME = 500

-- Of a game above this size only a sample is summed: the whole would stall it.
local LARGE_BYTES, SAMPLED_VALUES, SAMPLE_GAP = 16 << 20, 2000, 31

local HEX = {}
for byte = 0, 255 do
  HEX[string.char(byte)] = ("%02x"):format(byte)
end

---Whether the run has differed from the recording that it plays.
recorder.has_diverged = false

---@type string?, file*?
local file, handle
local written_frames, next_checksum = -1, 1
local checksums, expected = {}, {}
local last_match = 0

---The user's edits before frame 1. After another, no one version would give the recorded run.
local edits_at_start = 0
---@type integer?
local edited_at

---The lines that are yet to be written.
---@type string[]
local lines = {}

---@param ... string|integer
local function put(...)
  lines[#lines + 1] = table.concat { ... } .. "\n"
end

---@param done any
---@param message string?
local function check(done, message)
  if not done then
    refuse.data(("cannot write the recording %s: %s"):format(file, message))
  end
end

---@return string
local function take_lines()
  local text = table.concat(lines)
  lines = {}
  return text
end

---A run that is killed still leaves what it played.
local function append()
  check(assert(handle):write(take_lines()))
  check(assert(handle):flush())
end

---@param part string Of a graze.SaveLog.
---@param key string|integer
local function write_save(part, key)
  local value = saves.log[part][key]
  if part ~= "at_start" then
    return put("#: ", part, " ", key, " ", input_file.escape(value))
  end
  local digits = (value or ""):gsub(".", HEX)
  put("#: save ", key, value and " " or "", digits)
end

local function write_header()
  put(("#: graze recording %d\n#: seed %d"):format(input_file.VERSION, bridge.setup.seed))
  for key, text in pairs(bridge.setup.options or {}) do
    put("#: option ", input_file.escape(key .. "=" .. text))
  end
  for _, override in ipairs(bridge.setup.overrides) do
    put("#: set ", input_file.escape(override.key .. "=" .. override.text))
  end
  for _, tweak in ipairs(bridge.setup.tweaks) do
    local key, value = (tweak.is_first_scene and "" or tweak.scene .. ":") .. tweak.key, tweak.value
    local written = math.type(value) == "float" and ("%.17g"):format(value):gsub("^%-?%d+$", "%0.0")
    put("#: set ", input_file.escape(key .. "=" .. (written or tostring(value))))
  end
  for _, mod in ipairs(mod_list.all) do
    if mod.unwanted then
      put("#: off ", input_file.escape(mod.name))
    elseif not mod.argument:find "\0" then
      put("#: mod ", input_file.escape(files.real_path(mod.argument) or mod.argument))
    end
  end
  for _, part in ipairs { "at_start", "unreadable", "unwritten" } do
    for key in pairs(saves.log[part]) do
      write_save(part, key)
    end
  end
  if edited_at then
    put("#: edited ", edited_at)
  end
end

---@param frame integer
local function write_events(frame)
  for _, event in ipairs(input_log.logged(frame) or {}) do
    put(frame, " ", input_file.format(event))
  end
end

---@param frame integer
local function write_checksum(frame)
  if checksums[frame] then
    put(("#: checksum %d %s"):format(frame, checksums[frame]))
  end
end

---Writes the file anew, in one step.
---@param last integer
---@param is_finished? boolean
local function write_all(last, is_finished)
  write_header()
  for frame = 1, last do
    write_events(frame)
    write_checksum(frame)
  end
  put(is_finished and "#: frames " or "#: played ", last)
  if handle then
    handle:close()
  end
  local target = files.real_path(assert(file)) or assert(file)
  -- A pipe or a device cannot be replaced.
  if files.stat(target) ~= "other" then
    check(disk.replace(target, take_lines()))
  end
  local message
  handle, message = io.open(target, "ab")
  check(handle, message)
  append()
end

---@param is_sample boolean
---@return string?
---@return integer count
local function checksum(is_sample)
  local limit = is_sample and SAMPLED_VALUES or nil
  local ok, sum, count =
    bridge.call(bridge.limits.load, "runtime.game.scene_lifecycle", "checksum", limit)
  return ok and ("%016x"):format(sum) or nil, ok and count or 0
end

---@param frame integer
local function verify(frame)
  -- The run that was recorded may have been on the other side of that size.
  local is_large = game.memory() > LARGE_BYTES
  if checksum(is_large) == expected[frame] or checksum(not is_large) == expected[frame] then
    last_match = frame
    return
  end
  recorder.has_diverged = true
  local since = last_match < frame - 1 and (" (it agreed at frame %d)"):format(last_match) or ""
  terminal.say(("the replay diverges from the recording at frame %d%s"):format(frame, since))
end

---The input goes first, so that the frame which kills the run is in its recording.
---@param frame integer
local function record_input(frame)
  if frame == 1 then
    edits_at_start, edited_at, checksums = session.edits, nil, {}
  end
  local is_in_order = frame == written_frames + 1
  if not is_in_order then
    next_checksum = math.min(next_checksum, frame)
  end
  checksums[frame] = nil
  if session.edits ~= edits_at_start and not edited_at then
    checksums, edited_at, is_in_order = {}, frame, false
  end
  if is_in_order then
    write_events(frame)
    put("#: played ", frame)
    append()
  else
    write_all(frame)
  end
  written_frames = frame
end

---@param frame integer
local function record_checksum(frame)
  if not edited_at and frame >= next_checksum then
    local is_large = game.memory() > LARGE_BYTES
    local sum, count = checksum(is_large)
    checksums[frame] = sum
    next_checksum = frame + (is_large and SAMPLE_GAP or 1 + count // VALUES_PER_FRAME)
    write_checksum(frame)
    append()
  end
end

---@param record_to string?
---@param input graze.InputFile
function recorder.start(record_to, input)
  file, expected = record_to, input.checksums
  function session.on_frame(frame)
    if expected[frame] and not recorder.has_diverged then
      verify(frame)
    end
    if file then
      record_checksum(frame)
    end
  end
  if file then
    session.before_frame = record_input
    function saves.on_log(part, key)
      if handle then
        write_save(part, key)
        append()
      end
    end
  end
end

---Writes the recording whole, with the frame that failed if one did, so as to show the fault.
function recorder.finish()
  if file then
    local last = math.max(session.frame, session.replay_to or 0) + (session.failure and 1 or 0)
    write_all(last, true)
    check(assert(handle):close())
    handle = nil
  end
end

return recorder
