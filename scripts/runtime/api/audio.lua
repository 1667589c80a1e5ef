-- graze.audio.
local check = require "runtime.api.check"
local playback = require "host.playback"
local sound_state = require "runtime.game.sound_state"

local audio = {}

local PLAY_OPTIONS = { volume = "number", pan = "number", loop = "boolean" }
local MUSIC_OPTIONS = { volume = "number", fade = "number", loop = "boolean" }

-- A fade that overshoots its end is no mistake.
local function clamped(caller, name, value, least)
  return math.max(least, math.min(check.number(caller, name, value), 1))
end

function audio.load(path)
  playback.load(check.type("load", "path", path, "string"))
end

function audio.play(path, options)
  options = check.options("play", options, PLAY_OPTIONS)
  sound_state.play(
    check.type("play", "path", path, "string"),
    clamped("play", "volume", options.volume or 1, 0),
    clamped("play", "pan", options.pan or 0, -1),
    options.loop == true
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
  options = check.options("music", options, MUSIC_OPTIONS)
  sound_state.play_music(
    check.type("music", "path", path, "string"),
    clamped("music", "volume", options.volume or 1, 0),
    options.loop ~= false,
    check.number("music", "fade", options.fade or 0, 0)
  )
end

function audio.volume(volume)
  return sound_state.volume(volume ~= nil and clamped("volume", "volume", volume, 0) or nil)
end

return audio
