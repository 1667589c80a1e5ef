-- What a broken brick may drop; each entry is as likely as any other.
-- A gift has a `name`, and an `image` with its `frame`, or a `label` with its `color`. It may
-- `widen` the paddle, add `balls` that fly at these slants, and have a function `take(state)`.
local gifts = {
  { name = "wide", image = "gifts.png", frame = 1, widen = 32 },
  { name = "split", image = "gifts.png", frame = 2, balls = { -0.5, 0.5 } },
}

-- One whose mod was switched off as it fell does nothing.
function gifts.named(name)
  for _, gift in ipairs(gifts) do
    if gift.name == name then
      return gift
    end
  end
  return { label = "?", color = "gray" }
end

return gifts
