-- Tells, once each, of slips that raise no error.
local script = require "host.script"
local library = require "runtime.game.library"
local run = require "runtime.game.run_state"
local wording = require "runtime.util.wording"
local signatures = require "runtime.tools.signatures"

local hints = {}

-- A layer may simply be empty so far. One that is spelt almost like another is more likely a slip.
local MISSPELT_FRAMES, EMPTY_FRAMES = 30, 60 * 60

-- Counting arguments slows each call, so a busy game is only sampled.
local IDLE_FRAME_SECONDS, SAMPLE_GAP = 0.002, 61

---Kept by the core: for each name, true once a shape has had it, and until then where it was named.
---@type table<string, string|true>
local layers = { default = true }
debug.getregistry()["graze.layer_uses"] = layers

---@type table<string, integer>
local named_at = {}

---The host puts the place of a call in the place of the limit that it passed.
local limits, names = signatures.limits()

---Whether a function that is written in Lua has been given too much, since the last telling.
local has_excess = false

---The host can count only the arguments of a C function, so these get a wrapper that counts.
---@param owner string The name of a library or a class.
---@param functions table<string, function>
---@param is_class? boolean
function run.count_arguments(owner, functions, is_class)
  for name, most in pairs(signatures.declared[owner]) do
    local callee = functions[name]
    if callee and most < math.huge then
      names[callee] = { name = name, count = most - (is_class and 1 or 0) }
      functions[name] = function(...)
        if (select(most + 1, ...)) ~= nil and names[callee] then
          local caller = debug.getinfo(2, "Sl")
          if caller and caller.source:find "^@" and not debug.getinfo(1, "t").istailcall then
            limits[callee], has_excess =
              ("%s:%d: "):format(caller.short_src, caller.currentline), true
          end
        end
        return callee(...)
      end
    end
  end
end

for _, name in ipairs { "input", "audio", "map" } do
  run.count_arguments(name, library[name])
end

---@param frame_time number? What the last frame took; nil for a load.
function hints.watch(frame_time)
  local is_due = not frame_time or frame_time < IDLE_FRAME_SECONDS or run.frame % SAMPLE_GAP == 1
  if is_due then
    script.count_arguments(limits)
  end
end

---Whether the code has a line that may yet put a shape on this layer.
---@param name string
---@return boolean
local function is_foreseen(name)
  local pattern = "layer[^\n\"']*=[^\n\"']*[\"']" .. name:gsub("%p", "%%%0") .. "[\"']"
  for _, chunk in next, run.baseline.chunks do
    if (chunk.text or ""):find(pattern) then
      return true
    end
  end
  return false
end

local function tell_of_layers()
  for name, place in next, layers do
    named_at[name] = place ~= true and (named_at[name] or run.frame) or nil
    local age = named_at[name] and run.frame - named_at[name]
    if (age == MISSPELT_FRAMES or age == EMPTY_FRAMES) and not is_foreseen(name) then
      local worn = {}
      for other, use in next, layers do
        worn[other] = use == true or nil
      end
      local suggestion = wording.suggestion(name, worn)
      if (suggestion ~= "") == (age == MISSPELT_FRAMES) then
        local text = "%sa mask names the layer '%s', which no shape has had%s"
        script.ask("warn", text:format(place, name, suggestion))
      end
    end
  end
end

---Call after each frame.
function hints.tell()
  tell_of_layers()
  for callee, place in next, (script.count_arguments(nil) or has_excess) and limits or {} do
    if type(place) == "string" then
      local signature = names[callee]
      local text = "%s'%s' takes %d argument%s, and ignores the rest"
      script.ask(
        "warn",
        text:format(place, signature.name, signature.count, signature.count == 1 and "" or "s")
      )
      limits[callee], names[callee] = nil, nil
    end
  end
  has_excess = false
end

return hints
