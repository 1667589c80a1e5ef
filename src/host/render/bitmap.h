/* Pixels in memory: a loaded image, the sheet of glyphs, or a painted frame. */
#ifndef GRAZE_HOST_RENDER_BITMAP_H
#define GRAZE_HOST_RENDER_BITMAP_H

#include <stddef.h>

#include "host/render/commands.h"

enum { PICTURE_MAX_SIDE = 16384, PICTURE_MAX_PIXELS = 64 << 20 };

typedef struct Picture Picture;
struct Picture {
    int width, height;
    bool opaque;
    uint64_t serial;  /* no two pictures ever share one */
    int texture_hint; /* where the graphics card's painter last kept its copy */
    Area stale;       /* what changed since that copy was made */
    Picture *half;
    Picture *keyed; /* the next copy with a colour left out */
    Pixel color_key;
    Pixel pixels[];
};

/* Transparent, or NULL when memory is short. */
Picture *picture_new(int width, int height);
void picture_free(Picture *picture);

static inline Pixel *picture_row(Picture *picture, int y)
{
    return picture->pixels + (size_t)y * (size_t)picture->width;
}

static inline size_t picture_bytes(const Picture *picture)
{
    return (size_t)picture->width * (size_t)picture->height * sizeof(Pixel);
}

/* Turns freshly decoded 0xAARRGGBB values into Pixels. */
void picture_premultiply(Picture *picture);

/* The picture at half the size, made on first use. NULL when memory is short. */
Picture *picture_half(Picture *picture);

/* The picture with one colour made transparent, made on first use. */
Picture *picture_without(Picture *picture, Pixel color_key);

#endif
