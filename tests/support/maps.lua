-- Makes maps and their pictures, and asks the running program about them.
local assert = require "luassert"
local host = require "tests.support.host"

local maps = {}

-- No two pixels are alike, so a wrong tile or a wrong flip shows.
local function png(width, height, blue, is_hole)
  local path = host.folder() .. "/picture.png"
  host.write_png(path, width, height, function(x, y)
    if is_hole and is_hole(x, y) then
      return 255, 0, 255, 255
    end
    return 20 + x * 230 // width, 20 + y * 230 // height, blue + (x // 8 + y // 8) % 2 * 60, 255
  end)
  return host.read(path)
end

local pictures
function maps.pictures()
  pictures = pictures
    or {
      ["tiles.png"] = png(32, 32, 0),
      ["art/spaced.png"] = png(2 + 3 * 8 + 2, 2 + 2 * 8 + 1, 90),
      ["art/tall.png"] = png(24, 40, 180),
      ["art/small.png"] = png(6, 4, 130),
      ["art/wide.png"] = png(12, 8, 70),
      ["art/keyed.png"] = png(16, 16, 40, function(x, y)
        return (x + y) % 5 < 2
      end),
    }
  return pictures
end

-- Sixteen tiles of 8 x 8, with whatever else the tileset should say.
function maps.tileset(content, attributes)
  local form = '<tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" %s>'
    .. '<image source="tiles.png" width="32" height="32"/>%s</tileset>'
  return form:format(attributes or "", content or "")
end

-- The attributes may give an orientation, and a tilewidth and tileheight.
function maps.tmx(width, height, content, attributes)
  attributes = attributes or ""
  local form = '<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.8" '
    .. (attributes:find "orientation" and "" or 'orientation="orthogonal" ')
    .. (attributes:find "tilewidth" and "" or 'tilewidth="8" tileheight="8" ')
    .. 'width="%d" height="%d" %s>\n%s\n</map>\n'
  return form:format(width, height, attributes, content)
end

-- Rows are separated by "/".
function maps.layer(name, rows, attributes, content)
  local width = select(2, rows:match("[^/]*"):gsub(",", "")) + 1
  local height = select(2, rows:gsub("/", "")) + 1
  local form = '<layer name="%s" width="%d" height="%d" %s>%s<data encoding="csv">%s</data></layer>'
  return form:format(name, width, height, attributes or "", content or "", (rows:gsub("/", ",\n")))
end

function maps.flag(name, value)
  local form = '<properties><property name="%s" type="bool" value="%s"/></properties>'
  return form:format(name, value ~= false)
end

-- A folder with the pictures and these files; a string is level.tmx.
function maps.folder(files)
  local all = type(files) == "string" and { ["level.tmx"] = files } or files or {}
  local folder = host.folder(maps.pictures())
  for name, bytes in pairs(all) do
    host.write(folder .. "/" .. name, bytes)
  end
  return folder
end

function maps.run(folder, source, ...)
  host.write(folder .. "/main.lua", source)
  return host.run({ "main.lua", "--headless", ... }, { cwd = folder })
end

local ASK = [[
local graze = require "graze"
local function show(value)
  if type(value) ~= "table" then
    return ("%%q"):format(value)
  end
  local parts = {}
  for key, member in pairs(value) do
    parts[#parts + 1] = ("[%%q]=%%s"):format(key, show(member))
  end
  return "{" .. table.concat(parts, ",") .. "}"
end
local function level() return graze.map.load("level.tmx") end
local function boxes(shapes)
  local list = {}
  for i, shape in ipairs(shapes) do list[i] = { shape.kind, shape:bounds() } end
  return list
end
local function ask() %s end
return { load = function() io.write(show(ask())) end }
]]

-- What some code returns in a scene. It may call level() and boxes(shapes).
function maps.ask_in(folder, code)
  local result = maps.run(folder, ASK:format(code), "--frames", 1)
  assert.equal("", result.stderr)
  return load("return " .. result.stdout)()
end

function maps.ask(files, code)
  return maps.ask_in(maps.folder(files), code)
end

-- The error that some code raises.
function maps.failure(files, code)
  local form =
    "local ok, message = pcall(function() %s end) return not ok and message or 'no error'"
  return maps.ask(files, form:format(code or "level()"))
end

-- Runs one of Tiled's own programs.
function maps.tiled(folder, words)
  local env = { QT_QPA_PLATFORM = "offscreen", HOME = folder, XDG_RUNTIME_DIR = folder }
  local result = host.execute(words, { cwd = folder, env = env })
  assert.equal(0, result.status, result.stderr)
end

-- A screenshot of a scene whose draw is this code, with `map` loaded from the file.
function maps.screenshot(folder, width, height, code, file, frames)
  local form = [[
    local graze = require "graze"
    return {
      width = %d, height = %d,
      load = function(state) state.map = %s end,
      draw = function(state) local map = state.map %s end,
    }]]
  local load = file:find("(", 1, true) and file or ("graze.map.load(%q)"):format(file)
  local source = form:format(width, height, load, code)
  local result = maps.run(folder, source, "--frames", frames or 1, "--screenshot", "ours.png")
  assert.equal("", result.stderr)
  return host.read_png(folder .. "/ours.png")
end

-- With Tiled's picture laid over black: the pixels that differ by more than rounding, and those
-- that are not black.
local function compare(ours, theirs)
  local different, lit = 0, 0
  for at = 1, #theirs.bytes, 4 do
    local r, g, b = ours.bytes:byte(at, at + 2)
    local red, green, blue, alpha = theirs.bytes:byte(at, at + 3)
    alpha = alpha / 255
    local gap =
      math.max(math.abs(r - red * alpha), math.abs(g - green * alpha), math.abs(b - blue * alpha))
    different, lit = different + (gap > 3 and 1 or 0), lit + (r + g + b > 0 and 1 or 0)
  end
  return different, lit
end

function maps.rasterized(folder, file, frames)
  local time = (frames or 1) * 1000 // 60
  maps.tiled(
    folder,
    { "tmxrasterizer", "--no-smoothing", "--advance-animations", time, file, "theirs.png" }
  )
  return host.read_png(folder .. "/theirs.png")
end

-- Options: file; left and top, where Tiled's picture starts; frames; templates; json, to try an
-- export too; allowed, the share of the pixels that may differ.
function maps.assert_drawn_as_by_tiled(files, options)
  options = options or {}
  local folder, file = maps.folder(files), options.file or "level.tmx"
  if options.templates then -- which tmxrasterizer does not read
    maps.tiled(folder, { "tiled", "--detach-templates", "--export-map", "tmx", file, "plain.tmx" })
  end
  local theirs = maps.rasterized(folder, options.templates and "plain.tmx" or file, options.frames)
  if options.json then
    maps.tiled(folder, { "tiled", "--export-map", "json", file, "level.tmj" })
  end
  local w, h = theirs.width, theirs.height
  local x, y = (options.left or 0) + w / 2, (options.top or 0) + h / 2
  local code = ("graze.draw.camera(%f, %f) map:draw()"):format(x, y)
  for _, name in ipairs { file, options.json and "level.tmj" or nil } do
    local different, lit =
      compare(maps.screenshot(folder, w, h, code, name, options.frames), theirs)
    assert.is_true(different <= (options.allowed or 0) * lit, different .. " pixels differ")
    assert.is_true(lit > 20)
  end
end

return maps
