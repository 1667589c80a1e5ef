-- Takes the gallery's pictures and the manual's. Run by `make pictures`.
local host = require "tests.support.host"

local WINNING_RUN = host.read("tests/fixtures/platformer/win.input")

local SCENES = {
  platformer = { frames = 330, input = WINNING_RUN },
  breakout = { frames = 200, input = "1 down space" },
  bullets = { frames = 300 },
  pinball = { frames = 100, input = "1 down space\n10 up space" },
  playground = { frames = 80, input = "1 down right" },
  horde = { frames = 290 },
  swarm = { frames = 30 },
  shapes = { frames = 2 },
  pointer = { frames = 2, input = "1 pointer 400 190" },
  circles = { frames = 62, input = "1 down d\n1 down s" },
  boxes = { frames = 62, input = "1 down d\n1 down s" },
}

local function shoot(scene, play, ...)
  local shot, input = host.file("shot.png", ""), host.file("input.txt", play.input or "")
  local args =
    { scene, "--headless", "--frames", play.frames, "--input", input, "--screenshot", shot }
  assert(host.run(args).status == 0, scene)
  assert(host.execute({ "convert", shot, "-strip", ... }, { cwd = host.root }).status == 0, scene)
end

for name, play in pairs(SCENES) do
  local file = ("PNG8:scripts/scenes/gallery/%s.png"):format(name)
  shoot(
    name,
    play,
    "-resize",
    "396x238^",
    "-gravity",
    "center",
    "-extent",
    "396x238",
    "+dither",
    "-colors",
    255,
    file
  )
end
shoot("gallery", { frames = 1 }, "docs/images/gallery.png")
