#include "host/render/seams.h"

#include <stdlib.h>

enum { ROUNDING = 2 };

static struct {
    size_t width, height, words_per_row;
    bool any;
    void *memory; /* the bits of all the rows, and then their pixels */
    size_t capacity;
} seams;

void seams_reset(int width, int height)
{
    seams.width = (size_t)width;
    seams.height = (size_t)height;
    seams.words_per_row = seams.width / SEAM_WORD_BITS + 1;
    seams.any = false;
}

/* Only the bits are cleared, so the system need not provide the pages that no edge crosses. */
static __attribute__((noinline)) bool start(void)
{
    size_t bit_bytes = seams.words_per_row * seams.height * sizeof(uint64_t);
    size_t bytes = bit_bytes + seams.width * (seams.height + SEAM_ROWS) * sizeof(EdgePixel);
    if (bytes > seams.capacity) {
        free(seams.memory);
        seams.memory = malloc(bytes);
        seams.capacity = seams.memory ? bytes : 0;
    }
    seams.any = seams.memory != NULL;
    if (seams.any)
        memset(seams.memory, 0, bit_bytes);
    return seams.any;
}

SeamRow seams_row(int y)
{
    if (!seams.any && !start())
        return (SeamRow){NULL, NULL};
    uint64_t *bits = seams.memory;
    EdgePixel *pixels = (void *)(bits + seams.words_per_row * seams.height);
    size_t row = (size_t)y, within = row % SEAM_ROWS;
    return (SeamRow){bits + seams.words_per_row * row,
                     pixels + seams.width * (row - within) + within};
}

void seams_forget(Area area)
{
    if (!seams.any || area_is_empty(area))
        return;
    SeamRow row = seams_row(area.top);
    for (int y = area.top; y < area.bottom; y++, row.known += seams.words_per_row)
        seams_forget_run(row, area.left, area.right);
}

static unsigned ratio(unsigned part, unsigned whole)
{
    return part >= whole ? 255 : (part * 255 + whole / 2) / whole;
}

/* Blended over `before`, this gives what `before` plus `added` would have given at once. */
static Pixel completing_alpha(Pixel before, Pixel added)
{
    unsigned alpha = ratio(added >> 24, 255 - (before >> 24));
    Pixel kept = pixel_fade(before, alpha);
    Pixel result = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        unsigned channel = (added >> shift & 255) + (kept >> shift & 255);
        result |= (channel < alpha ? channel : alpha) << shift;
    }
    return result;
}

static Pixel completing_multiply(Pixel before, Pixel both)
{
    Pixel result = PIXEL_BLACK;
    for (int shift = 0; shift < 24; shift += 8)
        result |= ratio((both >> shift & 255) + 255 - (both >> 24),
                        (before >> shift & 255) + 255 - (before >> 24))
                  << shift;
    return result;
}

Pixel seams_complete(EdgePixel *kept, EdgePixel edge, Pixel full_color, Blend blend)
{
    unsigned cover = kept->cover;
    Pixel result = edge.color;
    bool meets = edge.facing <= FACING_ANY || kept->facing != edge.facing;
    if (cover > 0 && meets && cover + edge.cover <= 255 + ROUNDING) {
        bool closes = cover + edge.cover >= 255 - ROUNDING;
        Pixel before = kept->color;
        Pixel added = closes ? pixel_fade(full_color, 255 - cover) : edge.color;
        edge.color = pixel4_add(pixel4_of(before), pixel4_of(added))[0];
        edge.cover = (uint8_t)(closes ? 0 : cover + edge.cover);
        result = blend == BLEND_MULTIPLY ? completing_multiply(before, edge.color)
                                         : completing_alpha(before, added);
    }
    *kept = edge;
    return result;
}
