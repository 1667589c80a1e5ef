-- Where everything on the table is, and what it scores.
local graze = require "graze"

local layout = {
  middle = 225,
  flipper_gap = 88, -- from the middle to each pivot
  flipper_y = 670,
  plunger_x = 450,
  plunger_y = 720,
  points = { bumper = 100, target = 500, lane = 250 },
}

-- A new list of { layer, shape, sensor }.
function layout.parts()
  local parts = {}
  local function add(layer, shape)
    parts[#parts + 1] = { layer = layer, shape = shape, sensor = layer == "lane" }
  end
  local function rail(points)
    for i = 1, #points - 2, 2 do
      add("rail", graze.Capsule(points[i], points[i + 1], points[i + 2], points[i + 3], 4))
    end
  end

  local arch = { 14, 780 }
  for i = 0, 32 do
    table.insert(arch, 240 - 226 * graze.cos(i * math.pi / 32))
    table.insert(arch, 250 - 200 * graze.sin(i * math.pi / 32))
  end
  rail(arch)
  rail { 466, 250, 466, 724, 434, 724 }
  rail { 434, 780, 434, 270 }
  rail { 14, 290, 52, 345, 14, 420 } -- turns a ball that has come round the arch into the field
  for _, side in ipairs { -1, 1 } do
    local function x(offset)
      return layout.middle + side * offset
    end
    rail { x(178), 520, x(178), 608, x(92), 662 }
    add("bumper", graze.Polygon { x(142), 510, x(142), 580, x(98), 608 })
    add("bumper", graze.Circle(x(62), 250, 24))
    rail { x(24), 125, x(24), 160 }
    rail { x(72), 135, x(72), 165 }
    add("lane", graze.Circle(x(48), 148, 7))
  end
  add("lane", graze.Circle(layout.middle, 142, 7))
  add("bumper", graze.Circle(layout.middle, 335, 24))
  return parts
end

-- A new list of the shapes that drop when they are hit.
function layout.targets()
  local targets = {}
  for i = 1, 4 do
    targets[i] = graze.Box(424, 300 + 34 * i, 10, 28)
  end
  return targets
end

return layout
