-- bump.lua's API on a graze World. The World finds what a box meets; the rules are bump.lua's.
local name = ...
local graze = require((name:gsub("%.bump$", "")))
local rect = require(name .. "_rect")

local searches = require("debug").getregistry()["graze.bump"] -- src/bind/world/bump.c
local go_if_clear, list_in_way = searches.go_if_clear, searches.list_in_way
local max, floor, ceil = math.max, math.floor, math.ceil

---@alias graze.bump.Filter fun(item: any, other: any): string|false|nil

---@class graze.bump.World
---@field cellSize number
---@field rects table<any, graze.bump.Rect>
---@field responses table<string, function>
---@field package world graze.World
---@field package shapes table<any, graze.Rect>
---@field package items table<graze.Shape, any>
---@field package probe graze.Rect
---@field package empty table
---@field package spare graze.Shape[]? For a search, unless one that called a filter is using it.
local World = {}
local WORLD_META = { __index = World }

local BODY = { events = false }

-- The search along a segment reaches this much further, so that rounding hides nothing.
local REACH = 1e-6

---@param x any
---@param y any
---@param w any
---@param h any
local function check_rect(x, y, w, h)
  if type(x) ~= "number" or type(y) ~= "number" then
    error(("x and y must be numbers, got %s and %s"):format(type(x), type(y)), 3)
  elseif not (type(w) == "number" and type(h) == "number" and w > 0 and h > 0) then
    error(("w and h must be numbers above 0, got %s and %s"):format(tostring(w), tostring(h)), 3)
  end
end

---@param world graze.bump.World
---@param item any
---@return graze.bump.Rect
local function rect_of(world, item)
  return world.rects[item]
    or error(("item %s must be added to the world first"):format(tostring(item)), 3)
end

function World:add(item, x, y, w, h)
  if self.rects[item] then
    error(("item %s was added to the world twice"):format(tostring(item)), 2)
  end
  check_rect(x, y, w, h)
  local shape = graze.Rect(x, y, w, h)
  self.rects[item], self.shapes[item], self.items[shape] =
    { x = x, y = y, w = w, h = h }, shape, item
  self.world:add(shape, BODY)
  return item
end

function World:remove(item)
  rect_of(self, item)
  local shape = self.shapes[item]
  self.world:remove(shape)
  self.rects[item], self.shapes[item], self.items[shape] = nil, nil, nil
end

function World:update(item, x, y, w, h)
  local box, shape = rect_of(self, item), self.shapes[item]
  w, h = w or box.w, h or box.h
  check_rect(x, y, w, h)
  shape.x, shape.y = x, y
  if w ~= box.w or h ~= box.h then
    shape.w, shape.h = w, h
  end
  box.x, box.y, box.w, box.h = x, y, w, h
end

---Puts a collision in its place: by time, then the nearer box, then the order of adding.
---@param collisions graze.bump.Collision[]
---@param new graze.bump.Collision
local function insert(collisions, new)
  local place = #collisions
  while place > 0 and rect.comes_before(new, collisions[place]) do
    collisions[place + 1], place = collisions[place], place - 1
  end
  collisions[place + 1] = new
end

---As a graze World does, it hands out one empty list until somebody adds to it.
---@param world graze.bump.World
---@return table
local function empty_list(world)
  if world.empty[1] ~= nil then
    world.empty = {}
  end
  return world.empty
end

---What a box meets on the straight way to its goal, in order, or nil for nothing.
---@param seen? table<any, boolean> Items to pass over.
---@return graze.bump.Collision[]?
local function sweep(world, item, x, y, w, h, goal_x, goal_y, filter, seen)
  local near, collisions = world.spare or {}, nil
  local count = list_in_way(world.world, world.shapes[item], x, y, w, h, goal_x, goal_y, near)
  world.spare = nil
  for i = 1, count do
    local other = world.items[near[i]]
    local box = world.rects[other]
    local kind = box
      and not (seen and seen[other])
      and (not filter and "slide" or filter(item, other))
    local collision = box
      and kind
      and rect.detectCollision(x, y, w, h, box.x, box.y, box.w, box.h, goal_x, goal_y)
    if collision then
      collision.item, collision.other, collision.type = item, other, kind
      if collisions then
        insert(collisions, collision)
      else
        collisions = { collision }
      end
    end
  end
  world.spare = near
  return collisions
end

function World:project(item, x, y, w, h, goal_x, goal_y, filter)
  check_rect(x, y, w, h)
  local collisions = sweep(self, item, x, y, w, h, goal_x or x, goal_y or y, filter)
    or empty_list(self)
  return collisions, #collisions
end

---For each response of our own, the function that gives the new goal and where to go on from.
---@type table<function, function>
local redirects = {}

---LuaJIT compiles no function that makes a closure, so this one stands apart.
---@return number, number, graze.bump.Collision?
local function respond_by(response, world, collision, box, goal_x, goal_y, filter, seen)
  local function unseen(item, other)
    return not seen[other] and (not filter and "slide" or filter(item, other))
  end
  local x, y, ahead, count =
    response(world, collision, box.x, box.y, box.w, box.h, goal_x, goal_y, unseen)
  return x, y, count ~= 0 and ahead[1] or nil
end

---Responds to each collision in turn. No other item is met twice.
---@return number, number, graze.bump.Collision[], integer
local function resolve(world, collisions, box, goal_x, goal_y, filter)
  local collision = collisions[1]
  local met, seen = collisions[2] and { collision } or collisions, { [collision.other] = true }
  while true do
    local response = world.responses[collision.type]
      or error(("unknown collision type '%s'"):format(tostring(collision.type)), 2)
    local redirect = redirects[response]
    if redirect then
      local x, y
      goal_x, goal_y, x, y = redirect(collision, box.x, box.y, goal_x, goal_y)
      collisions = sweep(world, collision.item, x, y, box.w, box.h, goal_x, goal_y, filter, seen)
      collision = collisions and collisions[1]
    else
      goal_x, goal_y, collision =
        respond_by(response, world, collision, box, goal_x, goal_y, filter, seen)
    end
    if not collision then
      return goal_x, goal_y, met, #met
    end
    met[#met + 1], seen[collision.other] = collision, true
  end
end

function World:check(item, goal_x, goal_y, filter)
  local box = self.rects[item] or rect_of(self, item)
  local collisions = sweep(self, item, box.x, box.y, box.w, box.h, goal_x, goal_y, filter)
  if collisions then
    return resolve(self, collisions, box, goal_x, goal_y, filter)
  end
  return goal_x, goal_y, empty_list(self), 0
end

function World:move(item, goal_x, goal_y, filter)
  local box, shape = self.rects[item] or rect_of(self, item), self.shapes[item]
  if go_if_clear(self.world, shape, goal_x, goal_y) then
    box.x, box.y = goal_x, goal_y
    return goal_x, goal_y, empty_list(self), 0
  end
  local x, y, collisions, count = World.check(self, item, goal_x, goal_y, filter)
  shape.x, shape.y, box.x, box.y = x, y, x, y
  return x, y, collisions, count
end

---@param world graze.bump.World
---@param shapes graze.Shape[]
---@param accept? fun(item: any): any
---@return any[], integer
local function items_of(world, shapes, accept)
  local items = {}
  for _, shape in ipairs(shapes) do
    local item = world.items[shape]
    if item ~= nil and (not accept or accept(item)) then
      items[#items + 1] = item
    end
  end
  return items, #items
end

function World:queryRect(x, y, w, h, filter)
  check_rect(x, y, w, h)
  local probe = self.probe
  probe.x, probe.y, probe.w, probe.h = x, y, w, h
  return items_of(self, self.world:query(probe), filter)
end

function World:queryPoint(x, y, filter)
  return items_of(self, self.world:at(x, y), function(item)
    local box = self.rects[item]
    return rect.containsPoint(box.x, box.y, box.w, box.h, x, y) and (not filter or filter(item))
  end)
end

function World:querySegmentWithCoords(x1, y1, x2, y2, filter)
  local found, order, dx, dy = {}, {}, x2 - x1, y2 - y1
  -- To bump.lua, a segment through a box's very corner crosses it.
  local crossed = self.world:query(graze.Capsule(x1, y1, x2, y2, REACH))
  for i, item in ipairs((items_of(self, crossed, filter))) do
    local box = self.rects[item]
    local enters, leaves = rect.getSegmentIntersectionIndices(
      box.x,
      box.y,
      box.w,
      box.h,
      x1,
      y1,
      x2,
      y2,
      -math.huge,
      math.huge
    )
    local first, last = enters and max(enters, 0), leaves and math.min(leaves, 1)
    -- A segment that lies wholly inside a box crosses no side of it.
    if first and (first > 0 and first < 1 or last > 0 and last < 1) then
      local info = { item = item, ti1 = first, ti2 = last }
      info.x1, info.y1, info.x2, info.y2 =
        x1 + dx * first, y1 + dy * first, x1 + dx * last, y1 + dy * last
      found[#found + 1], order[info] = info, { enters, i }
    end
  end
  table.sort(found, function(a, b)
    local one, other = order[a], order[b]
    return one[1] < other[1] or one[1] == other[1] and one[2] < other[2]
  end)
  return found, #found
end

function World:querySegment(x1, y1, x2, y2, filter)
  local found, count = self:querySegmentWithCoords(x1, y1, x2, y2, filter)
  for i = 1, count do
    found[i] = found[i].item
  end
  return found, count
end

function World:addResponse(kind, respond)
  self.responses[kind] = respond
end

function World:hasItem(item)
  return self.rects[item] ~= nil
end

function World:getRect(item)
  local box = rect_of(self, item)
  return box.x, box.y, box.w, box.h
end

function World:getItems()
  return items_of(self, self.world:shapes())
end

function World:countItems()
  return #self.world
end

-- The World has no cells. These three answer as if it had.

function World:toCell(x, y)
  return floor(x / self.cellSize) + 1, floor(y / self.cellSize) + 1
end

function World:toWorld(column, row)
  return (column - 1) * self.cellSize, (row - 1) * self.cellSize
end

function World:countCells()
  local covered, count = {}, 0
  for _, box in pairs(self.rects) do
    local left, top = self:toCell(box.x, box.y)
    for row = top, ceil((box.y + box.h) / self.cellSize) do
      covered[row] = covered[row] or {}
      for column = left, ceil((box.x + box.w) / self.cellSize) do
        count, covered[row][column] = count + (covered[row][column] and 0 or 1), true
      end
    end
  end
  return count
end

local responses = {}

function responses.touch(_, collision)
  return collision.touch.x, collision.touch.y, {}, 0
end

---@param redirect function
---@return function
local function response_of(redirect)
  local function response(world, collision, x, y, w, h, goal_x, goal_y, filter)
    goal_x, goal_y, x, y = redirect(collision, x, y, goal_x, goal_y)
    return goal_x, goal_y, world:project(collision.item, x, y, w, h, goal_x, goal_y, filter)
  end
  redirects[response] = redirect
  return response
end

responses.cross = response_of(function(_, x, y, goal_x, goal_y)
  return goal_x, goal_y, x, y
end)

---@param field string Where the collision keeps the new goal.
---@param rebound number How much of the way into the box is turned back out of it.
---@return function
local function deflection(field, rebound)
  return response_of(function(collision, x, y, goal_x, goal_y)
    local touch, move = collision.touch, collision.move
    goal_x, goal_y = goal_x or x, goal_y or y
    if move.x == 0 and move.y == 0 then
      -- Standing still in a box, it is pushed out by a bounce, and left there by a slide.
      goal_x, goal_y = rebound > 0 and touch.x or goal_x, rebound > 0 and touch.y or goal_y
    elseif collision.normal.x ~= 0 then
      goal_x = touch.x - rebound * (goal_x - touch.x)
    else
      goal_y = touch.y - rebound * (goal_y - touch.y)
    end
    collision[field] = { x = goal_x, y = goal_y }
    return goal_x, goal_y, touch.x, touch.y
  end)
end

responses.slide, responses.bounce = deflection("slide", 0), deflection("bounce", 1)

local bump =
  { _VERSION = "graze.bump, with the API of bump 3.1", rect = rect, responses = responses }

---@param cell_size? number Only `toCell`, `toWorld` and `countCells` use it.
---@return graze.bump.World
function bump.newWorld(cell_size)
  cell_size = cell_size or 64
  if not (type(cell_size) == "number" and cell_size > 0) then
    error("cellSize must be a number above 0, got " .. tostring(cell_size), 2)
  end
  local world = { cellSize = cell_size, rects = {}, shapes = {}, items = {}, responses = {} }
  world.world, world.probe, world.empty = graze.World(), graze.Rect(0, 0, 1, 1), {}
  for kind, respond in pairs(responses) do
    world.responses[kind] = respond
  end
  return setmetatable(world, WORLD_META)
end

return bump
