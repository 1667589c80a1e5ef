/* Outline fonts. Lengths are in font sizes and unhinted, so text is laid out alike at any scale. */
#ifndef GRAZE_HOST_RENDER_FONT_H
#define GRAZE_HOST_RENDER_FONT_H

#include <stdbool.h>
#include <stdint.h>

#include "host/assets/asset_slots.h"

typedef struct Font Font;

/* Its assets are Fonts. */
extern const AssetKind font_asset;

/* No two fonts ever share one. */
uint64_t font_serial(const Font *font);

/* Walks along a line of UTF-8. A byte that is not UTF-8 counts as one replacement character. */
typedef struct {
    Font *font;
    const char *next, *end;
    uint32_t character;
    unsigned glyph;
    bool inked;        /* false for a space or a control character */
    double start, pen; /* where the character begins and ends */
} Pen;

static inline Pen pen_at(Font *font, const char *text, const char *end)
{
    return (Pen){.font = font, .next = text, .end = end};
}

/* Steps onto the next character; false at the end. */
bool pen_next(Pen *pen);

enum { GLYPH_MAX_SIDE = 500 };

/* How much of each pixel a glyph covers. left and top are from the pen. */
typedef struct {
    const unsigned char *cover; /* valid until the next font_render */
    int left, top, width, height;
} GlyphImage;

/* At a size in pixels, moved right by part of a pixel. Empty if it is blank, bad or too large. */
GlyphImage font_render(Font *font, unsigned glyph, double size, double shift);

#endif
