-- Live editing and the overlay, in a real window with real keys and clicks.
local host = require "tests.support.host"
local live = require "tests.support.live"

local display

local function on_display(...)
  local result = host.execute({ ... }, { env = display.env })
  assert.equal(0, result.status, result.stderr)
  return result.stdout
end

local function xdotool(...)
  return on_display("xdotool", ...)
end

local function start(files, args)
  local game = live.start(files, args, { env = display.env })
  local title = "^" .. game.folder:match("[^/]*$") .. "$"
  game.window = xdotool("search", "--sync", "--onlyvisible", "--name", title):match("%d+")
  xdotool("windowmove", game.window, 0, 0, "windowfocus", "--sync", game.window)
  return game
end

local function wait_for_color(game, x, y, is_wanted)
  local file = host.folder() .. "/window.png"
  assert(host.poll(function()
    on_display("import", "-silent", "-window", game.window, "PNG24:" .. file)
    return is_wanted(host.read_png(file):pixel(x, y))
  end))
end

-- The overlay's panel: rows are 17 high from y = 16, and the last button ends at x = 784.
local function click_row(row)
  xdotool("mousemove", 775, 16 + 17 * row - 8, "click", 1)
end

describe("in a window", function()
  setup(function()
    display = host.display()
  end)

  teardown(function()
    display:stop()
  end)

  it("a hang gives the error screen, and a save the game again", function()
    local function version(update, color)
      return live.scene { update = update, draw = ("graze.draw.clear(%q)"):format(color) }
    end
    local source = version("while graze.input.down('x') do end", "#00ff00")
    local game <close> = start({ ["main.lua"] = source }, { "--time-limit", 0.3 })
    wait_for_color(game, 790, 300, function(_, green)
      return green == 255
    end)
    xdotool("key", "x")
    game:says("^main.lua:4: stopped after")
    wait_for_color(game, 790, 300, function(_, green)
      return green < 60
    end)
    game:write("main.lua", version("", "#0000ff"))
    wait_for_color(game, 790, 300, function(_, _, blue)
      return blue == 255
    end)
  end)

  it("rewinding, editing and playing on shows the same input under the new code", function()
    local function version(step)
      return live.scene {
        load = "state.x = 0",
        update = "if graze.input.down('d') then state.x = state.x + " .. step .. " end",
        show = "state.n, state.x",
      }
    end
    local game <close> = start(
      { ["main.lua"] = version(1), ["in.txt"] = "1 down d\n" },
      { "--input", "in.txt" }
    )
    game:prints("^20\t20$")
    xdotool("key", "F2")
    -- Stopped, it gets each press with its release, and a stall cannot make a tap a hold.
    game.process:signal("STOP")
    xdotool("key", "--delay", 60, "F3", "F3", "F3")
    game.process:signal("CONT")
    game:write("main.lua", version(100))
    game:says("reloaded")
    local last = tonumber(game.process:stdout():match("(%d+)\t%d+\n$"))
    xdotool("key", "F2")
    game:prints(("^%d\t%d$"):format(last, last - 3 + 300))
  end)

  it("a key let go during a pause is not stuck", function()
    local game <close> = start { ["main.lua"] = live.scene { show = "graze.input.down('d')" } }
    xdotool("keydown", "d")
    game:prints("^true$")
    xdotool("key", "F2", "sleep", 0.1, "keyup", "d", "sleep", 0.1, "key", "F2")
    game:prints("^false$")
  end)

  it("the overlay changes a setting, and switches a mod off and on", function()
    local picture = host.read("assets/circle.png")
    local small = host.read(host.write_png(host.file("a.png", ""), 2, 2, function()
      return 0, 0, 0
    end))
    local game <close> = start {
      ["main.lua"] = live.scene {
        settings = "lives = 3, speed = 1",
        rules = "function scene.rule() return 'plain' end",
        update = "assert(not graze.input.down('mouse1'))",
        show = "table.concat({ scene.settings.lives, scene.settings.speed, scene.rule(), (graze.draw.image_size('a.png')) }, ' ')",
      },
      ["a.png"] = picture,
      ["mods/m/a.png"] = small,
      ["mods/m/mod.lua"] = "return { settings = { speed = 5 }, wrap = { rule = function() return 'wrapped' end } }",
    }
    game:prints("^3 5 wrapped 2$")
    xdotool("mousemove", 10, 10, "key", "F1")
    wait_for_color(game, 560, 12, function(red)
      return red > 0
    end)
    click_row(5)
    game:prints("^4 5 wrapped 2$")
    click_row(8)
    game:prints("^4 1 plain 64$")
    click_row(8)
    game:prints("^4 5 wrapped 2$")
    assert.equal("", game.process:stderr())
  end)

  it("the overlay takes typed settings, until a save changes them", function()
    local function version(name)
      return live.scene {
        settings = ("name = %q, speed = 1"):format(name),
        load = "assert(scene.settings.name ~= 'q', 'no such name')",
        update = "assert(not graze.input.down('b'))",
        show = "scene.settings.name, scene.settings.speed",
      }
    end
    local game <close> = start { ["main.lua"] = version "Ann" }
    xdotool("mousemove", 10, 10, "key", "F1")
    wait_for_color(game, 560, 12, function(red)
      return red > 0
    end)
    click_row(5)
    xdotool("key", "b", "o", "b", "x", "BackSpace", "Return")
    game:prints("^bob\t1$")
    click_row(5)
    xdotool("key", "z", "Escape", "mousemove", 730, 16 + 17 * 6 - 8, "click", 1)
    xdotool("key", "2", "period", "5", "x", "Return", "BackSpace", "Return")
    game:prints("^bob\t2.5$")
    click_row(5)
    xdotool("key", "q", "Return")
    game:says("no such name")
    assert.equal("bob 2.5", game:save { ["main.lua"] = version "Ann" .. " -- again" })
    assert.equal("Cy 2.5", game:save { ["main.lua"] = version "Cy" })
    assert.equal("Ann 2.5", game:save { ["main.lua"] = version "Ann" })
  end)

  it("F12 saves a picture, and never over another", function()
    local game <close> = start { ["main.lua"] = live.scene {}, ["graze-001.png"] = "mine" }
    xdotool("key", "F12")
    game:says("saved graze%-002.png")
    assert.equal("mine", host.read(game.folder .. "/graze-001.png"))
    assert.equal(800, host.read_png(game.folder .. "/graze-002.png").width)
  end)
end)

describe("the overlay", function()
  it("does not draw a world that play has replaced", function()
    local source = live.scene {
      top = "local kept; local function level(x) local w = graze.World(); w:add(graze.Rect(x, 200, 50, 40)); return w end",
      load = "state.world, kept = level(100), level(500)",
      update = "state.world = state.n == 2 and level(300) or state.world",
    }
    local args =
      { "--frames", 3, "--input", host.file("in.txt", "1 down f1\n"), "--screenshot", "s.png" }
    local picture = host.read_png(host.run_scene(source, args).folder .. "/s.png")
    assert.same(
      { "#000000", "#4cc9f0", "#4cc9f0" },
      { picture:color(120, 239), picture:color(320, 239), picture:color(520, 239) }
    )
  end)

  it("draws a world's shapes, contacts and rays, though the scene draws nothing", function()
    local source = live.scene {
      load = "state.world = graze.World(); state.world:add(graze.Rect(100, 200, 200, 40), { layer = 'floor' });"
        .. "state.world:add(graze.Circle(200, 180, 20))",
      update = "state.world:raycast(120.5, 50, 120.5, 400)",
    }
    local files = { ["in.txt"] = "1 down f1\n" }
    local args = { "--frames", 3, "--input", "in.txt", "--screenshot", "s.png" }
    local picture =
      host.read_png(host.run_scene(source, args, { files = files }).folder .. "/s.png")
    assert.equal("#4cc9f0", picture:color(250, 239))
    assert.equal("#ff5d5d", picture:color(200, 200))
    assert.is_true(picture:pixel(120, 100) > 100)
    assert.equal("#000000", picture:color(120, 300))
  end)
end)

describe("the clock", function()
  it("paces a run without spinning, and does not race to make up a stall #long", function()
    local source = live.scene { show = "state.n, os.clock()" }
    local game <close> = live.start { ["main.lua"] = source }
    local before, started = tonumber(game:prints("^10\t(.+)")), host.now()
    local busy = tonumber(game:prints("^70\t(.+)")) - before
    assert.is_true(host.now() - started > 0.5, "60 frames came too quickly")
    assert.is_true(busy < (host.now() - started) / 2, "the process was busy for " .. busy)

    game.process:signal("STOP")
    host.sleep(2)
    local stopped_at, resumed =
      tonumber(game.process:stdout():match("(%d+)\t[^\n]*\n$")), host.now()
    game.process:signal("CONT")
    game:prints("^" .. stopped_at + 60 .. "\t")
    assert.is_true(host.now() - resumed > 0.5, "the lost frames were made up")
  end)
end)
