local graze = require "graze"
local movement = require "tests.support.movement"
local random = math.random

-- Flats, slopes up to 45 degrees and steps up to 5 high, from `left` on: x1, y1, x2, y2, ...
local function make_profile(left)
  local x, y, flat, whole = left + 80, 0, true, random(2) == 1
  local points = { left, 0, x, 0 }
  for piece = 1, 26 do
    local choice, length = random(4), piece == 26 and 150 or whole and 16 or 16 + 10 * random()
    if choice == 1 and flat then
      y = y + (2 * random(2) - 3) * (whole and random(5) or 5 * random())
      table.move({ x, y }, 1, 2, #points + 1, points)
    end
    flat = choice <= 2 or piece == 26
    x, y =
      x + length, y + (flat and 0 or whole and 8 * random(-2, 2) or length * (2 * random() - 1))
    table.move({ x, y }, 1, 2, #points + 1, points)
  end
  return points
end

local builders = {
  function(world, points)
    local outline = table.move(points, 1, #points, 5, { points[#points - 1], 900, points[1], 900 })
    world:add(graze.Polygon(outline))
  end,
  function(world, points)
    for i = 1, #points - 2, 2 do
      world:add(graze.Segment(table.unpack(points, i, i + 3)))
    end
  end,
  function(world, points)
    for i = 1, #points - 2, 2 do
      local x1, y1, x2, y2 = table.unpack(points, i, i + 3)
      if x1 < x2 then
        world:add(graze.Polygon { x1, y1, x2, y2, x2, 900, x1, 900 })
      end
    end
  end,
}

describe("on random ground", function()
  it("a walker stays grounded and its speed, there and back", function()
    for seed = 1, movement.trials(150) do
      math.randomseed(seed)
      local world, offset = graze.World(), ({ 0, 1e6, 1e9 })[seed % 3 + 1]
      local points = make_profile(offset - 40)
      builders[random(3)](world, points)
      local hero = world:add(movement.kinds[random(#movement.kinds)].make(offset, 0))
      local speed = ({ 1, 2, 4, 0.5 + 8 * random(), 20 })[random(5)]
      local frames = math.floor((points[#points - 1] - offset - 100) / speed)
      for frame = 1, 2 * frames do
        local dx, x = frame <= frames and speed or -speed, hero.x
        local ground_state = world:walk(hero, dx, seed % 2 * 0.3, { step_height = 5 })
        if not ground_state.grounded or math.abs(hero.x - x - dx) > 1e-3 then
          error(("seed %d, frame %d: %s"):format(seed, frame, hero))
        end
      end
    end
  end)

  it("a capsule that is perched on the very edge of a step goes on up it", function()
    local world = graze.World()
    world:add(graze.Rect(0, 0, 56, 20))
    local hero = world:add(graze.Capsule(60.9985, -20, 60.9985, -14, 5))
    assert.is_true(world:walk(hero, 0, 20, { step_height = 5 }).grounded)
    assert.is_nil(world:walk(hero, -5.5, 0, { step_height = 5 }).wall)
  end)

  it("a push puts nothing into a wall, and leaves nothing in the platform unreported", function()
    for seed = 1, movement.trials(120) do
      math.randomseed(seed)
      local world, bodies = graze.World(), {}
      for _ = 1, 12 do
        world:add(graze.Rect(16 * random(-8, 8), 16 * random(-8, 8), 16, 16), { layer = "level" })
      end
      local platform = ({
        graze.Rect(0, 0, 50, 8),
        graze.Circle(0, 0, 20),
        graze.Segment(0, 0, 50, 10),
        graze.Polygon { 0, 0, 10, 0, 10, 20, 40, 20, 40, 0, 50, 0, 50, 30, 0, 30 },
      })[seed % 4 + 1]
      world:add(platform, { mask = { "crate" } })
      for i = 1, 6 do
        local crate =
          movement.kinds[random(#movement.kinds)].make(random(-60, 100), random(-60, 60))
        bodies[i] = world:add(crate, { layer = "crate" })
      end
      local loose = random(2) == 1 and "crate" or nil
      for _ = 1, 60 do
        for _, body in ipairs(bodies) do
          world:separate(body)
        end
        local crushed = {}
        for _, body in ipairs(world:push(platform, 40 * random() - 20, 40 * random() - 20, loose)) do
          crushed[body] = true
        end
        for _, body in ipairs(bodies) do
          -- Without `loose`, what another body is crushed against is a wall.
          local excused = crushed[body] or not loose and next(crushed)
          for _, other in ipairs(world:query(body)) do
            assert(other == platform and excused, "seed " .. seed)
          end
        end
      end
    end
  end)
end)
