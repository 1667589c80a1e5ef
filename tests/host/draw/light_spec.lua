-- Blend modes, canvases, masks, radial gradients, the turning camera, and seams between polygons.
local host = require "tests.support.host"
local screen = require "tests.support.screen"

local function colors(picture, ...)
  local found, at = {}, { ... }
  for i = 1, #at, 2 do
    found[#found + 1] = picture:color(at[i], at[i + 1])
  end
  return table.concat(found, " ")
end

-- The furthest that any channel in a square is from a colour.
local function worst(picture, from, to, ...)
  local most = 0
  for y = from, to do
    for x = from, to do
      for i, wanted in ipairs { ... } do
        most = math.max(most, math.abs(select(i, picture:pixel(x, y)) - wanted))
      end
    end
  end
  return most
end

describe("blend", function()
  local FIGURES = [[draw.clear "#408060" draw.blend(%q)
    local c = "#80c000"
    draw.rect(0, 0, 10, 10, c) draw.circle(15, 5, 4, c) draw.line(22, 5, 28, 5, c, 4)
    draw.polygon({ 30, 0, 45, 0, 30, 15 }, c) draw.image("w.png", 50, 0, { scale = 9, tint = c })
    draw.image("w.png", 65, 5, { scale = 9, tint = c, angle = 1, centered = true })
    draw.radial_gradient(75, 5, 4, c, c) draw.circle(50, 70, 45, c)
    draw.blend() draw.rect(90, 0, 10, 10, c)]]

  -- 0x40 * 0x80 / 255 = 32.1, and 0x80 * 0xc0 / 255 = 96.4
  for mode, color in pairs { alpha = "#80c000", add = "#c0ff60", multiply = "#206000" } do
    it(mode .. " holds for every kind of figure, until it is lifted", function()
      local files = { ["w.png"] = screen.png_of "w" }
      local picture = screen.picture { draw = FIGURES:format(mode), files = files }
      local seen = colors(picture, 5, 5, 15, 5, 25, 5, 33, 3, 55, 5, 65, 5, 75, 5, 50, 70)
      assert.are.equal((color .. " "):rep(8):sub(1, -2), seen)
      assert.are.equal("#80c000 #408060 #408060", colors(picture, 95, 5, 85, 5, 10, 0))
    end)
  end

  it("weighs a colour by its alpha", function()
    local picture = screen.picture [[draw.clear "#808080"
      draw.blend "add" draw.rect(0, 0, 1, 1, "#ff000040")
      draw.blend "multiply" draw.rect(1, 0, 1, 1, "#ff000080")]]
    assert.are.equal("#c08080 #804040", colors(picture, 0, 0, 1, 0))
  end)
end)

it("a radial gradient changes evenly with the distance from its centre", function()
  local picture =
    screen.picture "draw.camera(0, 0, 2) draw.radial_gradient(0, 0, 20, 'red', 'blue')"
  for y = 0, 99, 3 do
    for x = 0, 99 do
      local share = math.sqrt((x - 49.5) ^ 2 + (y - 49.5) ^ 2) / 40
      local r, _, b = picture:pixel(x, y)
      if share < 0.98 then
        assert(math.abs(r - 255 * (1 - share)) <= 2 and math.abs(b - 255 * share) <= 2)
      elseif share > 1.02 then
        assert(r + b == 0)
      end
    end
  end
end)

describe("a mask", function()
  local SHAPES = [[local shapes = { graze.Circle(20, 20, 15.3), graze.Rect(50, 5, 30, 20),
    graze.Capsule(20, 60, 40, 80, 7), graze.Polygon { 50, 50, 95, 55, 70, 65, 60, 95 } }
    draw.camera(52, 49, 0.9, 0.2) ]]

  it("lets through just what filling its shapes would cover, or all the rest", function()
    local filled = screen.picture(SHAPES .. "for _, s in ipairs(shapes) do draw.fill(s) end")
    local inside = screen.picture(SHAPES .. "draw.mask(shapes) draw.clear 'white'")
    local outside = screen.picture(SHAPES .. "draw.mask(shapes, 'outside') draw.clear 'white'")
    assert.is_true(filled.bytes == inside.bytes)
    for i = 1, #filled.bytes, 4 do
      assert(filled.bytes:byte(i) + outside.bytes:byte(i) == 255)
    end
  end)

  it("works with each blend and with a clip, and can be replaced and lifted", function()
    local picture = screen.picture [[draw.clear "yellow"
      draw.mask(graze.Rect(1, 0, 4, 9))
      draw.blend "multiply" draw.rect(0, 0, 6, 1, "white") draw.rect(0, 0, 2, 1, "red")
      draw.blend "add" draw.rect(2, 0, 1, 1, "blue")
      draw.blend() draw.clip(4, 0, 9, 9) draw.rect(3, 0, 9, 1, "lime") draw.clip()
      draw.mask(function() draw.rect(6, 0, 1, 1) end) draw.clear "blue"
      draw.mask {} draw.clear "red"
      draw.mask() draw.rect(8, 0, 1, 1, "black")]]
    assert.are.equal("yrwygyby.", screen.letters(picture, 0, 0, 9, 1))
  end)
end)

describe("a canvas", function()
  it("is transparent at first, keeps the camera, and is drawn like an image", function()
    local picture = screen.picture [[draw.clear "white" draw.camera(150, 50)
      local light = draw.canvas(function()
        draw.blend "add" draw.rect(100, 0, 2, 1, "red") draw.rect(101, 0, 2, 1, "lime")
        draw.camera(0, 0, 9)
      end)
      draw.rect(104, 0, 1, 1, "blue")
      draw.camera() draw.blend "multiply" draw.image(light, 0, 0)]]
    assert.are.equal("rygwbw", screen.letters(picture, 0, 0, 6, 1))
  end)

  it("of a given size has its own pixels, and can hold masks and other canvases", function()
    local picture = screen.picture [[draw.camera(500, 500)
      local outer = draw.canvas(function()
        assert(select(3, draw.view()) == 2)
        local inner = draw.canvas(function() draw.clear "red" end, { width = 9, height = 9 })
        draw.clear "blue" draw.mask(graze.Rect(0, 0, 1, 1)) draw.image(inner, 0, 0)
      end, { width = 2, height = 1 })
      assert(draw.image_size(outer) == 2)
      draw.camera() draw.sprites(outer, { 0, 0, 5, 1 }, { scale = 2, filter = "nearest" })]]
    assert.are.equal("rrbb...... rrbb.rrbb.", screen.letters(picture, 0, 0, 10, 2))
  end)

  it("is closed by an error in its function", function()
    local picture = screen.picture [[pcall(draw.canvas, error) draw.clear "red"]]
    assert.are.equal("#ff0000", picture:color(0, 0))
  end)

  it("shows the frame that a rewind goes back to", function()
    local parts = {
      load = "state.n = 0",
      update = "state.n = state.n + 1",
      draw = "draw.image(draw.canvas(function() draw.rect(state.n, 0, 1, 1) end), 0, 0)",
      frames = 20,
      input = "6 down f3\n6 up f3",
    }
    local picture = host.read_png(screen.run(parts).folder .. "/shot.png")
    assert.are.equal("....w..", screen.letters(picture, 0, 0, 7, 1))
  end)

  it("says what is wrong", function()
    local kept =
      "if state.old then draw.image(state.old, 0, 0) end state.old = draw.canvas(os.time)"
    assert.matches("a canvas lasts for one frame", screen.run({ draw = kept, frames = 2 }).stderr)
    assert.matches("only be called from draw", screen.run({ load = "draw.canvas(print)" }).stderr)
    screen.assert_refused {
      { "draw.canvas(100, 100)", "function expected" },
      { "draw.canvas(os.time, { width = 5 })", "bad height" },
      { "draw.canvas(os.time, { width = 5, height = 9000 })", "from 1 to 8192" },
      { "local function f() draw.mask(f) end f()", "only 8 deep" },
      { "draw.image(draw.canvas(os.time), 0, 0, { color_key = 'red' })", "not for a canvas" },
      { "for _ = 1, 17 do draw.canvas(os.time) end", "too many canvases" },
      { "draw.mask { 1, 2 }", "bad item 1 in 'mask'" },
      { "draw.mask({}, 'inverse')", "'inside' or 'outside'" },
      { "draw.blend 'screen'", "alpha, add or multiply" },
    }
  end)
end)

describe("a camera that turns", function()
  it("by a quarter shows the same picture on its side", function()
    local figures = [[draw.camera(50, 50, 1, %s)
      draw.rect(10, 10, 30, 8, "red") draw.rect(10, 30, 30, 18, "lime", 2)
      draw.gradient(60, 10, 20, 40, "red", "blue") draw.circle(30, 70, 9)
      draw.line(50, 60, 90, 70, "gold", 5) draw.image("circle.png", 60, 80, { scale = 0.25 })]]
    local level, turned =
      screen.picture(figures:format(0)), screen.picture(figures:format "math.pi / 2")
    for i = 0, 9999 do
      local x, y = i % 100, i // 100
      assert(math.abs(level:pixel(x, y) - turned:pixel(y, 99 - x)) <= 3, x .. ", " .. y)
    end
  end)

  it("turns text, culls nothing in view, and converts points", function()
    local picture = screen.picture [[draw.camera(0, 0, 1, math.pi / 4)
      local world = graze.World() world:add(graze.Circle(0, -66, 3))
      draw.world(world, { color = "red" })
      local x, y, w = draw.view()
      assert(math.abs(w - 141.42) < 0.01 and x == -w / 2 and y == x)
      x, y = draw.to_world(0, 0)
      assert(math.abs(x) < 1e-9 and math.abs(y + 70.71) < 0.01)
      assert(math.abs(draw.to_scene(x, y)) < 1e-9)]]
    assert.are.equal("#ff0000", picture:color(3, 3))
    local left, top, right, bottom = screen.ink(
      screen.picture "draw.follow({ x = 0, y = 0 }, { angle = math.pi / 2 }) draw.text('mmm', 0, 0)"
    )
    assert.is_true(bottom - top > 2 * (right - left) and bottom < 50)
  end)
end)

describe("shapes that share an edge", function()
  local HALVES = [[draw.polygon({ 10, 10, 90, 13, 87, 90 }, "%s")
    draw.circle(2, 2, 1) draw.polygon({ 10, 10, 12, 85, 87, 90 }, "%s")]]

  it("show nothing of what is behind", function()
    local function halves(before, a, b)
      return screen.picture("draw.clear 'white' " .. before .. HALVES:format(a, b))
    end
    assert.are.equal(0, worst(halves("", "black", "black"), 20, 80, 0, 0, 0))
    assert.are.equal(0, worst(halves("", "lime", "blue"), 20, 80, 0))
    assert.is_true(worst(halves("", "#00000080", "#00000080"), 20, 80, 127) <= 1)
    assert.is_true(worst(halves("draw.blend 'multiply' ", "gray", "gray"), 20, 80, 128) <= 1)
  end)

  it("meet as boxes and slopes, at any zoom and angle, and as a mask", function()
    local level = [[local shapes = {}
      for i = 0, 899 do
        local x, y = i %% 30 * 8, i // 30 * 8
        local upper = graze.Polygon { x, y, x + 8, y, x + 8, y + 8 }
        shapes[#shapes + 1] = i %% 7 < 3 and graze.Rect(x, y, 8, 8) or upper
        shapes[#shapes + 1] = i %% 7 >= 3 and graze.Polygon { x, y, x + 8, y + 8, x, y + 8 } or nil
      end
      draw.camera(120.3, 119.6, 1.37, %s) %s]]
    local fill = "for _, shape in ipairs(shapes) do draw.fill(shape) end"
    assert.is_true(worst(screen.picture(level:format(0.4, fill)), 0, 99, 255) <= 2)
    assert.is_true(
      worst(screen.picture(level:format(0.4, "draw.mask(shapes) draw.clear 'white'")), 0, 99, 255)
        <= 2
    )
    assert.is_true(worst(screen.picture(level:format(0, fill)), 0, 99, 255) <= 2)
  end)

  it("do not bring back an edge that has been covered", function()
    local first, second = HALVES:format("red", "blue"):match "(.-)\n(.*)"
    assert.are.equal(0, worst(screen.picture(first .. " draw.clear() " .. second), 20, 80, 0))
  end)
end)
