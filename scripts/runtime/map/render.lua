-- Draws layers, as far as the camera sees them.
local draw = require "runtime.api.draw"
local draw_list = require "runtime.game.draw_list"
local draw_tiles = require "runtime.map.render_tiles"
local run = require "runtime.game.run_state"
local sheets = require "runtime.map.sheets"
local sprites = require "runtime.map.sprites"
local transform = require "runtime.map.transform"

local render = {}

local POSITIONS = { "x", "y" }
local MAX_REPEATS = 1000000

local pass, list = sprites.pass, sprites.list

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
  for _, object in ipairs(layer.drawables) do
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
          sprites.tinted(text.color, object.public.opacity),
          text.options
        )
      elseif is_in_view(box.place[5] + dx, box.place[6] + dy, object.reach) then
        local gid, opacity = object.def.gid, object.public.opacity
        sprites.tile(layer.level, gid, object.cell, box, dx, dy, object.angle, opacity)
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
  local sheet = layer.sheet or sheets.read(assert(layer.record))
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
  sprites.options(sheet, w, h, 1).fields = POSITIONS
  for row = 0, bottom - top do
    for column = 0, right - left do
      list[#list + 1] = pass.x + (left + column) * w
      list[#list + 1] = pass.y + (top + row) * h
    end
    sprites.flush(sheet)
  end
end

---Time is the frame's number, so animations rewind and replay with the game.
---@param level runtime.map.Level
local function advance_animations(level)
  local now = run.frame * 1000 // 60
  for _, def in ipairs(level.animated) do
    local frames, index = assert(def.animation), 1
    local time = now % frames[#frames].ends
    while frames[index + 1] and frames[index].ends <= time do
      index = index + 1
    end
    local shown = frames[index].def
    level.sheets[def.gid], level.frames[def.gid] = shown.sheet, shown.frame
  end
end

local draw_visible

---@param layer runtime.map.Layer
local function draw_layer(layer)
  if layer.children then
    return draw_visible(layer.children)
  end
  sprites.begin(layer)
  if layer.grid then
    draw_tiles(layer)
  elseif layer.drawables then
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
  advance_animations(level)
  if layer then
    draw_layer(layer)
  else
    draw_visible(level.layers)
  end
end

return render
