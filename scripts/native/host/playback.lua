---@meta host.playback

local playback = {}

---Raises if the file cannot be played.
---@param path string
---@param as_music? boolean
function playback.load(path, as_music) end

---A loop that is playing already only takes the new volume and pan.
---@param path string
---@param volume number
---@param pan number
---@param loop boolean
function playback.play(path, volume, pan, loop) end

---Ends the loops that were not played again since the last call.
function playback.end_other_loops() end

---@param path? string
function playback.stop(path) end

---The version of the file that is playing already plays on, unless the position has jumped. With no
---path, stops the music.
---@param path? string
---@param volume? number
---@param loop? boolean
---@param fade? number
---@param position? number Seconds since it began.
function playback.music(path, volume, loop, fade, position) end

---@param volume number
function playback.set_volume(volume) end

---@param on boolean
function playback.pause(on) end

return playback
