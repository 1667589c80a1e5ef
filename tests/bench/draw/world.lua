-- 100,000 bodies, all in view.
local graze = require "graze"

local SIDE = math.sqrt(400 * 100000)
local scene = { width = 800, height = 480 }

function scene.load(state)
  state.world = graze.World()
  for _ = 1, 100000 do
    local x, y = math.random() * SIDE, math.random() * SIDE
    state.world:add(graze.Circle(x, y, 2 + math.random() * 4))
  end
end

function scene.draw(state)
  graze.draw.camera(SIDE / 2, SIDE / 2, scene.height / SIDE)
  graze.draw.world(state.world)
end

return scene
