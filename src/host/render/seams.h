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

/* The pixels of so many rows are interleaved, so that a steep edge stays in a cache line. */
enum { SEAM_ROWS = 8, SEAM_WORD_BITS = 64 };

typedef struct {
    uint64_t *known; /* a bit for each pixel that is remembered; NULL when memory is short */
    EdgePixel *pixels;
} SeamRow;

SeamRow seams_row(int y);

/* The run is not empty. */
static inline void seams_forget_run(SeamRow row, int left, int right)
{
    uint64_t gone = UINT64_MAX << (unsigned)left % SEAM_WORD_BITS;
    unsigned word = (unsigned)left / SEAM_WORD_BITS;
    for (; word < (unsigned)right / SEAM_WORD_BITS; word++, gone = UINT64_MAX)
        row.known[word] &= ~gone;
    row.known[word] &= ~gone | UINT64_MAX << (unsigned)right % SEAM_WORD_BITS;
}

/* seams_join, for a pixel that is remembered. */
Pixel seams_complete(EdgePixel *kept, EdgePixel edge, Pixel full_color, Blend blend);

/* The colour to blend into a pixel of a polygon's edge, under any blend but BLEND_ADD. */
static inline Pixel seams_join(SeamRow row, int x, EdgePixel edge, Pixel full_color, Blend blend)
{
    uint64_t *word = &row.known[(unsigned)x / SEAM_WORD_BITS];
    uint64_t bit = (uint64_t)1 << (unsigned)x % SEAM_WORD_BITS;
    if (*word & bit)
        return seams_complete(&row.pixels[(size_t)x * SEAM_ROWS], edge, full_color, blend);
    *word |= bit;
    row.pixels[(size_t)x * SEAM_ROWS] = edge;
    return edge.color;
}

#endif
