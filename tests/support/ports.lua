-- How each port's program is started.
local host = require "tests.support.host"

local ports = {}

ports.WINDOWS = host.build .. "/runtimes/windows/graze.exe"
ports.LINUX = host.build .. "/runtimes/linux/graze"

ports.COMMANDS = {
  windows = { "wine", ports.WINDOWS },
  linux = { ports.LINUX },
  arm64 = { "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", host.build .. "/ports/arm64/graze" },
}

function ports.start(port, args, options)
  local command = ports.COMMANDS[port]
  return host.spawn(table.move(args, 1, #args, #command + 1, { table.unpack(command) }), options)
end

function ports.run(port, args, options)
  return ports.start(port, args, options):wait()
end

-- Packs a folder of files with the desktop's program. Gives the path of what it made.
function ports.pack(files, target, name)
  local output = host.folder() .. "/" .. name
  local result = host.run { "pack", host.folder(files), "--target", target, "-o", output }
  assert(result.status == 0 and result.stderr == "", result.stderr)
  return output
end

-- The colour in the middle of the window with this title, once it is the wanted one.
function ports.shows(display, title, color)
  local function run(...)
    return host.execute({ ... }, { env = display.env }).stdout
  end
  local window = run("xdotool", "search", "--sync", "--onlyvisible", "--name", title):match "%d+"
  local file = host.folder() .. "/window.png"
  return host.poll(function()
    run("import", "-silent", "-window", window, "PNG24:" .. file)
    local picture = host.exists(file) and host.read_png(file)
    return picture and picture:color(picture.width // 2, picture.height // 2) == color and window
  end)
end

ports.KEY_GAME = [[
  local graze = require "graze"
  local color = "#204060"
  return {
    title = "packed probe",
    update = function()
      color = graze.input.pressed "d" and "#ff8000" or color
      if graze.input.pressed "q" then graze.quit() end
    end,
    draw = function() graze.draw.clear(color) end,
  }]]

-- Plays KEY_GAME in a window, with real keys.
function ports.play(words)
  local display <close> = host.display()
  local game <close> = host.spawn(words, { env = display.env })
  local window = assert(ports.shows(display, "packed probe", "#204060"), game:stderr())
  local function press(key)
    host.execute({ "xdotool", "windowfocus", "--sync", window, "key", key }, { env = display.env })
  end
  press "d"
  assert(ports.shows(display, "packed probe", "#ff8000"), "the key did not arrive")
  press "q"
  return game:wait()
end

return ports
