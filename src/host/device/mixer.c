#include "host/device/mixer.h"

#include <SDL.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "host/late_library.h"

enum { RATE = 48000, BUFFER_SAMPLES = 1024, MAX_FILE_MIB = 256, MAX_SOUND_SECONDS = 600 };

static Mixer mix;
static double (*music_duration)(Mix_Music *); /* missing before SDL_mixer 2.6 */
static enum { UNTRIED, MISSING, SILENT, AUDIBLE } state;
static bool wants_device;

const Mixer *mixer_audible(void)
{
    return state == AUDIBLE ? &mix : NULL;
}

void mixer_set_audible(bool audible)
{
    wants_device = audible;
}

static bool open_device(void)
{
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return false;
    if (mix.OpenAudioDevice(RATE, AUDIO_S16SYS, 2, BUFFER_SAMPLES, NULL, 0) == 0)
        return true;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

/* With no sound card, ALSA fills the terminal with complaints. */
static bool open_device_quietly(void)
{
    int errors = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    bool diverted = errors >= 0 && nowhere >= 0 && dup2(nowhere, STDERR_FILENO) >= 0;
    bool opened = open_device();
    if (diverted)
        dup2(errors, STDERR_FILENO);
    if (errors >= 0)
        close(errors);
    if (nowhere >= 0)
        close(nowhere);
    return opened;
}

/* SDL_mixer decodes nothing without a device, and a bad file should fail on every machine. */
static bool open_dummy_device(void)
{
    const char *chosen = getenv("SDL_AUDIODRIVER");
    char *kept = chosen ? strdup(chosen) : NULL;
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    bool opened = open_device();
    if (kept)
        setenv("SDL_AUDIODRIVER", kept, 1);
    else
        unsetenv("SDL_AUDIODRIVER");
    free(kept);
    return opened;
}

static void start(void)
{
#define LOOK_UP(name) {"Mix_" #name, &mix.name},
    const LateFunction functions[] = {MIXER_FUNCTIONS(LOOK_UP)};
    state = MISSING;
    if (!late_library_open("SDL2_mixer", functions, SDL_arraysize(functions))) {
        fprintf(stderr, "graze: no sound, as the SDL2_mixer library is not installed\n");
        return;
    }
    late_library_open("SDL2_mixer", &(LateFunction){"Mix_MusicDuration", &music_duration}, 1);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    const char *driver = getenv("SDL_AUDIODRIVER");
    bool to_file = driver && strcmp(driver, "disk") == 0;

    /* The threads that start here must leave every signal to the main one. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if ((wants_device || to_file) && open_device_quietly())
        state = AUDIBLE;
    else if (open_dummy_device())
        state = SILENT;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (state != MISSING)
        mix.AllocateChannels(MIXER_CHANNELS);
}

void mixer_close(void)
{
    if (state == SILENT || state == AUDIBLE)
        mix.CloseAudio();
    state = UNTRIED;
}

static bool starts_with(const unsigned char *bytes, size_t size, const char *text)
{
    return size >= strlen(text) && memcmp(bytes, text, strlen(text)) == 0;
}

/* SDL_mixer would try anything else as a tracker module or MIDI, which not every build plays. */
static bool is_known_format(const unsigned char *bytes, size_t size)
{
    bool bare_mp3 = size > 1 && bytes[0] == 0xff && (bytes[1] & 0xe0) == 0xe0;
    return bare_mp3 || starts_with(bytes, size, "ID3") || starts_with(bytes, size, "OggS") ||
           starts_with(bytes, size, "fLaC") ||
           (starts_with(bytes, size, "RIFF") && size > 8 &&
            starts_with(bytes + 8, size - 8, "WAVE"));
}

static void destroy(void *asset)
{
    Sound *sound = asset;
    if (sound->chunk)
        mix.FreeChunk(sound->chunk);
    if (sound->music)
        mix.FreeMusic(sound->music);
    free(sound);
}

/* A Sound with nothing to play, and `kept` bytes of the file. */
static Decoded new_sound(const unsigned char *bytes, size_t size, size_t kept)
{
    static uint64_t made;
    if (size > (size_t)MAX_FILE_MIB << 20)
        return decode_failure("it is larger than the limit of %d MiB", MAX_FILE_MIB);
    if (!is_known_format(bytes, size))
        return decode_failure("it is not a WAV, Ogg, MP3 or FLAC file");
    if (state == UNTRIED)
        start();
    Sound *sound = calloc(1, sizeof *sound + kept);
    if (!sound)
        return decode_failure("not enough memory");
    sound->serial = ++made;
    memcpy(sound->file, bytes, kept);
    return (Decoded){sound, sizeof *sound + kept, ""};
}

static Decoded damaged(Sound *sound)
{
    destroy(sound);
    return decode_failure("the file is damaged, or in an encoding that cannot be played (%s)",
                          SDL_GetError());
}

static double seconds_in(const unsigned char *bytes, size_t size)
{
    Mix_Music *music =
        music_duration ? mix.LoadMUS_RW(SDL_RWFromConstMem(bytes, (int)size), 1) : NULL;
    if (!music)
        return 0;
    double seconds = music_duration(music);
    mix.FreeMusic(music);
    return seconds;
}

static Decoded decode_sound(const unsigned char *bytes, size_t size)
{
    Decoded decoded = new_sound(bytes, size, 0);
    Sound *sound = decoded.asset;
    if (!sound || state == MISSING)
        return decoded;
    if (seconds_in(bytes, size) > MAX_SOUND_SECONDS) {
        destroy(sound);
        return decode_failure("it is longer than the limit of %d minutes; play it as music",
                              MAX_SOUND_SECONDS / 60);
    }
    sound->chunk = mix.LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), 1);
    if (!sound->chunk)
        return damaged(sound);
    decoded.size += sound->chunk->alen;
    return decoded;
}

static Decoded decode_music(const unsigned char *bytes, size_t size)
{
    Decoded decoded = new_sound(bytes, size, size);
    Sound *sound = decoded.asset;
    if (!sound || state == MISSING)
        return decoded;
    sound->music = mix.LoadMUS_RW(SDL_RWFromConstMem(sound->file, (int)size), 1);
    return sound->music ? decoded : damaged(sound);
}

const AssetKind sound_asset = {"sound", decode_sound, destroy};
const AssetKind music_asset = {"music", decode_music, destroy};
