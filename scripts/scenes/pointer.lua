-- The five classic collision tests, live.
-- A shape follows the mouse or a finger; Tab or the button changes which.
local graze = require "graze"
local draw, input = graze.draw, graze.input

local scene = { title = "Five tests", width = 800, height = 480, settings = { size = 64 } }

local KINDS = { "rect", "circle", "point" }
local HIT, CLEAR, QUIET, INK = "#ff5c5c", "#7cb7ff", "#5b6678", "#e8edf5"
local SMALL = { size = 14, align = "center", valign = "middle" }

-- Each kind of follower is tried against the fixed rect and the fixed circle.
local TESTS = {
  { "circle and circle", "overlaps", circle = "circle" },
  { "rect and rect", "overlaps", rect = "rect" },
  { "rect and circle", "touches", rect = "circle", circle = "rect" },
  { "point in rect", "contains", point = "rect" },
  { "point in circle", "contains", point = "circle" },
}

function scene.load(state)
  state.rect = graze.Rect(170, 160, 160, 120)
  state.circle = graze.Circle(560, 220, 50)
  state.button = graze.Rect(620, 16, 164, 36)
  state.kind = 1
  state.follower = scene.follower(KINDS[1], 420, 110)
end

function scene.follower(kind, x, y)
  local size = scene.settings.size
  if kind == "rect" then
    return graze.Rect(x - size / 2, y - size / 2, size, size)
  end
  return graze.Circle(x, y, kind == "circle" and size / 2 or 0)
end

function scene.test(name, follower, fixed)
  if name == "contains" then
    return fixed:contains(follower.x, follower.y)
  end
  return graze[name](follower, fixed)
end

function scene.update(state)
  if input.pressed("escape") then
    graze.quit()
  end
  local x, y = input.pointer()
  if x == 0 and y == 0 then -- it has not moved yet
    x, y = 420, 110
  end
  local clicked = input.pressed("mouse1") and state.button:contains(x, y)
  if clicked or input.pressed("tab", "mouse2") then
    state.kind = state.kind % #KINDS + 1
  end
  state.follower = scene.follower(KINDS[state.kind], x, y)
end

local function draw_gap(follower, fixed)
  local gap, x1, y1, x2, y2 = follower:distance(fixed)
  draw.line(x1, y1, x2, y2, INK)
  draw.circle(x2, y2, 4, "gold")
  if gap > 0 then
    local x, y = (x1 + x2) / 2, (y1 + y2) / 2
    draw.rounded_rect(x - 26, y - 11, 52, 22, 11, "#273041")
    draw.text(("%.1f"):format(gap), x, y, INK, SMALL)
  end
end

local function draw_test(state, test, x)
  local fixed = state[test[KINDS[state.kind]]]
  local hit = fixed and scene.test(test[2], state.follower, fixed)
  local color = hit and HIT or fixed and CLEAR or QUIET
  if fixed then
    draw.fill(fixed, color)
  end
  draw.rounded_rect(x - 72, 408, 144, 56, 8, color, 1)
  draw.text(test[1], x, 425, fixed and INK or QUIET, SMALL)
  draw.text(test[2] .. (fixed and ": " .. tostring(hit) or ""), x, 447, color, SMALL)
end

function scene.draw(state)
  draw.clear("#10141c")
  for i, test in ipairs(TESTS) do
    draw_test(state, test, i * 156 - 68)
  end
  if state.rect:overlaps(state.follower) and KINDS[state.kind] == "rect" then
    draw.fill(assert(state.rect:intersection(state.follower)), "gold")
  end
  local button = state.button
  draw.rounded_rect(button.x, button.y, button.w, button.h, 8, "#273041")
  draw.text("Tab: " .. KINDS[state.kind], button.x + button.w / 2, button.y + 18, INK, SMALL)
  draw.fill(state.follower, "#ffffff30")
  draw.outline(state.follower, INK, 2)
  local x, y = state.follower:center()
  draw.circle(x, y, 3, INK)
  draw_gap(state.follower, state.rect)
  draw_gap(state.follower, state.circle)
end

return scene
