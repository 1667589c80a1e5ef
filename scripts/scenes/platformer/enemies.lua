-- The kinds of enemy, by the class of their objects in a map.
-- A kind has `move(enemy, time, speed)`, and a 16 x 16 `frame` of an `image`, which takes turns
-- with the next one. The hero can jump on it unless it is `spiked`.
local beetle = { image = "tiles.png", frame = 17 }

-- To and fro, by its property `range`.
function beetle.move(enemy, time, speed)
  local range = enemy.properties.range
  local along = (time * speed + range) % (4 * range)
  enemy.shape.x = enemy.x + range - math.abs(along - 2 * range)
  enemy.facing = along < 2 * range and 1 or -1
end

return { beetle = beetle }
