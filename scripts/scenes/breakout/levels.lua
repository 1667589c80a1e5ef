-- The walls of bricks, in the order in which they are played.
local function brick(frame, color, under)
  return { solid = true, image = "bricks.png", frame = frame, spark = color, under = under }
end

return {
  legend = {
    r = brick(1, "#ff5d73"),
    o = brick(2, "#ff9f45"),
    y = brick(3, "#ffd84d"),
    g = brick(4, "#5fe08b"),
    b = brick(5, "#4cc3ff"),
    v = brick(6, "#b388ff"),
    ["="] = brick(7, "#dfe8f5", "-"), -- cracks first
    ["-"] = brick(8, "#aab6d0"),
    ["#"] = { solid = true, image = "bricks.png", frame = 9, layer = "wall" },
  },
  [[
    ...rrrrrrrrr...
    ..ooooooooooo..
    .yyyyy...yyyyy.
    .gggg.....gggg.
    .bbb.......bbb.
  ]],
  [[
    ....v.....v....
    .....v...v.....
    ....bbbbbbb....
    ...bb=bbb=bb...
    ..ggggggggggg..
    ..g.yyyyyyy.g..
    ..o.o.....o.o..
    .....rr.rr.....
  ]],
  [[
    .......r.......
    ..v...ooo...v..
    .vvv.yy=yy.vvv.
    ..v.gg===gg.v..
    .....bb=bb.....
    .##...vvv...##.
    .......=.......
  ]],
}
