-- Makes the sounds of `pinball`. From the root: lua5.4 tools/art/pinball.lua
local sound = require "tools.art.sound"

for name, tones in pairs {
  bumper = { { 520, 260, length = 0.09, wave = "square" } },
  chime = sound.tune("E6 B6", 0.05, "triangle"),
  launch = { { 140, 620, length = 0.18, wave = "triangle" } },
  drain = { { 260, 60, length = 0.4, wave = "square" } },
} do
  sound.save("scripts/scenes/pinball/" .. name .. ".wav", tones)
end
