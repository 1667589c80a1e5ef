/* The painter that needs no display, and gives the same pixels everywhere. */
#ifndef GRAZE_HOST_RENDER_SOFTWARE_H
#define GRAZE_HOST_RENDER_SOFTWARE_H

#include "host/render/renderer.h"

typedef struct {
    Painter painter;
    Picture *target;
} SoftwarePainter;

SoftwarePainter software_painter(Picture *target);

void software_sprite(Painter *painter, const SpriteMark *sprite, Picture *picture, Area area);

static inline Pixel *software_row(Painter *painter, int y)
{
    return picture_row(((SoftwarePainter *)painter)->target, y);
}

/*
 * Small marks land all over a frame that outgrows the cache: ask for all their rows at once.
 * Unless this is inlined, gcc drops it as having no effect.
 */
__attribute__((always_inline)) static inline void software_prefetch(Painter *painter, Area area)
{
    for (int y = area.top; y < area.bottom && y < area.top + 32; y++) {
        __builtin_prefetch(software_row(painter, y) + area.left, 1);
        __builtin_prefetch(software_row(painter, y) + area.right - 1, 1);
    }
}

#endif
