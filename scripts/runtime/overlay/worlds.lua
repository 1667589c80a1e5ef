-- The part of the overlay that is drawn in the game's state: shapes, contacts, joints and rays.
local graze = require "graze"
local camera_state = require "runtime.game.camera_state"
local draw_list = require "runtime.game.draw_list"
local draw = require "runtime.api.draw"
local objects = require "runtime.game.userdata_kinds"
local run = require "runtime.game.run_state"
local path_drawing = require "runtime.overlay.path_drawing"
local style = require "runtime.overlay.style"
local paths = require "runtime.tools.paths"

local worlds = {}

local MAX_CONTACT_SHAPES, MAX_NEIGHBOURS = 2000, 20000
local MAX_STATE_VALUES, MAX_DATA_FIELDS = 2000, 6
local LAYER_COLORS = { "#4cc9f0", "#b5e48c", "#f78fe3", "#ffb35c", "#b8a1ff", "#5ef0d0", "#fff07a" }
local CONTACT_COLOR, RAY_COLOR, DIMMING = "#ff5d5d", "#ffd166c0", "#00000070"
local JOINT_COLOR, SLEEP_COLOR = "#ffffff", "#5a6fd8a0"

local SELECTED_COLOR, EARLIER_PATH_COLOR, FRAMES_PER_DOT = "#ffd166", "#ffffff50", 6

local GEOMETRY_FIELDS = { "x", "y", "w", "h", "radius", "x1", "y1", "x2", "y2", "angle" }
local BODY_FIELDS =
  { "id", "type", "layer", "mask", "sensor", "one_way", "fixed", "vx", "vy", "response" }

local DYNAMIC_FIELDS = { "spin", "mass", "asleep" }

local inspection = debug.getregistry()["graze.inspection"]

---The shapes near the top of `state`, for a small scene that has no world.
---@return graze.Shape[]
local function loose_shapes()
  local shapes, queue, seen, budget = {}, { run.state }, {}, MAX_STATE_VALUES
  for _, holder in ipairs(queue) do
    for _, value in next, holder do
      budget = budget - 1
      if budget < 0 then
        return shapes
      elseif type(value) == "table" and not seen[value] then
        queue[#queue + 1], seen[value] = value, true
      elseif objects.is_shape(value) then
        shapes[#shapes + 1] = value
      end
    end
  end
  return shapes
end

---@param pixel number The size of a scene pixel in the world.
---@param x number
---@param y number
---@param nx number
---@param ny number
local function draw_normal(pixel, x, y, nx, ny)
  draw.circle(x, y, 2.5 * pixel, CONTACT_COLOR)
  draw.line(x, y, x + nx * 16 * pixel, y + ny * 16 * pixel, CONTACT_COLOR, 1.5 * pixel)
end

---@param pixel number
---@param a graze.Shape
---@param b graze.Shape
local function draw_contact(pixel, a, b)
  local depth, nx, ny, x, y = a:contact(b)
  if depth then
    draw_normal(pixel, x, y, nx, ny)
  end
end

---A body at rest on another touches it without overlapping, so `pairs` would not give it.
---@param world graze.World
---@param visible graze.Shape[]
---@param pixel number
local function draw_contacts(world, visible, pixel)
  local budget = MAX_NEIGHBOURS -- a pile has the square of its size
  for i = 1, math.min(#visible, MAX_CONTACT_SHAPES) do
    local a = visible[i]
    local x, y, w, h = a:bounds()
    local ok, around = pcall(graze.Rect, x - pixel, y - pixel, w + 2 * pixel, h + 2 * pixel)
    for _, b in ipairs(ok and world:query(around, a.mask) or {}) do
      budget = budget - 1
      if budget < 0 then
        return
      end
      -- Neighbouring tiles touch too, and would bury the rest.
      if a.id > b.id and (a.layer ~= b.layer or a.kind ~= b.kind or a:overlaps(b)) then
        draw_contact(pixel, a, b)
      end
    end
  end
end

---@param visible graze.Shape[]
local function draw_sleepers(visible)
  for _, shape in ipairs(visible) do
    if shape.body.asleep then
      draw.fill(shape, SLEEP_COLOR)
    end
  end
end

---A ring at each end, a line between them, and a fainter one to the centre of each body.
---@param world graze.World
---@param pixel number
local function draw_joints(world, pixel)
  for _, joint in ipairs(world:joints()) do
    local ends = { { joint.x1, joint.y1, joint.a }, { joint.x2, joint.y2, joint.b } }
    draw.line(ends[1][1], ends[1][2], ends[2][1], ends[2][2], JOINT_COLOR, 1.5 * pixel)
    for _, place in ipairs(ends) do
      local x, y, shape = place[1], place[2], place[3]
      draw.circle(x, y, 3.5 * pixel, JOINT_COLOR, 1.5 * pixel)
      if shape then
        local center_x, center_y = shape:center()
        draw.line(x, y, center_x, center_y, JOINT_COLOR .. "70", pixel)
      end
    end
  end
end

---@type table<graze.World, { frame: integer, rays: number[] }>
local last_rays = setmetatable({}, { __mode = "k" })

---@param world graze.World
---@param pixel number
local function draw_rays(world, pixel)
  if not last_rays[world] or last_rays[world].frame ~= run.frame then
    last_rays[world] = { frame = run.frame, rays = inspection.take_rays(world) }
  end
  local rays = last_rays[world].rays
  for i = 1, #rays, 7 do
    local x1, y1, x2, y2, t, nx, ny = table.unpack(rays, i, i + 6)
    local x, y = x1 + (x2 - x1) * t, y1 + (y2 - y1) * t
    draw.line(x1, y1, x, y, RAY_COLOR, pixel)
    if nx ~= 0 or ny ~= 0 then
      draw_normal(pixel, x, y, nx, ny)
    end
  end
end

---@param shape graze.Shape
---@return string[]
local function fields_of(shape)
  local lines, dynamic = { shape.kind }, shape.type == "dynamic" and DYNAMIC_FIELDS or {}
  for _, names in ipairs { GEOMETRY_FIELDS, shape.id and BODY_FIELDS or {}, dynamic } do
    for _, name in ipairs(names) do
      local has_field, value = pcall(function()
        return shape[name]
      end)
      if has_field and value then
        local shown = name == "mask" and table.concat(value, " ") or style.show(value)
        lines[#lines + 1] = ("%-8s %s"):format(name, shown)
      end
    end
  end
  local data, limit = shape.data, #lines + MAX_DATA_FIELDS
  for key, value in next, type(data) == "table" and data or { [""] = data } do
    if #lines < limit then
      local name = key == "" and "data" or "data." .. style.show(key)
      lines[#lines + 1] = ("%-8s %s"):format(name, style.show(value)):sub(1, 40)
    end
  end
  return lines
end

---@class graze.Inspection
---@field layers { name: string, color: string, count: integer }[] Of the shapes in view.
---@field shapes integer In all worlds.
---@field fields string[]? Of the shape under the pointer.

---@param visible graze.Shape[]
---@param found graze.Inspection
---@param colors table<string, string>
local function count_layers(visible, found, colors)
  local by_name = {}
  for _, layer in ipairs(found.layers) do
    by_name[layer.name] = layer
  end
  for _, shape in ipairs(visible) do
    local name = shape.layer
    if not by_name[name] then
      colors[name] = LAYER_COLORS[#found.layers % #LAYER_COLORS + 1]
      by_name[name] = { name = name, color = colors[name], count = 0 }
      found.layers[#found.layers + 1] = by_name[name]
    end
    by_name[name].count = by_name[name].count + 1
  end
end

---The smallest shape at a point of the scene.
---@param scene_x number
---@param scene_y number
---@return graze.Shape?
local function shape_at(scene_x, scene_y)
  local x, y = camera_state.to_world(scene_x, scene_y)
  local tip, all, chosen = graze.Circle(x, y, 2 / camera_state.zoom()), paths.worlds(), nil
  local candidates = #all == 0 and loose_shapes() or {}
  for _, world in ipairs(all) do
    local under = world:query(tip)
    table.move(under, 1, #under, #candidates + 1, candidates)
  end
  for _, shape in ipairs(candidates) do
    chosen = shape:touches(tip) and (not chosen or shape:area() < chosen:area()) and shape or chosen
  end
  return chosen
end

---The body at a point of the scene, and how far a scene pixel across and down moves it.
---@param scene_x number
---@param scene_y number
---@return { path: string, x: number, y: number, across: number[], down: number[] }?
function worlds.grip(scene_x, scene_y)
  local shape = shape_at(scene_x, scene_y)
  local path = shape and paths.of_shape(shape.body)
  if shape and path then
    local x, y = camera_state.to_world(0, 0)
    local across, down = { camera_state.to_world(1, 0) }, { camera_state.to_world(0, 1) }
    across, down = { across[1] - x, across[2] - y }, { down[1] - x, down[2] - y }
    return { path = path, x = shape.body.x, y = shape.body.y, across = across, down = down }
  end
end

---@param points number[]
---@param color string
---@param pixel number
local function draw_path(points, color, pixel)
  for i = 3, #points, 2 do
    draw.line(points[i - 2], points[i - 1], points[i], points[i + 1], color, 1.5 * pixel)
    if i // 2 % FRAMES_PER_DOT == 0 then
      draw.circle(points[i], points[i + 1], 2.5 * pixel, color)
    end
  end
end

---@param selection graze.Selection
---@param pixel number
local function draw_selection(selection, pixel)
  local shape = selection.path and paths.follow(selection.path)
  if objects.is_shape(shape) then
    draw_path(selection.before or {}, EARLIER_PATH_COLOR, pixel)
    draw_path(selection.ahead or {}, SELECTED_COLOR, pixel)
    draw.outline(shape, SELECTED_COLOR, 2.5 * pixel)
  end
end

---@param pointer_x number In scene pixels.
---@param pointer_y number
---@param selection graze.Selection
---@return graze.Inspection
function worlds.draw(pointer_x, pointer_y, selection)
  local chosen = shape_at(pointer_x, pointer_y)
  draw_list.resume "overlay"
  draw.clear(DIMMING)
  camera_state.resume()
  local pixel, view = 1 / camera_state.zoom(), graze.Rect(camera_state.view())
  local found, colors, all = { layers = {}, shapes = 0 }, {}, paths.worlds()
  local candidates = #all == 0 and loose_shapes() or {}
  for i, shape in ipairs(candidates) do
    draw.outline(shape, LAYER_COLORS[1], pixel)
    for j = 1, i <= 100 and i - 1 or 0 do
      draw_contact(pixel, shape, candidates[j])
    end
  end
  for _, world in ipairs(all) do
    local visible = world:query(view)
    found.shapes = found.shapes + #world
    count_layers(visible, found, colors)
    draw_sleepers(visible)
    draw.world(world, { outline = pixel, colors = colors })
    draw_contacts(world, visible, pixel)
    draw_joints(world, pixel)
    draw_rays(world, pixel)
    path_drawing.draw(world, view, pixel)
  end
  if chosen then
    draw.outline(chosen, "white", 2 * pixel)
    -- The inspector has the selected one's.
    found.fields = not (selection.path and paths.follow(selection.path) == chosen)
        and fields_of(chosen)
      or nil
  end
  draw_selection(selection, pixel)
  camera_state.finish()
  return found
end

return worlds
