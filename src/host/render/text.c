/* Renders text as sprites from one atlas of glyphs, each rendered at the size that is seen. */
#include "host/render/text.h"

#include "host/render/font.h"
#include "host/render/sprite.h"

enum {
    ATLAS_SIDE = 1024,
    TABLE_SIZE = 4096,
    STEPS = 4,     /* sizes and places across are kept to a quarter of a pixel */
    MAX_SIZE = 256 /* larger text is enlarged from this */
};

typedef struct {
    uint64_t font; /* 0 in an unused entry */
    uint32_t glyph;
    uint16_t size, shift; /* in steps */
} GlyphKey;

typedef struct {
    GlyphKey key;
    Area source;
    int left, top;
} Glyph;

/* Glyphs are laid in rows. When the atlas or the table fills up, both start afresh. */
static struct {
    Bitmap *bitmap;
    Glyph table[TABLE_SIZE];
    int count;
    int x, y, row_height;
} atlas;

static Glyph *entry_for(GlyphKey key)
{
    uint64_t hash = key.font * 977 + key.glyph * 7919ULL + key.size * 613ULL + key.shift * 131ULL;
    for (;; hash++) {
        Glyph *entry = &atlas.table[hash % TABLE_SIZE];
        if (!entry->key.font || memcmp(&entry->key, &key, sizeof key) == 0)
            return entry;
    }
}

static Area make_room(Renderer *renderer, int width, int height)
{
    if (atlas.x + width > ATLAS_SIDE) {
        atlas.y += atlas.row_height;
        atlas.x = atlas.row_height = 0;
    }
    if (atlas.y + height > ATLAS_SIDE || atlas.count >= TABLE_SIZE * 3 / 4) {
        renderer->flush(renderer);
        memset(atlas.table, 0, sizeof atlas.table);
        atlas.count = atlas.x = atlas.y = atlas.row_height = 0;
    }
    Area room = {atlas.x, atlas.y, atlas.x + width, atlas.y + height};
    atlas.x += width;
    atlas.row_height = height > atlas.row_height ? height : atlas.row_height;
    atlas.count++;
    return room;
}

static void invalidate(Area room)
{
    Area *stale = &atlas.bitmap->stale;
    int top = area_is_empty(*stale) || room.top < stale->top ? room.top : stale->top;
    *stale = (Area){0, top, ATLAS_SIDE, room.bottom > stale->bottom ? room.bottom : stale->bottom};
}

/* A clear border keeps the edges smooth when the glyph is turned or enlarged. */
static Glyph add_glyph(Renderer *renderer, Font *font, GlyphKey key)
{
    GlyphImage image =
        font_render(font, key.glyph, (double)key.size / STEPS, (double)key.shift / STEPS);
    Area room = make_room(renderer, image.width + 2, image.height + 2);
    for (int y = -1; y <= image.height; y++) {
        Pixel *row = bitmap_row(atlas.bitmap, room.top + 1 + y) + room.left;
        memset(row, 0, (size_t)(image.width + 2) * sizeof *row);
        for (int x = 0; y >= 0 && y < image.height && x < image.width; x++)
            row[x + 1] = image.cover[y * image.width + x] * 0x01010101U;
    }
    invalidate(room);
    return *entry_for(key) = (Glyph){key, room, image.left - 1, image.top - 1};
}

static Glyph find_glyph(Renderer *renderer, Font *font, GlyphKey key)
{
    const Glyph *entry = entry_for(key);
    return entry->key.font ? *entry : add_glyph(renderer, font, key);
}

/* axis is the step along the baseline for one pixel of the glyph. */
static void render_glyph(Renderer *renderer, Glyph glyph, Vec at, Vec axis, Pixel color)
{
    Vec below = {-axis.y, axis.x};
    Vec corner = vec_add(at, vec_add(vec_scale(axis, glyph.left), vec_scale(below, glyph.top)));
    SpriteCommand sprite = {
        .corner = corner,
        .across = vec_add(corner, vec_scale(axis, glyph.source.right - glyph.source.left)),
        .down = vec_add(corner, vec_scale(below, glyph.source.bottom - glyph.source.top)),
        .source = glyph.source,
        .tint = color};
    render_sprite(renderer, sprite, atlas.bitmap);
}

static bool is_near(Area clip, Vec point, double reach)
{
    return !area_is_empty(area_around(point, (Vec){reach, reach}, clip));
}

void render_text(Renderer *renderer, const TextCommand *text, Fit fit)
{
    double size = text->size * fit.scale;
    if (!atlas.bitmap)
        atlas.bitmap = bitmap_new(ATLAS_SIDE, ATLAS_SIDE);
    Font *font = asset_if_present(text->slot, &font_asset);
    if (!atlas.bitmap || !font || size < 1)
        return;

    GlyphKey key = {font_serial(font), 0, (uint16_t)(min_of(size, MAX_SIZE) * STEPS + 0.5), 0};
    Vec axis = vec_scale(text->axis, max_of(size / MAX_SIZE, 1));
    bool level = axis.x == 1 && axis.y == 0;
    Vec start = fit_point(fit, text->start);
    if (level)
        start = (Vec){floor(start.x + 0.5), floor(start.y + 0.5)};

    const char *bytes = (const char *)(text + 1);
    for (Pen pen = pen_at(font, bytes, bytes + text->length); pen_next(&pen);) {
        Vec at = vec_add(start, vec_scale(text->axis, pen.start * size));
        if (!pen.inked || !is_near(renderer->clip, at, 3 * size))
            continue;
        if (renderer_is_late(renderer))
            return;
        if (level) {
            double steps = floor(at.x * STEPS + 0.5);
            at.x = floor(steps / STEPS);
            key.shift = (uint16_t)(steps - at.x * STEPS);
        }
        key.glyph = pen.glyph;
        render_glyph(renderer, find_glyph(renderer, font, key), at, axis, text->color);
    }
}
