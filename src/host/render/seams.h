/*
 * Two polygons that share a side each cover a part of its pixels, and blending one after the other
 * would let the background through. So what polygons have put in such pixels is remembered.
 */
#ifndef GRAZE_HOST_RENDER_SEAMS_H
#define GRAZE_HOST_RENDER_SEAMS_H

#include "host/render/commands.h"

/* Forgets all, for a new target. */
void seams_reset(int width, int height);

/* Call when something has been drawn over these pixels, which lie inside the target. */
void seams_forget(Area area);

/* Up to this, a facing stands for a corner, which may meet anything. */
enum { FACING_ANY = 1 };

typedef struct {
    Pixel color;    /* already faded by cover */
    uint8_t cover;  /* in 1..254 */
    uint8_t facing; /* equal for sides that face the same way, which overlap rather than meet */
} EdgePixel;

/* The colour to blend into a pixel of a polygon's edge. */
Pixel seams_join(int x, int y, EdgePixel edge, Pixel full_color, Blend blend);

#endif
