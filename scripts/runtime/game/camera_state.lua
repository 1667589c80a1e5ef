-- The camera. It lives in the game's heap, so it is rewound with everything else.
local graze = require "graze"
local input_state = require "runtime.game.input_state"
local native = require "host.draw_list"

local camera_state = {}

local width, height = 800, 480 -- of the scene, or of the canvas that is being drawn
local view_width, view_height = width, height
-- The last camera: the world point in the middle of the scene, if there is one yet.
local x, y, zoom, angle = 0, 0, 1, 0
local placed = false
local standing = false -- set outside draw, so that each frame starts with it
local drawing, in_force, in_overlay = false, false, false
local start_frame, start_x, start_y ---@type integer?, number?, number?
local follows = 0

---An overlay, a canvas and a mask borrow the camera, and leave it as the game had it.
---@type table[]
local borrowed = {}
local depth = 0

---@param on boolean
local function enforce(on)
  in_force = on and placed
  if in_force then
    native.look(x, y, width / 2, height / 2, zoom, angle)
  else
    native.look(0, 0, 0, 0, 1, 0)
  end
end

function camera_state.reset()
  x, y, zoom, angle, placed, standing, start_frame = 0, 0, 1, 0, false, false, nil
end

---@param scene_width integer
---@param scene_height integer
function camera_state.set_size(scene_width, scene_height)
  width, height = scene_width, scene_height
end

---@return integer width
---@return integer height
function camera_state.size()
  return width, height
end

---Keeps the camera until `pop`. With a size, goes to the pixels of a canvas of that size.
---@param canvas_width? integer
---@param canvas_height? integer
function camera_state.push(canvas_width, canvas_height)
  depth = depth + 1
  local kept = borrowed[depth] or {}
  borrowed[depth] = kept
  kept.x, kept.y, kept.zoom, kept.angle, kept.placed = x, y, zoom, angle, placed
  kept.width, kept.height, kept.in_force, kept.follows = width, height, in_force, follows
  kept.view_width, kept.view_height, kept.start_frame = view_width, view_height, start_frame
  if canvas_width and canvas_height then
    width, height = canvas_width, canvas_height
    view_width, view_height = width, height
    enforce(false)
  end
end

function camera_state.pop()
  if depth == 0 then
    return
  end
  local kept = borrowed[depth]
  depth = depth - 1
  -- Following goes on from frame to frame, in a canvas too.
  if kept.follows == follows then
    x, y, zoom, angle, placed = kept.x, kept.y, kept.zoom, kept.angle, kept.placed
    start_frame = kept.start_frame
  end
  width, height = kept.width, kept.height
  view_width, view_height = kept.view_width, kept.view_height
  enforce(kept.in_force)
end

---@param list_width integer
---@param list_height integer
---@param overlay boolean
function camera_state.begin(list_width, list_height, overlay)
  camera_state.finish()
  view_width, view_height = list_width, list_height
  drawing, in_overlay = true, overlay
  if overlay then
    camera_state.push()
  else
    width, height = list_width, list_height
  end
  enforce(standing and not overlay)
end

function camera_state.finish()
  while depth > 0 do
    camera_state.pop()
  end
  drawing, in_force, in_overlay = false, false, false
end

---@param at_x number
---@param at_y number
---@param at_zoom number
---@param at_angle number
local function place(at_x, at_y, at_zoom, at_angle)
  x, y, zoom, angle, placed = at_x, at_y, at_zoom, at_angle, true
  if drawing then
    enforce(true)
  else
    standing = true
  end
end

---One step of following.
---@param ... number x, y, zoom and angle.
function camera_state.follow(...)
  follows = follows + (in_overlay and 0 or 1)
  place(...)
end

---Places the camera, and following goes on from here.
---@param ... number x, y, zoom and angle.
function camera_state.jump(...)
  start_frame = nil
  place(...)
end

---Back to scene pixels: in draw for the rest of the frame, elsewhere for good.
function camera_state.lift()
  if drawing then
    enforce(false)
  else
    camera_state.reset()
  end
end

---Draws through the last camera again.
function camera_state.resume()
  enforce(true)
end

---Where the camera was when this frame began, so that drawing a frame again does not move it on.
---@return number? x
---@return number? y
function camera_state.frame_start()
  if start_frame ~= input_state.frame then
    start_frame, start_x, start_y = input_state.frame, placed and x or nil, placed and y or nil
  end
  return start_x, start_y
end

---@return number
function camera_state.zoom()
  return zoom
end

---@param dx number
---@param dy number
---@param by number
---@return number, number
local function turned(dx, dy, by)
  if by == 0 then
    return dx, dy
  end
  local cos, sin = graze.cos(by), graze.sin(by)
  return dx * cos - dy * sin, dx * sin + dy * cos
end

---@return number x
---@return number y
function camera_state.to_world(scene_x, scene_y)
  if not placed then
    return scene_x, scene_y
  end
  local dx, dy = turned(scene_x - width / 2, scene_y - height / 2, angle)
  return x + dx / zoom, y + dy / zoom
end

---@return number x
---@return number y
function camera_state.to_scene(world_x, world_y)
  if not placed then
    return world_x, world_y
  end
  local dx, dy = turned(world_x - x, world_y - y, -angle)
  return dx * zoom + width / 2, dy * zoom + height / 2
end

---The size of the upright rectangle of the world that holds all that such a camera sees.
---@param at_zoom number
---@param at_angle number
---@return number w
---@return number h
function camera_state.reach(at_zoom, at_angle)
  local cos, sin = turned(1, 0, at_angle)
  cos, sin = math.abs(cos), math.abs(sin)
  return (width * cos + height * sin) / at_zoom, (width * sin + height * cos) / at_zoom
end

---@return number x
---@return number y
---@return number w
---@return number h
function camera_state.view()
  if drawing and not in_force then
    return 0, 0, view_width, view_height
  end
  local w, h = camera_state.reach(zoom, angle)
  if not placed then
    return 0, 0, w, h
  end
  return x - w / 2, y - h / 2, w, h
end

return camera_state
