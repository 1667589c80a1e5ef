-- Paints smooth or pixel pictures and saves them as PNG, through ImageMagick.
-- A form is a function of x, y that gives the distance to its edge, negative inside.
local picture = {}

local Picture = {}
Picture.__index = Picture

local function clamp(value)
  return math.max(0, math.min(value, 1))
end

-- "#rrggbb" or "#rrggbbaa" as four numbers in 0..1.
function picture.rgba(color)
  local r, g, b, a = color:match("^#(%x%x)(%x%x)(%x%x)(%x?%x?)$")
  a = a == "" and "ff" or a
  return tonumber(r, 16) / 255, tonumber(g, 16) / 255, tonumber(b, 16) / 255, tonumber(a, 16) / 255
end

function picture.mix(from, to, amount)
  local a, b, parts = { picture.rgba(from) }, { picture.rgba(to) }, {}
  for i = 1, 4 do
    parts[i] = math.floor((a[i] + (b[i] - a[i]) * clamp(amount)) * 255 + 0.5)
  end
  return ("#%02x%02x%02x%02x"):format(table.unpack(parts))
end

function picture.circle(cx, cy, radius)
  return function(x, y)
    return math.sqrt((x - cx) ^ 2 + (y - cy) ^ 2) - radius
  end
end

function picture.box(left, top, width, height, radius)
  radius = radius or 0
  return function(x, y)
    local dx = math.abs(x - left - width / 2) - width / 2 + radius
    local dy = math.abs(y - top - height / 2) - height / 2 + radius
    local outside = math.sqrt(math.max(dx, 0) ^ 2 + math.max(dy, 0) ^ 2)
    return outside + math.min(math.max(dx, dy), 0) - radius
  end
end

function picture.line(x1, y1, x2, y2, width)
  local dx, dy = x2 - x1, y2 - y1
  return function(x, y)
    local t = clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy))
    return math.sqrt((x - x1 - t * dx) ^ 2 + (y - y1 - t * dy) ^ 2) - width / 2
  end
end

-- Convex, with its corners clockwise: x1, y1, x2, y2, ...
function picture.polygon(points)
  return function(x, y)
    local distance = -math.huge
    for i = 1, #points, 2 do
      local j = (i + 1) % #points + 1
      local dx, dy = points[j] - points[i], points[j + 1] - points[i + 1]
      local across = (x - points[i]) * dy - (y - points[i + 1]) * dx
      distance = math.max(distance, across / math.sqrt(dx * dx + dy * dy))
    end
    return distance
  end
end

function picture.outline(form, width)
  return function(x, y)
    return math.abs(form(x, y)) - width / 2
  end
end

function picture.new(width, height)
  local self = setmetatable({ width = width, height = height, pixels = {} }, Picture)
  for i = 1, width * height do
    self.pixels[i] = { 0, 0, 0, 0 }
  end
  return self:region(0, 0, width, height)
end

-- What is painted next is measured from this rectangle, and stays inside it: a frame of a sheet.
function Picture:region(left, top, width, height)
  self.area = { left = left, top = top, width = width, height = height }
  return self
end

-- Lays a colour over one pixel of the region.
function Picture:dot(x, y, color, opacity)
  local area = self.area
  if x >= 0 and y >= 0 and x < area.width and y < area.height then
    local pixel = self.pixels[(area.top + y) * self.width + area.left + x + 1]
    local new = { picture.rgba(color) }
    local alpha = new[4] * (opacity or 1)
    local kept = pixel[4] * (1 - alpha)
    for i = 1, alpha > 0 and 3 or 0 do
      pixel[i] = (new[i] * alpha + pixel[i] * kept) / (alpha + kept)
    end
    pixel[4] = alpha + kept
  end
end

-- The colour may be a function of x, y. A softness above 1 blurs the edge over that many pixels.
function Picture:fill(form, color, softness)
  for y = 0, self.area.height - 1 do
    for x = 0, self.area.width - 1 do
      local cover = clamp(0.5 - form(x + 0.5, y + 0.5) / (softness or 1))
      if cover > 0 then
        local paint = type(color) == "function" and color(x + 0.5, y + 0.5) or color
        self:dot(x, y, paint, softness and cover * cover or cover)
      end
    end
  end
  return self
end

-- Pixel art: a row a line, and a colour for each character of the palette.
function Picture:pixel_art(text, palette)
  local y = 0
  for row in text:gmatch("%S+") do
    for x, character in row:gmatch("()(.)") do
      if palette[character] then
        self:dot(x - 1, y, palette[character])
      end
    end
    y = y + 1
  end
  return self
end

function Picture:save(path)
  local command = "convert -size %dx%d -depth 8 rgba:- -strip -quality 95 'PNG32:%s'"
  local pipe = assert(io.popen(command:format(self.width, self.height, path), "w"))
  for _, pixel in ipairs(self.pixels) do
    for i = 1, 4 do
      pipe:write(string.char(math.floor(clamp(pixel[i]) * 255 + 0.5)))
    end
  end
  assert(pipe:close())
end

return picture
