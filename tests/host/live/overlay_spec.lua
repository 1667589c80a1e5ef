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

  it("draws a field's arrows, and the paths that were last found", function()
    local scene = live.scene {
      load = [[state.world = graze.World(); state.field = state.world:flow(1e6, 396)]],
      update = "if state.n == 2 then state.world:path(280, 300.5, 340, 300.5) end",
    }
    local folder = host.folder { ["main.lua"] = scene, keys = "1 down f1" }
    local shot = folder .. "/shot.png"
    host.run {
      folder,
      "--headless",
      "--frames",
      4,
      "--input",
      folder .. "/keys",
      "--screenshot",
      shot,
    }
    local picture = host.read_png(shot)
    assert.equal("#7dffb2", picture:color(318, 300))
    assert.is_true(select(2, picture:pixel(303, 396)) > 40)
    assert.equal("#000000", picture:color(303, 384))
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
