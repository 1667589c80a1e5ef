-- Paints the face of the smiley mod. It is white, so that the scene's tint shows.
local picture = require "tools.art.picture"

local INK = "#20242e"
local ring = picture.outline(picture.circle(32, 32, 18), 4)

local function smile(x, y)
  return math.max(ring(x, y), 38 - y)
end

picture
  .new(64, 64)
  :fill(picture.circle(32, 32, 32), "#ffffff")
  :fill(picture.line(23, 20, 23, 26, 7), INK)
  :fill(picture.line(41, 20, 41, 26, 7), INK)
  :fill(smile, INK)
  :save("scripts/mods/smiley/circle.png")
