#include "host/audio/mixer.h"

#include <SDL.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "host/assets/dynamic_loading.h"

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
    const DynamicFunction functions[] = {MIXER_FUNCTIONS(LOOK_UP)};
    state = MISSING;
    if (!dynamic_library_open("SDL2_mixer", functions, SDL_arraysize(functions))) {
        fprintf(stderr, "graze: no sound, as the SDL2_mixer library is not installed\n");
        return;
    }
    dynamic_library_open("SDL2_mixer", &(DynamicFunction){"Mix_MusicDuration", &mix.MusicDuration},
                         1);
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
