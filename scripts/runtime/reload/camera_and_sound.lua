-- The camera and the sound: what a `load` sets outside all of the game's own values.
local camera_state = require "runtime.game.camera_state"
local checksum = require "runtime.game.checksum"
local sound_state = require "runtime.game.sound_state"
local cells = require "runtime.reload.cells"

local camera_and_sound = {}

local MODULES = { camera = camera_state, sound = sound_state }

---@alias graze.DeviceSummary { camera: integer, sound: integer }
---@alias graze.DeviceStates table<string, table<function, any[]>>

---@return graze.DeviceSummary
function camera_and_sound.summary()
  local volume, music, loops = sound_state.wish()
  return { camera = checksum { camera_state.view() }, sound = checksum { volume, music, loops } }
end

---The value of each of the modules' locals.
---@return graze.DeviceStates
function camera_and_sound.save()
  local states = {}
  for name, module in pairs(MODULES) do
    states[name] = {}
    for _, closure in pairs(module) do
      local info = type(closure) == "function" and debug.getinfo(closure, "Su")
      for i = 1, info and info.what == "Lua" and info.nups or 0 do
        local cell = cells.of(closure, i)
        states[name][cell] = { cell() }
      end
    end
  end
  return states
end

---@param states graze.DeviceStates
function camera_and_sound.restore(states)
  for _, state in next, states do
    for cell, held in next, state do
      debug.setupvalue(cell, 1, held[1])
    end
  end
end

---Takes a fresh start's state of each device that an edit has changed and play has not.
---@param base graze.DeviceSummary
---@param fresh graze.DeviceSummary
---@param states graze.DeviceStates
function camera_and_sound.merge(base, fresh, states)
  for name, sum in pairs(camera_and_sound.summary()) do
    if sum == base[name] and fresh[name] ~= base[name] then
      camera_and_sound.restore { states[name] }
    end
  end
end

return camera_and_sound
