-- Tells, once each, of slips that raise no error.
local script = require "host.script"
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
  for callee, place in next, script.count_arguments(nil) and limits or {} do
    if type(place) == "string" then
      local signature = names[callee]
      local text = "%s'%s' takes %d argument%s, and ignores the rest"
      script.ask(
        "warn",
        text:format(place, signature.name, signature.count, signature.count == 1 and "" or "s")
      )
      limits[callee] = nil
    end
  end
end

return hints
