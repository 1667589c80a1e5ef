-- graze.audio.
local check = require "runtime.api.check"
local playback = require "host.playback"
local sound_state = require "runtime.sound_state"

local audio = {}

local play_options = check.options("play", { "volume", "pan", "loop" })
local music_options = check.options("music", { "volume", "loop", "fade" })

-- A fade that overshoots its end is no mistake.
local function clamped(caller, name, value, least)
  return math.max(least, math.min(check.number(caller, name, value), 1))
end

local function flag(caller, name, value, default)
  if value == nil then
    return default
  end
  return check.type(caller, name, value, "boolean")
end

function audio.load(path)
  playback.load(check.type("load", "path", path, "string"))
end

function audio.play(path, options)
  options = play_options(options)
  sound_state.play(
    check.type("play", "path", path, "string"),
    clamped("play", "volume", options.volume or 1, 0),
    clamped("play", "pan", options.pan or 0, -1),
    flag("play", "loop", options.loop, false)
  )
end

function audio.stop(path)
  sound_state.stop(path ~= nil and check.type("stop", "path", path, "string") or nil)
end

function audio.music(path, options)
  if path == nil then
    sound_state.stop_music()
    return
  end
  options = music_options(options)
  sound_state.play_music(
    check.type("music", "path", path, "string"),
    clamped("music", "volume", options.volume or 1, 0),
    flag("music", "loop", options.loop, true),
    check.number("music", "fade", options.fade or 0, 0)
  )
end

function audio.volume(volume)
  return sound_state.volume(volume ~= nil and clamped("volume", "volume", volume, 0) or nil)
end

return audio
