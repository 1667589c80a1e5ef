-- Writes a recording as the game goes, and checks a replay against one.
local files = require "host.files"
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local input_events = require "runtime.game.input_events"
local input_file = require "runtime.files.input_file"
local mod_list = require "runtime.mods.mod_list"
local refuse = require "runtime.util.refuse"
local saves = require "runtime.files.saves"
local session = require "runtime.session.session"
local timeline = require "runtime.session.timeline"

local recorder = {}

-- A large state is summed more seldom, so that recording costs a frame about this many values.
local VALUES_PER_FRAME = 500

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

---@param ... string
local function put(...)
  local done, message = assert(handle):write(table.concat { ... } .. "\n")
  if not done then
    refuse.data(("cannot write the recording %s: %s"):format(file, message))
  end
end

local function write_header()
  put(("#: graze recording %d\n#: seed %d"):format(input_file.VERSION, bridge.setup.seed))
  for _, override in ipairs(bridge.setup.overrides) do
    put("#: set ", input_file.escape(override.key .. "=" .. override.text))
  end
  for _, tweak in ipairs(bridge.setup.tweaks) do
    local key, value = (tweak.is_first_scene and "" or tweak.scene .. ":") .. tweak.key, tweak.value
    local written = math.type(value) == "float" and ("%.17g"):format(value):gsub("^%-?%d+$", "%0.0")
    put("#: set ", input_file.escape(key .. "=" .. (written or tostring(value))))
  end
  for _, mod in ipairs(mod_list.all) do
    if not mod.unwanted and not mod.argument:find "\0" then
      put("#: mod ", input_file.escape(files.real_path(mod.argument) or mod.argument))
    end
  end
end

---@param frame integer
local function write_frame(frame)
  for _, event in ipairs(timeline.logged(frame) or {}) do
    put(frame .. " ", input_events.format(event))
  end
  if checksums[frame] then
    put(("#: checksum %d %s"):format(frame, checksums[frame]))
  end
end

---@param last integer
local function write_all(last)
  if handle then
    handle:close()
  end
  local message
  handle, message = io.open(assert(file), "wb")
  if not handle then
    refuse.data("cannot write the recording " .. tostring(message))
  end
  write_header()
  for frame = 1, last do
    write_frame(frame)
  end
end

---@return string?
---@return integer count
local function checksum()
  local ok, sum, count = bridge.call(bridge.limits.load, "runtime.game.stage", "checksum")
  return ok and ("%016x"):format(sum) or nil, ok and count or 0
end

---@param frame integer
local function verify(frame)
  if checksum() == expected[frame] then
    last_match = frame
    return
  end
  recorder.has_diverged = true
  local since = last_match < frame - 1 and (" (it agreed at frame %d)"):format(last_match) or ""
  terminal.say(("the replay diverges from the recording at frame %d%s"):format(frame, since))
end

---@param frame integer
local function record(frame)
  if frame == 1 then
    edits_at_start, edited_at, checksums = session.edits, nil, {}
  end
  if frame <= written_frames then
    next_checksum = frame
  end
  checksums[frame] = nil
  if session.edits ~= edits_at_start then
    checksums, edited_at = {}, edited_at or frame
  elseif frame >= next_checksum then
    local sum, count = checksum()
    checksums[frame], next_checksum = sum, frame + 1 + count // VALUES_PER_FRAME
  end
  if frame == written_frames + 1 then
    write_frame(frame)
  else
    write_all(frame)
  end
  -- A run that is killed still leaves what it played.
  assert(handle):flush()
  written_frames = frame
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
      record(frame)
    end
  end
end

---Writes the recording whole, with the frame that failed if one did, so as to show the fault.
function recorder.finish()
  if not file then
    return
  end
  local last = math.max(session.frame, session.replay_to or 0) + (session.failure and 1 or 0)
  write_all(last)
  for key, bytes in pairs(saves.at_start) do
    local digits = (bytes or ""):gsub(".", function(byte)
      return ("%02x"):format(byte:byte())
    end)
    put("#: save ", key, bytes and " " or "", digits)
  end
  if edited_at then
    put("#: edited " .. edited_at)
  end
  put("#: frames " .. last)
  local closed, message = assert(handle):close()
  if not closed then
    refuse.data(("cannot write the recording %s: %s"):format(file, message))
  end
end

return recorder
