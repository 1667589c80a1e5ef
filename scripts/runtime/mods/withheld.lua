-- What the sandbox leaves out reads as nil, and is reported: a library may swallow the error.
local script = require "host.script"
local metatables = require "runtime.mods.metatables"

local withheld = {}

local ADVICE = {
  io = "graze.storage keeps a mod's data",
  dofile = "use require",
  loadfile = "use require",
}

---Warns at the line of the script that is running.
---@param text string
function withheld.warn(text)
  for level = 2, 8 do
    local info = debug.getinfo(level, "Sl")
    if info and info.source:sub(1, 1) == "@" then
      return script.ask("warn", ("%s:%d: %s"):format(info.source:sub(2), info.currentline, text))
    end
  end
end

---@param name string
function withheld.report(name)
  local advice = ADVICE[name] and "; " .. ADVICE[name] or ""
  return withheld.warn(("a mod cannot use '%s'%s"):format(name, advice))
end

---@param copy table A mod's copy of a library.
---@param whole table<string, any> The names that the scene has in it.
---@param prefix string
function withheld.watch(copy, whole, prefix)
  metatables.lend(copy, {
    __index = function(_, key)
      if whole[key] ~= nil then
        withheld.report(prefix .. key)
      end
    end,
  })
end

return withheld
