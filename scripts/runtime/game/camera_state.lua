-- The camera. It lives in the game's heap, so it is rewound with everything else.
local input_state = require "runtime.game.input_state"
local native = require "host.draw_list"

local camera_state = {}

local width, height = 800, 480 -- of the scene
local view_width, view_height = width, height
-- The last camera: the world point in the middle of the scene, if there is one yet.
local x, y, zoom = 0, 0, 1
local placed = false
local standing = false -- set outside draw, so that each frame starts with it
local drawing, in_force, in_overlay = false, false, false
local start_frame, start_x, start_y ---@type integer?, number?, number?
-- An overlay borrows the camera, and must leave it as the game had it.
local kept_x, kept_y, kept_zoom, kept_placed = 0, 0, 1, false

---@param on boolean
local function enforce(on)
  in_force = on and placed
  if in_force then
    native.look(x, y, width / 2, height / 2, zoom)
  else
    native.look(0, 0, 0, 0, 1)
  end
end

function camera_state.reset()
  x, y, zoom, placed, standing, start_frame = 0, 0, 1, false, false, nil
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

---@param list_width integer
---@param list_height integer
---@param overlay boolean
function camera_state.begin(list_width, list_height, overlay)
  camera_state.finish()
  view_width, view_height = list_width, list_height
  drawing, in_overlay = true, overlay
  if overlay then
    kept_x, kept_y, kept_zoom, kept_placed = x, y, zoom, placed
  else
    width, height = list_width, list_height
  end
  enforce(standing and not overlay)
end

function camera_state.finish()
  if in_overlay then
    x, y, zoom, placed = kept_x, kept_y, kept_zoom, kept_placed
  end
  drawing, in_force, in_overlay = false, false, false
end

---@param at_x number
---@param at_y number
---@param at_zoom number
function camera_state.place(at_x, at_y, at_zoom)
  x, y, zoom, placed = at_x, at_y, at_zoom, true
  if drawing then
    enforce(true)
  else
    standing = true
  end
end

---Like place, and following goes on from here.
---@param at_x number
---@param at_y number
---@param at_zoom number
function camera_state.jump(at_x, at_y, at_zoom)
  start_frame = nil
  camera_state.place(at_x, at_y, at_zoom)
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

---@return number x
---@return number y
function camera_state.to_world(scene_x, scene_y)
  if not placed then
    return scene_x, scene_y
  end
  return x + (scene_x - width / 2) / zoom, y + (scene_y - height / 2) / zoom
end

---@return number x
---@return number y
function camera_state.to_scene(world_x, world_y)
  if not placed then
    return world_x, world_y
  end
  return (world_x - x) * zoom + width / 2, (world_y - y) * zoom + height / 2
end

---@return number x
---@return number y
---@return number w
---@return number h
function camera_state.view()
  if drawing and not in_force then
    return 0, 0, view_width, view_height
  end
  local left, top = camera_state.to_world(0, 0)
  return left, top, width / zoom, height / zoom
end

return camera_state
