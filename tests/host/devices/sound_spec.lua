-- SDL's disk driver writes what a speaker would play, in real time: 16-bit stereo at 48 kHz.
local host = require "tests.support.host"
local screen = require "tests.support.screen"

local RATE = 48000

-- A WAV file that holds one level throughout, so that any sample tells what is playing.
-- A list of levels gives each in turn.
local function wav(level, seconds, rate)
  rate = rate or RATE
  local data = ""
  for _, each in ipairs(type(level) == "table" and level or { level }) do
    data = data .. ("<i2"):pack(each):rep(math.floor(seconds * rate))
  end
  local format = ("<I2I2I4I4I2I2"):pack(1, 1, rate, rate * 2, 2, 16)
  return "RIFF" .. ("<s4"):pack("WAVEfmt " .. ("<s4"):pack(format) .. "data" .. ("<s4"):pack(data))
end

local FILES = {
  ["next.lua"] = "return {}",
  ["blip.wav"] = wav(8000, 0.1),
  ["one.wav"] = wav(1000, 0.1),
  ["stairs.wav"] = wav({ 100, 200, 300, 400 }, 0.5),
  ["short.wav"] = wav({ 100, 100, 100, 100, 400 }, 0.25),
  ["two.wav"] = wav(2000, 0.1),
}

for _, kind in ipairs { "ogg", "mp3", "flac", "wav" } do
  FILES["tone." .. kind] = host.read(host.root .. "/tests/fixtures/sounds/tone." .. kind)
end

local Speaker = {}
Speaker.__index = Speaker

local function play(parts, display, keys)
  local folder = host.folder(FILES)
  host.write(folder .. "/main.lua", screen.source(parts))
  local env = { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = folder .. "/heard.raw" }
  env.DISPLAY = display and display.env.DISPLAY
  local args = display and { folder } or { folder, "--headless", "--watch" }
  if keys then
    table.move({ "--input", host.file("keys.txt", keys) }, 1, 2, #args + 1, args)
  end
  local process = host.start(args, { env = env })
  return setmetatable({ folder = folder, process = process, at = 1 }, Speaker)
end

function Speaker:__close()
  self.process:stop()
end

function Speaker:heard()
  return host.exists(self.folder .. "/heard.raw") and host.read(self.folder .. "/heard.raw") or ""
end

-- Waits for a stretch at these levels, later than the last one waited for.
function Speaker:expect(left, right, seconds)
  local stretch = ("<i2i2"):pack(left, right or left):rep(math.floor((seconds or 0.05) * RATE))
  local last = host.poll(function()
    return select(2, self:heard():find(stretch, self.at, true))
  end)
  assert(last, ("never heard %d, %d\n%s"):format(left, right or left, self.process:stderr()))
  self.at = last + 1
end

-- For a scene's update: counts the calls of `move_on`, so that it waits for what is heard.
local PART = "state.part = (state.part or 1) + (os.remove 'move-on' and 1 or 0) "

function Speaker:move_on()
  host.write(self.process.folder .. "/move-on", "")
end

describe("sound", function()
  it("plays once, at its volume and on its side", function()
    local speaker <close> = play { load = "audio.play('blip.wav', { volume = 0.5, pan = -1 })" }
    speaker:expect(4000, 0, 0.1)
    speaker:expect(0, 0, 0.1)
  end)

  -- Each file holds a sine wave at half the full level; the WAV is ADPCM.
  for _, name in ipairs { "tone.ogg", "tone.mp3", "tone.flac", "tone.wav" } do
    it("plays " .. name .. " as a sound and as music", function()
      local load = ("audio.load(%q) audio.music(%q)"):format(name, name)
      local speaker <close> = play { load = load }
      local heard = assert(host.poll(function()
        return #speaker:heard():gsub("^\0+", "") > RATE / 2 and speaker:heard()
      end))
      local peak = 0
      for at = 1, #heard - 1, 4 do
        peak = math.max(peak, (("<i2"):unpack(heard, at)))
      end
      assert.near(0.5, peak / 32768, 0.1)
    end)
  end

  it("mixes sounds, under the volume of everything", function()
    local speaker <close> = play {
      load = "audio.volume(0.25) audio.play('blip.wav', { loop = true }) audio.music 'two.wav'",
    }
    speaker:expect(2500)
  end)

  it("loops once however often it is asked, until it is stopped", function()
    local speaker <close> = play {
      update = PART .. [[if state.part == 1 then audio.play("blip.wav", { loop = true })
        else audio.stop "blip.wav" end]],
    }
    speaker:expect(8000, 8000, 0.25)
    speaker:move_on()
    speaker:expect(0)
  end)

  it("changes and stops the music", function()
    local speaker <close> = play {
      update = PART .. "audio.music(({ 'one.wav', 'two.wav' })[state.part])",
    }
    speaker:expect(1000, 1000, 0.2)
    speaker:move_on()
    speaker:expect(2000, 2000, 0.2)
    speaker:move_on()
    speaker:expect(0)
  end)

  it("does not start music again that is asked for in every frame", function()
    local speaker <close> = play { update = "audio.music('one.wav', { loop = false })" }
    speaker:expect(1000)
    speaker:expect(0, 0, 0.2)
  end)

  it("plays the new version of a saved file, and outlives a damaged one", function()
    local speaker <close> = play { load = "audio.music 'one.wav'" }
    speaker:expect(1000)
    host.write(speaker.folder .. "/one.wav", "oops")
    speaker.process:wait_for("cannot load music 'one.wav'", "stderr")
    host.write(speaker.folder .. "/one.wav", wav(3000, 0.1))
    speaker:expect(3000)
  end)

  it("ends a mod's music and loops with the mod, and goes back to the scene's", function()
    local speaker <close> = play { load = "audio.music 'one.wav'" }
    speaker:expect(1000)
    local mod = host.write(
      speaker.folder .. "/mods/a.lua",
      [[local audio = require("graze").audio
      return { update = function() audio.music "two.wav"; audio.play("blip.wav", { loop = true }) end }]]
    )
    speaker:expect(10000)
    assert(os.remove(mod))
    speaker:expect(1000)
  end)

  it("keeps quiet while a changed load replays the past", function()
    local update = "if graze.frame() == 2 then audio.play 'blip.wav' end"
    local speaker <close> = play { update = update }
    speaker:expect(8000, 8000, 0.1)
    speaker:expect(0)
    local after = speaker.at
    host.write(
      speaker.folder .. "/main.lua",
      screen.source { update = update, load = "audio.music 'one.wav'" }
    )
    speaker:expect(1000, 1000, 0.2)
    for _, level in ipairs { 8000, 9000 } do
      assert.is_nil(speaker:heard():find(("<i2"):pack(level):rep(20), after, true))
    end
  end)

  it("pauses with the game, and goes back to the earlier music after a rewind #linux", function()
    local display <close> = host.display()
    local function xdotool(...)
      assert.are.equal(0, host.execute({ "xdotool", ... }, { env = display.env }).status)
    end
    local update = "audio.music(graze.frame() < 60 and 'one.wav' or 'two.wav')"
    local draw = "draw.clear(graze.frame() < 20 and 'red' or 'blue')"
    local speaker <close> = play({ update = update, draw = draw }, display)
    local function is_near_the_start()
      local words = { "import", "-window", "root", "-crop", "1x1+640+400", "-depth", 8, "rgb:-" }
      return host.execute(words, { env = display.env }).stdout == "\255\0\0"
    end
    speaker:expect(2000)
    xdotool("search", "--sync", "--name", "under test", "windowfocus", "--sync")
    xdotool("key", "F2")
    speaker:expect(0, 0, 0.2)
    xdotool("keydown", "F3")
    assert(host.poll(is_near_the_start))
    xdotool("keyup", "F3", "key", "F2")
    speaker:expect(1000)
  end)

  it("winds music back with the game", function()
    -- From frame 209 back to 62, just past the first second: SDL_mixer 2.6 seeks a WAV no finer.
    local keys = "360 down f2\n"
    for tick = 210, 356 do
      keys = keys .. ("%d down f3\n%d up f3\n"):format(tick, tick)
    end
    local speaker <close> = play({ load = "audio.music('short.wav', { loop = false })" }, nil, keys)
    speaker:expect(400)
    speaker:expect(0)
    local after = speaker.at
    speaker:expect(400)
    assert.is_nil(speaker:heard():find(("<i2"):pack(100):rep(20), after, true))
  end)

  it("plays music on from its place after a replay", function()
    local parts = { load = "audio.music('stairs.wav', { loop = false })" }
    local speaker <close> = play(parts, nil, "70 down f2\n71 down f6\n130 down f2\n")
    speaker:expect(100)
    speaker:expect(0, 0, 0.2)
    local after = speaker.at
    speaker:expect(300, 300, 0.2)
    assert.is_nil(speaker:heard():find(("<i2"):pack(200):rep(20), after, true))
  end)

  it("ends with its scene", function()
    local speaker <close> = play {
      load = "audio.music 'one.wav' audio.play('two.wav', { loop = true })",
      update = PART .. "if state.part == 2 then graze.switch 'next.lua' end",
    }
    speaker:expect(3000)
    speaker:move_on()
    speaker:expect(0, 0, 0.2)
  end)

  it("goes on in silence with no device", function()
    local output = screen.output {
      load = "audio.play 'blip.wav' audio.music 'one.wav' print(audio.volume(0.5), audio.volume())",
      files = FILES,
      env = { SDL_AUDIODRIVER = "none-such" },
    }
    assert.are.equal("0.5 0.5\n", output)
  end)

  it("names the file and the cause, even when nobody listens", function()
    screen.assert_refused({
      { "audio.play 'none.wav'", "none.wav" },
      { "audio.play 'text.wav'", "'text.wav': it is not a WAV" },
      { "audio.load 'cut.wav'", "'cut.wav': the file is damaged" },
      { "audio.music 'cut.ogg'", "'cut.ogg': the file is damaged" },
      { "audio.music 'no channels.wav'", "'no channels.wav': the file is damaged" },
      { "audio.play 'slow.wav'", "at 1 Hz" },
      { "audio.play 'eight.flac'", "'eight.flac': the file is damaged" },
      { "audio.play 'long.wav'", "longer than the limit of 10 minutes" },
      { "audio.play('cut.wav', { pitch = 2 })", "no option 'pitch'" },
      { "audio.play('cut.wav', { volume = 0 / 0 })", "got NaN" },
      { "audio.play()", "bad path" },
    }, {
      ["text.wav"] = "hello",
      ["cut.wav"] = wav(1, 1):sub(1, 30),
      ["cut.ogg"] = "OggS\0\2\0\0",
      ["long.wav"] = wav(1, 700, 1000),
      ["no channels.wav"] = wav(1, 1):sub(1, 22) .. "\0" .. wav(1, 1):sub(24),
      ["slow.wav"] = wav(1, 9, 1),
      ["eight.flac"] = FILES["tone.flac"]:sub(1, 20) .. "\x2e" .. FILES["tone.flac"]:sub(22),
    })
  end)
end)
