#include "host/render/software.h"

#include <math.h>

/* Up to these radii it is quicker to shade every pixel of a command than to look for its edge. */
enum { SMALL_DISC = 40, SLIM = 24, MODEST_LENGTH = 1 << 14 };

static void fill_span(Pixel *to, int count, Pixel color)
{
    Pixel4 colors = pixel4_of(color);
    if (color >= PIXEL_BLACK) {
        for (; count >= LANES; count -= LANES, to += LANES)
            pixel4_store(to, colors);
        while (count-- > 0)
            *to++ = color;
        return;
    }
    for (; count >= LANES; count -= LANES, to += LANES)
        pixel4_store(to, pixel4_over(colors, pixel4_load(to)));
    for (; count > 0; count--, to++)
        *to = pixel_over(color, *to);
}

static void fill(Renderer *renderer, Area area, Pixel color)
{
    for (int y = area.top; y < area.bottom; y++)
        fill_span(software_row(renderer, y) + area.left, area.right - area.left, color);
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
static void trace_round_row(const RoundCommand *round, Pixel *row, Area area, double y)
{
    for (int x = area.left; x < area.right;) {
        double distance = round_distance(round, x + 0.5 - round->center.x, y);
        if (round->outline > 0)
            distance = max_of(distance, -distance - round->outline);
        double margin = fabs(distance) - 0.5;
        if (margin < 0) {
            unsigned amount = (unsigned)((0.5 - distance) * 255 + 0.5);
            row[x] = pixel_over(pixel_fade(round->color, amount), row[x]);
            x++;
            continue;
        }
        int run = floor_within(margin + 1, 1, area.right - x);
        if (distance < 0)
            fill_span(row + x, run, round->color);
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

static void shade_round_row(const RoundCommand *round, Pixel *row, Area area, double y)
{
    Pixel4 color = pixel4_of(round->color);
    for (int x = area.left; x < area.right; x += LANES) {
        F32x4 xs = (F32x4){0, 1, 2, 3} + (float)(x + 0.5 - round->center.x);
        F32x4 distance = round_distances(round, xs, (float)y);
        if (round->outline > 0)
            distance = floats_max(distance, -distance - (float)round->outline);
        Pixel4 amounts = clamp_to_bytes(128 - distance * 255) & pixel4_first(area.right - x);
        pixel4_store(row + x, pixel4_over(pixel4_fade(color, amounts), pixel4_load(row + x)));
    }
}

static void render_round(Renderer *renderer, const RoundCommand *round)
{
    Area area = area_around(round->center, round_reach(round), renderer->clip);
    bool slim = round->half.y + round->radius <= SLIM && round->half.x <= MODEST_LENGTH;
    for (int row = area.top; row < area.bottom; row++) {
        double y = row + 0.5 - round->center.y;
        (slim ? shade_round_row : trace_round_row)(round, software_row(renderer, row),
                                                   round_band(round, area, y), y);
    }
}

/* Cover falls evenly with the squared distance across the edge, which saves the root. */
static void render_small_disc(Renderer *renderer, const DiscCommand *disc, Area area)
{
    float radius = (float)disc->radius;
    float gain = 255 / (2 * radius);
    float peak = (radius + 0.5F) * (radius + 0.5F) * gain;
    float top = (float)(area.top + 0.5 - disc->center.y);
    Pixel4 color = pixel4_of(disc->color);
    size_t stride = (size_t)renderer->width;
    int height = area.bottom - area.top;

    for (int x = area.left; x < area.right; x += LANES) {
        F32x4 across = (F32x4){0, 1, 2, 3} + (float)(x + 0.5 - disc->center.x);
        F32x4 cover =
            (F32x4)((Pixel4)(peak - across * across * gain) & pixel4_first(area.right - x));
        Pixel *to = software_row(renderer, area.top) + x;
        for (int row = 0; row < height; row++, to += stride) {
            float down = top + (float)row;
            Pixel4 amounts = clamp_to_bytes(cover - down * down * gain);
            if (disc->color >= PIXEL_BLACK)
                pixel4_store(to, pixel4_mix(pixel4_load(to), color, amounts + (amounts >> 7)));
            else
                pixel4_store(to, pixel4_over(pixel4_fade(color, amounts), pixel4_load(to)));
        }
    }
}

static void render_disc(Renderer *renderer, const DiscCommand *disc)
{
    if (disc->radius > SMALL_DISC) {
        render_round(renderer,
                     &(RoundCommand){disc->center, {1, 0}, {0, 0}, disc->radius, 0, disc->color});
        return;
    }
    Area area = area_around(disc->center, (Vec){disc->radius, disc->radius}, renderer->clip);
    if (!area_is_empty(area))
        render_small_disc(renderer, disc, area);
}

static void flush(Renderer *renderer)
{
    (void)renderer; /* nothing is put off */
}

SoftwareRenderer software_renderer(Bitmap *target)
{
    Area whole = {0, 0, target->width, target->height};
    return (SoftwareRenderer){{target->width, target->height, whole, fill, render_disc,
                               render_round, software_sprite, flush, INFINITY},
                              target};
}
