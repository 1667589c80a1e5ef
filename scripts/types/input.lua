---@meta

---A finger on the screen.
---@class graze.Touch
---@field id integer The same from touching to lifting; from 1 to 10.
---@field x number Across, in scene pixels.
---@field y number Down, in scene pixels.

---The keyboard, mouse, touch screen and gamepads, as this frame sees them. A button is a key by its
---place on a US keyboard ("w", "left", "space"), "mouse1" to "mouse5", or a gamepad's: "pad_a" on
---any gamepad, "pad2_a" on the second. An unknown name raises an error.
---@class graze.input
local input = {}

---Whether any of these buttons is held. A tap shorter than a frame counts for one frame.
---@param name string
---@param ... string
---@return boolean
function input.down(name, ...) end

---Whether any of these buttons went down in this frame.
---@param name string
---@param ... string
---@return boolean
function input.pressed(name, ...) end

---Whether any of these buttons came up in this frame.
---@param name string
---@param ... string
---@return boolean
function input.released(name, ...) end

---Where the mouse or the first finger is, in scene pixels; 0, 0 until it has moved.
---@return number x
---@return number y
function input.pointer() end

---Where the pointer is in the world, through the last camera.
---@return number x
---@return number y
function input.world_pointer() end

---How many notches the wheel turned in this frame: x to the right, y away from the user.
---@return number x
---@return number y
function input.wheel() end

---The fingers on the screen, by id. The first to touch is also the pointer and "mouse1".
---@return graze.Touch[]
function input.touches() end

---The UTF-8 text typed in this frame, by the user's own keyboard layout.
---@return string
function input.text() end

---Turns typing on or off. It is off until `text` is first called. While it is on, an input method
---may take the letter keys, so turn it off again once a name has been typed.
---@param on boolean
function input.typing(on) end

---A stick from -1 to 1 ("pad_leftx", "pad2_righty") or a trigger from 0 to 1 ("pad_lefttrigger").
---@param name string
---@param dead_zone? number How much of the travel reads as 0; 0.15 by default.
---@return number
function input.axis(name, dead_zone) end

---Where the player steers, by the arrows, WASD, the d-pad or the left stick: a vector at most 1 long.
---@return number x
---@return number y
function input.direction() end

---The numbers of the gamepads that are plugged in, from 1 to 8, in order.
---@return integer[]
function input.gamepads() end
