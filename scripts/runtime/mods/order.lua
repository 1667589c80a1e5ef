-- Puts mods in load order, and leaves out those that cannot run together.
local order = require "host.key_order"
local manifest = require "runtime.mods.manifest"

---@param mod graze.Mod
---@param by_name table<string, graze.Mod>
---@param absent table<string, string> Why each mod that exists is not on.
---@return string?
local function unmet_need(mod, by_name, absent)
  for name, least in pairs(mod.requires) do
    local needed = by_name[name]
    if not needed then
      return ("it requires the mod '%s', which is %s"):format(name, absent[name] or "missing")
    elseif not manifest.is_at_least(needed.version, least) then
      local text = "it requires '%s' at version %s or later, but %s is too old"
      return text:format(name, least, needed.version)
    end
  end
end

---The mods that are on, and that this one cannot run with.
---@param mod graze.Mod
---@param by_name table<string, graze.Mod>
---@return graze.Mod[]
local function rivals_of(mod, by_name)
  local rivals = {}
  for name, least in pairs(mod.conflicts) do
    local other = by_name[name]
    if other and other ~= mod and manifest.is_at_least(other.version, least) then
      rivals[#rivals + 1] = other
    end
  end
  return rivals
end

---A mod gives way first to a rival that is sure to stay on. Only where mods are in each other's
---way does the order decide, and the last one go.
---@param ordered graze.Mod[]
---@param by_name table<string, graze.Mod>
---@return graze.Mod? loser
---@return graze.Mod? rival
local function find_conflict(ordered, by_name)
  local may_go = {}
  for _, mod in ipairs(ordered) do
    may_go[mod] = #rivals_of(mod, by_name) > 0
    for name in pairs(mod.requires) do
      may_go[mod] = may_go[mod] or may_go[by_name[name]]
    end
  end
  local loser, winner
  for _, mod in ipairs(ordered) do
    for _, rival in ipairs(rivals_of(mod, by_name)) do
      if not may_go[rival] then
        return mod, rival
      end
      loser, winner = mod, rival
    end
  end
  return loser, winner
end

---The first, by name, of the waiting mods that this one must follow.
---@param mod graze.Mod
---@param waiting table<string, graze.Mod>
---@return graze.Mod?
local function first_awaited(mod, waiting)
  for _, names in ipairs { mod.requires, mod.after } do
    for name in pairs(names) do
      if waiting[name] then
        return waiting[name]
      end
    end
  end
end

---@param waiting table<string, graze.Mod> Each awaits another.
---@return string[] names
local function find_cycle(waiting)
  local trail, positions = {}, {}
  local mod = select(2, order.next(waiting))
  while not positions[mod] do
    trail[#trail + 1] = mod.name
    positions[mod] = #trail
    mod = first_awaited(mod, waiting)
  end
  return table.move(trail, positions[mod], #trail, 1, {})
end

---@param by_name table<string, graze.Mod>
---@return graze.Mod[] ordered
---@return string[]? cycle
local function sort(by_name)
  local ordered, waiting = {}, {}
  for name, mod in pairs(by_name) do
    waiting[name] = mod
  end
  while next(waiting) do
    local count = #ordered
    for name, mod in pairs(waiting) do
      if not first_awaited(mod, waiting) then
        ordered[count + 1], waiting[name] = mod, nil
        break
      end
    end
    if #ordered == count then
      return ordered, find_cycle(waiting)
    end
  end
  return ordered
end

---@param mods graze.Mod[]
---@param absent table<string, string> Why each mod that exists is not among them; is added to.
---@param problems table<integer, string> Receives, by id, why a mod is left out.
---@return graze.Mod[]
return function(mods, absent, problems)
  local by_name = {}
  local function leave_out(mod, problem)
    problems[mod.id], by_name[mod.name], absent[mod.name] = problem, nil, "switched off"
  end

  for _, mod in ipairs(mods) do
    local twin = by_name[mod.name]
    if twin then
      problems[mod.id] = ("its name is a duplicate: %s has it too"):format(twin.source.label)
    else
      by_name[mod.name] = mod
    end
  end
  while true do
    local ordered, cycle = sort(by_name)
    local is_settled = not cycle
    for _, name in ipairs(cycle or {}) do
      local chain = table.concat(assert(cycle), " -> ") .. " -> " .. assert(cycle)[1]
      leave_out(by_name[name], "it is in a cycle of requires and after: " .. chain)
    end
    for _, mod in ipairs(ordered) do
      local problem = unmet_need(mod, by_name, absent)
      if problem then
        leave_out(mod, problem)
        is_settled = false
      end
    end
    if is_settled then
      local mod, rival = find_conflict(ordered, by_name)
      if not (mod and rival) then
        return ordered
      end
      leave_out(mod, ("it conflicts with the mod '%s'"):format(rival.name))
    end
  end
end
