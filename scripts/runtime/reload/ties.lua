-- Merges joints and attachments. A fresh start's are tied to its own bodies, so each one that is
-- new or has changed its form is made again on the bodies in play.
local graze = require "graze"
local contents = require "runtime.reload.contents"

local ties = {}

---What a joint was made with, as `world:join` takes it.
---@param joint graze.Joint
---@return table
local function options_of(joint)
  local options = assert(contents.read(joint))
  options.a, options.b, options[contents.FORM] = nil, nil, nil
  options.x1, options.y1, options.x2, options.y2 = joint.x1, joint.y1, joint.x2, joint.y2
  if joint.kind == "slider" then
    options.axis_x, options.axis_y = joint.axis_x, joint.axis_y
  end
  return options
end

---@class graze.NewJoint
---@field world graze.World
---@field joint graze.Joint The fresh start's.
---@field options table
---@field angle number

---Takes out the joints that are gone or give way. Call while both games' worlds are whole.
---@param merge graze.Merge
---@return graze.NewJoint[] # Those to be made.
function ties.undo(merge)
  local pairing, wanted = merge.pairing, {}
  local function joints_of(side, world)
    local joints = {}
    for key in pairs(side.entries[world] or {}) do
      joints[#joints + 1] = type(key) == "userdata" and key or nil
    end
    return joints
  end
  for world in pairs(pairing.new.entries) do
    local old_world = contents.kind(world) == "world" and (pairing.old_of[world] or world)
    for _, joint in ipairs(old_world and joints_of(pairing.new, world) or {}) do
      local old = pairing.old_of[joint]
      if not old or merge.successors[old] and old.a then
        local options, live = options_of(joint), old and contents.read(old) or {}
        contents.each_change(pairing.old.entries[old] or {}, live, function(key)
          if key ~= contents.FORM and old.kind == joint.kind then
            options[key] = live[key]
          end
        end)
        wanted[#wanted + 1] =
          { world = old_world, joint = joint, options = options, angle = joint.angle }
      elseif merge.successors[old] then
        -- Play has broken it.
        joint:remove()
      end
    end
    for _, old in ipairs(old_world and joints_of(pairing.old, old_world) or {}) do
      if not pairing.new_of[old] or merge.successors[old] then
        old:remove()
      end
    end
  end
  return wanted
end

---@param shape graze.Shape
---@param angle number? nil for a Rect, which has none.
local function turn(shape, angle)
  if angle then
    contents.write(shape, "angle", angle)
  end
end

---@param shape graze.Shape
---@param entries table
local function pose(shape, entries)
  turn(shape, entries.angle)
  contents.write(shape, "position", entries.position)
end

---Puts the bodies in play where the fresh start had them, until it is closed.
---@param merge graze.Merge
---@param ... graze.Shape? The fresh start's bodies, or shapes that are attached to them.
---@return table
local function pose_as_built(merge, ...)
  local built, poses = merge.pairing.new.entries, {}
  for _, shape in pairs { ... } do
    local fresh = built[shape].body or shape
    local body = merge:survivor(fresh)
    poses[body] = poses[body] or contents.read(body)
    pose(body, built[fresh])
  end
  return setmetatable({}, {
    __close = function()
      for body, entries in pairs(poses) do
        pose(body, entries)
      end
    end,
  })
end

---@param merge graze.Merge
---@param body graze.Shape The fresh start's.
---@return number, number
local function center_as_built(merge, body)
  local _ <close> = pose_as_built(merge, body)
  return merge:survivor(body):center()
end

---@param merge graze.Merge
---@param world graze.World
---@param shape graze.Shape The fresh start's, which stays.
local function attach(merge, world, shape)
  local entries = merge.pairing.new.entries[shape]
  local body = merge:survivor(entries.body)
  if not world:has(body) then
    world:remove(shape)
  elseif world:has(shape) and shape.body ~= body then
    local _ <close> = pose_as_built(merge, entries.body)
    pose(shape, entries)
    world:attach(shape, body)
  end
end

---@param merge graze.Merge
---@param new graze.NewJoint
local function join(merge, new)
  local entries, world, options = merge.pairing.new.entries[new.joint], new.world, new.options
  local a, b = merge:survivor(entries.a), merge:survivor(entries.b)
  local old = merge.pairing.old_of[new.joint]
  new.joint:remove()
  for _, conflict in ipairs(merge.conflicts) do
    local body = merge.pairing.new_of[conflict.holder]
    -- The joint would tear at a body that is in neither its old place nor its new one.
    if conflict.key == "position" and body and (body == entries.a or body == entries.b) then
      merge:block(conflict.holder, conflict.key)
    end
  end
  if world:has(a) and (not b or world:has(b)) then
    local _ <close> = pose_as_built(merge, entries.a, entries.b)
    -- A joint's angle counts from where its bodies were when it was made.
    local angle = assert(contents.read(a.body)).angle
    turn(a.body, angle and angle - new.angle)
    local joint = world:join(new.joint.kind, a, b, options)
    turn(a.body, angle)
    joint.x1, joint.y1 = options.x1, options.y1
    merge.successors[new.joint], merge.successors[old or new.joint] = joint, joint
  end
end

---Moves each new body as play has moved the one that it is joined to, so that nothing is wrenched.
---@param merge graze.Merge
---@param joints graze.NewJoint[]
local function carry_new_bodies(merge, joints)
  local built, partners, queue, is_placed = merge.pairing.new.entries, {}, {}, {}
  for _, new in ipairs(joints) do
    local a, b = built[new.joint].a, built[new.joint].b
    for body, other in pairs(b and { [built[a].body or a] = b, [built[b].body or b] = a } or {}) do
      partners[body] = partners[body] or {}
      table.insert(partners[body], built[other].body or other)
      if merge.pairing.old_of[body] and not is_placed[body] then
        queue[#queue + 1], is_placed[body] = body, true
      end
    end
  end
  for _, body in ipairs(queue) do
    local live = merge:survivor(body)
    local angle = (assert(contents.read(live)).angle or 0) - (built[body].angle or 0)
    local x, y = live:center()
    local from_x, from_y = center_as_built(merge, body)
    for _, other in ipairs(partners[body]) do
      if not is_placed[other] then
        queue[#queue + 1], is_placed[other] = other, true
        local at_x, at_y = other:center()
        local dx, dy, cos, sin = at_x - from_x, at_y - from_y, graze.cos(angle), graze.sin(angle)
        turn(other, built[other].angle and built[other].angle + angle)
        other:translate(x + dx * cos - dy * sin - at_x, y + dx * sin + dy * cos - at_y)
      end
    end
  end
end

---Call when each shape is in its world.
---@param merge graze.Merge
---@param joints graze.NewJoint[]
function ties.make(merge, joints)
  local pairing = merge.pairing
  for world, shapes in pairs(pairing.new.entries) do
    for _, shape in ipairs(contents.kind(world) == "world" and shapes or {}) do
      local is_new = (pairing.new.entries[shape] or {}).body and merge:survivor(shape) == shape
      if is_new and not pcall(attach, merge, merge:survivor(world), shape) then
        merge:block(merge:survivor(world), "\0")
      end
    end
  end
  if not pcall(carry_new_bodies, merge, joints) then
    merge:block(joints[1].world, "\0")
  end
  for _, new in ipairs(joints) do
    if not pcall(join, merge, new) then
      merge:block(new.world, "\0")
    end
  end
end

return ties
