-- Plays one bundled scene with seeded random input, and checks that its memory stays flat.
-- `make soak` runs this with `graze test`, and sets SCENE and FRAMES.
local test = require "graze.test"

local SCENE, FRAMES = os.getenv("SCENE"), math.tointeger(tonumber(os.getenv("FRAMES")))
local SAMPLES = 100

-- Escape would end the run.
local NAMES = "w a s d up down left right space return tab shift r x z 1 2 3 mouse1 mouse2 pad_a"
local LEFT_OUT = {
  -- These start another scene, which has a soak of its own.
  gallery = { space = true, ["return"] = true, mouse1 = true, pad_a = true },
  -- These double and halve the bodies, so they are pressed in turn and not at random.
  swarm = { up = true, down = true },
}

local BUTTONS = {}
for name in NAMES:gmatch("%S+") do
  BUTTONS[#BUTTONS + 1] = not (LEFT_OUT[SCENE] or {})[name] and name or nil
end

local function act_at_random(game)
  local choice, button = math.random(20), BUTTONS[math.random(#BUTTONS)]
  if choice <= 2 then
    game:hold(button)
  elseif choice <= 5 then
    game:release(button)
  elseif choice == 6 then
    game:point(math.random(-50, 1000), math.random(-50, 700))
  elseif choice == 7 then
    game:send(
      ("axis pad_left%s %.2f"):format(math.random(2) == 1 and "x" or "y", math.random() * 2 - 1)
    )
  elseif choice == 8 then
    game:send("wheel 0 " .. math.random(-1, 1))
  end
end

-- Lua's own count is exact, but only the process's shows the worlds and the host.
local GAUGES = {
  {
    name = "Lua",
    slack = 64,
    read = function()
      collectgarbage()
      return collectgarbage("count")
    end,
  },
  {
    name = "process",
    slack = 2048,
    read = function()
      local status <close> = assert(io.open("/proc/self/status"))
      return tonumber(status:read("a"):match("VmRSS:%s*(%d+) kB"))
    end,
  },
}

test(("%s stays flat for %d frames"):format(SCENE, FRAMES), function()
  local game = test.load(SCENE, { seed = 1 })
  local peaks = { { 0, 0 }, { 0, 0 } }
  for sample = 1, SAMPLES do
    if SCENE == "swarm" then
      game:tap(sample % 2 == 1 and "up" or "down")
    end
    while game.frame < FRAMES * sample // SAMPLES do
      act_at_random(game)
      game:step()
    end
    game:pixel(0, 0) -- so that frames are painted too
    local half = sample <= SAMPLES // 2 and 1 or 2
    for i, gauge in ipairs(GAUGES) do
      peaks[i][half] = math.max(peaks[i][half], gauge.read())
    end
  end
  for i, gauge in ipairs(GAUGES) do
    local first, second = table.unpack(peaks[i])
    local text = "%s: %s memory peaks at %.0f KiB in the first half and %.0f KiB in the second"
    print(text:format(SCENE, gauge.name, first, second))
    assert(second <= first * 1.05 + gauge.slack, gauge.name .. " memory grows")
  end
end)
