/* Pixels in memory: a loaded image, the glyph atlas, or a rendered frame. */
#ifndef GRAZE_HOST_RENDER_BITMAP_H
#define GRAZE_HOST_RENDER_BITMAP_H

#include <stddef.h>

#include "host/render/commands.h"

enum { BITMAP_MAX_SIDE = 16384, BITMAP_MAX_PIXELS = 64 << 20 };

typedef struct Bitmap Bitmap;
struct Bitmap {
    int width, height;
    bool opaque;
    bool is_surface;  /* a renderer's target, whose pixels may be on the graphics card alone */
    uint64_t serial;  /* no two bitmaps ever share one */
    int texture_hint; /* where the graphics card's renderer last kept its copy */
    Area stale;       /* what changed since that copy was made */
    Bitmap *mipmap;
    Bitmap *keyed; /* the next copy with a colour left out */
    Pixel color_key;
    Pixel pixels[];
};

/* Transparent, or NULL when memory is short. */
Bitmap *bitmap_new(int width, int height);
void bitmap_free(Bitmap *bitmap);

static inline Pixel *bitmap_row(Bitmap *bitmap, int y)
{
    return bitmap->pixels + (size_t)y * (size_t)bitmap->width;
}

static inline size_t bitmap_bytes(const Bitmap *bitmap)
{
    return (size_t)bitmap->width * (size_t)bitmap->height * sizeof(Pixel);
}

/* Turns freshly decoded 0xAARRGGBB values into Pixels. */
void bitmap_premultiply(Bitmap *bitmap);

/* The bitmap at half the size, made on first use. NULL when memory is short. */
Bitmap *bitmap_mipmap(Bitmap *bitmap);

/* The bitmap with one colour made transparent, made on first use. */
Bitmap *bitmap_keyed(Bitmap *bitmap, Pixel color_key);

#endif
