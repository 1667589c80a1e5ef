local host = require "tests.support.host"
local live = require "tests.support.live"

describe("the overlay", function()
  local function run(load, ...)
    local folder = host.folder { ["main.lua"] = live.scene { load = load }, keys = "1 down f1" }
    return host.run { folder, "--headless", "--frames", 2, "--input", folder .. "/keys", ... }
  end

  it("copes with a pile in which every shape touches every other", function()
    local result = run [[state.world = graze.World()
      for i = 1, 30000 do state.world:add(graze.Circle(100 + i % 7, 100, 2)) end]]
    assert.same({ 0, "1\n2\n", "" }, { result.status, result.stdout, result.stderr })
  end)

  it("closes, and the game goes on, if it cannot show the worlds", function()
    local endless = [[state.world = graze.World()
      state.world:add(graze.Rect(-10, -10, 20, 20))
      debug.getmetatable(state.world).__index.query = function() while true do end end]]
    local result = run(endless, "--load-limit", 0.3)
    assert.matches("the overlay cannot show the worlds", result.stderr)
    assert.same({ 0, "1\n2\n" }, { result.status, result.stdout }, result.stderr)
  end)
end)
