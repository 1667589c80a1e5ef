-- Steps that are within step_height lead to the top, whatever their shape and the walker's.
local graze = require "graze"
local movement = require "tests.support.movement"

local SPEEDS = { 0.5, 1, 3, 7, 20 }

local function between(low, high)
  return low + math.random() * (high - low)
end

local function add_landing(world, x, y, way)
  world:add(graze.Rect(way > 0 and x or x - 400, y, 400, 2), { one_way = true })
end

-- `build` returns the walker, its step_height, and the x and y of the landing.
local function climbs(trials, build)
  for seed = 1, movement.trials(trials) do
    math.randomseed(seed)
    local world, way = graze.World(), seed % 2 * 2 - 1
    world:add(graze.Rect(-900, 0, 1800, 10), { type = "static" })
    local walker, step_height, x, y = build(world, way)
    add_landing(world, x, y, way)
    world:add(walker, { type = "character" })
    local speed = SPEEDS[math.random(#SPEEDS)] * between(1, 1.5)
    for _ = 1, math.ceil((math.abs(x) + 70) / speed) do
      world:walk(walker, way * speed, 1, { step_height = step_height })
    end
    assert.near(y, movement.feet(walker), 1e-6, "seed " .. seed)
  end
end

describe("walk", function()
  it("takes a flat, pointed polygon up steep one-way stairs", function()
    climbs(1000, function(world, way)
      local rise, tread, thickness = between(2, 8), between(1, 8), between(0, 4)
      for i = 1, 11 do
        local left = way > 0 and i * tread or -(i + 1) * tread
        world:add(graze.Rect(left, -i * rise, tread, thickness), { one_way = true })
      end
      local x, w, h, sole = -way * 40, between(5, 16), between(2, 8), between(0.5, 4)
      local outlines = {
        { x, 0, x - w, -h, x + w, -h },
        { x, 0, x - w, -h, x, -2 * h, x + w, -h },
        { x - sole, 0, x - w, -h, x, -2 * h, x + w, -h, x + sole, 0 },
      }
      local step_height = math.random(2) == 1 and rise or rise * between(1, 2)
      return graze.Polygon(outlines[math.random(3)]), step_height, way * 12 * tread, -12 * rise
    end)
  end)

  it(
    "takes every kind of body on to a solid ledge that it could get part of the way under",
    function()
      climbs(1000, function(world, way)
        local height, thickness = between(3, 12), between(0, 2)
        world:add(graze.Rect(way > 0 and 0 or -400, -height, 400, thickness), { type = "static" })
        local kind, radius = movement.kinds[math.random(10)], between(height / 2 + 0.1, 14)
        local walker = kind and kind.make(-way * 40, 0) or graze.Circle(-way * 40, -radius, radius)
        return walker, height * between(1, 1.5), way * 30, -height
      end)
    end
  )

  -- Each has its top from (x1, y1) to (x2, y2), and (dx, dy) leads through it.
  local planks = {
    thin = function(x1, y1, x2, y2)
      return graze.Segment(x1, y1, x2, y2)
    end,
    square = function(x1, y1, x2, y2, dx, dy)
      return graze.Polygon { x1, y1, x2, y2, x2 + dx, y2 + dy, x1 + dx, y1 + dy }
    end,
    round = function(x1, y1, x2, y2, dx, dy)
      local radius = math.sqrt(dx * dx + dy * dy) / 2
      return graze.Capsule(x1 + dx / 2, y1 + dy / 2, x2 + dx / 2, y2 + dy / 2, radius)
    end,
  }

  for _, name in ipairs { "thin", "square", "round" } do
    it(("takes every kind of body up %s one-way planks that slant"):format(name), function()
      climbs(1000, function(world, way)
        local step_height, x, y = between(2, 10), 0, 0
        local thickness = step_height * between(0.1, 0.4)
        for _ = 1, math.random(3) do
          local angle, length = between(-0.3, 0.8), between(5, 40)
          if angle < 0 then
            length = math.min(length, 0.15 * step_height / math.sin(-angle))
          end
          -- An end that juts out is met while the feet are still lower.
          y = y - (step_height - thickness) * between(0.3, 1)
          local cos, sin = math.cos(angle), math.sin(angle)
          local x2, y2 = x + way * length * cos, y - length * sin
          local plank = planks[name](x, y, x2, y2, way * thickness * sin, thickness * cos)
          world:add(plank, { one_way = true })
          x, y = x2, y2
        end
        local kind, radius = movement.kinds[math.random(10)], between(1, 14)
        local walker = kind and kind.make(-way * 40, 0) or graze.Circle(-way * 40, -radius, radius)
        return walker, step_height, x, y
      end)
    end)
  end

  it(
    "takes a ball through the leaning end of a plank that is too high, as it does a box",
    function()
      for _, step_height in ipairs { 0, 4 } do
        for _, way in ipairs { -1, 1 } do
          local world = graze.World()
          world:add(graze.Rect(-900, 0, 1800, 10), { type = "static" })
          world:add(planks.square(0, -11, way * 20, -4, -way * 0.875, 2.5), { one_way = true })
          local ball = world:add(graze.Circle(-way * 40, -13, 13), { type = "character" })
          for _ = 1, 30 do
            assert.is_nil(world:walk(ball, way * 3, 1, { step_height = step_height }).wall)
          end
          assert.near(way * 50, ball.x, 1e-9)
          for kind, _, other in world:events() do
            assert.is_false(kind == "hit" and other.one_way)
          end
        end
      end
    end
  )

  it("stops a ball at a steep one-way slope that reaches its feet, whole or in pieces", function()
    for _, pieces in ipairs { 1, 20 } do
      local world = graze.World()
      world:add(graze.Rect(-900, 0, 1800, 10), { type = "static" })
      for i = 1, pieces do
        local from, to = (i - 1) / pieces, i / pieces
        world:add(graze.Segment(15 * from, -36 * from, 15 * to, -36 * to), { one_way = true })
      end
      local ball = world:add(graze.Circle(-40, -12, 12), { type = "character" })
      for _ = 1, 30 do
        world:walk(ball, 3, 1)
      end
      assert.near(-8, ball.x, 1e-3) -- 12 from the line 12 x + 5 y = 0
    end
  end)

  it("takes a large ball from a steep plank on to the round end of the next", function()
    for speed = 0.5, 4, 0.125 do
      local world = graze.World()
      world:add(graze.Rect(-900, 0, 1800, 10), { type = "static" })
      world:add(graze.Capsule(0.1, -1.1, 13.9, -13.2, 0.175), { one_way = true })
      world:add(graze.Capsule(13.8, -14.75, 90, -14.75, 0.175), { one_way = true })
      local ball = world:add(graze.Circle(-20, -12, 12), { type = "character" })
      for _ = 1, 70 / speed do
        world:walk(ball, speed, 1, { step_height = 2.05 })
      end
      assert.near(-14.925, movement.feet(ball), 1e-6, "speed " .. speed)
    end
  end)

  it("takes a large ball over a short tread that slopes down to the next step", function()
    for speed = 0.5, 4, 0.125 do
      local world = graze.World()
      world:add(graze.Rect(-900, 0, 1800, 10), { type = "static" })
      world:add(graze.Segment(0, -1, 26.6, -23.9), { one_way = true })
      world:add(graze.Segment(26.6, -24.95, 27.9, -24.55), { one_way = true })
      world:add(graze.Segment(27.9, -26.55, 90, -26.55), { one_way = true })
      local ball = world:add(graze.Circle(-20, -11, 11), { type = "character" })
      for _ = 1, 70 / speed do
        world:walk(ball, speed, 1, { step_height = 2.6 })
      end
      assert.near(-26.55, movement.feet(ball), 1e-6, "speed " .. speed)
    end
  end)

  it("stands a box on a round end, just where that turns too steep", function()
    for i = -40, 40 do
      local world, angle = graze.World(), math.rad(50) + i * 1e-5
      local plank = world:add(graze.Capsule(0, 0, 3, 1, 1), { one_way = true })
      local box = world:add(graze.Rect(-math.sin(angle) - 12, -18, 12, 16), { type = "character" })
      assert.equal(plank, world:walk(box, 0, 2, { step_height = 6 }).ground, i)
      assert.near(-math.cos(angle), movement.feet(box), 1e-6, i)
    end
  end)

  it("stands a box on a leaning end, however near to its top", function()
    for power = 1, 30 do
      local world, back = graze.World(), 2 ^ -power
      local plank = world:add(graze.Polygon { 0, 0, 9, 0, 9, 2, -1, 2 }, { one_way = true })
      local box = world:add(graze.Rect(-back - 12, -18, 12, 16), { type = "character" })
      assert.equal(plank, world:walk(box, 0, 4, { step_height = 6 }).ground, power)
      assert.near(2 * back, movement.feet(box), 1e-4, power)
    end
  end)
end)
