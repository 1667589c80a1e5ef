-- Warns of files in mods' folders that do not do what their author expects.
local terminal = require "runtime.session.terminal"
local lookup = require "runtime.files.lookup"
local path = require "runtime.util.path"
local places = require "runtime.files.places"
local scene_finder = require "runtime.files.scene_finder"

---Each scene with each set of mods that has been checked.
local checked = {}

---@param mod graze.ModSource
---@param file string
---@return boolean
local function is_used(mod, file)
  local name = file:sub(1, -5):gsub("%p", ".")
  for label, script in next, lookup.scripts do
    local is_named = script.source:find("require[%s(]*[\"']" .. name .. "[\"']")
    if
      script.owner == mod.id
      and (is_named or label == places.label(path.join(assert(mod.root), file)))
    then
      return true
    end
  end
  return false
end

---@param mods graze.ModSource[] In load order.
---@param scene graze.SceneSource
return function(mods, scene)
  local key = scene.root
  for _, mod in ipairs(mods) do
    key = key .. (mod.root and ":" .. mod.id .. places.stamp(mod.root) or "")
  end
  local holders = {}
  for _, mod in ipairs(not checked[key] and mods or {}) do
    local name = mod.known_name or mod.name
    local function check(file)
      local ending, holder = path.ending(file), holders[file:lower()]
      holders[file:lower()] = name
      if scene_finder.is_asset(file) and holder then
        terminal.warn(
          ("the mods '%s' and '%s' both have %s; '%s' wins"):format(holder, name, file, name)
        )
      elseif ending == "lua" and places.find(scene.root, file) and not is_used(mod, file) then
        local text =
          "mod '%s': its %s replaces nothing; mod.patch changes a scene's moddable module"
        terminal.warn(text:format(name, file))
      end
    end
    for _, file in
      ipairs(mod.root and mod.root ~= scene.root and scene_finder.files_under(mod.root) or {})
    do
      check(file)
    end
  end
  checked[key] = true
end
