/* The image formats other than PNG, which SDL_image reads. */
#ifndef GRAZE_HOST_ASSETS_IMAGE_FORMATS_H
#define GRAZE_HOST_ASSETS_IMAGE_FORMATS_H

#include "host/assets/asset_slots.h"
#include "host/render/bitmap.h"

/* False if SDL_image is not installed. */
bool image_formats_open(void);

/* The asset is a Bitmap, with its pixels not yet premultiplied. Call image_formats_open first. */
Decoded image_formats_decode(const unsigned char *bytes, int size);

/* A transparent Bitmap for a file of this size, or the reason that there can be none. */
Decoded image_bitmap_new(int64_t width, int64_t height);

#endif
