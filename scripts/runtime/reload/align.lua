-- Pairs the items of two versions of a list: lines, functions or objects.
local align = {}

-- Past this many comparisons, what is left is paired in order.
local MAX_COMPARISONS = 40000

---@class graze.Alignment
---@field olds any[]
---@field news any[]
---@field new_of table<integer, integer> By position.
---@field old_of table<integer, integer>
local Alignment = {}
Alignment.__index = Alignment

---@param olds any[]
---@param news any[]
---@return graze.Alignment
function align.new(olds, news)
  return setmetatable({ olds = olds, news = news, new_of = {}, old_of = {} }, Alignment)
end

---@param old integer
---@param new integer
function Alignment:join(old, new)
  self.new_of[old], self.old_of[new] = new, old
end

---@return integer[] olds The positions that have no partner yet.
---@return integer[] news
function Alignment:rest()
  local olds, news = {}, {}
  for i = 1, #self.olds do
    olds[#olds + 1] = not self.new_of[i] and i or nil
  end
  for i = 1, #self.news do
    news[#news + 1] = not self.old_of[i] and i or nil
  end
  return olds, news
end

---Pairs items whose keys are equal: from both ends first, so that repeats keep their places.
---@param old_key fun(item: any): any An item whose key is nil is left out.
---@param new_key? fun(item: any): any
function Alignment:by_key(old_key, new_key)
  new_key = new_key or old_key
  local olds, news = self:rest()
  local function join_if_equal(old, new)
    local key = old and new and not (self.new_of[old] or self.old_of[new]) or nil
    key = key and old_key(self.olds[old])
    if key ~= nil and key == new_key(self.news[new]) then
      self:join(old, new)
      return true
    end
  end
  local head, tail = 1, 0
  while join_if_equal(olds[head], news[head]) do
    head = head + 1
  end
  while join_if_equal(olds[#olds - tail], news[#news - tail]) do
    tail = tail + 1
  end
  local waiting = {}
  for i = #news - tail, head, -1 do
    local key = new_key(self.news[news[i]])
    if key ~= nil then
      waiting[key] = waiting[key] or {}
      table.insert(waiting[key], news[i])
    end
  end
  for i = head, #olds - tail do
    local new = table.remove(waiting[old_key(self.olds[olds[i]])] or {})
    if new then
      self:join(olds[i], new)
    end
  end
end

---Pairs the items that are most alike.
---@param likeness fun(old: any, new: any): number Up to 1; at 0 they are never paired.
function Alignment:by_likeness(likeness)
  local olds, news = self:rest()
  local candidates, is_many = {}, #olds * #news > MAX_COMPARISONS
  for i, old in ipairs(olds) do
    for j = is_many and i or 1, is_many and math.min(i, #news) or #news do
      local score = likeness(self.olds[old], self.news[news[j]])
      -- Among equals, the order is kept.
      local candidate = { old, news[j], score - math.abs(i - j) * 1e-9 }
      candidates[#candidates + 1] = score > 0 and candidate or nil
    end
  end
  table.sort(candidates, function(a, b)
    return a[3] > b[3]
  end)
  for _, candidate in ipairs(candidates) do
    if not (self.new_of[candidate[1]] or self.old_of[candidate[2]]) then
      self:join(candidate[1], candidate[2])
    end
  end
end

---The share of their members that two sets have in common.
---@param a table<any, true>
---@param b table<any, true>
---@return number
function align.overlap(a, b)
  local common, all = 0, 0
  for member in next, a do
    common, all = common + (b[member] and 2 or 0), all + 1
  end
  for _ in next, b do
    all = all + 1
  end
  return all > 0 and common / all or 1
end

return align
