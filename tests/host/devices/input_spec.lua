local screen = require "tests.support.screen"

-- What an expression gives in each frame, under an input file.
local function watch(expression, input, frames)
  local output =
    screen.output { update = "print(" .. expression .. ")", input = input, frames = frames }
  return (output:gsub("true", "T"):gsub("false", "F"):gsub("\n$", ""):gsub("\n", ", "))
end

local ALL = "input.down 'd', input.pressed 'd', input.released 'd'"

describe("input", function()
  it("tells held from just pressed and just released", function()
    assert.are.equal(
      "F F F, T T F, T F F, F F T, F F F",
      watch(ALL, "2 down d\n3 down d\n4 up d", 5)
    )
  end)

  it("does not lose a tap that is shorter than a frame", function()
    assert.are.equal("T T T, F F F", watch(ALL, "1 down d\n1 up d", 2))
  end)

  it("takes any letter case, other names, either side, and several names", function()
    local expression =
      "input.down 'Enter', input.down 'shift', input.down('a', 'LEFT'), input.down '/'"
    local input = "1 DOWN Return\n1 down rshift\n1 down left\n1 down slash"
    assert.are.equal("T T T T", watch(expression, input, 1))
  end)

  it("keeps the pointer, and gives the wheel and text for one frame", function()
    assert.are.equal("0 0, 120 80.5, 120 80.5", watch("input.pointer()", "2 pointer 120 80.5", 3))
    assert.are.equal("1 -3, 0 0", watch("input.wheel()", "1 wheel 1 -1\n1 wheel 0 -2", 2))
    assert.are.equal("hé, ", watch("input.text()", "1 text 104\n1 text 233", 2))
  end)

  it("makes the first finger the pointer", function()
    local input = "1 touch 1 10 20\n2 touch 2 30 40\n3 lift 1\n4 lift 2"
    local expression =
      "#input.touches(), (input.touches()[1] or {}).x, input.down 'mouse1', input.pointer()"
    assert.are.equal(
      "1 10 T 10 20, 2 10 T 10 20, 1 30 F 10 20, 0 nil F 10 20",
      watch(expression, input, 4)
    )
  end)

  it("tells gamepads apart, and lets go of one that is unplugged", function()
    local input = "1 connect pad1\n1 down pad2_a\n1 axis pad2_leftx -1\n2 disconnect pad2"
    local expression = [[table.concat(input.gamepads()), input.down "pad_a", input.down "pad1_a",
      input.released "pad2_a", input.axis "pad_leftx"]]
    assert.are.equal("12 T F F -1.0, 1 F F T 0", watch(expression, input, 2))
  end)

  it("starts an axis from the edge of its dead zone", function()
    local input = "1 axis pad_lefty 0.1\n2 axis pad_lefty 0.75"
    assert.are.equal("0, 0.5", watch("input.axis('pad1_lefty', 0.5)", input, 2))
  end)

  it("steers by keys, the d-pad or the stick, no faster on a diagonal", function()
    local input = "2 down a\n3 down pad_down\n4 down right\n5 up pad_down\n5 axis pad_lefty -0.575"
    assert.are.equal(
      "0.00 0.00, -1.00 0.00, -0.71 0.71, 0.00 1.00, 0.00 -0.50",
      watch("('%.2f %.2f'):format(input.direction())", input, 5)
    )
  end)

  it("refuses a name that it does not know", function()
    screen.assert_refused {
      { "input.down 'spcae'", "unknown key 'spcae'" },
      { "input.pressed('a', 'pad9_a')", "unknown key 'pad9_a'" },
      { "input.down()", "expected a string, got nil" },
      { "input.down(1)", "expected a string, got 1" },
      { "input.down 'pad_leftx'", "is an axis" },
      { "input.axis 'leftx'", "unknown axis 'leftx'" },
    }
  end)

  for line, cause in pairs {
    ["down spcae"] = "unknown key 'spcae'",
    ["press d"] = "unknown event 'press'",
    ["pointer 1"] = "expected 'pointer X Y'",
    ["pointer 1 nan"] = "got 'nan'",
    ["touch 11 0 0"] = "from 1 to 10",
    ["axis pad_leftx 2"] = "from -1 to 1",
  } do
    it("names the cause and the line of '" .. line .. "' in a file", function()
      local result = screen.run { input = "1 down d\n\n2 " .. line }
      assert.are_not.equal(0, result.status)
      assert.matches("input.txt:3:", result.stderr, 1, true)
      assert.matches(cause, result.stderr, 1, true)
    end)
  end
end)
