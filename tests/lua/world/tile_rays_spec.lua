local graze = require "graze"

local random = math.random

local function pick(list)
  return list[random(#list)]
end

local function tile_at(x, y, side)
  local kind = random(12)
  if kind == 1 then
    return graze.Circle(x + side / 2, y + side / 2, side / 2)
  end
  return kind == 2 and graze.Polygon { x, y, x + side, y + side, x, y + side }
    or graze.Rect(x, y, side, side)
end

local function first_hit(shapes, ...)
  local first = {}
  for _, shape in ipairs(shapes) do
    local t, nx, ny = shape:raycast(...)
    if t and t < (first[2] or 2) then
      first = { shape, t, nx, ny }
    end
  end
  return first
end

describe("a ray among tiles", function()
  it("hits what a search of every tile finds, through corners, along edges and far away", function()
    math.randomseed(5)
    local hits = 0
    for _, left in ipairs { 0, -30, 1e6, 5 - 2 ^ 23, 1e9 } do
      for _, columns in ipairs { 20, 60, 700, 2000 } do
        local world, tiles, side = graze.World(), {}, pick { 16, 1, 0.5, 24, 10 }
        for i = 1, random(50, 900) do
          local x, y = (left + random(0, columns)) * side, random(-7, 13) * side
          tiles[i] = world:add(tile_at(x, y, side))
        end
        local function place(first, count)
          return (first + random(-3, count + 3) + pick { 0, 0.5, random(), random() }) * side
        end
        for _ = 1, 300 do
          local x1, y1, x2 = place(left, columns), place(-7, 20), place(left, columns)
          local y2 = pick { y1, y1 + x2 - x1, place(-7, 20), place(-7, 20), place(-7, 20) }
          x2 = random(10) == 1 and x1 or x2
          local expected = first_hit(tiles, x1, y1, x2, y2)
          local shape, t, nx, ny = world:raycast(x1, y1, x2, y2)
          assert.equal(expected[1], shape)
          assert.same({ table.unpack(expected, 2) }, { t, nx, ny })
          hits = hits + (shape and 1 or 0)
        end
      end
    end
    assert.is_true(hits > 3000)
  end)
end)
