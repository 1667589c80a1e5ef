/* Reads sound files, whether or not anyone will hear them. */
#ifndef GRAZE_HOST_AUDIO_SOUND_FILE_H
#define GRAZE_HOST_AUDIO_SOUND_FILE_H

#include "host/assets/asset_slots.h"
#include "host/audio/mixer.h"

typedef struct {
    uint64_t serial; /* no two ever share one */
    Mix_Chunk *chunk;
    Mix_Music *music;
    unsigned char *file; /* music is decoded from this as it plays */
    int file_size;
} Sound;

/* The assets of both are Sounds. */
extern const AssetKind sound_asset, music_asset;

#endif
