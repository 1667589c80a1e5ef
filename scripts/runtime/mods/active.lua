-- The mods that are on, and their hold on the scene.
local script = require "host.script"
local sound_state = require "runtime.game.sound_state"
local run = require "runtime.game.run_state"
local settings = require "runtime.game.settings"
local classes = require "runtime.mods.classes"
local manifest = require "runtime.mods.manifest"
local patches = require "runtime.mods.patches"
local remove_bodies = require "runtime.mods.bodies"
local sandbox = require "runtime.mods.sandbox"
local scene_access = require "runtime.mods.scene_access"
local wording = require "runtime.util.wording"

local active = {}

---In load order.
---@type graze.Mod[]
active.list = {}

---@type graze.ModStatus[]
local statuses = {}

---The scene's own value of each field that mods have wrapped or set, and what stands in its place.
---@type table<string, { scene: table, original: any, outermost: any }>
local wrapped = {}

---@type table<function, string>
local wrap_names = setmetatable({}, { __mode = "k" })

---@param mod graze.Mod
---@return string?
local function misfit(mod)
  local advice = mod.scenes and "" or "; a mod for a later scene names it in mod.scenes"
  for key, value in pairs(mod.settings) do
    local objection = settings.objection(run.defaults, key, value)
    if objection then
      return objection .. (run.defaults[key] == nil and advice or "")
    end
  end
  for name in pairs(mod.wrap) do
    if type(run.scene[name]) ~= "function" then
      local text = "it wraps '%s', but the scene has no such function%s"
      return text:format(name, wording.suggestion(name, run.scene)) .. advice
    end
  end
  for name in pairs(mod.patch) do
    if not patches.moddable()[name] then
      local text = "it patches '%s', which is not in scene.moddable%s"
      return text:format(name, wording.suggestion(name, patches.moddable())) .. advice
    end
  end
end

---A library's whole table is for the mods that require it.
---@param mods graze.Mod[]
local function warn_of_unread_fields(mods)
  local required = {}
  for _, mod in ipairs(mods) do
    for name in pairs(mod.requires) do
      required[name] = true
    end
  end
  for _, mod in ipairs(mods) do
    for _, field in ipairs(mod.unread) do
      if mod.has_exports or not required[mod.name] or field:find "%?%)$" then
        script.ask("warn", ("mod '%s': graze does not read %s"):format(mod.name, field))
      end
    end
  end
end

---The mods that can run on this scene, in order.
---@param kept graze.Mod[] These need not run their files again.
---@return graze.Mod[]
function active.choose(kept)
  local sources, absent, problems, fitting = {}, {}, {}, {}
  local was_left_out = {}
  for _, status in ipairs(statuses) do
    was_left_out[status.id] = status.problem
  end
  statuses = {}
  if #run.config.mods == 0 then
    return {}
  end
  for _, source in ipairs(run.config.mods) do
    if source.off then
      absent[source.known_name or source.name] = "switched off"
    else
      sources[#sources + 1] = source
    end
  end
  -- Their files see the modules as the scene made them.
  patches.undo()
  local mods = require("runtime.mods.loader").load(sources, kept, active.list)
  for _, mod in ipairs(mods) do
    local is_idle = mod.scenes and not mod.scenes[run.source.name]
    -- A game's later scenes need not have all that its first has.
    local must_fit = not is_idle and (mod.scenes or not run.entry.data or was_left_out[mod.id])
    problems[mod.id] = must_fit and misfit(mod) or nil
    if is_idle or problems[mod.id] then
      absent[mod.name] = is_idle and "not for this scene" or "switched off"
    else
      fitting[#fitting + 1] = mod
    end
  end
  local ordered, ranks = require "runtime.mods.order"(fitting, absent, problems), {}
  for rank, mod in ipairs(ordered) do
    ranks[mod] = rank
  end
  for i, mod in ipairs(mods) do
    statuses[i] = manifest.status(mod)
    statuses[i].rank, statuses[i].problem = ranks[mod], problems[mod.id]
  end
  warn_of_unread_fields(mods)
  -- Sent now, so that a mod which fails in its `load` is known by its name.
  script.ask("name_mods", statuses)
  return ordered
end

---@param mod graze.Mod
---@param wrap function
---@param inner function
---@return function
local function wrap_around(mod, wrap, inner)
  local function original(...)
    return sandbox.call_as(0, inner, ...)
  end
  return function(...)
    return sandbox.call_as(mod.id, wrap, original, ...)
  end
end

---Whether the scene's or the mods' `load` is running.
local is_loading = false

---Runs the mods' `load` after the scene's, when the game calls that itself to play again.
---@param inner function
---@return function
local function load_with_mods(inner)
  local function finish(...)
    active.load_each(active.list, true)
    return ...
  end
  return function(state, ...)
    if is_loading or run.is_loading or not rawequal(state, run.state) then
      return inner(state, ...)
    end
    is_loading = true
    local _ <close> = setmetatable({}, {
      __close = function()
        is_loading = false
      end,
    })
    -- The scene may keep its world.
    for _, mod in ipairs(active.list) do
      if mod.hooks.load then
        remove_bodies(mod.id)
      end
    end
    return finish(inner(state, ...))
  end
end

---@param name string
---@param value any
local function replace(name, value)
  local scene = run.scene
  wrapped[name] = wrapped[name] or { scene = scene, original = scene[name] }
  scene[name], wrapped[name].outermost = value, value
  if type(value) == "function" then
    wrap_names[value], scene_access.originals[value] = name, wrapped[name].original
  end
end

---Makes these the mods that are on, in place of those before.
---@param mods graze.Mod[]
function active.activate(mods)
  for name, wrap in pairs(wrapped) do
    if wrap.scene[name] == wrap.outermost then
      wrap.scene[name] = wrap.original
    end
  end
  patches.undo()
  active.list, wrapped = mods, {}
  if #mods > 0 then
    classes.remember()
  end
  local scene, has_load = run.scene, false
  for _, mod in ipairs(mods) do
    for name, wrap in pairs(mod.wrap) do
      if type(scene[name]) == "function" then
        replace(name, wrap_around(mod, wrap, scene[name]))
      end
    end
    for name, value in pairs(mod.fields) do
      replace(name, value)
    end
    has_load = has_load or mod.hooks.load ~= nil
  end
  if has_load and scene.load then
    replace("load", load_with_mods(scene.load))
  end
end

---@param values table Each option's, as "MOD.option".
function active.set_options(values)
  for _, mod in ipairs(active.list) do
    for key in pairs(mod.defaults) do
      rawset(mod.options, key, values[mod.name .. "." .. key])
    end
  end
end

---@param closure function
---@return boolean
function active.is_wrap(closure)
  return wrap_names[closure] ~= nil
end

---For a wrap that the game has kept somewhere: what stands under its name now.
---@param closure function
---@return function?
function active.successor_of_wrap(closure)
  local successor = wrap_names[closure] and run.scene[wrap_names[closure]]
  return successor ~= closure and successor or nil
end

---@param before graze.Mod[]
---@param after graze.Mod[]
---@return graze.Mod[] added
---@return graze.Mod[] gone Last first.
---@return table<graze.Mod, graze.Mod> kept Each as it was, to itself as it is.
function active.difference(before, after)
  local by_id, added, gone, kept = {}, {}, {}, {}
  for _, mod in ipairs(before) do
    by_id[mod.id] = mod
  end
  for _, mod in ipairs(after) do
    if by_id[mod.id] then
      kept[by_id[mod.id]] = mod
    else
      added[#added + 1] = mod
    end
  end
  for i = #before, 1, -1 do
    gone[#gone + 1] = not kept[before[i]] and before[i] or nil
  end
  return added, gone, kept
end

---@param mod graze.Mod
---@param hook string
---@param ... any
local function call_hook(mod, hook, ...)
  local _ <close> = hook ~= "draw" and classes.watch(mod.id) or nil
  sandbox.call_as(mod.id, mod.hooks[hook], ...)
end

---@param hook "update"|"draw"|"reload"
---@param ... any
function active.call_each(hook, ...)
  for _, mod in ipairs(active.list) do
    if mod.hooks[hook] then
      call_hook(mod, hook, ...)
    end
  end
end

---@param mods graze.Mod[]
---@param is_in_frame? boolean If so they share its time, or a mod could renew that for ever.
function active.load_each(mods, is_in_frame)
  local was_loading = is_loading
  is_loading = true
  for _, mod in ipairs(mods) do
    if mod.hooks.load then
      local call = is_in_frame and sandbox.call_as or sandbox.call_slowly
      call(mod.id, call_hook, mod, "load", run.state)
    end
  end
  is_loading = was_loading
end

---@param mods graze.Mod[]
function active.unload_each(mods)
  for _, mod in ipairs(mods) do
    if mod.hooks.unload and not run.config.skip_unload[mod.id] then
      sandbox.call_slowly(mod.id, call_hook, mod, "unload", run.state)
    end
    if remove_bodies(mod.id) then
      script.ask("note_leftover")
    end
    classes.restore(mod)
    sound_state.forget(mod.id)
  end
end

---The folders whose files replace the scene's, in load order.
---@return string[] roots
---@return integer[] ids The mod of each.
function active.roots()
  local roots, ids = {}, {}
  for _, mod in ipairs(active.list) do
    if mod.source.root then
      roots[#roots + 1], ids[#ids + 1] = mod.source.root, mod.id
    end
  end
  return roots, ids
end

---@return graze.ModStatus[]
function active.statuses()
  return statuses
end

return active
