-- A* and Dijkstra over an array of tiles with a solid border: eight neighbours, no cutting of
-- corners, a binary heap in flat arrays, and nothing allocated or cleared between searches.
local DIAGONAL = math.sqrt(2)

return function(solid, side)
  local costs, parents, seen, closed, keys, tiles = {}, {}, {}, {}, {}, {}
  local count, stamp = 0, 0
  for i = 1, #solid do
    costs[i], parents[i], seen[i], closed[i] = 0.0, 0, 0, 0
  end
  local goal_column, goal_row ---@type integer?, integer?

  local function reach(tile, parent, cost)
    costs[tile], parents[tile], seen[tile] = cost, parent, stamp
    if goal_column then
      local dx, dy = (tile - 1) % side - goal_column, (tile - 1) // side - goal_row
      dx, dy = dx < 0 and -dx or dx, dy < 0 and -dy or dy
      -- The octile distance, with ties broken towards the goal.
      cost = cost + (dx > dy and dx + (DIAGONAL - 1) * dy or dy + (DIAGONAL - 1) * dx) * 1.0001
    end
    count = count + 1
    local place = count
    while place > 1 and keys[place // 2] > cost do
      local above = place // 2
      keys[place], tiles[place], place = keys[above], tiles[above], above
    end
    keys[place], tiles[place] = cost, tile
  end

  local function pop()
    local first, key, tile, place, child = tiles[1], keys[count], tiles[count], 1, 2
    local last = count - 1
    count = last
    while child <= last do
      if child < last and keys[child + 1] < keys[child] then
        child = child + 1
      end
      if keys[child] >= key then
        break
      end
      keys[place], tiles[place], place, child = keys[child], tiles[child], child, child * 2
    end
    keys[place], tiles[place] = key, tile
    return first
  end

  local function run(start, goal)
    count, stamp = 0, stamp + 1
    local now = stamp
    reach(start, 0, 0.0)
    while count > 0 do
      local tile = pop()
      if tile == goal then
        return true
      elseif closed[tile] ~= now then
        closed[tile] = now
        local straight, slanted = costs[tile] + 1, costs[tile] + DIAGONAL
        local left, right = not solid[tile - 1], not solid[tile + 1]
        if left and (seen[tile - 1] ~= now or straight < costs[tile - 1]) then
          reach(tile - 1, tile, straight)
        end
        if right and (seen[tile + 1] ~= now or straight < costs[tile + 1]) then
          reach(tile + 1, tile, straight)
        end
        for middle = tile - side, tile + side, 2 * side do
          if not solid[middle] then
            if seen[middle] ~= now or straight < costs[middle] then
              reach(middle, tile, straight)
            end
            local a, b = middle - 1, middle + 1
            if left and not solid[a] and (seen[a] ~= now or slanted < costs[a]) then
              reach(a, tile, slanted)
            end
            if right and not solid[b] and (seen[b] ~= now or slanted < costs[b]) then
              reach(b, tile, slanted)
            end
          end
        end
      end
    end
    return false
  end

  local search = {}

  -- The tiles from the goal back to the start, or nil.
  function search.path(start, goal)
    goal_column, goal_row = (goal - 1) % side, (goal - 1) // side
    if not run(start, goal) then
      return nil
    end
    local path = {}
    while goal ~= 0 do
      path[#path + 1], goal = goal, parents[goal]
    end
    return path
  end

  function search.field(target)
    goal_column = nil
    run(target)
    return costs, parents
  end

  return search
end
