-- Runs a few lines of a scene, and looks at what they drew or printed.
local assert = require "luassert"
local host = require "tests.support.host"

local screen = {}

local CIRCLE = host.read(host.root .. "/assets/circle.png")

local SCENE = [[
local graze = require "graze" local draw, input, audio = graze.draw, graze.input, graze.audio
local scene = { title = "under test", width = %d, height = %d }
function scene.load(state) %s end
function scene.update(state) %s end
function scene.draw(state) %s end
return scene]]

-- From { draw, update, load, width, height }, or from the body of draw alone.
function screen.source(parts)
  parts = type(parts) == "string" and { draw = parts } or parts
  local width, height = parts.width or 100, parts.height or 100
  return SCENE:format(width, height, parts.load or "", parts.update or "", parts.draw or "")
end

-- The files beside the scene: circle.png, and any that the parts give.
function screen.files(parts)
  local files = { ["circle.png"] = CIRCLE }
  for name, bytes in pairs(parts.files or {}) do
    files[name] = bytes
  end
  return files
end

-- The parts may also give frames, files, env and input, the text of an input file.
function screen.run(parts)
  parts = type(parts) == "string" and { draw = parts } or parts
  local args = { "--frames", parts.frames or 1, "--screenshot", "shot.png" }
  if parts.input then
    table.move({ "--input", host.file("input.txt", parts.input) }, 1, 2, #args + 1, args)
  end
  return host.run_scene(
    screen.source(parts),
    args,
    { files = screen.files(parts), env = parts.env }
  )
end

local function succeed(parts)
  local result = screen.run(parts)
  assert.are.equal("", result.stderr)
  assert.are.equal(0, result.status)
  return result
end

function screen.picture(parts)
  return host.read_png(succeed(parts).folder .. "/shot.png")
end

function screen.output(parts)
  return (succeed(parts).stdout:gsub("\t", " "))
end

-- Each case is a line of Lua for draw, and words that its error must hold.
function screen.assert_refused(cases, files)
  local calls = {}
  for i, case in ipairs(cases) do
    calls[i] = ("print(select(2, pcall(function() %s end)))"):format(case[1])
  end
  local next_line =
    screen.output({ draw = table.concat(calls, "\n"), files = files }):gmatch("(.-)\n")
  for _, case in ipairs(cases) do
    assert.matches(case[2], next_line(), 1, true, case[1])
  end
end

-- The bytes of a PNG file.
function screen.png(width, height, paint)
  return host.read(host.write_png(host.folder() .. "/made.png", width, height, paint))
end

local LETTERS = {
  ["#000000"] = ".",
  ["#ffffff"] = "w",
  ["#ff0000"] = "r",
  ["#00ff00"] = "g",
  ["#0000ff"] = "b",
  ["#ffff00"] = "y",
}

-- A PNG from rows of letters, as in "rg by".
function screen.png_of(text)
  local colors, rows = {}, {}
  for color, letter in pairs(LETTERS) do
    colors[letter] = tonumber(color:sub(2), 16)
  end
  for row in text:gmatch("%S+") do
    rows[#rows + 1] = row
  end
  return screen.png(#rows[1], #rows, function(x, y)
    local color = colors[rows[y + 1]:sub(x + 1, x + 1)]
    return color >> 16, color >> 8 & 255, color & 255
  end)
end

-- Part of a picture as rows of letters, with "?" for any other colour.
function screen.letters(picture, left, top, width, height)
  local rows = {}
  for y = top, top + height - 1 do
    local row = {}
    for x = left, left + width - 1 do
      row[#row + 1] = LETTERS[picture:color(x, y)] or "?"
    end
    rows[#rows + 1] = table.concat(row)
  end
  return table.concat(rows, " ")
end

-- The box around all that is not black: left, top, right and bottom, inclusive.
function screen.ink(picture)
  local left, top, right, bottom = math.huge, math.huge, -1, -1
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      local r, g, b = picture:pixel(x, y)
      if r + g + b > 0 then
        left, top = math.min(left, x), math.min(top, y)
        right, bottom = math.max(right, x), math.max(bottom, y)
      end
    end
  end
  return left, top, right, bottom
end

return screen
