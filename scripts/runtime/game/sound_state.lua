-- What the game wants to hear. The wish is in its heap, and so is rewound; sync makes it so.
local playback = require "host.playback"
local run = require "runtime.game.run_state"
local script = require "host.script"

local sound_state = {}

local MAX_LOOPS = 32

local silent = false
local volume = 1
local music ---@type { path: string, volume: number, loop: boolean, fade: number, since: integer }?
local last_scenes_music ---@type table? until the next sync, so that a new scene can play on with it
local music_owner = 0 -- who last chose the music
local unmodded_music ---@type table? what the scene last chose
local loops = {} ---@type { path: string, volume: number, pan: number, owner: integer }[]
local failed_with ---@type table? the assets.loaded with which sync last failed

---While silent, as in a replay, sounds are checked but not played.
---@param on boolean
function sound_state.set_silent(on)
  silent = on
end

---@return boolean
function sound_state.is_silent()
  return silent
end

sound_state.pause = playback.pause

---For a change of scene.
function sound_state.reset()
  last_scenes_music, music, unmodded_music, loops = music, nil, nil, {}
end

---Ends the loops that a mod began, and gives the music back to the scene.
---@param mod integer
function sound_state.forget(mod)
  for i = #loops, 1, -1 do
    if loops[i].owner == mod then
      table.remove(loops, i)
    end
  end
  if music_owner == mod then
    music, music_owner = unmodded_music, 0
  end
end

---@param wish table?
local function choose_music(wish)
  music, music_owner = wish, script.owner()
  if music_owner == 0 then
    unmodded_music = wish
  end
end

---@param level? number
---@return number
function sound_state.volume(level)
  volume = level or volume
  return volume
end

---@return number volume
---@return table? music
---@return table loops
function sound_state.wish()
  return volume, music and { music.path, music.volume, music.loop }, loops
end

local function loop_of(path)
  for i, loop in ipairs(loops) do
    if loop.path == path then
      return loop, i
    end
  end
end

---@param path string
---@param level number
---@param pan number
---@param looping boolean
function sound_state.play(path, level, pan, looping)
  playback.load(path)
  if looping then
    local loop = loop_of(path)
    if not loop then
      if #loops == MAX_LOOPS then
        error(("cannot loop '%s': the limit is %d sounds at once"):format(path, MAX_LOOPS), 0)
      end
      loop = { path = path, volume = level, pan = pan, owner = script.owner() }
      loops[#loops + 1] = loop
    end
    loop.volume, loop.pan = level, pan
  elseif not silent then
    playback.set_volume(volume)
    playback.play(path, level, pan, false)
  end
end

---@param path? string
function sound_state.stop(path)
  if path then
    playback.load(path)
    local _, place = loop_of(path)
    if place then
      table.remove(loops, place)
    end
  else
    loops = {}
  end
  if not silent then
    playback.stop(path)
  end
end

---@param path string
---@param level number
---@param loop boolean
---@param fade number
function sound_state.play_music(path, level, loop, fade)
  playback.load(path, true)
  local before = music or last_scenes_music
  if before and before.path == path and before.loop == loop then
    before.volume = level
    return choose_music(before)
  end
  choose_music { path = path, volume = level, loop = loop, fade = fade, since = run.frame }
  if not silent then
    playback.music() -- so that sync starts it from the top, even if it is the file last heard
  end
end

function sound_state.stop_music()
  last_scenes_music = nil
  choose_music(nil)
end

local function match_wish()
  playback.set_volume(volume)
  for _, loop in ipairs(loops) do
    playback.play(loop.path, loop.volume, loop.pan, true)
  end
  playback.end_other_loops()
  if music then
    -- Music that `load` asks for is first heard a frame later.
    local position = math.max(0, run.frame - music.since - 1) / 60
    playback.music(music.path, music.volume, music.loop, music.fade, position)
  else
    playback.music()
  end
end

---Makes the device play the music and loops that are wanted, in their newest versions.
function sound_state.sync()
  last_scenes_music = nil
  local loaded = require("runtime.game.assets").loaded
  if loaded == failed_with then
    return
  end
  -- A file saved in a bad state stops no game: say so once, and try again at the next save.
  local ok, message = pcall(match_wish)
  if not ok then
    failed_with = loaded
    io.stderr:write("graze: ", (tostring(message):gsub("^.-:%d+: ", "", 1)), "\n")
  end
end

return sound_state
