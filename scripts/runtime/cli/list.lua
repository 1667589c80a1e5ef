-- graze list: the bundled scenes and mods, each with the first line of its file.
local places = require "runtime.files.places"
local project = require "runtime.files.project"
local refuse = require "runtime.util.refuse"

---@param heading string
---@param kind "scenes"|"mods"
---@param main string
local function list(heading, kind, main)
  print(heading)
  for name, place in pairs(project.bundled(kind)) do
    local source = places.read(places.find(place, main) or place) or ""
    print(("  %-14s%s"):format(name, source:match "^%-%-%s*([^\r\n]*)" or ""))
  end
end

---@param arguments string[]
---@return integer
return function(arguments)
  if arguments[1] then
    refuse.usage(("list takes no arguments, got '%s'"):format(arguments[1]))
  end
  list("Scenes (graze NAME):", "scenes", "main.lua")
  list("\nMods (graze SCENE --mod NAME):", "mods", "mod.lua")
  return 0
end
