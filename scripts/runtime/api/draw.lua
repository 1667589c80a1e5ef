-- graze.draw. What is called by the thousand is C, with no Lua in between.
local check = require "runtime.api.check"
local sound_state = require "runtime.game.sound_state"
local window = require "host.window"

require "runtime.game.draw_list"

local draw = {}

for _, functions in ipairs { (require "host.draw"), (require "runtime.api.camera") } do
  for name, fn in pairs(functions) do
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
