-- Runs the program as a user would: in temporary folders, in the foreground or the background.
local lfs = require "lfs"
local system = require "system"

local host = {}

host.root = lfs.currentdir()
host.build = os.getenv("GRAZE_BUILD") or host.root .. "/build"
host.binary = os.getenv("GRAZE_BINARY") or host.build .. "/graze"
host.lua = rawget(_G, "jit") and "luajit" or arg[-1]
host.sleep = system.sleep
host.now = system.monotime

local TIMEOUT = tonumber(os.getenv("GRAZE_TEST_TIMEOUT")) or 60 -- seconds: only a hang should reach it, even on a busy machine
local SANITIZER_STATUS = 99

-- Wine passes on Ctrl-C alone.
local STOP_SIGNAL = os.getenv("GRAZE_BINARY") and "INT" or "TERM"

function host.quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

local function quote_all(words)
  local quoted = {}
  for i, word in ipairs(words) do
    quoted[i] = host.quote(word)
  end
  return table.concat(quoted, " ")
end

function host.exists(path)
  return lfs.attributes(path, "mode") ~= nil
end

-- The bytes of a file, or nil.
function host.read(path)
  local file = io.open(path, "rb")
  local bytes = file and file:read("*a")
  return file and file:close() and bytes
end

function host.make_folder(path)
  if not host.exists(path) then
    host.make_folder(path:match("^(.+)/") or ".")
    assert(lfs.mkdir(path))
  end
end

-- Writes a file, and the folders that lead to it. Returns the path.
function host.write(path, bytes)
  host.make_folder(path:match("^(.+)/") or ".")
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
  return path
end

-- Everything temporary lies in one folder, which goes when the Lua state closes.
local scratch = os.tmpname()
assert(os.remove(scratch) and lfs.mkdir(scratch))
local folder_count = 0
local running = {}

-- A new folder that holds the given files: { ["main.lua"] = "...", ["art/a.png"] = "..." }.
function host.folder(files)
  folder_count = folder_count + 1
  local folder = scratch .. "/" .. folder_count
  host.make_folder(folder)
  for name, bytes in pairs(files or {}) do
    host.write(folder .. "/" .. name, bytes)
  end
  return folder
end

-- The path of a new file in a folder of its own.
function host.file(name, bytes)
  return host.write(host.folder() .. "/" .. name, bytes)
end

-- Polls until `check` gives a true value and returns that, or nil when the time is up.
function host.poll(check, timeout)
  local deadline = host.now() + (timeout or TIMEOUT)
  local pause = 0.001
  repeat
    local value = check()
    if value then
      return value
    end
    host.sleep(pause)
    pause = math.min(pause * 1.5, 0.02)
  until host.now() > deadline
end

local Process = {}
Process.__index = Process

function Process:stdout()
  return host.read(self.folder .. "/stdout") or ""
end

function Process:stderr()
  return host.read(self.folder .. "/stderr") or ""
end

function Process:running()
  return not (host.read(self.folder .. "/status") or ""):find("\n")
end

function Process:fail(why)
  error(
    ("%s\n$ %s\nstdout:\n%s\nstderr:\n%s"):format(why, self.title, self:stdout(), self:stderr())
  )
end

function Process:pid()
  return host.poll(function()
    return tonumber(host.read(self.folder .. "/pid") or "")
  end)
end

function Process:signal(name)
  os.execute(("kill -%s %d 2>/dev/null"):format(name, self:pid()))
end

-- Waits for a line that matches the pattern, after the last line that was waited for on that
-- stream ("stdout" or "stderr"). Returns the pattern's captures.
function Process:wait_for(pattern, stream, timeout)
  stream = stream or "stdout"
  local found = host.poll(function()
    local ended = not self:running()
    for line, after in self[stream](self):gmatch("([^\n]*)\n()", self.seen[stream]) do
      self.seen[stream] = after
      if line:find(pattern) then
        return line
      end
    end
    if ended then
      self:fail(("ended with no line like %q on %s"):format(pattern, stream))
    end
  end, timeout)
  if not found then
    self:fail(("timed out with no line like %q on %s"):format(pattern, stream))
  end
  return found:match(pattern)
end

-- Waits for the end, and returns { status, stdout, stderr }. A signal gives 128 plus its number.
function Process:wait()
  if running[self] then
    running[self] = nil
    self.pipe:close()
  end
  local status = tonumber(host.read(self.folder .. "/status"))
  if status == 124 then
    self:fail("timed out")
  elseif status == SANITIZER_STATUS then
    self:fail("a sanitizer found a fault")
  end
  return { status = status, stdout = self:stdout(), stderr = self:stderr() }
end

function Process:stop(signal)
  if self:running() then
    self:signal(signal or STOP_SIGNAL)
  end
  return self:wait()
end

function Process:__close()
  if running[self] then
    self:stop()
  end
end

-- A pipe's own finalizer waits for its process. This one runs first.
Process.__gc = Process.__close

-- No test opens a window on the user's desktop, plays a sound or touches saved games unasked.
local function environment(overrides)
  local values = {
    DISPLAY = false,
    WAYLAND_DISPLAY = false,
    SDL_AUDIODRIVER = "dummy",
    XDG_DATA_HOME = scratch .. "/data",
  }
  for name, value in pairs(overrides or {}) do
    values[name] = value
  end
  local words = {}
  for name, value in pairs(values) do
    table.insert(words, value and #words + 1 or 1, value and name .. "=" .. value or "-u" .. name)
  end
  return quote_all(words)
end

-- The inner shell gives up its process to the program, so the pid that it writes is the program's.
local LAUNCH = [[
at=%s
exec 2>/dev/null
(cd %s && exec timeout -k 5 %s sh -c 'echo $$ >"$0"; exec "$@"' "$at/pid" env %s %s) \
  <"$at/stdin" >"$at/stdout" 2>"$at/stderr"
echo $? >"$at/status"]]

-- Starts any program: { "xdotool", "key", "d" }. Options: cwd, env (false unsets), stdin, timeout.
function host.spawn(words, options)
  options = options or {}
  local folder = host.folder({ stdin = options.stdin or "" })
  local title = quote_all(words)
  local cwd, timeout = host.quote(options.cwd or folder), options.timeout or TIMEOUT
  local command = LAUNCH:format(host.quote(folder), cwd, timeout, environment(options.env), title)
  local process = { folder = folder, title = title, seen = { stdout = 1, stderr = 1 } }
  process.pipe = assert(io.popen(command))
  running[process] = true
  return setmetatable(process, Process)
end

function host.execute(words, options)
  return host.spawn(words, options):wait()
end

-- Starts graze, or options.binary, with these arguments.
function host.start(args, options)
  return host.spawn({ options and options.binary or host.binary, table.unpack(args) }, options)
end

function host.run(args, options)
  return host.start(args, options):wait()
end

-- Runs Lua source as a headless scene. options.files are put beside it.
function host.run_scene(source, args, options)
  local folder = host.folder(options and options.files)
  host.write(folder .. "/main.lua", source)
  local in_folder = setmetatable({ cwd = folder }, { __index = options })
  local result = host.run({ "main.lua", "--headless", table.unpack(args or {}) }, in_folder)
  result.folder = folder
  return result
end

-- Starts an X server. Give its `env` to the programs that should use it.
function host.display()
  local screen = { "-screen", 0, "1280x800x24" }
  local words = { "Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-noreset", table.unpack(screen) }
  local server = host.spawn(words, { timeout = 600 })
  server.env = { DISPLAY = ":" .. server:wait_for("^%d+$") }
  return server
end

local Picture = {}
Picture.__index = Picture

-- Red, green, blue and alpha in 0..255. The top left pixel is 0, 0.
function Picture:pixel(x, y)
  assert(x >= 0 and x < self.width and y >= 0 and y < self.height, "pixel outside the picture")
  local at = (y * self.width + x) * 4
  return self.bytes:byte(at + 1, at + 4)
end

-- "#rrggbb"
function Picture:color(x, y)
  return ("#%02x%02x%02x"):format(self:pixel(x, y))
end

function host.read_png(path)
  local width, height, bytes = require("tests.support.png").read(path)
  return setmetatable({ width = width, height = height, bytes = bytes }, Picture)
end

-- `paint(x, y)` gives each pixel's red, green, blue and optional alpha. Returns the path.
function host.write_png(path, width, height, paint)
  local pixels = {}
  for i = 0, width * height - 1 do
    local r, g, b, a = paint(i % width, math.floor(i / width))
    pixels[i + 1] = string.char(r, g, b, a or 255)
  end
  require("tests.support.png").write(host.write(path, ""), width, height, table.concat(pixels))
  return path
end

local function clean_up()
  os.execute("rm -rf " .. host.quote(scratch))
end

-- Busted unloads this module after each spec file, so the registry keeps the finalizer waiting.
debug.getregistry()[scratch] = setmetatable({}, { __gc = clean_up })

return host
