local screen = require "tests.support.screen"

local PRINT_VIEW = " print(('%g %g %g %g'):format(draw.view()))"

describe("the camera", function()
  it("puts its point in the middle, zoomed, until it is lifted", function()
    local picture = screen.picture [[
      draw.camera(1e9, -500, 2) draw.rect(1e9, -500, 1, 2, "red")
      draw.camera() draw.rect(49, 49, 1, 1, "blue")]]
    assert.are.equal("b... .rr. .rr. .rr. .rr. ....", screen.letters(picture, 49, 49, 4, 6))
  end)

  it("is lifted at the start of a frame, unless it was set outside draw", function()
    local body = "draw.rect(0, 0, 1, 1) draw.camera(10, 10)"
    assert.are.equal(0, (screen.ink(screen.picture { draw = body, frames = 2 })))
    local standing = { load = "draw.camera(10, 10)", draw = "draw.rect(0, 0, 1, 1) draw.camera()" }
    standing.frames = 2
    assert.are.equal(40, (screen.ink(screen.picture(standing))))
  end)

  it("tells what is visible", function()
    local code = PRINT_VIEW .. " draw.camera(200, 300, 4)" .. PRINT_VIEW .. " draw.camera()"
    assert.are.equal(
      "0 0 100 100\n187.5 287.5 25 25\n0 0 100 100\n",
      screen.output(code .. PRINT_VIEW)
    )
  end)

  it("gives the pointer in the world, even after a score was drawn", function()
    local output = screen.output {
      update = "print(input.world_pointer())",
      draw = "draw.camera(200, 300, 4) draw.camera() assert(draw.to_scene(205, 0) == 70)",
      input = "1 pointer 70 10",
      frames = 2,
    }
    assert.are.equal("70 10\n205.0 290.0\n", output)
  end)

  it("follows inside its bounds, and centres bounds that are too small", function()
    local function view(code)
      return screen.output(code .. PRINT_VIEW)
    end
    local bounds = "{ bounds = graze.Rect(0, 0, 400, 60) }"
    assert.are.equal(
      "150 -20 100 100\n",
      view("draw.follow(graze.Rect(190, 0, 20, 9), " .. bounds .. ")")
    )
    assert.are.equal("300 -20 100 100\n", view("draw.follow({ x = 999, y = 0 }, " .. bounds .. ")"))
    assert.are.equal(
      "0 10 50 50\n",
      view "draw.follow({ x = 0, y = 99 }, { zoom = 2, bounds = { 0, 0, 400, 60 } })"
    )
  end)

  it("lets the target stray by the slack", function()
    local output = screen.output {
      draw = "draw.follow({ x = graze.frame() * 15, y = 0 }, { slack_x = 20 })" .. PRINT_VIEW,
      frames = 3,
    }
    assert.are.equal("-35 -50 100 100\n-35 -50 100 100\n-25 -50 100 100\n", output)
  end)

  it("closes about two thirds of the gap in its lag, however often it is asked", function()
    local output = screen.output {
      load = "draw.camera(0, 0)",
      draw = [[for _ = 1, 3 do draw.follow({ x = 100, y = 0 }, { lag = 0.5 }) end
        if graze.frame() == 30 then print((draw.to_world(50, 50))) end]],
      frames = 30,
    }
    assert.near(100 * (1 - math.exp(-1)), tonumber(output), 1)
  end)

  it("names what is wrong with an argument", function()
    screen.assert_refused {
      { "draw.camera(1)", "bad y in 'camera'" },
      { "draw.camera(0 / 0, 0)", "got NaN" },
      { "draw.camera(0, 0, 0)", "bad zoom" },
      { "draw.follow(5)", "bad target" },
      { "draw.follow({ x = 0, y = 0 }, { smooth = 1 })", "no option 'smooth'" },
      { "draw.follow({ x = 0, y = 0 }, { bounds = { 0, 0 } })", "bad bounds w" },
    }
  end)
end)
