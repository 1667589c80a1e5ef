-- A real window under Xvfb, with real key and mouse events.
local host = require "tests.support.host"
local screen = require "tests.support.screen"

local display

local function on_display(...)
  local result = host.execute({ ... }, { env = display.env })
  assert.are.equal(0, result.status, result.stderr)
  return result.stdout
end

local function xdotool(...)
  return on_display("xdotool", ...)
end

local function open(args, title, env)
  env = env or {}
  env.DISPLAY = display.env.DISPLAY
  local graze = host.start(args, { env = env })
  graze.window = xdotool("search", "--sync", "--onlyvisible", "--name", title):match("%d+")
  xdotool("windowmove", graze.window, 0, 0, "windowfocus", "--sync", graze.window)
  return graze
end

local function open_scene(parts, env, ...)
  local folder = host.folder(screen.files(parts))
  return open({ host.write(folder .. "/main.lua", screen.source(parts)), ... }, "under test", env)
end

local function capture(graze)
  local path = host.folder() .. "/window.png"
  on_display("import", "-silent", "-window", graze.window, "PNG24:" .. path)
  return host.read_png(path)
end

local function wait_for_color(graze, x, y, color)
  local picture = host.poll(function()
    local now = capture(graze)
    return x < now.width and y < now.height and now:color(x, y) == color and now
  end)
  return assert(picture, ("the window never showed %s at %d, %d"):format(color, x, y))
end

local VIRTUAL = ("package.loadlib(%q, 'luaopen_virtual_devices')()"):format(
  host.build .. "/tests/support/virtual_devices.so"
)

-- Runs `steps`, lines of Lua, one in every fifth frame, and prints `shown` whenever it changes.
local function with_devices(steps, shown, ...)
  local parts = {
    width = 800,
    height = 400,
    load = "virtual = " .. VIRTUAL,
    update = ([[local step = ({ function() %s end })[graze.frame() / 5]
      if step then step() end
      local now = table.concat({ %s }, " ")
      if now ~= state.last then print(now) end
      state.last = now]]):format(table.concat(steps, " end, function() "), shown),
  }
  local path = host.file("main.lua", screen.source(parts))
  local env = { DISPLAY = display.env.DISPLAY, SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS = "1" }
  env.GRAZE_UNPACED = "1"
  local result = host.run({ path, "--frames", #steps * 5 + 4, ... }, { env = env })
  assert.are.equal(0, result.status, result.stderr)
  return result.stdout, path
end

local EVERY_COMMAND = [[
  draw.gradient(0, 0, 640, 400, "navy", "teal")
  draw.rect(10, 10, 50, 30, "#ff000080") draw.rect(70, 10, 50, 30, "white", 3)
  for i = 1, 12 do draw.circle(i * 45.3, 90, i * i / 4, "#ffff00c0") end
  draw.circle(100, 220, 70, "pink") draw.circle(100, 220, 50, "black", 4)
  draw.fill(graze.Capsule(200, 150, 260, 200, 12), "#ffffff80") draw.line(200, 250, 300, 280)
  draw.rounded_rect(320, 150, 90, 60, 12, "lime", 2) draw.line(200, 290, 300, 290)
  draw.polygon({ 430, 150, 520, 160, 470, 190, 510, 250, 420, 230 }, "orange")
  draw.text("Größe → 12", 10, 310, "white", { size = 30 })
  draw.image("quad.png", 300, 310, { scale = 20, filter = "nearest", flip_diagonal = true })
  draw.image("quad.png", 350, 310, { scale = 20, source = { 1, 0, 1, 1 } })
  draw.image("circle.png", 450, 340, { centered = true, angle = 1, scale_x = 1.5, tint = "red" })
  draw.clip(540, 300, 40, 40) draw.image("circle.png", 520, 290) draw.clip()
  draw.image(draw.canvas(function()
    draw.blend "add" draw.mask(graze.Rect(560, 160, 30, 30), "outside")
    draw.radial_gradient(580, 200, 50, "orange") draw.radial_gradient(590, 230, 40, "blue", "red")
  end), 0, 0)
  draw.mask(graze.Polygon { 20, 150, 180, 170, 90, 300 }) draw.blend "multiply"
  draw.camera(320, 200, 1, 0.2) draw.gradient(0, 0, 300, 300, "red", "yellow")
  draw.camera() draw.blend() draw.mask()
  draw.rect(630, 390, 10, 10, "red")]]

describe("a window", function()
  setup(function()
    display = host.display()
  end)

  teardown(function()
    display:stop()
  end)

  it("turns the circles red as real keys steer them together, and closes at Escape", function()
    local graze <close> = open({ "circles", "--set", "speed=0.4" }, "Two circles")
    wait_for_color(graze, 200, 200, "#ffffff")
    xdotool("keydown", "d", "keydown", "s")
    finally(function()
      xdotool("keyup", "d", "keyup", "s", "keyup", "Escape")
    end)
    wait_for_color(graze, 200, 200, "#ff0000")
    xdotool("keydown", "Escape")
    assert.are.equal(0, graze:wait().status)
  end)

  it("scales the scene between black bars, and the pointer with it", function()
    local graze <close> = open_scene {
      width = 800,
      height = 400,
      draw = "draw.clear 'blue' draw.rect(400, 200, 900, 900, 'red')",
      update = [[for _, name in ipairs { "mouse1", "mouse2", "mouse3" } do
          if input.pressed(name) then print(name, input.pointer()) end
        end
        if select(2, input.wheel()) ~= 0 then print("wheel", input.wheel()) end
        if input.text() ~= "" then print("text", input.text(), input.pressed "g") end]],
    }
    wait_for_color(graze, 0, 0, "#0000ff")
    xdotool("windowsize", "--sync", graze.window, 400, 300)
    local picture = wait_for_color(graze, 200, 150, "#ff0000")
    assert.are.equal("bb br", screen.letters(picture, 199, 149, 2, 2))
    assert.are.equal(". b", screen.letters(picture, 0, 49, 1, 2))
    assert.are.equal("r .", screen.letters(picture, 399, 249, 1, 2))

    xdotool("mousemove", "--window", graze.window, 100, 75, "click", 3)
    graze:wait_for("^mouse2\t200\t50$")
    xdotool("click", 4)
    graze:wait_for("^wheel\t0\t1$")
    xdotool("key", "shift+g")
    graze:wait_for("^text\tG\ttrue$")
  end)

  it("takes the next scene's size, unless the user has chosen one", function()
    local function scene(width, color, next_scene)
      return screen.source {
        width = width,
        height = 400,
        draw = ("draw.clear %q"):format(color),
        update = ("if input.pressed 'n' then graze.switch %q end"):format(next_scene),
      }
    end
    local folder = host.folder {
      ["main.lua"] = scene(800, "blue", "narrow.lua"),
      ["narrow.lua"] = scene(700, "red", "main.lua"),
    }
    local graze <close> = open({ folder }, "under test")
    wait_for_color(graze, 0, 0, "#0000ff")
    xdotool("key", "n")
    assert.are.equal(700, wait_for_color(graze, 0, 0, "#ff0000").width)

    xdotool("windowsize", "--sync", graze.window, 400, 300)
    wait_for_color(graze, 0, 0, "#000000")
    xdotool("key", "n")
    local picture = wait_for_color(graze, 200, 150, "#0000ff")
    assert.are.same({ 400, 300 }, { picture.width, picture.height })
  end)

  -- Mesa stands in for a graphics card. A browser's WebGL is SDL's opengles2.
  for driver, allowed in pairs { software = 0, opengl = 60, opengles2 = 60 } do
    local tag = driver == "opengles2" and " #long" or ""
    it("shows what a screenshot does, rendered by " .. driver .. tag, function()
      local renderer = driver == "software" and driver or "gpu"
      local parts = { width = 640, height = 400, draw = EVERY_COMMAND }
      parts.files = { ["quad.png"] = screen.png_of "rg by" }
      local expected = screen.picture(parts)
      local graze <close> =
        open_scene(parts, { GRAZE_RENDERER = renderer, SDL_RENDER_DRIVER = driver })
      local seen = wait_for_color(graze, 635, 395, "#ff0000")
      local uses_opengl = host.read("/proc/" .. graze:pid() .. "/maps"):find("libGL") ~= nil
      assert.are.equal(renderer == "gpu", uses_opengl)
      graze:stop()
      local worst, total = 0, 0
      for i = 1, #expected.bytes do
        local difference = math.abs(expected.bytes:byte(i) - seen.bytes:byte(i))
        worst, total = math.max(worst, difference), total + difference
      end
      assert.is_true(worst <= allowed, "a pixel is off by " .. worst)
      assert.is_true(total / #expected.bytes <= allowed / 200, "off by " .. total .. " in all")
    end)
  end

  it("paints by itself when the graphics card refuses", function()
    local env = { GRAZE_RENDERER = "gpu", SDL_RENDER_DRIVER = "software" }
    local graze <close> = open_scene({ draw = "draw.clear 'red'" }, env)
    wait_for_color(graze, 5, 5, "#ff0000")
  end)

  it("leaves no seam between tiles on the graphics card", function()
    local tiles = screen.png(12, 12, function(x, y)
      return 255, (x // 4 == 1 and y // 4 == 1) and 0 or 255, 0
    end)
    local draw = [[local list = {}
      for i = 0, 9999 do table.move({ i % 100 * 4, i // 100 * 4, i % 8 }, 1, 3, #list + 1, list) end
      for row, filter in ipairs { "nearest", "linear" } do
        for column, zoom in ipairs { 1.7, 2, 2.37, 7.5 } do
          draw.clip(column * 160 - 160, row * 200 - 200, 160, 200)
          draw.camera(200.5, 199.3, zoom)
          draw.sprites("tiles.png", list, { fields = { "x", "y", "flip" }, frame = 5,
            frame_width = 4, frame_height = 4, filter = filter })
        end
      end]]
    local parts = { width = 640, height = 400, draw = draw, files = { ["tiles.png"] = tiles } }
    local graze <close> = open_scene(parts, { GRAZE_RENDERER = "gpu" })
    local seen = wait_for_color(graze, 635, 395, "#ff0000")
    assert.is_true(seen.bytes == ("\255\0\0\255"):rep(640 * 400))
  end)

  it("takes typed text only once the scene reads it, and until it says otherwise", function()
    local steps = { "input.text()", "input.typing(false)", "input.text()", "input.typing(true)" }
    assert.are.equal(
      "false\ntrue\nfalse\ntrue\n",
      (with_devices(steps, "tostring(virtual.is_typing())"))
    )
  end)

  it("asks for vsync, and for sizes that ignore the density of the screen", function()
    local graze <close> = open_scene({
      width = 64,
      height = 40,
      load = "virtual = " .. VIRTUAL,
      update = [[if graze.frame() == 2 then
          print(graze.frame(), virtual.has_vsync(), virtual.hint "SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY")
        end]],
    }, { GRAZE_RENDERER = "gpu" })
    graze:wait_for("^2\ttrue\t0$")
  end)

  it("goes fullscreen when the scene asks, at F11 and at Alt+Enter", function()
    -- Under sdl2-compat, a window is fullscreen only once a window manager has said so.
    local own = host.display()
    local shared = display
    display = own
    local manager = host.spawn({ "openbox", "--startup", "echo ready" }, { env = own.env })
    finally(function()
      display = shared
      manager:stop("KILL")
      own:stop()
    end)
    manager:wait_for("ready")
    local graze <close> = open_scene {
      load = "virtual = " .. VIRTUAL,
      update = [[if input.pressed "f" then draw.fullscreen(true) end
        assert(not input.pressed "return")
        if virtual.is_fullscreen() ~= state.last then print(virtual.is_fullscreen()) end
        state.last = virtual.is_fullscreen()]],
    }
    graze:wait_for("false")
    for _, step in ipairs { { "f", "true" }, { "F11", "false" }, { "alt+Return", "true" } } do
      xdotool("windowfocus", "--sync", graze.window, "key", step[1])
      graze:wait_for(step[2])
    end
  end)

  it("numbers gamepads as they come and go, and replays them from a recording", function()
    local recording = host.folder() .. "/recording.txt"
    local shown = [[table.concat(input.gamepads(), "+"), input.axis("pad_lefty", 0),
      input.down "pad1_a" and "a" or "-", input.down "pad2_left" and "left" or "-"]]
    local output, path = with_devices({
      "first = virtual.plug()",
      "second = virtual.plug()",
      "virtual.button(first, 'a', true)",
      "virtual.button(second, 'dpleft', true)",
      "virtual.axis(first, 'lefty', -32768)",
      "virtual.unplug(first)",
      "virtual.plug()",
    }, shown, "--record", recording)
    local expected = " 0 - -\n1 0 - -\n1+2 0 - -\n1+2 0 a -\n1+2 0 a left\n1+2 -1.0 a left\n"
      .. "2 0 - left\n1+2 0 - left\n"
    assert.are.equal(expected, output)

    host.write(path, (host.read(path):gsub("if step then step%(%) end", "")))
    assert.are.equal(
      expected,
      host.run({ path, "--headless", "--frames", 39, "--input", recording }).stdout
    )
  end)

  it("gives fingers small numbers and scene pixels", function()
    local shown = "(function() local all = {} for i, touch in ipairs(input.touches()) do "
      .. "all[i] = touch.id .. '@' .. touch.x .. ',' .. touch.y end return table.unpack(all) end)()"
    local output = with_devices({
      "virtual.finger('down', 9001, 0.5, 0.25)",
      "virtual.finger('down', 77, 0, 1)",
      "virtual.finger('move', 9001, 0.25, 0.25)",
      "virtual.finger('up', 9001, 0.25, 0.25)",
    }, shown)
    assert.are.equal("\n1@400,100\n1@400,100 2@0,400\n1@200,100 2@0,400\n2@0,400\n", output)
  end)
end)
