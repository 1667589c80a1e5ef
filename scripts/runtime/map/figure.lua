-- Turns what is drawn in Tiled into shapes.
local graze = require "graze"
local transform = require "runtime.map.transform"

local figure = {}

local ELLIPSE_SIDES = 32

---An outline in its own coordinates, and where it is put.
---@class runtime.map.Figure
---@field kind string
---@field width number
---@field height number
---@field points? number[]
---@field radius? number Of a "stadium": a capsule given by the two ends of its axis.
---@field place runtime.map.Transform
---@field class? string
---@field properties? graze.Properties

---@param t runtime.map.Transform
---@param points number[]
---@return number[]
function figure.transformed(t, points)
  local moved = {}
  for i = 1, #points, 2 do
    moved[i], moved[i + 1] = transform.apply(t, points[i], points[i + 1])
  end
  return moved
end

---@param points number[]
---@param closed boolean
---@return graze.Shape[]
local function segments(points, closed)
  if #points == 2 then
    return { graze.Circle(points[1], points[2], 0) }
  end
  local list = {}
  for i = 1, #points - 2, 2 do
    list[#list + 1] = graze.Segment(table.unpack(points, i, i + 3))
  end
  if closed and #points > 4 then
    list[#list + 1] = graze.Segment(points[#points - 1], points[#points], points[1], points[2])
  end
  return list
end

---Tiled allows outlines that cross themselves or have no area. Their sides still collide.
---@param points number[]
---@return graze.Shape[]
local function polygon(points)
  local valid, shape = pcall(graze.Polygon, points)
  return valid and { shape } or segments(points, true)
end

---@param t runtime.map.Transform
---@return number across
---@return number down
local function scales(t)
  return math.sqrt(t[1] * t[1] + t[2] * t[2]), math.sqrt(t[3] * t[3] + t[4] * t[4])
end

---@param t runtime.map.Transform
---@return boolean
local function is_sheared(t)
  local across, down = scales(t)
  return math.abs(t[1] * t[3] + t[2] * t[4]) > 1e-9 * across * down
end

---@type table<string, fun(outline: runtime.map.Figure, t: number[]): graze.Shape[]>
local builders = {}

function builders.rectangle(outline, t)
  local w, h = outline.width, outline.height
  if (t[2] == 0 and t[3] == 0) or (t[1] == 0 and t[4] == 0) then
    local dx, dy = t[1] * w + t[3] * h, t[2] * w + t[4] * h
    local x, y = t[5] + math.min(dx, 0), t[6] + math.min(dy, 0)
    return { graze.Rect(x, y, math.abs(dx), math.abs(dy)) }
  elseif w == 0 or h == 0 then
    return segments(figure.transformed(t, { 0, 0, w, h }), false)
  end
  return polygon(figure.transformed(t, { 0, 0, w, 0, w, h, 0, h }))
end

function builders.ellipse(outline, t)
  local rx, ry = outline.width / 2, outline.height / 2
  local across, down = scales(t)
  if math.abs(rx * across) == math.abs(ry * down) and not is_sheared(t) then
    local x, y = transform.apply(t, rx, ry)
    -- A turn alone must not change the radius by its rounding.
    return { graze.Circle(x, y, math.abs(rx) * (math.abs(across - 1) < 1e-12 and 1 or across)) }
  elseif rx == 0 or ry == 0 then
    return builders.rectangle(outline, t)
  end
  local points = {}
  for side = 0, ELLIPSE_SIDES - 1 do
    local cosine, sine = transform.direction(360 * side / ELLIPSE_SIDES)
    points[2 * side + 1], points[2 * side + 2] = rx + rx * cosine, ry + ry * sine
  end
  return polygon(figure.transformed(t, points))
end

function builders.stadium(outline, t)
  local x1, y1, x2, y2 = table.unpack(figure.transformed(t, outline.points))
  return { graze.Capsule(x1, y1, x2, y2, outline.radius * math.min(scales(t))) }
end

---A capsule that is seen at a slant has no round ends.
---@param axis number[]
---@param radius number
---@return number[]
local function stadium_points(axis, radius)
  local points, start = {}, axis[2] == axis[4] and 90 or 180
  for half = 0, 1 do
    for side = 0, ELLIPSE_SIDES // 2 do
      local cosine, sine = transform.direction(start + 180 * half + 360 * side / ELLIPSE_SIDES)
      points[#points + 1] = axis[1 + 2 * half] + radius * cosine
      points[#points + 1] = axis[2 + 2 * half] + radius * sine
    end
  end
  return points
end

function builders.capsule(outline, t)
  local w, h = outline.width, outline.height
  local r = math.min(math.abs(w), math.abs(h)) / 2
  local dx, dy = math.abs(w) / 2 - r, math.abs(h) / 2 - r
  local axis = { w / 2 - dx, h / 2 - dy, w / 2 + dx, h / 2 + dy }
  if is_sheared(t) and r > 0 then
    return dx == dy and builders.ellipse(outline, t)
      or polygon(figure.transformed(t, stadium_points(axis, r)))
  end
  local stadium = figure.box(0, 0, w, h)
  stadium.points, stadium.radius = axis, r
  return builders.stadium(stadium, t)
end

function builders.point(_, t)
  return { graze.Circle(t[5], t[6], 0) }
end

function builders.polygon(outline, t)
  return polygon(figure.transformed(t, outline.points))
end

function builders.polyline(outline, t)
  return segments(figure.transformed(t, outline.points), false)
end

---One shape or more.
---@param outline runtime.map.Figure
---@param outer? runtime.map.Transform Applied after the figure's own place.
---@return graze.Shape[]
function figure.shapes(outline, outer)
  local t = outer and transform.compose(outer, outline.place) or outline.place
  return (builders[outline.kind] or builders.rectangle)(outline, t)
end

---@param x number
---@param y number
---@param width number
---@param height number
---@return runtime.map.Figure
function figure.box(x, y, width, height)
  return { kind = "rectangle", width = width, height = height, place = transform.place(x, y) }
end

---@param shape any A shape of any kind.
---@return runtime.map.Figure
function figure.of_shape(shape)
  local outline = figure.box(shape:bounds())
  if shape.kind == "circle" then
    outline =
      figure.box(shape.x - shape.radius, shape.y - shape.radius, 2 * shape.radius, 2 * shape.radius)
    outline.kind = "ellipse"
  elseif shape.kind ~= "rect" then
    outline.kind = ({ segment = "polyline", capsule = "stadium" })[shape.kind] or "polygon"
    outline.points, outline.place = shape:points(), transform.place(0, 0)
    outline.radius = shape.kind == "capsule" and shape.radius or nil
  end
  return outline
end

---@param record runtime.map.Record
---@return string
local function kind_of(record)
  for _, kind in ipairs { "polygon", "polyline", "text", "ellipse", "capsule", "point" } do
    if record.raw[kind] then
      return kind
    end
  end
  return record.base and kind_of(record.base) or "rectangle"
end

---The figure of one of Tiled's objects.
---@param record runtime.map.Record
---@param dx number
---@param dy number
---@param projected? runtime.map.Transform Tiles and text go where this puts them, but stay upright.
---@return runtime.map.Figure
function figure.read(record, dx, dy, projected)
  local x, y = record:number("x", 0), record:number("y", 0)
  if projected then
    x, y = transform.apply(projected, x, y)
  end
  local outline = {
    kind = kind_of(record),
    width = record:number("width", 0),
    height = record:number("height", 0),
    place = transform.place(x + dx, y + dy, record:number("rotation", 0)),
  }
  if projected and outline.kind ~= "text" and record:number("gid", 0) == 0 then
    local a, b, c, d = table.unpack(projected)
    outline.place = transform.compose(outline.place, { a, b, c, d, 0, 0 })
  end
  if outline.kind == "polygon" or outline.kind == "polyline" then
    outline.points = { 0, 0 }
    for index, point in ipairs(record:children(outline.kind, "a point of " .. record.what)) do
      outline.points[2 * index - 1], outline.points[2 * index] =
        point:number("x"), point:number("y")
    end
  end
  return outline
end

return figure
