-- Draws layers, as far as the camera sees them.
local draw_list = require "runtime.game.draw_list"
local cells = require "host.cells"
local draw = require "runtime.api.draw"
local grid = require "runtime.map.grid"
local placement = require "runtime.map.placement"
local run = require "runtime.game.run"
local sheets = require "runtime.map.sheets"
local transform = require "runtime.map.transform"

local render = {}

local FIELDS = { "x", "y", "frame", "flip" }
local POSITIONS = { "x", "y" }
local BATCH = 4096 -- numbers, so that a view of a whole map needs no more memory than a screenful
local MAX_REPEATS = 1000000

-- These are filled anew for each use, so that drawing makes no garbage.
local list, options, tint = {}, {}, {}

---The layer being drawn: where it is, and the view and colour that apply to it.
local pass = { x = 0, y = 0, left = 0, top = 0, right = 0, bottom = 0, r = 1, g = 1, b = 1, a = 1 }

---@param layer runtime.map.Layer
local function begin_pass(layer)
  local x, y, across, down, r, g, b, a = 0, 0, 1, 1, 1, 1, 1, 1
  local at = layer ---@type runtime.map.Layer?
  while at do
    local public = at.public
    x, y, a = x + public.offset_x, y + public.offset_y, a * public.opacity
    across, down = across * public.parallax_x, down * public.parallax_y
    if public.tint then
      local red, green, blue, alpha = draw.rgba(public.tint)
      r, g, b, a = r * red, g * green, b * blue, a * alpha
    end
    at = at.parent
  end
  local left, top, width, height = draw.view()
  pass.x = x + (1 - across) * (left + width / 2 - layer.level.parallax_x)
  pass.y = y + (1 - down) * (top + height / 2 - layer.level.parallax_y)
  pass.left, pass.top, pass.right, pass.bottom = left, top, left + width, top + height
  pass.r, pass.g, pass.b, pass.a = r, g, b, a
  pass.filter = layer.level.map.filter
end

---@param color graze.Color?
---@param opacity number
---@return number[]
local function tinted(color, opacity)
  local r, g, b, a = 1, 1, 1, 1
  if color then
    r, g, b, a = draw.rgba(color)
  end
  tint[1], tint[2], tint[3] = r * pass.r, g * pass.g, b * pass.b
  tint[4] = math.max(0, math.min(a * pass.a * opacity, 1))
  return tint
end

---@param sheet runtime.map.Sheet
---@param width number
---@param height number
---@param opacity number
local function set_options(sheet, width, height, opacity)
  options.source, options.spacing, options.color_key = sheet.source, sheet.spacing, sheet.color_key
  options.frame_width, options.frame_height = sheet.frame_width, sheet.frame_height
  options.width, options.height, options.tint = width, height, tinted(sheet.color, opacity)
  options.filter, options.fields, options.angle, options.scale = pass.filter, FIELDS, 0, 1
  options.x, options.y, options.origin_x, options.origin_y = 0, 0, 0, 0
end

---@param sheet runtime.map.Sheet
---@param x number
---@param y number
---@param opacity number
local function paint(sheet, x, y, opacity)
  for _, shape in ipairs(sheet.paint) do
    local home_x, home_y = shape.x, shape.y
    shape.x, shape.y = home_x + x, home_y + y
    draw.fill(shape, tinted(sheet.color, opacity))
    shape.x, shape.y = home_x, home_y
  end
end

---Draws the cells in the list, each given by its bottom left corner.
---@param level runtime.map.Level
---@param sheet runtime.map.Sheet?
local function flush(level, sheet)
  if sheet and sheet.path then
    local width, height = placement.cell_size(level, sheet)
    local x, y, w, h = placement.box(sheet, width, height)
    set_options(sheet, w, h, 1)
    if sheet.fit or not sheet.grid_sized then -- with no size given, a diagonal flip swaps the sides
      options.width, options.height, options.scale = nil, nil, w / sheet.natural_width
    end
    if sheet.fit then
      options.x, options.y, options.origin_x, options.origin_y =
        x + w / 2, y + h / 2 - height, 0.5, 0.5
    else
      options.x, options.y, options.origin_y = x, y, 1
    end
    draw.sprites(sheet.path, list, options)
  elseif sheet and sheet.paint then
    for i = 1, #list, #FIELDS do
      paint(sheet, list[i], list[i + 1] - level.tile_height, 1)
    end
  end
  cells.clear(list)
end

---@param level runtime.map.Level
---@param span runtime.map.Row
---@param bottom number
---@param sheet runtime.map.Sheet? That of the cells in the list.
---@return runtime.map.Sheet?
local function gather_row(level, span, bottom, sheet)
  local width = level.tile_width
  local x = pass.x + span.first * width
  local from = math.max(0, (pass.left - level.reach - x) // width)
  local to = math.min(span.last - span.first, (pass.right + level.reach - x) // width)
  if not (from <= to) then -- luacheck: ignore 581 (NaN)
    return sheet
  elseif level.right_to_left then
    from, to = to, from
  end
  while true do
    local at, gid =
      cells.gather(span.cells, from, to, x, bottom, width, sheet, level.sheets, level.frames, list)
    if at or #list >= BATCH then
      flush(level, sheet)
    end
    if not at then
      return sheet
    end
    from, sheet = at, level.sheets[gid]
  end
end

---@param layer runtime.map.Layer
local function draw_tiles(layer)
  local level, rows = layer.level, layer.grid.rows
  local height = level.tile_height
  local from = math.max(layer.grid.top, (pass.top - level.reach - pass.y) // height)
  local to = math.min(layer.grid.bottom, (pass.bottom + level.reach - pass.y) // height)
  local sheet
  for step = 0, to + 0.0 - from do
    local row = level.bottom_up and to - step or from + step
    if rows[row] then
      sheet = gather_row(level, rows[row], pass.y + (row + 1) * height, sheet)
    end
  end
  flush(level, sheet)
end

---@param level runtime.map.Level
---@param object runtime.map.Object
---@param dx number
---@param dy number
local function draw_tile_object(level, object, dx, dy)
  local box, gid, cell = object.box, object.look.gid, object.cell
  local sheet = level.sheets[gid]
  if sheet.paint then
    paint(sheet, box.place[5] + dx, box.place[6] + dy, object.public.opacity)
  elseif sheet.path then
    local x, y, w, h = placement.box(sheet, box.width, box.height)
    x, y = x + w / 2, y + h / 2
    if cell & grid.FLIP_DIAGONAL ~= 0 then
      local shift = (box.height - box.width) / 2
      x, y, w, h = x + shift, y + shift, h, w
    end
    x, y = transform.apply(box.place, x, y)
    set_options(sheet, math.abs(w), math.abs(h), object.public.opacity)
    options.origin_x, options.origin_y, options.angle = 0.5, 0.5, object.angle
    local flip_x, flip_y =
      (cell & grid.FLIP_X ~= 0) ~= (w < 0), (cell & grid.FLIP_Y ~= 0) ~= (h < 0)
    list[1], list[2], list[3] = x + dx, y + dy, level.frames[gid]
    list[4] = (flip_x and 1 or 0)
      | (flip_y and 2 or 0)
      | (cell & grid.FLIP_DIAGONAL ~= 0 and 4 or 0)
    draw.sprites(sheet.path, list, options)
    cells.clear(list)
  end
end

---@param x number
---@param y number
---@param reach number
---@return boolean
local function is_in_view(x, y, reach)
  return x + reach > pass.left
    and x - reach < pass.right
    and y + reach > pass.top
    and y - reach < pass.bottom
end

---@param layer runtime.map.Layer
local function draw_objects(layer)
  for _, object in ipairs(layer.pictures) do
    if object.public.visible then
      local dx = pass.x - layer.x + (object.shape.x - object.shape_x)
      local dy = pass.y - layer.y + (object.shape.y - object.shape_y)
      local text, box = object.text, object.box
      if text then
        local x, y = transform.apply(box.place, text.across * box.width, text.down * box.height)
        draw.text(
          object.public.text,
          x + dx,
          y + dy,
          tinted(text.color, object.public.opacity),
          text.options
        )
      elseif is_in_view(box.place[5] + dx, box.place[6] + dy, object.reach) then
        draw_tile_object(layer.level, object, dx, dy)
      end
    end
  end
end

---The first and last copies of an image that the view meets, along one axis.
---@param repeats boolean?
---@param from number
---@param to number
---@param size number
---@return number first
---@return number last
local function copies(repeats, from, to, size)
  if repeats then
    return from // size, to // size
  end
  return 0, 0
end

---@param layer runtime.map.Layer
local function draw_image(layer)
  local sheet = layer.sheet or sheets.read(assert(layer.node))
  if not sheet then
    return
  end
  layer.sheet = sheet
  local w, h = sheet.natural_width, sheet.natural_height
  local left, right = copies(layer.repeat_x, pass.left - pass.x, pass.right - pass.x, w)
  local top, bottom = copies(layer.repeat_y, pass.top - pass.y, pass.bottom - pass.y, h)
  if (right - left + 1) * (bottom - top + 1) > MAX_REPEATS then
    error(
      ("layer '%s' repeats more than %d times in view"):format(layer.public.name, MAX_REPEATS),
      0
    )
  end
  set_options(sheet, w, h, 1)
  options.fields = POSITIONS
  for row = 0, bottom - top do
    for column = 0, right - left do
      list[#list + 1] = pass.x + (left + column) * w
      list[#list + 1] = pass.y + (top + row) * h
    end
    draw.sprites(sheet.path, list, options)
    cells.clear(list)
  end
end

---Time is the frame's number, so animations rewind and replay with the game.
---@param level runtime.map.Level
local function advance_animations(level)
  local now = run.frame * 1000 // 60
  for _, look in ipairs(level.animated) do
    local frames, index = assert(look.animation), 1
    local time = now % frames[#frames].ends
    while frames[index + 1] and frames[index].ends <= time do
      index = index + 1
    end
    local shown = frames[index].look
    level.sheets[look.gid], level.frames[look.gid] = shown.sheet, shown.frame
  end
end

local draw_visible

---@param layer runtime.map.Layer
local function draw_layer(layer)
  if layer.children then
    return draw_visible(layer.children)
  end
  begin_pass(layer)
  if layer.grid then
    draw_tiles(layer)
  elseif layer.pictures then
    draw_objects(layer)
  else
    draw_image(layer)
  end
end

---@param layers runtime.map.Layer[]
function draw_visible(layers)
  for _, layer in ipairs(layers) do
    if layer.public.visible then
      draw_layer(layer)
    end
  end
end

---@param level runtime.map.Level
---@param layer? runtime.map.Layer Just this one.
function render.draw(level, layer)
  if draw_list.discarding() then
    return
  end
  cells.clear(list) -- an error may have left some
  advance_animations(level)
  if layer then
    draw_layer(layer)
  else
    draw_visible(level.layers)
  end
end

return render
