#include "host/render/font.h"

#include <ft2build.h>
#include FT_ADVANCES_H
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "host/render/utf8.h"
#include "host/vm/watchdog.h"

enum { MAX_FONT_MIB = 64, REMEMBERED = 256, TAB_SPACES = 4 };

typedef struct {
    uint32_t character; /* 0 until it is filled in */
    unsigned glyph;
    double advance;
} Metrics;

struct Font {
    FT_Face face;
    uint64_t serial;
    Metrics remembered[REMEMBERED];
    unsigned char file[];
};

static void destroy(void *asset)
{
    Font *font = asset;
    FT_Done_Face(font->face);
    free(font);
}

static Decoded decode(const unsigned char *bytes, size_t size)
{
    static FT_Library library;
    static uint64_t made;
    if (size > (size_t)MAX_FONT_MIB << 20)
        return decode_failure("it is larger than the limit of %d MiB", MAX_FONT_MIB);
    Font *font = library || !FT_Init_FreeType(&library) ? calloc(1, sizeof *font + size) : NULL;
    if (!font)
        return decode_failure("not enough memory");
    memcpy(font->file, bytes, size);
    font->serial = ++made;
    FT_Face face = NULL;
    if (FT_New_Memory_Face(library, font->file, (FT_Long)size, 0, &face) || !face) {
        free(font);
        return decode_failure("it is damaged, or is not a TTF or OTF file");
    }
    font->face = face;
    if (!FT_IS_SCALABLE(face) || face->units_per_EM == 0) {
        destroy(font);
        return decode_failure("it is cut off, or is a bitmap font with no outlines");
    }
    return (Decoded){font, sizeof *font + size, ""};
}

const AssetKind font_asset = {"font", decode, destroy};

uint64_t font_serial(const Font *font)
{
    return font->serial;
}

static const Metrics *metrics_of(Font *font, uint32_t character)
{
    Metrics *metrics = &font->remembered[character % REMEMBERED];
    if (metrics->character != character) {
        watchdog_hold();
        unsigned glyph = FT_Get_Char_Index(font->face, character);
        FT_Fixed advance = 0;
        FT_Get_Advance(font->face, glyph, FT_LOAD_NO_SCALE, &advance);
        *metrics = (Metrics){character, glyph, (double)advance / font->face->units_per_EM};
        watchdog_release();
    }
    return metrics;
}

static double kerning(const Font *font, unsigned left, unsigned right)
{
    if (!left || !FT_HAS_KERNING(font->face))
        return 0;
    FT_Vector shift = {0, 0};
    watchdog_hold();
    FT_Get_Kerning(font->face, left, right, FT_KERNING_UNSCALED, &shift);
    watchdog_release();
    return (double)shift.x / font->face->units_per_EM;
}

/* Control characters, the byte order mark, joiners and variation selectors. */
static bool takes_no_room(uint32_t character)
{
    return (character < ' ' && character != '\t') || character == 0xfeff ||
           (character >= 0x200b && character <= 0x200f) || character >> 4 == 0xfe0;
}

bool pen_next(Pen *pen)
{
    if (pen->next >= pen->end)
        return false;
    pen->character = utf8_next(&pen->next, pen->end);
    pen->start = pen->pen;
    pen->inked = false;
    if (takes_no_room(pen->character))
        return true;
    bool tab = pen->character == '\t';
    const Metrics *metrics = metrics_of(pen->font, tab ? ' ' : pen->character);
    pen->start += kerning(pen->font, pen->glyph, metrics->glyph);
    pen->pen = pen->start + metrics->advance * (tab ? TAB_SPACES : 1);
    pen->glyph = metrics->glyph;
    pen->inked = pen->character > ' ';
    return true;
}

GlyphImage font_render(Font *font, unsigned glyph, double size, double shift)
{
    static unsigned char cover[GLYPH_MAX_SIDE * GLYPH_MAX_SIDE];
    const GlyphImage empty = {cover, 0, 0, 0, 0};
    FT_GlyphSlot slot = font->face->glyph;
    if (FT_Load_Glyph(font->face, glyph, FT_LOAD_NO_SCALE) ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE)
        return empty;

    /* FreeType counts in 64ths of a pixel, with y up. */
    FT_Fixed scale = (FT_Fixed)(size * 64 / font->face->units_per_EM * 65536);
    FT_Outline_Transform(&slot->outline, &(FT_Matrix){scale, 0, 0, scale});
    FT_Outline_Translate(&slot->outline, (FT_Pos)(shift * 64), 0);
    FT_BBox box;
    FT_Outline_Get_CBox(&slot->outline, &box);
    double left = floor((double)box.xMin / 64);
    double bottom = floor((double)box.yMin / 64);
    double width = ceil((double)box.xMax / 64) - left;
    double height = ceil((double)box.yMax / 64) - bottom;
    if (width > GLYPH_MAX_SIDE || height > GLYPH_MAX_SIDE || fabs(left) + fabs(bottom) > 1e4)
        return empty;

    FT_Outline_Translate(&slot->outline, (FT_Pos)(-left * 64), (FT_Pos)(-bottom * 64));
    FT_Bitmap bitmap = {.rows = (unsigned)height,
                        .width = (unsigned)width,
                        .pitch = (int)width,
                        .buffer = cover,
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    memset(cover, 0, (size_t)(width * height));
    if (FT_Outline_Get_Bitmap(slot->library, &slot->outline, &bitmap))
        return empty;
    return (GlyphImage){cover, (int)left, (int)(-bottom - height), (int)width, (int)height};
}
