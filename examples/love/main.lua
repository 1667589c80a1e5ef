-- A LÖVE game on graze. Copy the contents of build/love into this folder, and run `love .`
-- The arrows run, and Space jumps.
local graze = require "graze"

---@type any
local love = require "love"

local world = graze.World()
world.gravity_y = 900

local hero = world:add(graze.Rect(40, 400, 24, 40), { type = "character" })
world:add(graze.Rect(0, 500, 800, 100), { type = "static" })
world:add(graze.Polygon { 200, 500, 400, 420, 800, 420, 800, 500 }, { type = "static" })
world:add(graze.Rect(780, 0, 20, 420), { type = "static" })
for i = 1, 5 do
  world:add(graze.Circle(700 + i, 60 * i, 16), { type = "dynamic", restitution = 0.4 })
end

local is_standing = false

function love.update()
  local dt, held = 1 / 60, love.keyboard.isDown
  hero.vx = (held "right" and 240 or 0) - (held "left" and 240 or 0)
  hero.vy = is_standing and held "space" and -450 or hero.vy + world.gravity_y * dt
  local ground_state = world:walk(hero, hero.vx * dt, hero.vy * dt)
  is_standing = ground_state.ground ~= nil
  if ground_state.ground or ground_state.ceiling then
    hero.vy = 0
  end
  world:step(dt)
end

function love.draw()
  for _, shape in ipairs(world:shapes()) do
    love.graphics.setColor(shape == hero and { 1, 0.4, 0.4 } or { 0.4, 0.6, 1 })
    if shape.kind == "circle" then
      ---@cast shape graze.Circle
      love.graphics.circle("fill", shape.x, shape.y, shape.radius)
    else
      love.graphics.polygon("fill", shape:points())
    end
  end
end
