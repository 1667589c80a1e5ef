/* Sprites on the processor: each row is sampled from the picture, then laid over the target. */
#include <math.h>

#include "host/paint/software.h"

enum { CHUNK = 256, FRACTION_BITS = 16, ONE = 1 << FRACTION_BITS };

/* A place in the source, and its change from one pixel to the next, in fixed point. */
typedef struct {
    const Pixel *pixels; /* the source's top left */
    int stride;
    int last_x, last_y; /* samples never stray past these into a neighbouring frame */
    int32_t x, y, step_x, step_y;
} Sampler;

/* One source coordinate, as it varies over the target. */
typedef struct {
    double at_corner, per_x, per_y;
} Ramp;

static inline void blend_group(Pixel *to, Group above)
{
    group_store(to, group_over(above, group_load(to)));
}

static inline void blend_row(Pixel *to, const Pixel *from, int count, Pixel tint)
{
    int i = 0;
    if (tint == PIXEL_WHITE)
        for (; i + GROUP <= count; i += GROUP)
            blend_group(to + i, group_load(from + i));
    for (; i < count; i += GROUP)
        blend_group(to + i,
                    group_tint(group_load(from + i), group_of(tint)) & group_first(count - i));
}

static void copy_sprite(Painter *painter, const SpriteMark *sprite, Picture *picture, Area area)
{
    int count = area.right - area.left;
    int left = sprite->source.left + area.left - (int)sprite->corner.x;
    int shift = sprite->source.top - (int)sprite->corner.y;
    bool covers = picture->opaque && sprite->tint == PIXEL_WHITE;
    const Pixel *from = picture_row(picture, area.top + shift) + left;
    Pixel *to = software_row(painter, area.top) + area.left;
    size_t from_stride = (size_t)picture->width;
    size_t to_stride = (size_t)painter->width;
    Pixel tint = sprite->tint;
    for (int y = area.top; y < area.bottom; y++, from += from_stride, to += to_stride) {
        if (covers)
            memcpy(to, from, (size_t)count * sizeof(Pixel));
        else
            blend_row(to, from, count, tint);
    }
}

static inline GroupInts ints_within(GroupInts values, int high)
{
    GroupInts excess = values - high;
    values = high + (excess & (excess >> 31));
    return values & ~(values >> 31);
}

static inline Group gather(const Pixel *pixels, GroupInts at)
{
    return (Group){pixels[at[0]], pixels[at[1]], pixels[at[2]], pixels[at[3]]};
}

/* Unsigned, since the lanes past the end of a row may wrap; they are clamped and not used. */
static inline Group lanes(int32_t start, int32_t step)
{
    return (uint32_t)start + (Group){0, 1, 2, 3} * (uint32_t)step;
}

static void sample_nearest(const Sampler *from, Pixel *row, int count)
{
    Group xs = lanes(from->x, from->step_x);
    Group ys = lanes(from->y, from->step_y);
    for (int i = 0; i < count; i += GROUP) {
        GroupInts x = ints_within((GroupInts)xs >> FRACTION_BITS, from->last_x);
        GroupInts y = ints_within((GroupInts)ys >> FRACTION_BITS, from->last_y);
        group_store(row + i, gather(from->pixels, y * from->stride + x));
        xs += (uint32_t)from->step_x * GROUP;
        ys += (uint32_t)from->step_y * GROUP;
    }
}

static void sample_linear(const Sampler *from, Pixel *row, int count)
{
    Group xs = lanes(from->x - ONE / 2, from->step_x);
    Group ys = lanes(from->y - ONE / 2, from->step_y);
    const Pixel *pixels = from->pixels;
    for (int i = 0; i < count; i += GROUP) {
        GroupInts x = ints_within((GroupInts)xs, from->last_x * ONE);
        GroupInts y = ints_within((GroupInts)ys, from->last_y * ONE);
        GroupInts upper = (y >> FRACTION_BITS) * from->stride + (x >> FRACTION_BITS);
        GroupInts lower = upper + (from->stride & (y < from->last_y * ONE));
        /* At the right edge the next pixel is read, from the spare ones at worst, but weighs 0. */
        Group across = (Group)x >> 8 & 255;
        Group above = group_mix(gather(pixels, upper), gather(pixels + 1, upper), across);
        Group below = group_mix(gather(pixels, lower), gather(pixels + 1, lower), across);
        group_store(row + i, group_mix(above, below, (Group)y >> 8 & 255));
        xs += (uint32_t)from->step_x * GROUP;
        ys += (uint32_t)from->step_y * GROUP;
    }
}

static double ramp_at(Ramp ramp, int x, int y)
{
    return ramp.at_corner + ramp.per_x * x + ramp.per_y * y;
}

/* Narrows a row of the target to where a ramp lies in 0..size. */
static void keep_inside(Area *row, Ramp ramp, double size)
{
    double start = ramp_at(ramp, 0, row->top);
    if (ramp.per_x == 0) {
        if (start < 0 || start >= size)
            row->right = row->left;
        return;
    }
    double a = 0.5 - start / ramp.per_x;
    double b = 0.5 + (size - start) / ramp.per_x;
    row->left = pixel_edge(min_of(a, b), row->left, row->right);
    row->right = pixel_edge(max_of(a, b), row->left, row->right);
}

static int32_t to_fixed(double value)
{
    return (int32_t)(clamp(value, -PICTURE_MAX_SIDE, PICTURE_MAX_SIDE) * ONE);
}

/* False if the sprite has no area. The ramps give the source under each pixel's centre. */
static bool invert(const SpriteMark *sprite, int width, int height, Ramp *x, Ramp *y)
{
    Vec across = {sprite->across.x - sprite->corner.x, sprite->across.y - sprite->corner.y};
    Vec down = {sprite->down.x - sprite->corner.x, sprite->down.y - sprite->corner.y};
    double size = across.x * down.y - across.y * down.x;
    if (fabs(size) < 1e-9)
        return false;
    *x = (Ramp){0, down.y * width / size, -down.x * width / size};
    *y = (Ramp){0, -across.y * height / size, across.x * height / size};
    Vec first = {0.5 - sprite->corner.x, 0.5 - sprite->corner.y};
    x->at_corner = x->per_x * first.x + x->per_y * first.y;
    y->at_corner = y->per_x * first.x + y->per_y * first.y;
    return true;
}

static void warp_sprite(Painter *painter, const SpriteMark *sprite, Picture *picture, Area area)
{
    int width = sprite->source.right - sprite->source.left;
    int height = sprite->source.bottom - sprite->source.top;
    Ramp source_x;
    Ramp source_y;
    if (!invert(sprite, width, height, &source_x, &source_y))
        return;
    Sampler sampler = {picture_row(picture, sprite->source.top) + sprite->source.left,
                       picture->width,
                       width - 1,
                       height - 1,
                       0,
                       0,
                       to_fixed(source_x.per_x),
                       to_fixed(source_y.per_x)};
    bool turned = !sprite_is_square_on(sprite);
    Pixel samples[CHUNK];

    for (int y = area.top; y < area.bottom; y++) {
        Area row = {area.left, y, area.right, y + 1};
        if (turned) {
            keep_inside(&row, source_x, width);
            keep_inside(&row, source_y, height);
        }
        for (int x = row.left; x < row.right; x += CHUNK) {
            int count = row.right - x < CHUNK ? row.right - x : CHUNK;
            sampler.x = to_fixed(ramp_at(source_x, x, y));
            sampler.y = to_fixed(ramp_at(source_y, x, y));
            (sprite->nearest ? sample_nearest : sample_linear)(&sampler, samples, count);
            blend_row(software_row(painter, y) + x, samples, count, sprite->tint);
        }
    }
}

void software_sprite(Painter *painter, const SpriteMark *sprite, Picture *picture, Area area)
{
    Vec at = sprite->corner;
    bool plain = sprite_is_upright(sprite) && at.x == floor(at.x) && at.y == floor(at.y) &&
                 sprite->across.x - at.x == sprite->source.right - sprite->source.left &&
                 sprite->down.y - at.y == sprite->source.bottom - sprite->source.top;
    (plain ? copy_sprite : warp_sprite)(painter, sprite, picture, area);
}
