-- Makes the ghoul and the sounds of `horde`. From the root: lua5.4 tools/art/horde.lua
local picture = require "tools.art.picture"
local sound = require "tools.art.sound"

local circle = picture.circle

local ghoul = picture.new(16, 16)
ghoul:fill(circle(8, 8, 7.5), "#14261a"):fill(circle(8, 7.5, 5.8), "#7fd08a")
ghoul:fill(circle(5.4, 7.4, 1.6), "#4a0710"):fill(circle(10.6, 7.4, 1.6), "#4a0710")
ghoul:save("scripts/scenes/horde/ghoul.png")

for name, tones in pairs {
  flare = { { 1400, 200, length = 0.3, wave = "noise" } },
  bite = { { 170, 90, length = 0.07, wave = "square" } },
  kindle = sound.tune("A4 E5 A5", 0.08, "triangle"),
  win = sound.tune("A4 C5 E5 A5 E5 A5", 0.1, "triangle"),
  lose = { { 220, 45, length = 0.6, wave = "square" } },
} do
  sound.save("scripts/scenes/horde/" .. name .. ".wav", tones)
end
