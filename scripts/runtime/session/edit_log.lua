-- The code and settings that each stretch of the run was played with, so that a replay which an
-- edit needs can play each stretch as it was played.
local lookup = require "runtime.files.lookup"
local bridge = require "runtime.session.bridge"
local shallow_copy = require "runtime.util.shallow_copy"

local edit_log = {}

local MAX_STRETCHES = 64

---@class graze.Stretch
---@field frame integer It begins after this one.
---@field scripts table<string, string>
---@field tweaks graze.Tweak[]

---@type graze.Stretch[]
local stretches = {}

---The stretch that a replay is in, while there are more to come.
---@type integer?
local replayed

---@param stretch graze.Stretch
local function use(stretch)
  lookup.use_version(stretch.scripts)
  bridge.setup.tweaks = shallow_copy(stretch.tweaks)
end

---Notes that the game has the present code and settings from this frame on.
---@param frame integer
function edit_log.note(frame)
  if replayed then
    return
  end
  while stretches[1] and stretches[#stretches].frame >= frame do
    table.remove(stretches)
  end
  local scripts, last = lookup.version(), stretches[#stretches]
  for place, text in next, last and last.scripts or {} do
    -- So that equal texts take their memory once.
    scripts[place] = scripts[place] == text and text or scripts[place]
  end
  table.insert(
    stretches,
    { frame = frame, scripts = scripts, tweaks = shallow_copy(bridge.setup.tweaks) }
  )
  if #stretches > MAX_STRETCHES then
    table.remove(stretches, 1)
  end
end

---@param frame integer The game has gone back to it, and keeps the present code.
function edit_log.rewind(frame)
  if stretches[1] and stretches[#stretches].frame > frame then
    edit_log.note(frame)
  end
end

---@param earlier graze.Tweak[]
---@param base graze.Tweak[]
---@return graze.Tweak[]
local function with_new_tweaks(earlier, base)
  local tweaks, is_old = shallow_copy(earlier), {}
  for _, tweak in ipairs(base) do
    is_old[tweak] = true
  end
  for _, tweak in ipairs(bridge.setup.tweaks) do
    tweaks[#tweaks + 1] = not is_old[tweak] and tweak or nil
  end
  return tweaks
end

---Makes the present edit to every stretch, and puts the first in force, for a replay to begin.
---@return (fun())? undo If there is more than one.
function edit_log.start_replay()
  if #stretches < 2 then
    return nil
  end
  local merge_text, before = require "runtime.reload.text_merge", stretches
  local base, rebased = before[#before], {}
  local present = { frame = base.frame, scripts = lookup.version(), tweaks = bridge.setup.tweaks }
  for i = 1, #before - 1 do
    local scripts = shallow_copy(before[i].scripts)
    for place, text in next, present.scripts do
      local was = base.scripts[place]
      if text ~= was or not scripts[place] then
        scripts[place] = was and scripts[place] and merge_text(scripts[place], was, text) or text
      end
    end
    local tweaks = with_new_tweaks(before[i].tweaks, base.tweaks)
    rebased[i] = { frame = before[i].frame, scripts = scripts, tweaks = tweaks }
  end
  table.insert(rebased, present)
  stretches, replayed = rebased, 1
  use(stretches[1])
  return function()
    stretches, replayed = before, nil
    use(present)
  end
end

---Puts in force the stretch that follows this frame of a replay.
---@param frame integer
---@return boolean # Whether one does.
function edit_log.advance(frame)
  if not (replayed and stretches[replayed + 1].frame <= frame) then
    return false
  end
  use(stretches[replayed + 1])
  replayed = replayed + 1 < #stretches and replayed + 1 or nil
  return true
end

---@return boolean
function edit_log.is_replaying()
  return replayed ~= nil
end

---Puts the last stretch in force.
---@return boolean # Whether a replay was in an earlier one.
function edit_log.end_replay()
  local was_replaying = replayed ~= nil
  if was_replaying then
    replayed = nil
    use(stretches[#stretches])
  end
  return was_replaying
end

return edit_log
