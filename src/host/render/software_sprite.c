#include "host/render/software_sprite.h"

enum { CHUNK = 256, FRACTION_BITS = 16, ONE = 1 << FRACTION_BITS };

typedef struct {
    const Pixel *pixels; /* the top left of the sprite's part of the bitmap */
    size_t stride;
    int width, height; /* samples never stray past these into a neighbouring frame */
    Pixel tint;
    bool covers; /* nothing shows through, so rows can be copied */
    bool nearest;
    Blend blend;
} Source;

/* One source coordinate under the centres of the target's pixels. */
typedef struct {
    double at_origin, per_x, per_y;
} Ramp;

static inline void blend_pixels(Pixel *to, Pixel4 above, Blend blend)
{
    pixel4_store(to, pixel4_blend(blend, above, pixel4_load(to)));
}

__attribute__((always_inline)) static inline void lay_row(const Source *source, Pixel *to,
                                                          const Pixel *from, int count)
{
    if (source->covers) {
        memcpy(to, from, (size_t)count * sizeof(Pixel));
        return;
    }
    Pixel tint = source->tint;
    Blend blend = source->blend;
    int i = 0;
    if (tint == PIXEL_WHITE)
        for (; i + LANES <= count; i += LANES)
            blend_pixels(to + i, pixel4_load(from + i), blend);
    for (; i < count; i += LANES)
        blend_pixels(to + i,
                     pixel4_tint(pixel4_load(from + i), pixel4_of(tint)) & pixel4_first(count - i),
                     blend);
}

static void copy_sprite(Renderer *renderer, Source source, Vec corner, Area area)
{
    const Pixel *from = source.pixels + (size_t)(area.top - (int)corner.y) * source.stride +
                        (area.left - (int)corner.x);
    Pixel *to = software_row(renderer, area.top) + area.left;
    size_t stride = (size_t)renderer->width;
    for (int y = area.top; y < area.bottom; y++, from += source.stride, to += stride)
        lay_row(&source, to, from, area.right - area.left);
}

static inline double ramp_at(Ramp ramp, int x, int y)
{
    return ramp.at_origin + ramp.per_x * x + ramp.per_y * y;
}

static inline int32_t to_fixed(double value)
{
    return (int32_t)(clamp(value, -BITMAP_MAX_SIDE, BITMAP_MAX_SIDE) * ONE);
}

/* Where a sample starts, in fixed point: the pixel itself, or the first of the two to mix. */
static inline int32_t sample_start(const Source *source, double at, int size)
{
    int32_t start = to_fixed(clamp(source->nearest ? at : at - 0.5, 0, size - 1));
    return source->nearest ? start & -ONE : start;
}

/* The same columns are sampled in every row of an upright sprite. */
typedef struct {
    int count;
    uint32_t at[CHUNK], share[CHUNK];
} Columns;

typedef struct {
    int y; /* the source row that was stretched into it, or -1 */
    Pixel pixels[CHUNK];
} StretchedRow;

/* Two pixels side by side. At the right edge the second may be a spare one, but then weighs 0. */
static inline uint64_t pair_at(const Pixel *pixels)
{
    uint64_t pair;
    memcpy(&pair, pixels, sizeof pair);
    return pair;
}

static inline Pixel4 mix_pairs(const Pixel *a, const Pixel *b, const Pixel *c, const Pixel *d,
                               Pixel4 shares)
{
    typedef uint64_t Pairs __attribute__((vector_size(16)));
    Pixel4 first = (Pixel4)(Pairs){pair_at(a), pair_at(b)};
    Pixel4 second = (Pixel4)(Pairs){pair_at(c), pair_at(d)};
    return pixel4_mix(PIXEL4_PICK(first, second, 0, 2, 4, 6),
                      PIXEL4_PICK(first, second, 1, 3, 5, 7), shares);
}

/* Each source row is stretched once, however many rows of the target it serves. */
static const Pixel *stretched(const Source *source, const Columns *columns, StretchedRow rows[2],
                              int y)
{
    StretchedRow *row = &rows[y % 2];
    if (row->y == y)
        return row->pixels;
    row->y = y;
    const Pixel *from = source->pixels + (size_t)y * source->stride;
    for (int i = 0; i < columns->count; i += LANES) {
        const uint32_t *at = columns->at + i;
        pixel4_store(row->pixels + i,
                     source->nearest ? (Pixel4){from[at[0]], from[at[1]], from[at[2]], from[at[3]]}
                                     : mix_pairs(from + at[0], from + at[1], from + at[2],
                                                 from + at[3], pixel4_load(columns->share + i)));
    }
    return row->pixels;
}

/* The area is at most CHUNK wide. */
static void stretch_chunk(Renderer *renderer, Source source, Ramp across, Ramp down, Area area)
{
    Columns columns;
    columns.count = area.right - area.left;
    for (int i = 0; i < columns.count || i % LANES != 0; i++) {
        int32_t start = sample_start(&source, ramp_at(across, area.left + i, 0), source.width);
        columns.at[i] = (uint32_t)start >> FRACTION_BITS;
        columns.share[i] = (uint32_t)start >> 8 & 255;
    }
    StretchedRow rows[2];
    rows[0].y = rows[1].y = -1;
    Pixel mixed[CHUNK];
    for (int y = area.top; y < area.bottom; y++) {
        int32_t start = sample_start(&source, ramp_at(down, 0, y), source.height);
        uint32_t share = (uint32_t)start >> 8 & 255;
        const Pixel *row = stretched(&source, &columns, rows, start >> FRACTION_BITS);
        if (share > 0) {
            const Pixel *next = stretched(&source, &columns, rows, (start >> FRACTION_BITS) + 1);
            for (int i = 0; i < columns.count; i += LANES)
                pixel4_store(mixed + i, pixel4_mix(pixel4_load(row + i), pixel4_load(next + i),
                                                   pixel4_of(share)));
            row = mixed;
        }
        lay_row(&source, software_row(renderer, y) + area.left, row, columns.count);
    }
}

static void stretch_sprite(Renderer *renderer, Source source, Ramp across, Ramp down, Area area)
{
    for (int left = area.left; left < area.right; left += CHUNK) {
        int right = area.right - left < CHUNK ? area.right : left + CHUNK;
        stretch_chunk(renderer, source, across, down, (Area){left, area.top, right, area.bottom});
    }
}

static inline I32x4 ints_within(I32x4 values, int high)
{
    I32x4 excess = values - high;
    values = high + (excess & (excess >> 31));
    return values & ~(values >> 31);
}

/* x and y are in fixed point, and inside the source. */
static inline Pixel4 sample(const Source *source, Pixel4 x, Pixel4 y)
{
    Pixel4 column = x >> FRACTION_BITS;
    Pixel4 row = y >> FRACTION_BITS;
    Pixel4 at = row * (uint32_t)source->stride + column;
    const Pixel *from = source->pixels;
    if (source->nearest)
        return (Pixel4){from[at[0]], from[at[1]], from[at[2]], from[at[3]]};
    Pixel4 next = at + ((uint32_t)source->stride & (Pixel4)((I32x4)row < source->height - 1));
    Pixel4 shares = x >> 8 & 255;
    return pixel4_mix(
        mix_pairs(from + at[0], from + at[1], from + at[2], from + at[3], shares),
        mix_pairs(from + next[0], from + next[1], from + next[2], from + next[3], shares),
        y >> 8 & 255);
}

/* The columns between which a ramp is inside the source: in row 0, and their drift with each row.
 */
typedef struct {
    double left, right, drift;
} Band;

static Band band_of(Ramp ramp, int size)
{
    /* A ramp that is level along the rows is bounded by the sprite's area alone. */
    if (fabs(ramp.per_x) < 1e-9)
        return (Band){-INFINITY, INFINITY, 0};
    double a = 0.5 - ramp.at_origin / ramp.per_x;
    double b = a + size / ramp.per_x;
    return (Band){min_of(a, b), max_of(a, b), -ramp.per_y / ramp.per_x};
}

static void warp_sprite(Renderer *renderer, Source source, Ramp across, Ramp down, Area area)
{
    const Pixel4 lanes = {0, 1, 2, 3};
    Band a = band_of(across, source.width);
    Band b = band_of(down, source.height);
    double back = source.nearest ? 0 : 0.5;
    /* Unsigned, since the lanes past the end of a row may wrap; they are clamped, and not used. */
    uint32_t step_x = (uint32_t)to_fixed(across.per_x);
    uint32_t step_y = (uint32_t)to_fixed(down.per_x);

    for (int y = area.top; y < area.bottom; y++) {
        int left =
            pixel_edge(max_of(a.left + a.drift * y, b.left + b.drift * y), area.left, area.right);
        int right =
            pixel_edge(min_of(a.right + a.drift * y, b.right + b.drift * y), left, area.right);
        Pixel4 xs = (uint32_t)to_fixed(ramp_at(across, left, y) - back) + lanes * step_x;
        Pixel4 ys = (uint32_t)to_fixed(ramp_at(down, left, y) - back) + lanes * step_y;
        Pixel *to = software_row(renderer, y);
        for (int x = left; x < right; x += LANES, xs += step_x * LANES, ys += step_y * LANES) {
            Pixel4 seen = sample(&source, (Pixel4)ints_within((I32x4)xs, (source.width - 1) * ONE),
                                 (Pixel4)ints_within((I32x4)ys, (source.height - 1) * ONE));
            if (source.tint != PIXEL_WHITE)
                seen = pixel4_tint(seen, pixel4_of(source.tint));
            blend_pixels(to + x, seen & pixel4_first(right - x), source.blend);
        }
    }
}

static Ramp ramp_from(Vec corner, double per_x, double per_y)
{
    return (Ramp){per_x * (0.5 - corner.x) + per_y * (0.5 - corner.y), per_x, per_y};
}

void software_sprite(Renderer *renderer, const SpriteCommand *sprite, Bitmap *bitmap, Area area)
{
    software_prefetch(renderer, area);
    Area part = sprite->source;
    Source source = {bitmap_row(bitmap, part.top) + part.left,
                     (size_t)bitmap->width,
                     part.right - part.left,
                     part.bottom - part.top,
                     sprite->tint,
                     bitmap->opaque && sprite->tint == PIXEL_WHITE &&
                         renderer->blend == BLEND_ALPHA,
                     sprite->nearest,
                     renderer->blend};
    Vec at = sprite->corner;
    Vec top = vec_sub(sprite->across, at);
    Vec side = vec_sub(sprite->down, at);
    bool upright = sprite_is_upright(sprite);
    if (upright && top.x == source.width && side.y == source.height && at.x == (int)at.x &&
        at.y == (int)at.y) {
        copy_sprite(renderer, source, at, area);
        return;
    }
    double size = vec_cross(top, side);
    if (fabs(size) < 1e-9)
        return;
    Ramp across = ramp_from(at, side.y * source.width / size, -side.x * source.width / size);
    Ramp down = ramp_from(at, -top.y * source.height / size, top.x * source.height / size);
    (upright ? stretch_sprite : warp_sprite)(renderer, source, across, down, area);
}
