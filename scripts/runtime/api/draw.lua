-- graze.draw. What is called by the thousand is C, with no Lua in between.
local check = require "runtime.api.check"
local sound_state = require "runtime.game.sound_state"
local window = require "host.window"

require "runtime.game.draw_list"

local draw = {}

for _, module in ipairs { "host.draw", "runtime.api.camera", "runtime.api.canvas" } do
  for name, fn in pairs((require(module))) do
    draw[name] = fn
  end
end

function draw.fullscreen(on)
  if on ~= nil then
    check.type("fullscreen", "argument", on, "boolean")
  end
  if not sound_state.is_silent() then
    window.set_fullscreen(on)
  end
end

return draw
