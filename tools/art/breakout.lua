-- Makes the pictures and sounds of `breakout`. From the root: lua5.4 tools/art/breakout.lua
local picture = require "tools.art.picture"
local sound = require "tools.art.sound"

local FOLDER = "scripts/scenes/breakout/"
local box, circle, line, mix = picture.box, picture.circle, picture.line, picture.mix

local function shaded(color, height)
  return function(_, y)
    return mix(mix(color, "#ffffff", 0.25), mix(color, "#10122a", 0.25), y / height)
  end
end

local COLORS = { "#ff5d73", "#ff9f45", "#ffd84d", "#5fe08b", "#4cc3ff", "#b388ff" }
local bricks = picture.new(50 * 9, 22)
local function brick(frame, color)
  bricks:region(50 * (frame - 1), 0, 50, 22)
  bricks:fill(box(1, 2, 48, 20, 5), mix(color, "#10122a", 0.6))
  bricks:fill(box(1, 1, 48, 18, 5), shaded(color, 19))
  return bricks:fill(line(7, 4.5, 43, 4.5, 2), "#ffffff55")
end
for frame, color in ipairs(COLORS) do
  brick(frame, color)
end
brick(7, "#dfe8f5"):fill(picture.outline(box(6, 7, 38, 8, 3), 1), "#5b6b9480")
brick(8, "#aab6d0")
local CRACKS = { { 22, 1, 26, 8 }, { 26, 8, 21, 12 }, { 21, 12, 25, 19 }, { 26, 8, 35, 11 } }
for _, crack in ipairs(CRACKS) do
  bricks:fill(line(crack[1], crack[2], crack[3], crack[4], 1.3), "#2b3152")
end
brick(9, "#414a6e"):fill(circle(8, 11, 2), "#9aa6cc"):fill(circle(42, 11, 2), "#9aa6cc")
bricks:save(FOLDER .. "bricks.png")

local ball = picture.new(48, 48)
ball:fill(circle(24, 24, 14), "#8fd8ffa0", 20):fill(circle(24, 24, 12), "#d8efff")
ball:fill(circle(22, 22, 8), "#ffffff", 3):save(FOLDER .. "ball.png")

local gifts = picture.new(64 * 2, 40)
gifts:region(0, 0, 64, 40):fill(box(2, 2, 60, 36, 18), shaded("#2fae6a", 40))
for _, tip in ipairs { { 14, 22 }, { 50, 42 } } do
  gifts:fill(line(32, 20, tip[1], 20, 4), "#ffffff")
  gifts:fill(line(tip[1], 20, tip[2], 12, 4), "#ffffff")
  gifts:fill(line(tip[1], 20, tip[2], 28, 4), "#ffffff")
end
gifts:region(64, 0, 64, 40):fill(box(2, 2, 60, 36, 18), shaded("#8a5cf0", 40))
for x = 18, 46, 14 do
  gifts:fill(circle(x, 20, 5.5), "#ffffff")
end
gifts:save(FOLDER .. "gifts.png")

for name, tones in pairs {
  paddle = { { 220, 330, length = 0.09, wave = "square" } },
  wall = { { 180, 150, length = 0.05, wave = "triangle" } },
  brick = {
    { 660, 880, length = 0.1, wave = "triangle" },
    { 3000, length = 0.04, wave = "noise", volume = 0.1 },
  },
  gift = sound.tune("E5 G5 C6", 0.05, "triangle"),
  miss = { { 300, 70, length = 0.45, wave = "square" } },
  win = sound.tune("C5 E5 G5 C6 G5 C6 E6", 0.09, "triangle"),
  lose = sound.tune("G4 D#4 C4 G3", 0.16, "triangle"),
} do
  sound.save(FOLDER .. name .. ".wav", tones)
end
