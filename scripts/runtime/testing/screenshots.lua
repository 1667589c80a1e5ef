-- The last frame's pixels, and their comparison with a reference picture. Runs in the shell.
local files = require "host.files"
local image = require "host.image"
local window = require "host.window"
local disk = require "runtime.files.disk"
local places = require "runtime.files.places"
local refuse = require "runtime.util.refuse"

local screenshots = {}

-- Versions of FreeType and of the C library round a smooth edge differently.
local DEFAULT_TOLERANCE = 2

---@class graze.Pixels
---@field png string
---@field rgb string
---@field width integer
---@field height integer

---@type table<integer, graze.Pixels>
local by_frame = {}

---@param file string
---@return graze.Pixels
local function read(file)
  local png, message = places.read(file)
  local rgb, width, height = image.decode(png or "")
  if not rgb then
    refuse.data(message or ("cannot read %s: %s"):format(file, width))
  end
  return { png = png, rgb = rgb, width = width, height = height }
end

---@param frame integer
---@return graze.Pixels
local function shown(frame)
  if not by_frame[frame] then
    local file = assert(files.temporary_file())
    local saved, message = window.screenshot(file)
    by_frame = saved and { [frame] = read(file) } or {}
    os.remove(file)
    if not saved then
      refuse.data(tostring(message))
    end
  end
  return by_frame[frame]
end

---Call before each test.
function screenshots.forget()
  by_frame = {}
end

---@param picture graze.Pixels
---@param x integer
---@param y integer
---@return string
local function color_at(picture, x, y)
  local at = (y * picture.width + x) * 3
  return ("#%02x%02x%02x"):format(picture.rgb:byte(at + 1, at + 3))
end

---@param frame integer
---@param x number
---@param y number
---@return string
function screenshots.pixel(frame, x, y)
  local picture = shown(frame)
  if not (x >= 0 and x < picture.width and y >= 0 and y < picture.height) then
    local text = "the pixel %s, %s is outside the scene, which is %d x %d"
    refuse.data(text:format(x, y, picture.width, picture.height))
  end
  return color_at(picture, math.floor(x), math.floor(y))
end

---@param frame integer
---@param file string
function screenshots.save(frame, file)
  local done, message = disk.replace(file, shown(frame).png)
  if not done then
    refuse.data("cannot write " .. tostring(message))
  end
end

---@param actual graze.Pixels
---@param expected graze.Pixels
---@param options graze.PictureOptions
---@return string?
local function difference(actual, expected, options)
  if actual.width ~= expected.width or actual.height ~= expected.height then
    local text = "the frame is %d x %d, not %d x %d"
    return text:format(actual.width, actual.height, expected.width, expected.height)
  end
  local tolerance, count, first = options.tolerance or DEFAULT_TOLERANCE, 0, nil
  for at = 1, actual.rgb ~= expected.rgb and #actual.rgb or 0, 3 do
    local r1, g1, b1 = actual.rgb:byte(at, at + 2)
    local r2, g2, b2 = expected.rgb:byte(at, at + 2)
    if math.max(r1 - r2, r2 - r1, g1 - g2, g2 - g1, b1 - b2, b2 - b1) > tolerance then
      count, first = count + 1, first or at // 3
    end
  end
  if first and count > (options.pixels or 0) then
    local x, y = first % actual.width, first // actual.width
    local text = "pixels that differ: %d; the first, at %d, %d, is %s and not %s"
    return text:format(count, x, y, color_at(actual, x, y), color_at(expected, x, y))
  end
end

---@param frame integer
---@param file string
---@param options graze.PictureOptions
---@param may_update boolean
function screenshots.compare(frame, file, options, may_update)
  local exists, rejected = files.stat(file), file:gsub("%.[Pp][Nn][Gg]$", "") .. ".actual.png"
  local problem = not exists and "there is no such picture"
    or difference(shown(frame), read(file), options)
  if problem and not may_update then
    screenshots.save(frame, rejected)
    local text = "%s: %s\nThe frame is in %s. If it is right, run graze test --update"
    refuse.data(text:format(file, problem, rejected))
  elseif problem then
    screenshots.save(frame, file)
    print("wrote " .. file)
  end
  os.remove(rejected)
end

return screenshots
