/* The painter that needs no display, and gives the same pixels everywhere. */
#ifndef GRAZE_HOST_PAINT_SOFTWARE_H
#define GRAZE_HOST_PAINT_SOFTWARE_H

#include "host/paint/painter.h"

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

#endif
