-- The overlay's picture of flow fields, and of the paths that were last found.
local draw = require "runtime.api.draw"
local objects = require "runtime.game.userdata_kinds"

local path_drawing = {}

local PATH_COLOR, FIELD_COLOR = "#7dffb2", "#7dffb290"
local ARROW_SPACING, MAX_FIELDS = 24, 4

local inspection = debug.getregistry()["graze.inspection"]

---Games find a path only now and then, so the last ones stay until there are more.
---@type table<graze.World, number[][]>
local last_paths = setmetatable({}, { __mode = "k" })

---@param world graze.World
---@param pixel number
local function draw_paths(world, pixel)
  local found = inspection.paths[world]
  if not found or found[1] then
    last_paths[world], inspection.paths[world] = found or {}, {}
  end
  for _, path in ipairs(last_paths[world]) do
    for i = 1, #path, 2 do
      draw.circle(path[i], path[i + 1], 2 * pixel, PATH_COLOR)
      if i > 1 then
        draw.line(path[i - 2], path[i - 1], path[i], path[i + 1], PATH_COLOR, 1.5 * pixel)
      end
    end
  end
end

---@param field graze.Field
---@param view graze.Rect
---@param pixel number
local function draw_field(field, view, pixel)
  local step, length = ARROW_SPACING * pixel, ARROW_SPACING * pixel / 2
  local left, top = view.x - view.x % step + length, view.y - view.y % step + length
  for row = 0, view.h / step + 1 do
    for column = 0, view.w / step + 1 do
      local x, y = left + column * step, top + row * step
      local dx, dy = field:direction(x, y)
      if dx ~= 0 or dy ~= 0 then
        local tip_x, tip_y, back = x + dx * length, y + dy * length, length / 3
        draw.line(x, y, tip_x, tip_y, FIELD_COLOR, pixel)
        for side = -back / 2, back / 2, back do
          local barb_x, barb_y = tip_x - dx * back - dy * side, tip_y - dy * back + dx * side
          draw.line(tip_x, tip_y, barb_x, barb_y, FIELD_COLOR, pixel)
        end
      end
    end
  end
  local x, y = field:target()
  draw.circle(x, y, 9 * pixel, PATH_COLOR, 1.5 * pixel)
end

---@param world graze.World
---@param view graze.Rect
---@param pixel number
function path_drawing.draw(world, view, pixel)
  local fields, numbers = {}, inspection.fields
  for field in next, numbers do
    fields[#fields + 1] = objects.export_field(field)[1] == world and field or nil
  end
  table.sort(fields, function(a, b)
    return numbers[a] > numbers[b]
  end)
  for i = 1, math.min(#fields, MAX_FIELDS) do
    draw_field(fields[i], view, pixel)
  end
  draw_paths(world, pixel)
end

return path_drawing
