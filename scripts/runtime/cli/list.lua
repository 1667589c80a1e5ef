-- graze list: the bundled scenes and mods, or what one scene offers to mods.
local bridge = require "runtime.session.bridge"
local terminal = require "runtime.session.terminal"
local lookup = require "runtime.files.lookup"
local path = require "runtime.util.path"
local scene_finder = require "runtime.files.scene_finder"
local parse_arguments = require "runtime.cli.arguments"
local refuse = require "runtime.util.refuse"
local saves = require "runtime.files.saves"

local FORM = {
  flags = {},
  help = [[
Usage: graze list [SCENE]

Lists the bundled scenes and mods. With a scene, it runs that scene's file, and lists
what it offers to mods: its functions, settings, moddable modules and assets.]],
}

---@param heading string
---@param kind "scenes"|"mods"
local function list_bundled(heading, kind)
  print(heading)
  for name, place in pairs(scene_finder.bundled(kind)) do
    print(("  %-14s%s"):format(name, scene_finder.summary(place)))
  end
end

---@param source string
---@return string[]
local function lines_of(source)
  local lines = {}
  for line in source:gmatch "([^\n]*)\n?" do
    lines[#lines + 1] = line
  end
  return lines
end

---The words of a line that is all comment, but for an annotation.
---@param line string?
---@return string?
local function comment_in(line)
  return (line or ""):match "^%s*%-%-+%s?(.*)"
end

---Prints the block of comments that starts at a line and runs up or down from it.
---@param lines string[]
---@param from integer
---@param step 1|-1
local function print_comments(lines, from, step)
  local to = from
  while comment_in(lines[to]) do
    to = to + step
  end
  for i = math.min(from, to + 1), math.max(from, to - 1) do
    local comment = to ~= from and comment_in(lines[i])
    if comment and comment:find "^[^@]" then
      print("      " .. comment)
    end
  end
end

---@param label string?
---@return string
local function source_of(label)
  return (lookup.scripts[label] or {}).source or ""
end

---@param offer graze.Offer
---@param scene graze.SceneSource
local function print_code(offer, scene)
  print "Functions (mod.wrap.NAME, graze.scene.NAME):"
  for name, rule in pairs(offer.rules) do
    print(("  %s(%s)"):format(name, rule.parameters))
    print_comments(lines_of(source_of(rule.file)), rule.line - 1, -1)
  end
  print "\nSettings (mod.settings, --set):"
  for key, value in pairs(offer.settings) do
    local comment =
      source_of(scene.label):match("\n%s*" .. key:gsub("%p", "%%%0") .. "%s*=[^\n]-%s(%-%- [^\n]*)")
    print(("  %s = %s%s"):format(key, value, comment and "  " .. comment or ""))
  end
  print "\nModules (mod.patch.NAME, require):"
  for _, name in ipairs(offer.moddable) do
    print("  " .. name)
    print_comments(lines_of(lookup.find_module(scene.root, name, 0) or ""), 1, 1)
  end
end

---@param scene graze.SceneSource
local function print_assets(scene)
  print "\nAssets (a mod's file of the same path replaces one):"
  -- A scene of one file shares its folder with others, so only what it names is its own.
  local is_alone = path.name(scene.file):lower() == "main.lua"
  for _, root in ipairs { scene.root, scene.shared_assets } do
    for _, file in ipairs(scene_finder.files_under(root)) do
      local is_own = is_alone and root == scene.root and not file:find "^mods/"
      for _, script in next, lookup.scripts do
        is_own = is_own or script.source:find("[\"']" .. file:gsub("%p", "%%%0") .. "[\"']") ~= nil
      end
      if is_own and scene_finder.is_asset(file) then
        print("  " .. file)
      end
    end
  end
end

---@param argument string
local function list_scene(argument)
  local scene, problem = scene_finder.scene(argument)
  if not scene then
    return refuse.usage(problem)
  end
  saves.use_disk = false
  bridge.setup = { scene = scene, seed = 0, live = false, overrides = {}, tweaks = {} }
  bridge.start()
  local seconds = bridge.limits.load
  local ok, result =
    terminal.muted(bridge.call, seconds, "runtime.game.scene_lifecycle", "open", bridge.config())
  if ok and result then
    ok, result = bridge.call(seconds, "runtime.mods.offer", "read")
  end
  if not (ok and result) then
    refuse.data(result and result.summary or scene.label .. " returns no scene")
  end
  print_code(result, scene)
  print_assets(scene)
end

---@param arguments string[]
---@return integer
return function(arguments)
  local scenes = parse_arguments(arguments, FORM)
  if scenes and #scenes > 1 then
    refuse.usage(("list takes at most one scene, got '%s' too"):format(scenes[2]))
  elseif scenes and scenes[1] then
    list_scene(scenes[1])
  elseif scenes then
    list_bundled("Scenes (graze NAME):", "scenes")
    list_bundled("\nMods (graze SCENE --mod NAME):", "mods")
  end
  return 0
end
