local host = require "tests.support.host"
local screen = require "tests.support.screen"

-- Draws with every mix of absurd numbers, under absurd cameras, and all of it inside a clip.
local ABSURD = [[
  local sizes = { 0, 1e-300, 1e-7, 0.5, 1, 7.3, 64, 99.5, 4e4, 3e9, 1e15 }
  local function size() return sizes[math.random(#sizes)] end
  local function n() return size() * (math.random(2) * 2 - 3) end
  local function maybe(value) return math.random(2) == 1 and value or nil end
  draw.clip(40, 40, 21, 20)
  for _ = 1, 1500 do
    draw.camera(maybe(n()) or 0, maybe(n()) or 0, ({ 1, 1, 1e-9, 0.3, 1e6 })[math.random(5)], maybe(n()))
    draw.blend(maybe(maybe "multiply" or "add"))
    draw.mask(maybe(graze.Circle(n(), n(), size())), maybe "outside")
    draw.radial_gradient(n(), n(), size(), "red", maybe "blue")
    draw.circle(n(), n(), size(), "#ff000010", maybe(size()))
    draw.rect(n(), n(), n(), n(), "red", maybe(size()))
    draw.rounded_rect(n(), n(), n(), n(), size(), "red", maybe(size()))
    draw.gradient(n(), n(), n(), n(), "red", "blue")
    draw.line(n(), n(), n(), n(), "red", size())
    draw.polygon({ n(), n(), n(), n(), n(), n(), n(), n() }, "red", maybe(size()))
    draw.text("a b", n(), n(), "red", { size = size(), angle = maybe(n()), wrap = maybe(size()) })
    draw.image("circle.png", n(), n(), {
      scale = maybe(n()), scale_x = maybe(n()), height = maybe(size()), angle = maybe(n()),
      origin_x = maybe(n()), flip_diagonal = maybe(true), filter = maybe "nearest",
      source = maybe { 61, 63, 3, 1 },
    })
    if math.random(150) == 1 then
      local canvas = draw.canvas(function() draw.circle(n(), n(), size()) end, maybe { width = 3, height = 1 })
      draw.image(canvas, n(), n(), { scale = maybe(n()), angle = maybe(n()) })
    end
  end]]

it("renders only inside the clip, whatever the numbers", function()
  assert.are.same({ 40, 40, 60, 59 }, { screen.ink(screen.picture(ABSURD)) })
end)

-- The reference is from gcc. It shows that builds agree; that they are right is shown by the
-- other tests.
it("renders the same pixels with every compiler", function()
  local fixture = host.root .. "/tests/fixtures/every_command"
  local args = { "--frames", 1, "--screenshot", "shot.png" }
  local result = host.run_scene(host.read(fixture .. ".lua"), args, { files = screen.files {} })
  local rendered = host.read_png(result.folder .. "/shot.png")
  assert.is_true(rendered.bytes == host.read_png(fixture .. ".png").bytes)
end)
