-- The functions of graze.draw that move the camera and see through it.
local camera_state = require "runtime.game.camera_state"
local check = require "runtime.api.check"

local camera = { view = camera_state.view }

local FRAMES_PER_SECOND = 60
local FOLLOW_OPTIONS = {
  zoom = "number",
  angle = "number",
  bounds = "table or userdata",
  lag = "number",
  slack_x = "number",
  slack_y = "number",
}

local function check_zoom(caller, zoom)
  return zoom == nil and 1 or check.number(caller, "zoom", zoom, 1e-9, 1e6)
end

function camera.camera(x, y, zoom, angle)
  if x == nil and y == nil and zoom == nil and angle == nil then
    camera_state.lift()
    return
  end
  x, y = check.number("camera", "x", x), check.number("camera", "y", y)
  -- Before cameras turned, a fourth argument was ignored.
  angle = type(angle) == "number" and check.number("camera", "angle", angle) or 0
  camera_state.jump(x, y, check_zoom("camera", zoom), angle)
end

local function target_point(target)
  local x, y
  if type(target) == "userdata" then
    x, y = target:center()
  elseif type(target) == "table" then
    x, y = target.x, target.y
  else
    check.refuse("follow", "target", "a shape, or a table with x and y", target)
  end
  return check.number("follow", "target.x", x), check.number("follow", "target.y", y)
end

local function check_bounds(bounds)
  local x, y, w, h
  if type(bounds) == "userdata" then
    x, y, w, h = bounds:bounds()
  elseif type(bounds) == "table" then
    x, y = bounds[1] or bounds.x, bounds[2] or bounds.y
    w, h = bounds[3] or bounds.w, bounds[4] or bounds.h
  else
    check.refuse("follow", "bounds", "a Rect or {x, y, w, h}", bounds)
  end
  return check.number("follow", "bounds x", x),
    check.number("follow", "bounds y", y),
    check.number("follow", "bounds w", w, 0),
    check.number("follow", "bounds h", h, 0)
end

local function approach(from, to, slack, share)
  if not from then
    return to
  end
  local goal = math.max(to - slack, math.min(from, to + slack))
  return goal + (from - goal) * (1 - share)
end

-- Bounds smaller than the view are put in its middle.
local function keep_inside(middle, seen, start, length)
  if seen >= length then
    return start + length / 2
  end
  return math.max(start + seen / 2, math.min(middle, start + length - seen / 2))
end

function camera.follow(target, options)
  local to_x, to_y = target_point(target)
  options = check.options("follow", options, FOLLOW_OPTIONS)
  local zoom = check_zoom("follow", options.zoom)
  local angle = check.number("follow", "angle", options.angle or 0)
  -- Not math.exp, whose last bit differs between C libraries.
  local share = 1 / (1 + check.number("follow", "lag", options.lag or 0, 0) * FRAMES_PER_SECOND)
  local x, y = camera_state.frame_start()
  x = approach(x, to_x, check.number("follow", "slack_x", options.slack_x or 0, 0), share)
  y = approach(y, to_y, check.number("follow", "slack_y", options.slack_y or 0, 0), share)
  if options.bounds ~= nil then
    local left, top, w, h = check_bounds(options.bounds)
    local width, height = camera_state.reach(zoom, angle)
    x, y = keep_inside(x, width, left, w), keep_inside(y, height, top, h)
  end
  camera_state.follow(x, y, zoom, angle)
end

function camera.to_world(x, y)
  return camera_state.to_world(check.number("to_world", "x", x), check.number("to_world", "y", y))
end

function camera.to_scene(x, y)
  return camera_state.to_scene(check.number("to_scene", "x", x), check.number("to_scene", "y", y))
end

return camera
