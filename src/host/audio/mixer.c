#include "host/audio/mixer.h"

#include <SDL.h>

#include "host/assets/dynamic_loading.h"
#include "platform/os.h"

enum { RATE = 48000, BUFFER_SAMPLES = 1024 };

static Mixer mix;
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
    os_mute_errors(true);
    bool opened = open_device();
    os_mute_errors(false);
    return opened;
}

/* SDL_mixer decodes nothing without a device, and a bad file should fail on every machine. */
static bool open_dummy_device(void)
{
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    return open_device();
}

static void open_any_device(void)
{
    const char *chosen = SDL_getenv("SDL_AUDIODRIVER");
    char driver[64];
    SDL_strlcpy(driver, chosen ? chosen : "", sizeof driver);
    if ((wants_device || SDL_strcmp(driver, "disk") == 0) && open_device_quietly())
        state = AUDIBLE;
    else if (open_dummy_device())
        state = SILENT;
    SDL_setenv("SDL_AUDIODRIVER", driver, 1);
}

static void start(void)
{
#define LOOK_UP(name) DYNAMIC_FUNCTION(Mix_##name, &mix.name),
    const DynamicFunction functions[] = {MIXER_FUNCTIONS(LOOK_UP)};
    const DynamicFunction newer = DYNAMIC_FUNCTION(Mix_MusicDuration, &mix.MusicDuration);
    state = MISSING;
    if (!dynamic_library_open("SDL2_mixer", functions, SDL_arraysize(functions))) {
        fprintf(stderr, "graze: no sound, as the SDL2_mixer library is not installed\n");
        return;
    }
    dynamic_library_open("SDL2_mixer", &newer, 1);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    os_without_signals(open_any_device);
    if (state != MISSING)
        mix.AllocateChannels(MIXER_CHANNELS);
}

const Mixer *mixer_open(void)
{
    if (state == UNTRIED)
        start();
    return state == MISSING ? NULL : &mix;
}

void mixer_close(void)
{
    if (state == SILENT || state == AUDIBLE)
        mix.CloseAudio();
    state = UNTRIED;
}
