---@meta

---How a sound is played.
---@class graze.SoundOptions
---@field volume? number From 0 to 1, the default.
---@field pan? number From -1, left, to 1, right; 0 by default.
---@field loop? boolean Repeats until `stop`. Playing it again only changes its volume and pan.

---How music is played.
---@class graze.MusicOptions
---@field volume? number From 0 to 1, the default.
---@field loop? boolean False plays it once; by default it repeats.
---@field fade? number The seconds over which it fades in.

---Sound and music from WAV, Ogg, MP3 or FLAC files. With no sound device all of it works, silently.
---@class graze.audio
local audio = {}

---Loads a sound now, so that its first `play` does not hold up a frame.
---@param path string
function audio.load(path) end

---Plays a sound, over any that are playing.
---@param path string
---@param options? graze.SoundOptions
function audio.play(path, options) end

---Stops a sound wherever it is playing, or with no argument every sound. Music goes on.
---@param path? string
function audio.stop(path) end

---Makes this the music, or with no argument stops the music. The same file again plays on.
---@param path? string
---@param options? graze.MusicOptions
function audio.music(path, options) end

---Sets the volume of everything, from 0 to 1, if one is given, and returns it.
---@param volume? number
---@return number
function audio.volume(volume) end
