/*
 * Decodes the formats other than PNG with SDL_image, in a process of its own. Its readers are not
 * all hardened: a GIF with one wrong byte can corrupt its memory, which must not be the game's.
 */
#ifndef GRAZE_HOST_ASSETS_DECODER_SUBPROCESS_H
#define GRAZE_HOST_ASSETS_DECODER_SUBPROCESS_H

#include "host/assets/asset_slots.h"

/* As image_formats_decode. */
Decoded decode_in_child(const unsigned char *bytes, int size);

#endif
