-- A scene that draws the manual's picture of the edge rules, with the answers that graze gives:
--   graze tools/art/edge_rules.lua --headless --frames 1 --screenshot docs/images/edge-rules.png
local graze = require "graze"
local draw = graze.draw

local BLUE, GREEN, INK, YES, NO = "#2f6fde", "#1a9a5c", "#1c2330", "#12804a", "#c92a2a"
local TEXT = { size = 15, align = "center" }
local WIDTH, HEIGHT = 280, 230

local PAIRS = {
  { "Circles that meet at a point", graze.Circle(-36, 0, 36), graze.Circle(44, 0, 44) },
  { "Rects that share an edge", graze.Rect(-70, -40, 70, 60), graze.Rect(0, -15, 70, 55) },
  { "A corner on a circle", graze.Circle(-30, -14, 40), graze.Rect(2, 10, 70, 42) },
  { "Segments that cross", graze.Segment(-60, -35, 60, 40), graze.Segment(-50, 40, 55, -40) },
}

local POINTS = {
  {
    "Points on a Rect",
    graze.Rect(-60, -40, 120, 80),
    { -60, -40, 0, -40, 60, -40, -60, 0, 60, 0, -60, 40, 0, 40, 60, 40 },
  },
  {
    "Points on any other kind",
    graze.Circle(0, 0, 50),
    { -50, 0, 50, 0, -30, -40, 30, -40, -30, 40, 30, 40 },
  },
}

local function open_panel(number, title)
  local x, y = (number - 1) % 3 * WIDTH + WIDTH / 2, (number - 1) // 3 * HEIGHT + HEIGHT / 2
  draw.camera(WIDTH * 1.5 - x, HEIGHT - y)
  draw.rounded_rect(-WIDTH / 2 + 6, -HEIGHT / 2 + 6, WIDTH - 12, HEIGHT - 12, 8, "#f1f4f9")
  draw.text(title, 0, -96, INK, TEXT)
end

local function draw_shape(shape, color)
  draw.fill(shape, color .. "30")
  draw.outline(shape, color, 2)
end

local function draw_answer(name, answer, x)
  draw.text(name .. ": " .. tostring(answer), x, 74, answer and YES or NO, TEXT)
end

local function draw_all()
  draw.clear("white")
  for number, case in ipairs(PAIRS) do
    local title, a, b = table.unpack(case)
    open_panel(number, title)
    draw_shape(a, BLUE)
    draw_shape(b, GREEN)
    draw_answer("overlaps", a:overlaps(b), -62)
    draw_answer("touches", a:touches(b), 62)
  end
  for number, case in ipairs(POINTS) do
    local title, shape, points = table.unpack(case)
    open_panel(#PAIRS + number, title)
    draw_shape(shape, BLUE)
    for i = 1, #points, 2 do
      local inside = shape:contains(points[i], points[i + 1])
      draw.circle(points[i], points[i + 1], 6, "white")
      draw.circle(points[i], points[i + 1], 6, inside and YES or NO, not inside and 2 or nil)
    end
    draw.text("contains: the filled points", 0, 74, YES, TEXT)
  end
end

return { width = 3 * WIDTH, height = 2 * HEIGHT, draw = draw_all }
