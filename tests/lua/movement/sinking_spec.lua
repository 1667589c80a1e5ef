-- The exact mover among dynamic bodies, which rest a little way inside what holds them.
local graze = require "graze"
local bodies = require "tests.support.bodies"

local Box, Rect = graze.Box, graze.Rect
local dynamic, run, at_most = bodies.dynamic, bodies.run, bodies.at_most

local TILES = {
  Rects = function(x)
    return Rect(x, 0, 16, 16)
  end,
  Segments = function(x)
    return graze.Segment(x, 0, x + 16, 0)
  end,
  Polygons = function(x)
    return Box(x + 8, 8, 16, 16)
  end,
}

local CRATES = {
  Rect = function(x, y)
    return Rect(x - 8, y - 8, 16, 16)
  end,
  Box = function(x, y)
    return Box(x, y, 16, 16)
  end,
}

local function tiled(tile)
  local world = bodies.world(900)
  for x = -64, 400, 16 do
    world:add(tile(x), { type = "static", layer = "level" })
  end
  return world
end

local function hero_at(world, x, y)
  return world:add(Rect(x, y - 20, 12, 20), { type = "character" })
end

for crate_name, crate in pairs(CRATES) do
  describe("a dynamic " .. crate_name, function()
    for tile_name, tile in pairs(TILES) do
      it("is shoved over the seams of " .. tile_name .. " with its load, up to a wall", function()
        local world = tiled(tile)
        local wall = world:add(Rect(200, -99, 9, 99), { type = "static", layer = "level" })
        local hero = hero_at(world, 0, 0)
        local crates = {}
        for i, place in ipairs { { 20, -8 }, { 36, -8 }, { 36, -24 } } do
          crates[i] = dynamic(world, crate(place[1], place[2]), { layer = "crate" })
        end
        run(world, 150, function(frame)
          world:walk(hero, 1.5, 1, { push = "crate" })
          assert.near(math.min(1.5 * frame, 200 - 32 - 12), hero.x, 0.5)
          assert.same({}, world:query(hero, "level"))
          at_most(0.16, bodies.depth(crates[2], wall))
        end)
        assert.near(192, crates[3]:center(), 1)
      end)

      it("is moved, under a load, over the seams of " .. tile_name, function()
        local world = tiled(tile)
        local low = dynamic(world, crate(8, -8))
        dynamic(world, crate(8, -24), { mass = 5000 })
        run(world, 60)
        local x, y = low.x, low.y
        world:move(low, 100, 0)
        assert.near(x + 100, low.x, 0.01)
        assert.near(y, low.y, 0.16)
      end)
    end

    it("is shoved along the top of a row of its kind, which stays", function()
      local world, row = tiled(TILES.Rects), {}
      for i = 0, 11 do
        row[i] = dynamic(world, crate(16 * i, -8), { layer = "crate", mass = 200 + i % 3 * 300 })
      end
      local top, hero = dynamic(world, crate(20, -24), { layer = "crate" }), hero_at(world, 0, -16)
      run(world, 100, function()
        world:walk(hero, 1, 1, { push = "crate" })
      end)
      assert.near(100, hero.x, 0.5)
      assert.near(120, top:center(), 0.5)
      assert.near(176, row[11]:center(), 0.5)
    end)

    it("fills a pit, for a character to walk over", function()
      local world = bodies.world(900)
      for _, rect in ipairs { Rect(-50, 0, 50, 16), Rect(64, 0, 99, 16), Rect(-50, 16, 213, 9) } do
        world:add(rect, { type = "static" })
      end
      for i = 0, 3 do
        dynamic(world, crate(8 + 16 * i, 8), { mass = 100 + i % 2 * 900 })
      end
      local hero = hero_at(world, -20, 0)
      run(world, 100, function()
        assert.is_true(world:walk(hero, 1, 1).grounded)
      end)
      assert.near(80, hero.x, 0.1)
      assert.equal(-20, hero.y)
    end)

    it("lands on a character's head, and does not throw it aside", function()
      local world = tiled(TILES.Rects)
      local hero, load = hero_at(world, 0, 0), dynamic(world, crate(6, -200))
      run(world, 90, function()
        assert.is_true(world:walk(hero, 0, 1).grounded)
      end)
      assert.same({ 0, -20 }, { hero.x, hero.y })
      assert.is_false(load:overlaps(hero))
      assert.near(-28, select(2, load:center()), 0.02 * 16) -- it rests a little way off
      world:walk(hero, 50, 1)
      assert.near(50, hero.x, 1e-3)
    end)

    it("is crushed by a push only against a roof", function()
      local world = bodies.world(900)
      world:add(Rect(-500, -110, 1000, 10), { type = "static" })
      local lift = world:add(Rect(-50, 0, 100, 8), { type = "kinematic" })
      local low, high = dynamic(world, crate(0, -8)), dynamic(world, crate(0, -24))
      run(world, 67, function()
        assert.same({}, world:push(lift, 1, -1))
      end)
      assert.near(67, high:center(), 0.1)
      assert.same({ low, high }, world:push(lift, 0, -3))
    end)
  end)
end

describe("a body that is wedged a little way into a thin floor", function()
  for _, type in ipairs { "character", "crowd", "dynamic" } do
    it("does not come out below it, as a " .. type, function()
      local world = graze.World()
      world:add(graze.Segment(-99, 0, 99, 0), { type = "static" })
      world:add(Rect(-99, -60, 198, 50), { type = "static" })
      local body = world:add(Rect(0, -9.99, 10, 10.01), { type = type })
      world:step(bodies.DT)
      world:move(body, 20, 0)
      assert.near(20, body.x, 0.1)
      assert.near(-10, body.y, 0.1)
    end)
  end
end)

describe("a one-way shape", function()
  it("holds a dynamic crate that is moved, and carries it when pushed", function()
    local world = bodies.world(900)
    local lift = world:add(Rect(-50, 0, 100, 4), { type = "kinematic", one_way = true })
    local crate = dynamic(world, Box(0, -50, 10, 10))
    run(world, 60)
    world:move(crate, 3, 5)
    assert.near(-5, crate.y, 0.1)
    run(world, 60, function()
      world:push(lift, 1, -1)
    end)
    assert.near(63, crate.x, 0.1)
    assert.near(-65, crate.y, 0.1)
  end)

  describe("that is a dynamic plank of a bridge", function()
    local world, hero

    -- Returns whether it stands.
    local function walk(dx, drop)
      world:step(bodies.DT)
      hero.vy = hero.vy + 15
      local options = { step_height = 4, drop = drop }
      local grounded = world:walk(hero, dx, hero.vy * bodies.DT, options).grounded
      hero.vy = grounded and 0 or hero.vy
      return grounded
    end

    local function walk_for(frames, dx)
      for _ = 1, frames do
        walk(dx)
      end
    end

    before_each(function()
      world = bodies.world(900)
      for _, rect in ipairs { Rect(-99, 0, 99, 9), Rect(200, 0, 99, 9), Rect(-99, 80, 400, 9) } do
        world:add(rect, { type = "static" })
      end
      local last
      for x = 0, 180, 20 do
        local plank = dynamic(world, Box(x + 10, 3, 20, 6), { one_way = true })
        world:join("hinge", plank, last, { x = x, y = 3 })
        last = plank
      end
      world:join("hinge", last, nil, { x = 200, y = 3 })
      hero = hero_at(world, -40, 0)
    end)

    it("bears a character all the way across", function()
      walk_for(200, 1.5)
      assert.near(260, hero.x, 2)
      assert.equal(-20, hero.y)
    end)

    it("lets it drop in one frame, and jump back up", function()
      walk_for(96, 1.5)
      walk_for(60, 0)
      at_most(0, hero.y)
      walk(0, true)
      walk_for(60, 0)
      assert.equal(60, hero.y)
      hero.vy = -450
      walk_for(120, 0)
      at_most(0, hero.y)
    end)
  end)
end)
