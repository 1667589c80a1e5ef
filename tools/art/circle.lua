-- Makes the texture of the circles scene. Run from the root: lua5.4 tools/art/circle.lua
local picture = require "tools.art.picture"

picture.new(64, 64):fill(picture.circle(32, 32, 32), "#ffffff"):save("assets/circle.png")
