-- The console, the inspector and the timeline, in a real window with real keys and clicks.
local host = require "tests.support.host"
local live = require "tests.support.live"

local display

local function xdotool(...)
  local result = host.execute({ "xdotool", ... }, { env = display.env })
  assert.equal(0, result.status, result.stderr)
  return result.stdout
end

local function focus(game)
  game.window = xdotool("search", "--sync", "--onlyvisible", "--name", "^tools$"):match("%d+")
  xdotool("windowmove", game.window, 0, 0, "windowfocus", "--sync", game.window)
  return game
end

local function start(source)
  return focus(live.start({ ["main.lua"] = source }, {}, { env = display.env }))
end

local function wait_for_color(game, x, y, wanted)
  local file = host.folder() .. "/window.png"
  assert(
    host.poll(function()
      host.execute(
        { "import", "-silent", "-window", game.window, "PNG24:" .. file },
        { env = display.env }
      )
      return host.read_png(file):color(x, y):find(wanted)
    end),
    ("no %s at %d, %d"):format(wanted, x, y)
  )
end

local PANEL, CARET, SELECTED = "^#1", "#ffd166", "#ffd166"

-- The ball is thrown sideways while D is down, by the setting.
local function scene(speed)
  return live.scene {
    settings = "speed = " .. speed,
    rules = "scene.title = 'tools'",
    load = "state.hp, state.world = 10, graze.World(); state.world:add(graze.Circle(300, 300, 10))",
    update = "local ball = state.world:shapes()[1]; ball.x = ball.x + (state.is_thrown and scene.settings.speed or 0)",
    show = "state.hp, ball.x, ball.y, state.n",
  }
end

describe("in a window,", function()
  setup(function()
    display = host.display()
  end)

  teardown(function()
    display:stop()
  end)

  it("the console completes, runs and recalls a line, and keeps its keys from the game", function()
    local game <close> =
      start((scene(1):gsub("local ball", "assert(not graze.input.down 's'); %0")))
    xdotool("key", "grave")
    wait_for_color(game, 28, 466, CARET)
    xdotool("type", "state.h\t = state.hp + 5")
    xdotool("key", "Return")
    game:prints("^15\t")
    xdotool("key", "Up", "BackSpace", "7", "Return")
    game:prints("^22\t")
    assert.equal("", game.process:stderr())
  end)

  it("the inspector types and drags a number, plots it, and drags a body", function()
    local game <close> = start(scene(1))
    xdotool("key", "F1")
    wait_for_color(game, 100, 12, PANEL)
    xdotool("mousemove", 195, 42, "click", 1, "key", "4", "0", "Return")
    game:prints("^40\t")
    xdotool("mousedown", 1, "mousemove", 245, 42, "mouseup", 1)
    game:prints("^50\t")
    xdotool("mousemove", 220, 42, "click", 1)
    wait_for_color(game, 400, 12, PANEL)
    xdotool("mousemove", 300, 300, "mousedown", 1, "mousemove", 340, 280, "mouseup", 1)
    game:prints("^50\t340.0\t280.0\t")
  end)

  it("the inspector does not grow over the body that is selected", function()
    local game <close> = start((scene(1):gsub("300, 300", "100, 200")))
    xdotool("key", "F1")
    wait_for_color(game, 100, 12, PANEL)
    xdotool("mousemove", 100, 200, "click", 1)
    wait_for_color(game, 100, 150, PANEL)
    xdotool("mousedown", 1, "mousemove", 340, 280, "mouseup", 1)
    game:prints("^10\t340.0\t280.0\t")
  end)

  it("the timeline goes back, and the path ahead follows a save", function()
    local function thrown(speed)
      return (scene(speed):gsub("state.is_thrown", "state.n <= 24"))
    end
    local game <close> = start(thrown(2))
    game:prints("\t30$")
    xdotool("key", "F1")
    wait_for_color(game, 100, 12, PANEL)
    xdotool("mousemove", 2, 470, "click", 1)
    wait_for_color(game, 16, 469, "#e8ecf4")
    xdotool("mousemove", 300, 300, "click", 1)
    wait_for_color(game, 348, 300, SELECTED)
    game:write("main.lua", thrown(5))
    wait_for_color(game, 420, 300, SELECTED)
    xdotool("key", "F2")
    game:prints("^10\t305.0\t300.0\t1$")
  end)

  it("a packed game has none of it, unless it asks", function()
    for _, wish in ipairs { "nil", "true" } do
      local source = scene(1)
        :gsub("scene.title", "scene.tools = " .. wish .. "; %0")
        :gsub("state.hp, ball.x", "graze.input.down 'grave', ball.x")
      local folder = host.folder { ["game/main.lua"] = source }
      assert.equal(0, host.run({ "pack", "game", "-o", "packed" }, { cwd = folder }).status)
      local process <close> = host.start({}, { binary = folder .. "/packed", env = display.env })
      local game = focus {}
      xdotool("key", "F1")
      if wish == "true" then
        wait_for_color(game, 100, 12, PANEL)
      else
        xdotool("keydown", "grave")
        process:wait_for("^true\t")
        xdotool("keyup", "grave")
        wait_for_color(game, 100, 12, "#000000")
      end
    end
  end)
end)
