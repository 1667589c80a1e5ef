local host = require "tests.support.host"
local screen = require "tests.support.screen"

local function shot(scene, frames, input, ...)
  local path = host.folder() .. "/shot.png"
  local file = host.file("input.txt", input)
  local result =
    host.run { scene, "--headless", "--frames", frames, "--input", file, "--screenshot", path, ... }
  assert.are.equal(0, result.status, result.stderr)
  return host.read_png(path)
end

local function hold(keys)
  return (keys:gsub("(%S+) ?", "1 down %1\n"))
end

describe("circles", function()
  it("starts with two white circles on black, 800 x 480", function()
    local picture = shot("circles", 1, "")
    assert.are.same({ 800, 480 }, { picture.width, picture.height })
    assert.are.same({ 68, 68, 231, 231 }, { screen.ink(picture) })
    assert.are.equal("#ffffff", picture:color(100, 100))
    assert.are.equal("#000000", picture:color(72, 72))
  end)

  it("is white after 54 frames of D and S, and red after 55", function()
    local before, after = shot("circles", 54, hold "d s"), shot("circles", 55, hold "d s")
    assert.are.equal("#ffffff#ffffff", before:color(154, 154) .. before:color(200, 200))
    assert.are.equal("#ff0000#ff0000", after:color(155, 155) .. after:color(200, 200))
  end)

  it("lets W beat S, A beat D, Up beat Down and Left beat Right", function()
    local picture = shot("circles", 10, hold "s w d a down up right left")
    assert.are.same({ 58, 58, 221, 221 }, { screen.ink(picture) })
  end)

  it("moves by settings.speed", function()
    local picture = shot("circles", 10, hold "right", "--set", "speed=3")
    assert.are.same({ 68, 68, 261, 231 }, { screen.ink(picture) })
  end)
end)

describe("boxes", function()
  it("stays white while the boxes only touch", function()
    local picture = shot("boxes", 36, hold "d s")
    assert.are.equal("ww.. ww.. ..ww ..ww", screen.letters(picture, 198, 198, 4, 4))
  end)

  it("turns red and shades the intersection", function()
    local picture = shot("boxes", 38, hold "d s")
    assert.are.equal("rrr. r??r r??r .rrr", screen.letters(picture, 199, 199, 4, 4))
  end)
end)

describe("pointer", function()
  local HIT, CLEAR = "#ff5c5c", "#7cb7ff"
  local RECT, CIRCLE = { 300, 170 }, { 590, 240 }
  -- The presses of Tab, a place that is just a hit, and one that is just not.
  local CASES = {
    { "rect and rect", 0, RECT, "139 220", "138 220" },
    { "rect and circle", 0, CIRCLE, "478 220", "477 220" },
    { "circle and circle", 1, CIRCLE, "479 220", "478 220" },
    { "circle and rect", 1, RECT, "138 220", "137 220" },
    { "point in rect", 2, RECT, "170 160", "330 220" },
    { "point in circle", 2, CIRCLE, "530 180", "529 180" },
  }
  for _, case in ipairs(CASES) do
    it("shows the edge rule of " .. case[1], function()
      local tabs = ("1 down tab\n1 up tab\n2 down tab\n"):sub(1, ({ 0, 20, -1 })[case[2] + 1])
      local function color(place)
        return shot("pointer", 3, tabs .. "3 pointer " .. place):color(table.unpack(case[3]))
      end
      assert.are.equal(HIT, color(case[4]))
      assert.are.equal(CLEAR, color(case[5]))
    end)
  end

  it("changes the shape at a touch on the button, and follows the finger", function()
    local picture = shot("pointer", 3, "1 touch 1 700 30\n2 lift 1\n3 touch 1 478 220")
    assert.are.equal(CLEAR, picture:color(table.unpack(CIRCLE)))
    assert.are.equal("#ffd700", picture:color(511, 221))
  end)
end)

for _, scene in ipairs { "circles", "boxes", "pointer" } do
  it(scene .. " quits at Escape", function()
    local result =
      host.run { scene, "--headless", "--input", host.file("keys.txt", "5 down escape") }
    assert.are.equal(0, result.status)
  end)
end
