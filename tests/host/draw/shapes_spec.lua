local screen = require "tests.support.screen"

local function to_segment(x, y, x1, y1, x2, y2)
  local dx, dy = x2 - x1, y2 - y1
  local t = math.max(0, math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)))
  return math.sqrt((x - x1 - t * dx) ^ 2 + (y - y1 - t * dy) ^ 2)
end

local function ring(cx, cy, inner, outer)
  return function(x, y)
    local distance = math.sqrt((x - cx) ^ 2 + (y - cy) ^ 2)
    return distance >= inner and distance <= outer
  end
end

local function band(inner, outer, ...)
  local x1, y1, x2, y2 = ...
  return function(x, y)
    local distance = to_segment(x, y, x1, y1, x2, y2)
    return distance >= inner and distance <= outer
  end
end

local function polygon(points)
  return function(x, y)
    local inside = false
    for i = 1, #points, 2 do
      local j = (i + 1) % #points + 1
      local x1, y1, x2, y2 = points[i], points[i + 1], points[j], points[j + 1]
      if (y1 > y) ~= (y2 > y) and x < x1 + (y - y1) / (y2 - y1) * (x2 - x1) then
        inside = not inside
      end
    end
    return inside
  end
end

local function rounded(x, y)
  local dx, dy = math.max(math.abs(x - 25) - 12, 0), math.max(math.abs(y - 20) - 4, 0)
  return dx * dx + dy * dy <= 64
end

local function sampled(inside, x, y, samples)
  local count = 0
  for i = 0, samples - 1 do
    count = count + (inside(x + (i + 0.5) / samples, y + (i * 0.618034 + 0.3) % 1) and 1 or 0)
  end
  return count / samples
end

-- The share of a pixel that is inside. A few samples do if they bear out a plain black or white.
local function cover(inside, x, y, shade)
  return shade % 1 == 0 and sampled(inside, x, y, 8) == shade and shade
    or sampled(inside, x, y, 100)
end

local SMOOTH = {
  { "draw.fill(graze.Circle(24.3, 25.6, 15.2))", ring(24.3, 25.6, 0, 15.2) },
  { "draw.circle(20.5, 20.2, 2.5)", ring(20.5, 20.2, 0, 2.5) },
  { "draw.circle(-60, 20, 95)", ring(-60, 20, 0, 95) },
  { "draw.circle(25, 1e9 + 20.25, 1e9)", ring(25, 1e9 + 20.25, 0, 1e9) },
  { "draw.circle(48, 2, 9)", ring(48, 2, 0, 9) },
  { "draw.outline(graze.Circle(25, 25, 20), nil, 3)", ring(25, 25, 17, 20) },
  { "draw.fill(graze.Capsule(10, 12, 38, 33, 7))", band(0, 7, 10, 12, 38, 33) },
  { "draw.outline(graze.Capsule(10, 40, 38, 13, 8), nil, 2)", band(6, 8, 10, 40, 38, 13) },
  { "draw.fill(graze.Segment(3, 5, 45, 22))", band(0, 0.5, 3, 5, 45, 22) },
  { "draw.line(-1e6, -2e6, 1e6, 2e6, nil, 5)", band(0, 2.5, -1e6, -2e6, 1e6, 2e6) },
  { "draw.rounded_rect(5, 8, 40, 24, 8)", rounded },
  {
    "draw.fill(graze.Polygon { 5, 5, 45, 9, 20, 22, 41, 44, 3, 38 })",
    polygon { 5, 5, 45, 9, 20, 22, 41, 44, 3, 38 },
  },
  { "draw.polygon { -30, 10, 20, 70, 90, -5 }", polygon { -30, 10, 20, 70, 90, -5 } },
}

describe("drawing shapes", function()
  for _, case in ipairs(SMOOTH) do
    it("shades each pixel by how much of it is covered: " .. case[1], function()
      local picture = screen.picture { draw = case[1], width = 50, height = 50 }
      local worst, drawn, expected = 0, 0, 0
      for y = 0, 49 do
        for x = 0, 49 do
          local shade = picture:pixel(x, y) / 255
          local share = cover(case[2], x, y, shade)
          worst = math.max(worst, math.abs(shade - share))
          drawn, expected = drawn + shade, expected + share
        end
      end
      assert.is_true(worst < 0.12, "a pixel is off by " .. worst)
      assert.near(expected, drawn, 1 + expected / 100)
    end)
  end

  it("fills and outlines rects on whole pixels", function()
    local picture = screen.picture [[
      draw.fill(graze.Rect(1, 1, 2, 3), "red")
      draw.outline(graze.Rect(4, 0, 4, 4), "blue")
      draw.rect(11, 2, -2, 1, "lime")
      draw.rect(9, 0, 0, 2)]]
    assert.are.equal(
      "....bbbb.... .rr.b..b.... .rr.b..b.gg. .rr.bbbb.... ............",
      screen.letters(picture, 0, 0, 12, 5)
    )
  end)

  it("draws level and plumb lines sharp", function()
    local picture = screen.picture "draw.line(-9, 1, 50, 1, 'red') draw.line(2, -9, 2, 50, 'blue')"
    assert.are.equal("..b. rrbr ..b. ..b.", screen.letters(picture, 0, 0, 4, 4))
  end)

  it("leaves no seam and no overlap between rects at any zoom", function()
    for _, zoom in ipairs { 0.73, 1, 1.5, 2.37 } do
      local picture = screen.picture(([[
        draw.camera(100.5, 99.3, %s)
        for x = 0, 29 do for y = 0, 29 do draw.rect(x * 7, y * 7, 7, 7, "#ffffff80") end end
      ]]):format(zoom))
      assert.are.equal(("\128\128\128\255"):rep(100 * 100), picture.bytes)
    end
  end)

  it("reads every way to write a colour", function()
    local picture = screen.picture [[
      local colors = { "CornflowerBlue", "#1a2B3c", "#f80", "#ffffff40", { 1, 0.2, 0 },
        { 0, 1, 0, 0.5 }, { r = 0, g = 0.4, b = 1 }, { 1.02, -0.1, 0 }, "transparent", "gray" }
      for i, color in ipairs(colors) do draw.rect(i, 0, 1, 1, color) end]]
    local seen = {}
    for i = 1, 10 do
      seen[i] = picture:color(i, 0)
    end
    assert.are.equal(
      "#6495ed #1a2b3c #ff8800 #404040 #ff3300 #008000 #0066ff #ff0000 #000000 #808080",
      table.concat(seen, " ")
    )
    assert.are.equal("1.0 0.0 0.2 0.4\n", screen.output "print(draw.rgba '#ff003366')")
  end)

  it("lays a see-through colour over what is there", function()
    local picture = screen.picture "draw.clear 'blue' draw.circle(50, 50, 9, { 1, 0, 0, 0.2 })"
    assert.are.equal("#3300cc", picture:color(50, 50))
  end)

  it("runs a gradient from top to bottom", function()
    local picture = screen.picture "draw.gradient(0, 0, 100, 100, 'red', 'blue')"
    for _, y in ipairs { 0, 30, 99 } do
      local r, _, b = picture:pixel(50, y)
      assert.near(255 * (y + 0.5) / 100, b, 1)
      assert.near(255 - b, r, 1)
    end
  end)

  it("keeps every kind of mark inside the clip, until it is lifted", function()
    local picture = screen.picture {
      draw = [[draw.clip(21, 30, 10, 5) draw.clear "red" draw.circle(25, 30, 30)
        draw.line(0, 0, 60, 70, nil, 9) draw.polygon { 0, 0, 90, 0, 0, 90 }
        draw.text("WWWW", 10, 20) draw.image("circle.png", 0, 0) draw.clip()
        draw.rect(50, 34, 1, 1)]],
    }
    assert.are.same({ 21, 30, 50, 34 }, { screen.ink(picture) })
    assert.are.equal("w... w...", screen.letters(picture, 30, 30, 4, 2))
  end)

  it("starts each frame black", function()
    local picture = screen.picture { draw = "draw.rect(graze.frame(), 0, 1, 1)", frames = 3 }
    assert.are.equal("...w.", screen.letters(picture, 0, 0, 5, 1))
  end)

  it("draws a world by layer, and only the layers asked for", function()
    local load = [[state.world = graze.World()
      state.world:add(graze.Rect(0, 0, 2, 1), { layer = "wall" })
      state.world:remove(state.world:add(graze.Rect(2, 0, 1, 1)))
      state.world:add(graze.Rect(3, 0, 1, 1), { layer = "coin" })
      state.world:add(graze.Rect(4, 0, 1, 1))]]
    local function row(options)
      local picture =
        screen.picture { load = load, draw = "draw.world(state.world, " .. options .. ")" }
      return screen.letters(picture, 0, 0, 6, 1), picture
    end
    assert.are.equal(
      "rr.yb.",
      (row "{ color = 'blue', colors = { wall = 'red', coin = 'yellow' } }")
    )
    assert.are.equal("...w..", (row "{ color = 'white', mask = 'coin' }"))
    local letters, picture = row "nil"
    assert.are.equal("??.??.", letters)
    assert.are_not.equal(picture:color(0, 0), picture:color(3, 0))
  end)

  it("makes no garbage", function()
    local output = screen.output [[
      local circle, options, list = graze.Circle(5, 5, 5), { frame_width = 8, frame = 2 }, { 1, 1 }
      local function all()
        draw.fill(circle, "red") draw.circle(1, 2, 3, "#102030") draw.rect(1, 2, 3, 4)
        draw.line(1, 2, 3, 4) draw.text("score", 1, 2) draw.image("circle.png", 1, 2, options)
        draw.sprites("circle.png", list) draw.follow(circle) input.down("a", "pad_a")
      end
      collectgarbage "stop" all()
      local before = collectgarbage "count"
      for _ = 1, 100 do all() end
      print(collectgarbage "count" - before)]]
    assert.are.equal("0.0\n", output)
  end)

  it("names what is wrong with an argument", function()
    screen.assert_refused {
      { "draw.clear 'rde'", "unknown colour 'rde'" },
      { "draw.clear '#12345'", "bad colour '#12345'" },
      { "draw.clear '#12345g'", "bad colour '#12345g'" },
      { "draw.clear { 255, 0, 0 }", "not 0..255" },
      { "draw.clear { 1, 0 }", "b must be a number" },
      { "draw.clear { 1, 0 / 0, 0 }", "g must be in 0..1, got NaN" },
      { "draw.clear(1, 0, 0)", "got number" },
      { "draw.fill({}, 'red')", "#1 to 'fill'" },
      { "draw.line(0, 0 / 0, 1, 1)", "y1" },
      { "draw.circle(0, 0, -1)", "radius" },
      { "draw.rect(0, 0, 1, math.huge)", "#4 to 'rect'" },
      { "draw.polygon { 1, 2, 3, 4 }", "got 4 numbers" },
      { "draw.polygon { 1, 2, 3, 4, 5, 'x' }", "points[6]" },
      { "draw.world(graze.World(), { colour = 'red' })", "no option 'colour'" },
      { "draw.clip(0, 0, 0, 0) for _ = 1, 1e6 do draw.clear() end", "too much drawing" },
    }
  end)

  it("says where drawing is out of place", function()
    local result = screen.run { update = "draw.circle(1, 1, 1)" }
    assert.are.equal(1, result.status)
    assert.matches("main.lua:4: 'circle' can only be called from draw", result.stderr, 1, true)
  end)

  it("checks the frames that nobody sees, too", function()
    local result =
      screen.run { draw = "draw.clear(graze.frame() == 2 and 'rde' or 'red')", frames = 9 }
    assert.are.equal(1, result.status)
    assert.matches("main.lua:5: unknown colour", result.stderr, 1, true)
  end)
end)
