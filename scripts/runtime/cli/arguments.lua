-- Reads the words that follow a command's name.
local path = require "runtime.util.path"
local refuse = require "runtime.util.refuse"
local wording = require "runtime.util.wording"

---@class graze.CommandForm
---@field help string Its first line is the usage.
---@field flags table<string, string|false> What each needs as its value, or false for nothing.

---Gives nothing, having printed the help, if that was asked for.
---@param arguments string[]
---@param form graze.CommandForm
---@return string[]? paths
---@return table<string, any> flags
return function(arguments, form)
  local paths, flags, rest = {}, {}, table.move(arguments, 1, #arguments, 1, {})
  local usage = form.help:match "^Usage: ([^\n]*)"
  while #rest > 0 do
    local word = table.remove(rest, 1)
    local name, attached = word:match "^(%-%-[^=]*)=(.*)$"
    name = form.flags[name] and name or word
    if name == "--help" or name == "-h" then
      print(form.help)
      return nil, flags
    elseif form.flags[name] then
      flags[name] = attached or table.remove(rest, 1) or ""
      if flags[name] == "" then
        refuse.usage(("%s needs %s: %s"):format(name, form.flags[name], usage))
      end
    elseif form.flags[name] == false then
      flags[name] = true
    elseif name:sub(1, 1) == "-" then
      local hint = wording.suggestion(name, form.flags)
      refuse.usage(("unknown option '%s'%s: %s"):format(name, hint, usage))
    elseif word == "" then
      refuse.usage("a path is empty: " .. usage)
    else
      paths[#paths + 1] = path.from_system(word):gsub("([^:/])/+$", "%1")
    end
  end
  return paths, flags
end
