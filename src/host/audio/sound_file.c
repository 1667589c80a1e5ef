#include "host/audio/sound_file.h"

#include <SDL.h>

enum {
    MAX_FILE_MIB = 256,
    MAX_SOUND_SECONDS = 600,
    MIN_RATE = 1000,
    MAX_RATE = 768000,
    MAX_CHANNELS = 8,
    WAV_HEADER = 44
};

static bool holds(const unsigned char *bytes, size_t size, size_t at, const char *text)
{
    return size >= at + strlen(text) && memcmp(bytes + at, text, strlen(text)) == 0;
}

/* SDL_mixer would try anything else as a tracker module or MIDI, which not every build plays. */
static bool is_compressed_sound(const unsigned char *bytes, size_t size)
{
    bool bare_mp3 = size > 1 && bytes[0] == 0xff && (bytes[1] & 0xe0) == 0xe0;
    return bare_mp3 || holds(bytes, size, 0, "ID3") || holds(bytes, size, 0, "OggS") ||
           holds(bytes, size, 0, "fLaC");
}

static bool make_room(Sound *sound, size_t size)
{
    sound->file = size <= INT32_MAX ? malloc(size) : NULL;
    sound->file_size = (int)size;
    if (!sound->file)
        SDL_OutOfMemory();
    return sound->file != NULL;
}

static bool write_wav(Sound *sound, const SDL_AudioSpec *spec, const Uint8 *samples, Uint32 size)
{
    SDL_RWops *out = make_room(sound, (size_t)size + WAV_HEADER)
                         ? SDL_RWFromMem(sound->file, sound->file_size)
                         : NULL;
    if (!out)
        return false;
    Uint16 bits = SDL_AUDIO_BITSIZE(spec->format);
    Uint16 frame_size = (Uint16)(bits / 8 * spec->channels);
    SDL_RWwrite(out, "RIFF", 4, 1);
    SDL_WriteLE32(out, size + WAV_HEADER - 8);
    SDL_RWwrite(out, "WAVEfmt ", 8, 1);
    SDL_WriteLE32(out, 16);
    SDL_WriteLE16(out, SDL_AUDIO_ISFLOAT(spec->format) ? 3 : 1);
    SDL_WriteLE16(out, spec->channels);
    SDL_WriteLE32(out, (Uint32)spec->freq);
    SDL_WriteLE32(out, (Uint32)spec->freq * frame_size);
    SDL_WriteLE16(out, frame_size);
    SDL_WriteLE16(out, bits);
    SDL_RWwrite(out, "data", 4, 1);
    SDL_WriteLE32(out, size);
    SDL_RWwrite(out, samples, size, 1);
    SDL_RWclose(out);
    return true;
}

/*
 * SDL_mixer's own WAV reader divides by what a damaged header says, and knows few encodings. So
 * SDL reads the file, and SDL_mixer gets a plain one.
 */
static bool rewrite_wav(Sound *sound, const unsigned char *bytes, size_t size)
{
    SDL_AudioSpec spec;
    Uint8 *samples = NULL;
    Uint32 length = 0;
    if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), 1, &spec, &samples, &length))
        return false;
    bool written = false;
    if (spec.freq < MIN_RATE || spec.freq > MAX_RATE || spec.channels > MAX_CHANNELS)
        SDL_SetError("%d channels at %d Hz", spec.channels, spec.freq);
    else
        written = write_wav(sound, &spec, samples, length);
    SDL_FreeWAV(samples);
    return written;
}

/* No checksum guards a FLAC header, and SDL_mixer reads as many channels as it says there are. */
static bool flac_channels_agree(const unsigned char *bytes, size_t size)
{
    size_t at = 4;
    for (bool last = false; !last && at + 4 <= size;) {
        last = bytes[at] >> 7;
        at += 4 + (size_t)(bytes[at + 1] << 16 | bytes[at + 2] << 8 | bytes[at + 3]);
    }
    if (size < 42 || at + 4 > size || bytes[at] != 0xff)
        return false;
    int layout = bytes[at + 3] >> 4;
    return (layout < 8 ? layout : 1) == (bytes[20] >> 1 & 7);
}

static bool copy_file(Sound *sound, const unsigned char *bytes, size_t size)
{
    if (holds(bytes, size, 0, "fLaC") && !flac_channels_agree(bytes, size)) {
        SDL_SetError("its header does not fit its first frame");
        return false;
    }
    return make_room(sound, size) && memcpy(sound->file, bytes, size);
}

static void drop_music(Sound *sound)
{
    if (sound->music)
        mixer_open()->FreeMusic(sound->music);
    free(sound->file);
    sound->music = NULL;
    sound->file = NULL;
}

static void destroy(void *asset)
{
    Sound *sound = asset;
    if (sound->chunk)
        mixer_open()->FreeChunk(sound->chunk);
    drop_music(sound);
    free(sound);
}

static Decoded damaged(Sound *sound)
{
    Decoded failure = decode_failure(
        "the file is damaged, or in an encoding that cannot be played (%s)", SDL_GetError());
    destroy(sound);
    return failure;
}

static Decoded read_file(const unsigned char *bytes, size_t size)
{
    static uint64_t made;
    bool wav = holds(bytes, size, 0, "RIFF") && holds(bytes, size, 8, "WAVE");
    if (size > (size_t)MAX_FILE_MIB << 20)
        return decode_failure("it is larger than the limit of %d MiB", MAX_FILE_MIB);
    if (!wav && !is_compressed_sound(bytes, size))
        return decode_failure("it is not a WAV, Ogg, MP3 or FLAC file");
    Sound *sound = calloc(1, sizeof *sound);
    if (!sound)
        return decode_failure("not enough memory");
    sound->serial = ++made;
    if (!(wav ? rewrite_wav : copy_file)(sound, bytes, size))
        return damaged(sound);
    const Mixer *mix = mixer_open();
    if (mix)
        sound->music = mix->LoadMUS_RW(SDL_RWFromConstMem(sound->file, sound->file_size), 1);
    return (Decoded){sound, (size_t)sound->file_size, ""};
}

static Decoded decode_music(const unsigned char *bytes, size_t size)
{
    Decoded decoded = read_file(bytes, size);
    Sound *sound = decoded.asset;
    return sound && !sound->music && mixer_open() ? damaged(sound) : decoded;
}

/* Opened as music first, which tells its length without unpacking it. */
static Decoded decode_sound(const unsigned char *bytes, size_t size)
{
    Decoded decoded = read_file(bytes, size);
    Sound *sound = decoded.asset;
    const Mixer *mix = sound ? mixer_open() : NULL;
    if (!mix)
        return decoded;
    if (sound->music && mix->MusicDuration &&
        mix->MusicDuration(sound->music) > MAX_SOUND_SECONDS) {
        destroy(sound);
        return decode_failure("it is longer than the limit of %d minutes; play it as music",
                              MAX_SOUND_SECONDS / 60);
    }
    sound->chunk = mix->LoadWAV_RW(SDL_RWFromConstMem(sound->file, sound->file_size), 1);
    if (!sound->chunk)
        return damaged(sound);
    drop_music(sound);
    return (Decoded){sound, sound->chunk->alen, ""};
}

const AssetKind sound_asset = {"sound", decode_sound, destroy};
const AssetKind music_asset = {"music", decode_music, destroy};
