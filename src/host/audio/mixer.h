/* The sound device, opened on first use. */
#ifndef GRAZE_HOST_AUDIO_MIXER_H
#define GRAZE_HOST_AUDIO_MIXER_H

#include <SDL_mixer.h>
#include <stdbool.h>

enum { MIXER_CHANNELS = 64 };

// clang-format off
#define MIXER_FUNCTIONS(X) \
    X(OpenAudioDevice) X(CloseAudio) X(AllocateChannels) \
    X(LoadWAV_RW) X(FreeChunk) X(PlayChannelTimed) X(Playing) X(HaltChannel) \
    X(Volume) X(SetPanning) X(Pause) X(Resume) \
    X(LoadMUS_RW) X(FreeMusic) X(FadeInMusicPos) X(HaltMusic) \
    X(VolumeMusic) X(PauseMusic) X(ResumeMusic)
// clang-format on

/* SDL_mixer's functions, less their prefix. */
typedef struct {
#define DECLARE(name) __typeof__(Mix_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    MIXER_FUNCTIONS(DECLARE)
#undef DECLARE
    double (*MusicDuration)(Mix_Music *); /* NULL before SDL_mixer 2.6 */
} Mixer;

/* Opens a device, if only a silent one. NULL if the library is missing. */
const Mixer *mixer_open(void);

/* NULL unless a device is open that someone can hear. */
const Mixer *mixer_audible(void);

/* Whether to look for a real device. A headless run does not. */
void mixer_set_audible(bool audible);
void mixer_close(void);

#endif
