-- Opens and closes the list of what a frame draws.
local camera_state = require "runtime.game.camera_state"
local native = require "host.draw_list"

local draw_list = { discarding = native.discarding }

native.set_asset_finder(function()
  return (require "runtime.game.assets")
end)

---Starts a list. With no layer, drawing checks its arguments and records nothing.
---@param layer "scene"|"overlay"|"trial"|nil
---@param width integer
---@param height integer
function draw_list.begin(layer, width, height)
  native.begin(layer, width, height)
  camera_state.begin(width, height, layer == "overlay")
end

---Adds to the list that the other Lua state began.
---@param layer "overlay"
function draw_list.resume(layer)
  local width, height = native.resume(layer)
  camera_state.begin(width, height, true)
end

---Makes the list just drawn the one that is shown for its layer.
function draw_list.commit()
  native.commit()
  camera_state.finish()
end

return draw_list
