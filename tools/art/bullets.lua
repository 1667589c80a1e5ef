-- Makes the pictures and sounds of `bullets`. From the root: lua5.4 tools/art/bullets.lua
local picture = require "tools.art.picture"
local sound = require "tools.art.sound"

local FOLDER = "scripts/scenes/bullets/"
local box, circle, line, outline = picture.box, picture.circle, picture.line, picture.outline

local wall = picture.new(32, 32)
wall:fill(box(0, 0, 32, 32), "#1d2547")
wall:fill(box(1, 2, 30, 29, 5), "#27325e"):fill(box(1, 1, 30, 27, 5), "#3a4a85")
wall:fill(line(6, 3.5, 26, 3.5, 1.5), "#6f86d6"):fill(box(9, 10, 14, 11, 3), "#33427a")
wall:save(FOLDER .. "wall.png")

-- The ship, a turret and a gem, at twice the size that they are shown.
local things = picture.new(96 * 3, 96)
things:region(0, 0, 96, 96):fill(circle(48, 48, 26), "#4cf0ff70", 40)
for _, side in ipairs { { 74, 48, 38, 48, 28, 28 }, { 74, 48, 28, 68, 38, 48 } } do
  things:fill(picture.polygon(side), side[4] == 48 and "#d9fbff" or "#5fd3f0")
end
things:fill(circle(47, 48, 8), "#0f2b4a"):fill(circle(47, 48, 5.5), "#ffffff")

things:region(96, 0, 96, 96):fill(circle(48, 48, 30), "#ff4f8b60", 34)
things:fill(circle(48, 48, 26), "#2b1f45"):fill(outline(circle(48, 48, 24), 4), "#b65a9c")
things:fill(box(48, 42, 38, 12, 3), "#f0b6d8"):fill(circle(48, 48, 14), "#63306b")
things:fill(circle(48, 48, 8), "#ff6b9d"):fill(circle(46, 46, 3), "#ffe3ee")

things:region(192, 0, 96, 96):fill(circle(48, 48, 26), "#5dffb080", 40)
things:fill(picture.polygon { 48, 22, 68, 44, 48, 76, 28, 44 }, "#21c07e")
things:fill(picture.polygon { 48, 22, 68, 44, 28, 44 }, "#8dffcb")
things:fill(picture.polygon { 40, 44, 56, 44, 48, 76 }, "#4be6a4")
things:fill(picture.polygon { 48, 22, 56, 44, 40, 44 }, "#e2fff1")
things:save(FOLDER .. "things.png")

for name, tones in pairs {
  dash = {
    { 1500, 5000, length = 0.18, wave = "noise", volume = 0.12 },
    { 300, 700, length = 0.15 },
  },
  seen = {
    { 880, length = 0.06, volume = 0.15 },
    { 1175, at = 0.07, length = 0.08, volume = 0.15 },
  },
  shot = { { 900, 160, length = 0.22, wave = "square", volume = 0.2 } },
  hurt = {
    { 2000, 300, length = 0.3, wave = "noise" },
    { 160, 50, length = 0.35, wave = "square" },
  },
  gem = sound.tune("A5 C#6 E6", 0.06, "sine"),
  win = sound.tune("A4 C#5 E5 A5 E5 A5 C#6 E6", 0.09, "triangle"),
  lose = sound.tune("A4 F4 D4 A3", 0.18, "square"),
} do
  sound.save(FOLDER .. name .. ".wav", tones)
end
