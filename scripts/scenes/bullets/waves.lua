-- The rings that the turrets fire, in turn.
-- A ring has some number of `arcs` in that range, which `cover` a share of it. The ends of an arc
-- `lag` behind its middle, and its `speed` multiplies the setting.
return {
  { arcs = { 4, 7 }, cover = 0.55, lag = 0.5, speed = 1 },
}
