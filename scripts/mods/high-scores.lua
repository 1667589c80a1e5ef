-- A table of the best scores, for every game that keeps one in state.score.
local graze = require "graze"
local draw = graze.draw

---@type graze.ModTable
local mod = { version = "1.0.0", options = { places = 5 } }
mod.description = "Keeps the best scores of every game that has a score, and shows them at its end."

local SAVE_EVERY = 60 -- frames: a game may be left at any moment, and some have no end

function mod.load(state)
  if type(state.score) == "number" then
    state.high_scores = { earlier = graze.storage.read("scores") or {}, saved = 0 }
  end
end

function mod.unload(state)
  state.high_scores = nil
end

-- The best scores with this game's among them, and its place.
local function ranking(earlier, score)
  local scores, place = table.move(earlier, 1, #earlier, 1, {}), 1
  while scores[place] and scores[place] >= score do
    place = place + 1
  end
  table.insert(scores, place, score)
  return table.move(scores, 1, math.min(#scores, mod.options.places // 1), 1, {}), place
end

function mod.update(state)
  local kept = state.high_scores
  if kept and kept.is_over and not state.outcome then -- a new game, begun without `load`
    return mod.load(state)
  elseif kept then
    kept.is_over = state.outcome
    if state.score ~= kept.saved and (kept.is_over or graze.frame() % SAVE_EVERY == 0) then
      kept.saved = state.score
      graze.storage.write("scores", (ranking(kept.earlier, state.score)))
    end
  end
end

function mod.draw(state)
  if not (state.high_scores and state.outcome) then
    return
  end
  local scores, place = ranking(state.high_scores.earlier, state.score)
  draw.camera()
  local _, _, width, height = draw.view()
  local left, top = width / 2 - 100, height - 52 - 20 * #scores
  draw.rounded_rect(left, top, 200, 42 + 20 * #scores, 12, "#0c0e22e6")
  draw.text("High scores", width / 2, top + 8, "white", { align = "center" })
  for index, score in ipairs(scores) do
    local y, color = top + 12 + 20 * index, index == place and "#ffd84d" or "#aab6e8"
    draw.text(index .. ".", left + 24, y, color)
    draw.text(("%.0f"):format(score), left + 176, y, color, { align = "right" })
  end
end

return mod
