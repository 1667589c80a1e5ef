/* The sound device, opened on first use, and the files that it plays. */
#ifndef GRAZE_HOST_DEVICE_MIXER_H
#define GRAZE_HOST_DEVICE_MIXER_H

#include <SDL_mixer.h>
#include <stdbool.h>

#include "host/asset_slots.h"

enum { MIXER_CHANNELS = 64 };

typedef struct {
    uint64_t serial; /* no two ever share one */
    Mix_Chunk *chunk;
    Mix_Music *music;
    unsigned char file[]; /* music is decoded from this as it plays */
} Sound;

/* The assets of both are Sounds. */
extern const AssetKind sound_asset, music_asset;

// clang-format off
#define MIXER_FUNCTIONS(X) \
    X(OpenAudioDevice) X(CloseAudio) X(AllocateChannels) \
    X(LoadWAV_RW) X(FreeChunk) X(PlayChannelTimed) X(Playing) X(HaltChannel) \
    X(Volume) X(SetPanning) X(Pause) X(Resume) \
    X(LoadMUS_RW) X(FreeMusic) X(FadeInMusic) X(HaltMusic) \
    X(VolumeMusic) X(PauseMusic) X(ResumeMusic)
// clang-format on

/* SDL_mixer's functions, less their prefix. */
typedef struct {
#define DECLARE(name) __typeof__(Mix_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    MIXER_FUNCTIONS(DECLARE)
#undef DECLARE
} Mixer;

/* NULL unless a device is open that someone can hear. Files are checked all the same. */
const Mixer *mixer_audible(void);

/* Whether to look for a real device. A headless run does not. */
void mixer_set_audible(bool audible);
void mixer_close(void);

#endif
