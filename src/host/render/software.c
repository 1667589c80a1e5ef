#include "host/render/software.h"

#include <math.h>

#include "host/render/software_sprite.h"

/* Up to these radii it is quicker to shade every pixel of a command than to look for its edge. */
enum { SMALL_DISC = 40, SLIM = 24, MODEST_LENGTH = 1 << 14 };

static inline void blend_into(Pixel *to, Pixel4 above, Blend blend)
{
    pixel4_store(to, pixel4_blend(blend, above, pixel4_load(to)));
}

static inline void fill_span(Pixel *to, int count, Pixel color, Blend blend)
{
    Pixel4 colors = pixel4_of(color);
    if (blend == BLEND_REPLACE || (blend == BLEND_ALPHA && color >= PIXEL_BLACK)) {
        for (; count >= LANES; count -= LANES, to += LANES)
            pixel4_store(to, colors);
        while (count-- > 0)
            *to++ = color;
        return;
    }
    for (; count >= LANES; count -= LANES, to += LANES)
        blend_into(to, colors, blend);
    for (; count > 0; count--, to++)
        *to = pixel4_blend(blend, colors, pixel4_of(*to))[0];
}

static void fill(Renderer *renderer, Area area, Pixel color)
{
    for (int y = area.top; y < area.bottom; y++)
        fill_span(software_row(renderer, y) + area.left, area.right - area.left, color,
                  renderer->blend);
}

/* From the edge of a round command; below 0 inside it. */
static double round_distance(const RoundCommand *round, double x, double y)
{
    double along = fabs(x * round->axis.x + y * round->axis.y) - round->half.x;
    double across = fabs(y * round->axis.x - x * round->axis.y) - round->half.y;
    if (along > 0 && across > 0)
        return sqrt(along * along + across * across) - round->radius;
    return max_of(along, across) - round->radius;
}

/* The distance to the edge also tells how many pixels can be skipped, or filled, unexamined. */
static void trace_round_row(const RoundCommand *round, Pixel *row, Area area, double y, Blend blend)
{
    for (int x = area.left; x < area.right;) {
        double distance = round_distance(round, x + 0.5 - round->center.x, y);
        if (round->outline > 0)
            distance = max_of(distance, -distance - round->outline);
        double margin = fabs(distance) - 0.5;
        if (margin < 0) {
            unsigned amount = (unsigned)((0.5 - distance) * 255 + 0.5);
            fill_span(row + x, 1, pixel_fade(round->color, amount), blend);
            x++;
            continue;
        }
        int run = floor_within(margin + 1, 1, area.right - x);
        if (distance < 0)
            fill_span(row + x, run, round->color, blend);
        x += run;
    }
}

/* Narrows a row to the band that a slanting command runs along. */
static Area round_band(const RoundCommand *round, Area area, double y)
{
    if (fabs(round->axis.y) < 1e-3)
        return area;
    double middle = round->center.x + y * round->axis.x / round->axis.y;
    double reach = (round->half.y + round->radius + 0.5) / fabs(round->axis.y);
    return area_between((Vec){middle - reach, area.top}, (Vec){middle + reach, area.bottom}, area);
}

static Pixel4 clamp_to_bytes(F32x4 values)
{
    I32x4 whole = __builtin_convertvector(values, I32x4);
    return (Pixel4)((whole & ~(whole >> 31)) | (whole > 255)) & 255;
}

static F32x4 floats_abs(F32x4 values)
{
    return (F32x4)((Pixel4)values & 0x7fffffff);
}

static F32x4 floats_max(F32x4 a, F32x4 b)
{
    I32x4 first = a > b;
    return (F32x4)(((I32x4)a & first) | ((I32x4)b & ~first));
}

/* round_distance, for four pixels. Floats will do, as the command is of modest size. */
static F32x4 round_distances(const RoundCommand *round, F32x4 x, float y)
{
    const F32x4 zero = {0};
    float axis_x = (float)round->axis.x;
    float axis_y = (float)round->axis.y;
    F32x4 along = floats_abs(x * axis_x + y * axis_y) - (float)round->half.x;
    F32x4 across = floats_abs(y * axis_x - x * axis_y) - (float)round->half.y;
    F32x4 inside = floats_max(-floats_max(along, across), zero);
    along = floats_max(along, zero);
    across = floats_max(across, zero);
    F32x4 outside = along * along + across * across;
    for (int i = 0; i < LANES; i++)
        outside[i] = sqrtf(outside[i]);
    return outside - inside - (float)round->radius;
}

static void shade_round_row(const RoundCommand *round, Pixel *row, Area area, double y, Blend blend)
{
    Pixel4 color = pixel4_of(round->color);
    for (int x = area.left; x < area.right; x += LANES) {
        F32x4 xs = (F32x4){0, 1, 2, 3} + (float)(x + 0.5 - round->center.x);
        F32x4 distance = round_distances(round, xs, (float)y);
        if (round->outline > 0)
            distance = floats_max(distance, -distance - (float)round->outline);
        Pixel4 amounts = clamp_to_bytes(128 - distance * 255) & pixel4_first(area.right - x);
        blend_into(row + x, pixel4_fade(color, amounts), blend);
    }
}

static void shade_round(Renderer *renderer, const RoundCommand *round)
{
    Area area = area_around(round->center, round_reach(round), renderer->clip);
    bool slim = round->half.y + round->radius <= SLIM && round->half.x <= MODEST_LENGTH;
    for (int row = area.top; row < area.bottom; row++) {
        double y = row + 0.5 - round->center.y;
        (slim ? shade_round_row : trace_round_row)(round, software_row(renderer, row),
                                                   round_band(round, area, y), y, renderer->blend);
    }
}

/* Cover falls evenly with the squared distance across the edge, which saves the root. */
static void shade_small_disc(Renderer *renderer, const DiscCommand *disc, Area area)
{
    float radius = (float)disc->radius;
    float gain = 255 / (2 * radius);
    float peak = (radius + 0.5F) * (radius + 0.5F) * gain;
    float top = (float)(area.top + 0.5 - disc->center.y);
    Pixel4 color = pixel4_of(disc->color);
    size_t stride = (size_t)renderer->width;
    int height = area.bottom - area.top;
    Blend blend = renderer->blend;
    bool covers = blend == BLEND_ALPHA && disc->color >= PIXEL_BLACK;

    for (int x = area.left; x < area.right; x += LANES) {
        F32x4 across = (F32x4){0, 1, 2, 3} + (float)(x + 0.5 - disc->center.x);
        F32x4 cover =
            (F32x4)((Pixel4)(peak - across * across * gain) & pixel4_first(area.right - x));
        Pixel *to = software_row(renderer, area.top) + x;
        for (int row = 0; row < height; row++, to += stride) {
            float down = top + (float)row;
            Pixel4 amounts = clamp_to_bytes(cover - down * down * gain);
            if (covers)
                pixel4_store(to, pixel4_mix(pixel4_load(to), color, amounts + (amounts >> 7)));
            else
                blend_into(to, pixel4_fade(color, amounts), blend);
        }
    }
}

static void shade_disc(Renderer *renderer, const DiscCommand *disc)
{
    if (disc->radius > SMALL_DISC) {
        shade_round(renderer,
                    &(RoundCommand){disc->center, {1, 0}, {0, 0}, disc->radius, 0, disc->color});
        return;
    }
    Area area = area_around(disc->center, (Vec){disc->radius, disc->radius}, renderer->clip);
    if (!area_is_empty(area))
        shade_small_disc(renderer, disc, area);
}

static void flush(Renderer *renderer)
{
    (void)renderer; /* nothing is put off */
}

/* Lengths are in radii, so that floats will do for a circle of any size. */
static void shade_radial(Renderer *renderer, const RadialCommand *radial)
{
    Area area = area_around(radial->center, (Vec){radial->radius, radial->radius}, renderer->clip);
    Pixel4 inner = pixel4_of(radial->inner);
    Pixel4 outer = pixel4_of(radial->outer);
    double pixel = 1 / radial->radius;
    float gain = (float)min_of(radial->radius, 1e5) * 255;
    Blend blend = renderer->blend;
    for (int y = area.top; y < area.bottom; y++) {
        double down = (y + 0.5 - radial->center.y) * pixel;
        double chord = sqrt(max_of((1 + pixel) * (1 + pixel) - down * down, 0)) * radial->radius;
        int left = pixel_edge(radial->center.x - chord, area.left, area.right);
        int right = pixel_edge(radial->center.x + chord, left, area.right);
        float first = (float)((left + 0.5 - radial->center.x) * pixel);
        Pixel *row = software_row(renderer, y);
        for (int x = left; x < right; x += LANES) {
            F32x4 distance = ((F32x4){0, 1, 2, 3} + (float)(x - left)) * (float)pixel + first;
            distance = distance * distance + (float)(down * down);
            for (int i = 0; i < LANES; i++)
                distance[i] = sqrtf(distance[i]);
            Pixel4 shares = clamp_to_bytes(distance * 255 + 0.5F);
            Pixel4 color = pixel4_mix(inner, outer, shares + (shares >> 7));
            if (radial->outer)
                color = pixel4_fade(color, clamp_to_bytes(128 + (1 - distance) * gain));
            blend_into(row + x, color & pixel4_first(right - x), blend);
        }
    }
}

static inline bool is_all_zero(Pixel4 pixels)
{
    uint64_t halves[2];
    memcpy(halves, &pixels, sizeof halves);
    return (halves[0] | halves[1]) == 0;
}

/* Most of a mask is all or nothing. */
static void mask_row(Pixel *to, const Pixel *mask, int count, bool outside)
{
    Pixel4 flip = pixel4_of(outside ? 255 : 0);
    for (int i = 0; i < count; i += LANES) {
        Pixel4 kept = (pixel4_load(mask + i) >> 24 ^ flip) | (~pixel4_first(count - i) & 255);
        if (is_all_zero(kept))
            pixel4_store(to + i, kept);
        else if (!is_all_zero(kept ^ 255))
            pixel4_store(to + i, pixel4_fade(pixel4_load(to + i), kept));
    }
}

static void composite_row(Pixel *to, const Pixel *from, int count, Blend blend)
{
    for (int i = 0; i < count; i += LANES) {
        Pixel4 above = pixel4_load(from + i) & pixel4_first(count - i);
        if (!is_all_zero(above))
            blend_into(to + i, above, blend);
    }
}

static void composite(Renderer *renderer, Bitmap *surface, Area area)
{
    Blend blend = renderer->blend;
    for (int y = area.top; y < area.bottom; y++) {
        Pixel *to = software_row(renderer, y) + area.left;
        const Pixel *from = bitmap_row(surface, y) + area.left;
        if (blend == BLEND_KEEP_INSIDE || blend == BLEND_KEEP_OUTSIDE)
            mask_row(to, from, area.right - area.left, blend == BLEND_KEEP_OUTSIDE);
        else
            composite_row(to, from, area.right - area.left, blend);
    }
}

static void set_target(Renderer *renderer, Bitmap *surface)
{
    SoftwareRenderer *software = (SoftwareRenderer *)renderer;
    software->target = surface ? surface : software->screen;
    renderer->width = software->target->width;
    renderer->height = software->target->height;
}

SoftwareRenderer software_renderer(Bitmap *screen)
{
    Renderer renderer = {.width = screen->width,
                         .height = screen->height,
                         .clip = {0, 0, screen->width, screen->height},
                         .fill = fill,
                         .row = software_row,
                         .disc = shade_disc,
                         .round = shade_round,
                         .radial = shade_radial,
                         .sprite = software_sprite,
                         .composite = composite,
                         .set_target = set_target,
                         .flush = flush,
                         .deadline = INFINITY};
    return (SoftwareRenderer){renderer, screen, screen};
}
