-- For breakout: three more walls, with a brick that takes three hits.
---@type graze.ModTable
local mod = { version = "1.0.0", scenes = { "breakout" }, patch = {} }
mod.description = "Three more walls after the last, with a brick that takes three hits."

local WALLS = {
  [[
    ...rrr...rrr...
    ..rooor.rooor..
    ..royyoroyyor..
    ...royy@yyor...
    ....royyyor....
    .....royor.....
    ......r@r......
  ]],
  [[
    b.b.b.b.b.b.b.b
    .v.v.v.@.v.v.v.
    g.g.g.g.g.g.g.g
    ...............
    ..#....#....#..
  ]],
  [[
    .@.@.@...@.@.@.
    .=====...=====.
    ..yyy..r..yyy..
    ..ooo.rrr.ooo..
    ..ggggg@ggggg..
    ..bbbb...bbbb..
  ]],
}

function mod.patch.levels(levels)
  -- It looks like steel until its first hit.
  local steel = levels.legend["#"]
  levels.legend["@"] =
    { solid = true, image = steel.image, frame = steel.frame, spark = "white", under = "=" }
  table.move(WALLS, 1, #WALLS, #levels + 1, levels)
end

return mod
