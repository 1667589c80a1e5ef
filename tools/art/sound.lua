-- Synthesises short sounds and saves them as WAV.
local sound = {}

local RATE = 22050
local ATTACK = 0.004 -- seconds; a sudden start clicks

local WAVES = {
  sine = function(phase)
    return math.sin(2 * math.pi * phase)
  end,
  triangle = function(phase)
    return 4 * math.abs(phase % 1 - 0.5) - 1
  end,
  -- Three harmonics only, which is softer on the ear.
  square = function(phase)
    local angle = 2 * math.pi * phase
    return math.sin(angle) + math.sin(3 * angle) / 3 + math.sin(5 * angle) / 5
  end,
  noise = function(phase)
    local n = math.floor(phase * 2) * 2654435761 % 4294967296
    return ((n ~ n >> 15) * 2246822519 >> 13) % 2001 / 1000 - 1
  end,
}

-- The frequency of a note such as "C5" or "F#3".
function sound.note(name)
  local letter, sharp, octave = name:match("^(%u)(#?)(%d)$")
  local semitones = ("C D EF G A B"):find(letter) + #sharp - 10 + 12 * (tonumber(octave) - 4)
  return 440 * 2 ^ (semitones / 12)
end

-- Tones that follow each other, from note names: sound.tune("C5 E5 G5", 0.1, "square").
function sound.tune(notes, step, wave)
  local tones = {}
  for name in notes:gmatch("%S+") do
    tones[#tones + 1] = { sound.note(name), at = #tones * step, length = step * 3, wave = wave }
  end
  return tones
end

local function add_tone(samples, tone)
  local wave, phase = WAVES[tone.wave or "sine"], 0
  local start, count = math.floor((tone.at or 0) * RATE), math.floor(tone.length * RATE)
  for i = #samples + 1, start + count do
    samples[i] = 0
  end
  for i = 1, count do
    local done = i / count
    phase = phase + tone[1] * ((tone[2] or tone[1]) / tone[1]) ^ done / RATE
    local level = math.min(i / RATE / ATTACK, 1) * (1 - done) ^ 2 * (tone.volume or 0.3)
    samples[start + i] = samples[start + i] + wave(phase) * level
  end
end

-- A tone is { frequency[, final frequency], length = seconds, at = seconds, wave =, volume = }.
function sound.save(path, tones)
  local samples = {}
  for _, tone in ipairs(tones) do
    add_tone(samples, tone)
  end
  for i, sample in ipairs(samples) do
    samples[i] = ("<i2"):pack(math.floor(math.max(-1, math.min(sample, 1)) * 32767))
  end
  local format = ("<I2I2I4I4I2I2"):pack(1, 1, RATE, 2 * RATE, 2, 16)
  local body = ("<c4c4s4c4s4"):pack("WAVE", "fmt ", format, "data", table.concat(samples))
  local file <close> = assert(io.open(path, "wb"))
  file:write(("<c4s4"):pack("RIFF", body))
end

return sound
