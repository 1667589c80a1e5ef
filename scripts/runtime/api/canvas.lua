-- The functions of graze.draw that draw off the screen: canvases and masks.
local camera_state = require "runtime.game.camera_state"
local check = require "runtime.api.check"
local fill = require("host.draw").fill
local native = require "host.draw_list"
local objects = require "runtime.game.userdata_kinds"

local canvas = {}

local CANVAS_OPTIONS = { width = "number", height = "number" }

-- Closed when the user's function ends, by an error too.
local pass = setmetatable({}, {
  __close = function()
    native.finish()
    camera_state.pop()
  end,
})

---@param caller string
local function check_drawing(caller)
  if not native.is_drawing() then
    error(("'%s' can only be called from draw, not from load or update"):format(caller), 0)
  end
end

---@param name string
---@param value any
---@return integer
local function check_side(name, value)
  local side = math.tointeger(check.number("canvas", name, value, 1, native.max_side))
  return side or check.refuse("canvas", name, "a whole number", value)
end

function canvas.canvas(paint, options)
  check.argument("canvas", 1, paint, "function")
  options = check.options("canvas", options, CANVAS_OPTIONS)
  local width, height
  if options.width or options.height then
    width, height = check_side("width", options.width), check_side("height", options.height)
  end
  check_drawing "canvas"
  local made = native.begin_canvas(width, height)
  camera_state.push(width, height)
  local _ <close> = pass
  paint()
  return made
end

---@param shapes any[]
---@return number left
---@return number top
---@return number right
---@return number bottom
local function bounds_of(shapes)
  local left, top, right, bottom = 0.0, 0.0, 0.0, 0.0
  for i, shape in ipairs(shapes) do
    if not objects.is_shape(shape) then
      check.refuse("mask", ("item %d"):format(i), "a shape", shape)
    end
    local x, y, w, h = shape:bounds()
    if i == 1 then
      left, top, right, bottom = x, y, x, y
    end
    left, top = math.min(left, x), math.min(top, y)
    right, bottom = math.max(right, x + w), math.max(bottom, y + h)
  end
  return left, top, right, bottom
end

function canvas.mask(what, side)
  local outside = side == "outside"
  if side ~= nil and side ~= "inside" and not outside then
    check.refuse("mask", "side", "'inside' or 'outside'", side)
  end
  check_drawing "mask"
  local shapes = objects.is_shape(what) and { what } or type(what) == "table" and what or nil
  if what == nil then
    return native.unmask()
  elseif shapes then
    native.begin_mask(outside, bounds_of(shapes))
  elseif type(what) == "function" then
    native.begin_mask(outside)
  else
    check.refuse("mask", "argument", "a shape, a list of shapes or a function", what)
  end
  camera_state.push()
  local _ <close> = pass
  if shapes then
    for _, shape in ipairs(shapes) do
      fill(shape)
    end
  else
    what()
  end
end

return canvas
