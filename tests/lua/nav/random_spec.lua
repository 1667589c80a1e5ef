local graze = require "graze"
local nav = require "tests.support.nav"

local SCALE = os.getenv "GRAZE_LONG" and 40 or 1
local SIZE = 240

-- Half are tiles, whose corners line up and whose corridors fit a radius of 8 exactly.
local function level(seed)
  local rand = nav.generator(seed)
  if seed % 2 == 0 then
    local tile = seed % 4 == 0 and 16 or 23.7
    return nav.tiles(rand, math.floor(SIZE / tile), tile, 0.2), rand, ({ 5, 7.9, 1 })[seed % 3 + 1]
  end
  return nav.jumble(rand, 16, SIZE), rand, ({ 4, 0.01, 9 })[seed % 3 + 1]
end

local function each_level(count, test)
  for seed = 1, count * SCALE do
    local world, rand, radius = level(seed)
    test(world, rand, radius, "seed " .. seed, function()
      return nav.free_place(world, rand, SIZE, radius)
    end)
  end
end

describe("on random levels", function()
  it("a path is within 2% of a brute-force search's", function()
    each_level(6, function(world, _, radius, seed, place)
      local x1, y1 = place()
      local x2, y2 = place()
      local path = world:path(x1, y1, x2, y2, { radius = radius })
      local shortest = nav.shortest(world, x1, y1, x2, y2, radius)
      assert.is_true(not shortest or path ~= nil and nav.length(path) <= 1.02 * shortest, seed)
    end)
  end)

  it("a circle moves along a path with no hit, and the field agrees on its length", function()
    local found = 0
    each_level(24, function(world, _, radius, seed, place)
      local x2, y2 = place()
      local field = world:flow(x2, y2, { radius = radius })
      for _ = 1, 20 do
        local x1, y1 = place()
        local path = world:path(x1, y1, x2, y2, { radius = radius })
        local distance = field:distance(x1, y1)
        assert.equal(path == nil, distance == nil, seed)
        if path then
          found = found + 1
          assert.same({ x1, y1, x2, y2 }, { path[1], path[2], path[#path - 1], path[#path] }, seed)
          assert.equal(0, nav.hits_along(world, path, radius), seed)
          assert.is_true(distance >= nav.length(path) / 1.02, seed)
          assert.is_true(distance <= nav.length(path) + 8 * radius + 8, seed)
        end
      end
    end)
    assert.is_true(found > 200)
  end)

  it("among hundreds of posts, paths are clear, and straight where a cast is", function()
    local rand, world, bent = nav.generator(1), graze.World(), 0
    for _ = 1, 400 do
      world:add(graze.Circle(rand(0, 1500), rand(0, 1500), rand(1, 5)), { layer = "wall" })
    end
    local x2, y2 = nav.free_place(world, rand, 1500, 2)
    local field = world:flow(x2, y2, { radius = 2 })
    for _ = 1, 60 * SCALE do
      local x1, y1 = nav.free_place(world, rand, 1500, 2)
      local path, crow = world:path(x1, y1, x2, y2, { radius = 2 }), nav.distance(x1, y1, x2, y2)
      local is_blocked = world:cast(graze.Circle(x1, y1, 2), x2 - x1, y2 - y1) ~= nil
      assert.same({ 0, is_blocked }, { nav.hits_along(world, path, 2), #path > 4 })
      assert.is_true(
        nav.length(path) < 1.02 * crow + 14 and field:distance(x1, y1) < 1.02 * crow + 14
      )
      bent = bent + (is_blocked and 1 or 0)
    end
    assert.is_true(bent > 20)
  end)

  it("a circle that follows a field arrives, in the distance that it gave", function()
    each_level(12, function(world, _, radius, seed, place)
      local x2, y2 = place()
      local field = world:flow(x2, y2, { radius = radius })
      for _ = 1, 10 do
        local x, y = place()
        local distance = field:distance(x, y)
        local walker = world:add(graze.Circle(x, y, radius), { type = "character" })
        for _ = 1, distance and distance * 1.1 + 10 or 0 do
          local dx, dy = field:direction(walker.x, walker.y)
          world:move(walker, dx, dy)
        end
        assert.is_true(not distance or nav.distance(walker.x, walker.y, x2, y2) < 2, seed)
        world:remove(walker)
      end
    end)
  end)

  it("a field leads along a wall from every place that touches it", function()
    local tried = 0
    for seed = 1, 12 * SCALE do
      local rand, radius = nav.generator(seed), ({ 8, 3, 12, 4 })[seed % 4 + 1]
      local world = nav.tiles(rand, 15, 16, 0.12)
      local x2, y2 = nav.free_place(world, rand, SIZE, radius)
      local field, ball = world:flow(x2, y2, { radius = radius }), graze.Circle(0, 0, radius)
      for _, tile in ipairs(world:shapes()) do
        for i = 0, 19 do
          local along, out = i % 5 * 4, i % 10 < 5 and -radius or 16 + radius
          ball.x, ball.y = tile.x + (i < 10 and along or out), tile.y + (i < 10 and out or along)
          local path = world:path(ball.x, ball.y, x2, y2, { radius = radius })
          if path then
            tried = tried + 1
            local dx, dy = field:direction(ball.x, ball.y)
            local x, y = world:check(ball, dx / 100, dy / 100)
            assert.is_true(nav.distance(ball.x, ball.y, x, y) > 0.0099, seed)
            assert.is_true(
              field:distance(ball.x, ball.y) <= nav.length(path) * 1.1 + 4 * radius,
              seed
            )
          end
        end
      end
    end
    assert.is_true(tried > 2000)
  end)

  it("a field sends no walker to and fro where gaps that just fit meet", function()
    for _, case in ipairs { { 43, 94.67, 215.92 }, { 60, 95.91, 152 }, { 769, 31.93, 263.94 } } do
      local rand = nav.generator(case[1])
      local world = nav.tiles(rand, 20, 16, ({ 0.05, 0.15, 0.3 })[case[1] % 3 + 1])
      local ball = graze.Circle(0, 0, 8)
      repeat
        ball.x, ball.y = math.floor(rand(0, 40)) * 8, math.floor(rand(0, 40)) * 8
      until #world:query(ball) == 0
      local x, y = ball.x, ball.y
      local field = world:flow(x, y, { radius = 8 })
      for i = -20, 20 do
        local path =
          assert(world:path(case[2] + i / 10, case[3], x, y, { radius = 8, snap = true }))
        ball.x, ball.y = path[1], path[2]
        for _ = 1, nav.length(path) + 40 do
          ball.x, ball.y = world:check(ball, field:direction(ball.x, ball.y))
        end
        assert.is_true(nav.distance(ball.x, ball.y, x, y) < 2, case[1])
      end
    end
  end)

  it("members of a crowd, who take corners wide, arrive too", function()
    each_level(8, function(world, _, radius, seed, place)
      local x2, y2 = place()
      local field, longest = world:flow(x2, y2, { radius = radius }), 0
      for _ = 1, 12 do
        local x, y = place()
        if field:distance(x, y) then
          longest = math.max(longest, field:distance(x, y))
          world:add(graze.Circle(x, y, radius), { type = "crowd", layer = "crowd", mask = "wall" })
        end
      end
      for _ = 1, 1.5 * longest + 10 do
        field:steer("crowd", 60)
        world:step(1 / 60)
      end
      for _, member in ipairs(world:shapes("crowd")) do
        assert.is_true(nav.distance(member.x, member.y, x2, y2) < 2 + radius, seed)
      end
    end)
  end)

  it("a world that has changed answers to the bit as a fresh copy does", function()
    each_level(8, function(world, rand, radius, seed, place)
      local x, y = place()
      local field = world:flow(x, y, { radius = radius })
      for _ = 1, 8 do
        local shapes = world:shapes()
        local shape, change = shapes[math.floor(rand(1, #shapes + 1))], rand(0, 4)
        if change < 1 then
          world:remove(shape)
        elseif change < 2 then
          world:add(nav.random_shape(rand, SIZE), { layer = "wall" })
        elseif change < 3 then
          shape.x = shape.x + 16
        else
          shape.sensor = not shape.sensor
        end
        local copy = graze.restore(graze.snapshot { world = world, field = field })
        for _ = 1, 6 do
          local x1, y1 = rand(0, SIZE), rand(0, SIZE)
          local function answers(of)
            return {
              path = { of.world:path(x1, y1, x, y, { radius = radius, snap = true }) },
              direction = { of.field:direction(x1, y1) },
              distance = of.field:distance(x1, y1),
            }
          end
          assert.same(answers(copy), answers { world = world, field = field }, seed)
        end
      end
    end)
  end)

  it("the same holds on a plain, where a change is seen from far off", function()
    for seed = 1, 2 * SCALE do
      local rand = nav.generator(seed)
      local world = nav.jumble(rand, 30, 1000)
      local field, shapes = world:flow(-50, -50, { radius = 3 }), world:shapes()
      local function distances(of)
        local list = {}
        for i = 0, 99 do
          list[i + 1] = of:distance(i % 10 * 107, math.floor(i / 10) * 107) or false
        end
        return list
      end
      for change = 1, 4 do
        assert.same(distances(graze.restore(graze.snapshot(field))), distances(field), seed)
        shapes[change].x, shapes[change + 4].sensor = shapes[change].x + rand(-60, 60), change > 2
      end
    end
  end)

  it("a point is in what is visible just when a ray reaches it", function()
    local reach, seen, hidden = 150, 0, 0
    each_level(24, function(world, rand, _, seed)
      local x, y = nav.free_place(world, rand, SIZE, 0)
      if rand() < 0.3 and #world:query(graze.Circle(80, 96, 0.1)) == 0 then
        x, y = 80, 96 -- in line with the edges of tiles
      end
      local polygon = assert(world:visible(x, y, reach), seed)
      for _ = 1, 200 do
        local px, py = x + rand(-reach, reach), y + rand(-reach, reach)
        local reached = nav.distance(x, y, px, py) < reach and not world:raycast(x, y, px, py)
        if reached ~= polygon:contains(px, py) then
          -- Only the shadow of a curve, or the rim, may be out: by a thousandth of the radius.
          assert.is_true(reached, seed)
          local curved = world:raycast(x, y, px, py, {
            margin = reach / 1000,
            filter = function(shape)
              return shape.kind == "circle" or shape.kind == "capsule"
            end,
          })
          assert.is_truthy(curved or nav.distance(x, y, px, py) > reach * 0.999, seed)
        end
        seen, hidden = seen + (reached and 1 or 0), hidden + (reached and 0 or 1)
      end
    end)
    assert.is_true(seen > 300 and hidden > 300)
  end)

  it("the same holds far off, through chinks, with a margin, and for long walls", function()
    local far = 0
    for seed = 1, 6 * SCALE do
      local rand, margin = nav.generator(seed), seed % 2 * 2
      local world = nav.tiles(rand, 60, 16, 0.04)
      for _ = 1, 12 do
        local x, y = rand(0, 960), rand(0, 960)
        world:add(graze.Segment(x, y, x + rand(-300, 300), y + rand(-300, 300)), { layer = "wall" })
      end
      local x, y = nav.free_place(world, rand, 960, margin)
      local polygon = assert(world:visible(x, y, 500, { margin = margin }), seed)
      for _ = 1, 400 do
        local angle = rand(0, 2 * math.pi)
        local dx, dy = 499 * math.cos(angle), 499 * math.sin(angle)
        local _, dark = world:raycast(x, y, x + dx, y + dy, { margin = margin })
        local _, lit = world:raycast(x, y, x + dx, y + dy, { margin = margin * 1.25 })
        lit = (lit or 1) * 0.999
        assert.is_true(polygon:contains(x + lit * dx, y + lit * dy), seed)
        assert.is_true(
          not dark or not polygon:contains(x + dark * 1.001 * dx, y + dark * 1.001 * dy),
          seed
        )
        far = far + (dark and dark > 0.4 and 1 or 0)
      end
    end
    assert.is_true(far > 100)
  end)
end)
