/* What the files of the software renderer share. */
#ifndef GRAZE_HOST_RENDER_SOFTWARE_TARGET_H
#define GRAZE_HOST_RENDER_SOFTWARE_TARGET_H

#include "host/render/renderer.h"

typedef struct {
    Renderer renderer;
    Bitmap *screen, *target;
} SoftwareRenderer;

static inline Pixel *software_row(Renderer *renderer, int y)
{
    return bitmap_row(((SoftwareRenderer *)renderer)->target, y);
}

/*
 * Small commands land all over a frame that outgrows the cache: ask for all their rows at once.
 * Unless this is inlined, gcc drops it as having no effect.
 */
__attribute__((always_inline)) static inline void software_prefetch(Renderer *renderer, Area area)
{
    for (int y = area.top; y < area.bottom && y < area.top + 32; y++) {
        __builtin_prefetch(software_row(renderer, y) + area.left, 1);
        __builtin_prefetch(software_row(renderer, y) + area.right - 1, 1);
    }
}

#endif
