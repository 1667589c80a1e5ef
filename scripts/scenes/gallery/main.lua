-- All the bundled scenes, with pictures. Pick one to play it.
local graze = require "graze"
local draw, input = graze.draw, graze.input

local scene = { title = "graze", width = 960, height = 640 }

local CARDS = {
  { "platformer", "Slopes, lifts and coins" },
  { "breakout", "Three walls of bricks" },
  { "bullets", "Dodge 20,000 bullets" },
  { "swarm", "A crowd, and its frame time" },
  { "shapes", "Any shape against any other" },
  { "pointer", "The five classic tests" },
  { "circles", "The first scene to read" },
  { "boxes", "Two boxes and their overlap" },
  { "pinball", "Flippers, bumpers and a score" },
  { "playground", "Stacks, joints and a car" },
  { "horde", "10,000 ghouls, and a torch" },
}
local PER_PAGE = 8
local COLUMNS, WIDTH, PICTURE_HEIGHT, HEIGHT, GAP = 4, 210, 126, 196, 20
local MODS_BUTTON = graze.Rect(810, 56, 120, 40)
local MORE_BUTTON = graze.Rect(640, 56, 156, 40)
local INK, FAINT, ACCENT = "#eef1f8", "#939db4", "#ff6b6b"

function scene.load(state)
  state.cards, state.chosen = {}, 1
  for i = 1, PER_PAGE do
    local column, row = (i - 1) % COLUMNS, (i - 1) // COLUMNS
    local x, y = 30 + column * (WIDTH + GAP), 150 + row * (HEIGHT + GAP)
    state.cards[i] = graze.Rect(x, y, WIDTH, HEIGHT)
  end
end

-- Only a card's scene: a mod may call this, and must not choose a file to run.
function scene.open(_, name)
  for _, card in ipairs(CARDS) do
    if card[1] == name then
      graze.switch(name)
    end
  end
end

local function step(less, more)
  local back, on = input.pressed(less, "pad_" .. less), input.pressed(more, "pad_" .. more)
  return back and -1 or on and 1 or 0
end

-- What the page shows in this place, if anything.
local function card_at(state, place)
  return CARDS[(state.page or 0) * PER_PAGE + place]
end

function scene.update(state)
  local clicked_more = input.pressed("mouse1") and MORE_BUTTON:contains(input.pointer())
  if clicked_more or input.pressed("tab", "pad_rightshoulder") then
    state.page, state.chosen = card_at(state, PER_PAGE + 1) and (state.page or 0) + 1 or nil, 1
  end
  local move = step("left", "right") + COLUMNS * step("up", "down")
  state.chosen = (state.chosen - 1 + move)
      % math.min(#CARDS - (state.page or 0) * PER_PAGE, PER_PAGE)
    + 1
  local x, y = input.pointer()
  local is_pointing = x ~= state.x or y ~= state.y or input.pressed("mouse1")
  local is_opening = input.pressed("return", "space", "pad_a")
  state.x, state.y = x, y
  for i, card in ipairs(state.cards) do
    if is_pointing and card_at(state, i) and card:contains(x, y) then
      state.chosen, is_opening = i, is_opening or input.pressed("mouse1")
    end
  end
  if input.pressed("m", "pad_y") or input.pressed("mouse1") and MODS_BUTTON:contains(x, y) then
    graze.show_mods()
  elseif is_opening then
    scene.open(state, card_at(state, state.chosen)[1])
  elseif input.pressed("escape") then
    graze.quit()
  end
end

function scene.draw_card(_, card, name, about, is_chosen)
  draw.rounded_rect(card.x, card.y, card.w, card.h, 8, is_chosen and "#2b3350" or "#1d2336")
  draw.image(
    name .. ".png",
    card.x + 6,
    card.y + 6,
    { width = WIDTH - 12, height = PICTURE_HEIGHT - 7 }
  )
  draw.text(name, card.x + 12, card.y + PICTURE_HEIGHT + 10, INK, { size = 20 })
  draw.text(about, card.x + 12, card.y + PICTURE_HEIGHT + 40, FAINT, { size = 13 })
  if is_chosen then
    draw.rounded_rect(card.x - 3, card.y - 3, card.w + 6, card.h + 6, 11, ACCENT, 2)
  end
end

function scene.draw(state)
  draw.gradient(0, 0, scene.width, scene.height, "#161b2c", "#0c0f1a")
  draw.circle(54, 76, 24, INK)
  draw.circle(90, 61, 15, ACCENT) -- 39 apart: they just touch
  draw.text("graze", 124, 36, INK, { size = 48 })
  draw.text("Exact 2D collision, scripted in Lua, edited live", 126, 98, FAINT)
  for label, button in pairs { ["Mods (M)"] = MODS_BUTTON, ["More (Tab)"] = MORE_BUTTON } do
    draw.rounded_rect(button.x, button.y, button.w, button.h, 8, "#2b3350")
    draw.text(label, button.x + button.w / 2, button.y + 10, INK, { align = "center" })
  end
  for i, card in ipairs(state.cards) do
    local shown = card_at(state, i)
    if shown then
      scene.draw_card(state, card, shown[1], shown[2], i == state.chosen)
    end
  end
  local help =
    "Click, or use the arrows and Enter. In a scene, F1 looks inside and F5 comes back here."
  draw.text(help, scene.width / 2, 592, FAINT, { size = 15, align = "center" })
end

return scene
