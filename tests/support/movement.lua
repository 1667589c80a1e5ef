-- Levels and checks that the specs of movement share.
local graze = require "graze"

local movement = {}

-- One maker for each kind of mover: about 12 wide and 16 tall, with its lowest point at (x, y).
movement.kinds = {
  {
    name = "box",
    make = function(x, y)
      return graze.Rect(x - 6, y - 16, 12, 16)
    end,
  },
  {
    name = "circle",
    make = function(x, y)
      return graze.Circle(x, y - 7, 7)
    end,
  },
  {
    name = "capsule",
    make = function(x, y)
      return graze.Capsule(x, y - 11, x, y - 5, 5)
    end,
  },
  {
    name = "diamond",
    make = function(x, y)
      return graze.Polygon { x, y, x - 6, y - 8, x, y - 16, x + 6, y - 8 }
    end,
  },
  {
    name = "concave polygon",
    make = function(x, y)
      return graze.Polygon { x - 6, y, x - 6, y - 16, x, y - 10, x + 6, y - 16, x + 6, y }
    end,
  },
}

-- A tenth of the full number of random trials, unless GRAZE_LONG is set.
function movement.trials(full)
  return os.getenv("GRAZE_LONG") and full or math.ceil(full / 10)
end

-- A block of separate 16 x 16 tiles.
function movement.add_tiles(world, x, y, columns, rows)
  for row = 0, rows - 1 do
    for column = 0, columns - 1 do
      world:add(graze.Rect(x + 16 * column, y + 16 * row, 16, 16))
    end
  end
end

function movement.feet(shape)
  local _, y, _, h = shape:bounds()
  return y + h
end

-- By a search of its own, not through the index.
function movement.is_free(world, shape)
  for _, other in ipairs(world:shapes()) do
    if other ~= shape and not other.sensor and not other.one_way and shape:overlaps(other) then
      return false
    end
  end
  return true
end

-- The events since the last reading, as "kind a.data b.data".
function movement.events(world)
  local lines = {}
  for kind, a, b in world:events() do
    lines[#lines + 1] = ("%s %s %s"):format(kind, a.data, b.data)
  end
  return lines
end

-- The kilobytes that `run` allocates, once it has run before.
function movement.garbage(run)
  run()
  collectgarbage("stop")
  local before = collectgarbage("count")
  run()
  local after = collectgarbage("count")
  collectgarbage("restart")
  return after - before
end

return movement
