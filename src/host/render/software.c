#include "host/render/software.h"

#include <math.h>

/* Up to these radii it is quicker to shade every pixel of a mark than to look for its edge. */
enum { SMALL_DISC = 40, SLIM = 24, MODEST_LENGTH = 1 << 14 };

static void fill_span(Pixel *to, int count, Pixel color)
{
    Group colors = group_of(color);
    if (color >= PIXEL_BLACK) {
        for (; count >= GROUP; count -= GROUP, to += GROUP)
            group_store(to, colors);
        while (count-- > 0)
            *to++ = color;
        return;
    }
    for (; count >= GROUP; count -= GROUP, to += GROUP)
        group_store(to, group_over(colors, group_load(to)));
    for (; count > 0; count--, to++)
        *to = pixel_over(color, *to);
}

static void fill(Painter *painter, Area area, Pixel color)
{
    for (int y = area.top; y < area.bottom; y++)
        fill_span(software_row(painter, y) + area.left, area.right - area.left, color);
}

/* From the edge of a round mark; below 0 inside it. */
static double round_distance(const RoundMark *round, double x, double y)
{
    double along = fabs(x * round->axis.x + y * round->axis.y) - round->half.x;
    double across = fabs(y * round->axis.x - x * round->axis.y) - round->half.y;
    if (along > 0 && across > 0)
        return sqrt(along * along + across * across) - round->radius;
    return max_of(along, across) - round->radius;
}

/* The distance to the edge also tells how many pixels can be skipped, or filled, unexamined. */
static void trace_round_row(const RoundMark *round, Pixel *row, Area area, double y)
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

/* Narrows a row to the band that a slanting mark runs along. */
static Area round_band(const RoundMark *round, Area area, double y)
{
    if (fabs(round->axis.y) < 1e-3)
        return area;
    double middle = round->center.x + y * round->axis.x / round->axis.y;
    double reach = (round->half.y + round->radius + 0.5) / fabs(round->axis.y);
    return area_between((Vec){middle - reach, area.top}, (Vec){middle + reach, area.bottom}, area);
}

static Group clamp_to_bytes(GroupFloats values)
{
    GroupInts whole = __builtin_convertvector(values, GroupInts);
    return (Group)((whole & ~(whole >> 31)) | (whole > 255)) & 255;
}

static GroupFloats floats_abs(GroupFloats values)
{
    return (GroupFloats)((Group)values & 0x7fffffff);
}

static GroupFloats floats_max(GroupFloats a, GroupFloats b)
{
    GroupInts first = a > b;
    return (GroupFloats)(((GroupInts)a & first) | ((GroupInts)b & ~first));
}

/* round_distance, for four pixels. Floats will do, as the mark is of modest size. */
static GroupFloats round_distances(const RoundMark *round, GroupFloats x, float y)
{
    const GroupFloats zero = {0};
    float axis_x = (float)round->axis.x;
    float axis_y = (float)round->axis.y;
    GroupFloats along = floats_abs(x * axis_x + y * axis_y) - (float)round->half.x;
    GroupFloats across = floats_abs(y * axis_x - x * axis_y) - (float)round->half.y;
    GroupFloats inside = floats_max(-floats_max(along, across), zero);
    along = floats_max(along, zero);
    across = floats_max(across, zero);
    GroupFloats outside = along * along + across * across;
    for (int i = 0; i < GROUP; i++)
        outside[i] = sqrtf(outside[i]);
    return outside - inside - (float)round->radius;
}

static void shade_round_row(const RoundMark *round, Pixel *row, Area area, double y)
{
    Group color = group_of(round->color);
    for (int x = area.left; x < area.right; x += GROUP) {
        GroupFloats xs = (GroupFloats){0, 1, 2, 3} + (float)(x + 0.5 - round->center.x);
        GroupFloats distance = round_distances(round, xs, (float)y);
        if (round->outline > 0)
            distance = floats_max(distance, -distance - (float)round->outline);
        Group amounts = clamp_to_bytes(128 - distance * 255) & group_first(area.right - x);
        group_store(row + x, group_over(group_fade(color, amounts), group_load(row + x)));
    }
}

static void paint_round(Painter *painter, const RoundMark *round)
{
    Area area = area_around(round->center, round_reach(round), painter->clip);
    bool slim = round->half.y + round->radius <= SLIM && round->half.x <= MODEST_LENGTH;
    for (int row = area.top; row < area.bottom; row++) {
        double y = row + 0.5 - round->center.y;
        (slim ? shade_round_row : trace_round_row)(round, software_row(painter, row),
                                                   round_band(round, area, y), y);
    }
}

/* Cover falls evenly with the squared distance across the edge, which saves the root. */
static void paint_small_disc(Painter *painter, const DiscMark *disc, Area area)
{
    float radius = (float)disc->radius;
    float gain = 255 / (2 * radius);
    float peak = (radius + 0.5F) * (radius + 0.5F) * gain;
    float top = (float)(area.top + 0.5 - disc->center.y);
    Group color = group_of(disc->color);
    size_t stride = (size_t)painter->width;
    int height = area.bottom - area.top;

    for (int x = area.left; x < area.right; x += GROUP) {
        GroupFloats across = (GroupFloats){0, 1, 2, 3} + (float)(x + 0.5 - disc->center.x);
        GroupFloats cover =
            (GroupFloats)((Group)(peak - across * across * gain) & group_first(area.right - x));
        Pixel *to = software_row(painter, area.top) + x;
        for (int row = 0; row < height; row++, to += stride) {
            float down = top + (float)row;
            Group amounts = clamp_to_bytes(cover - down * down * gain);
            if (disc->color >= PIXEL_BLACK)
                group_store(to, group_mix(group_load(to), color, amounts + (amounts >> 7)));
            else
                group_store(to, group_over(group_fade(color, amounts), group_load(to)));
        }
    }
}

static void paint_disc(Painter *painter, const DiscMark *disc)
{
    if (disc->radius > SMALL_DISC) {
        paint_round(painter,
                    &(RoundMark){disc->center, {1, 0}, {0, 0}, disc->radius, 0, disc->color});
        return;
    }
    Area area = area_around(disc->center, (Vec){disc->radius, disc->radius}, painter->clip);
    if (!area_is_empty(area))
        paint_small_disc(painter, disc, area);
}

static void flush(Painter *painter)
{
    (void)painter; /* nothing is put off */
}

SoftwarePainter software_painter(Picture *target)
{
    Area whole = {0, 0, target->width, target->height};
    return (SoftwarePainter){{target->width, target->height, whole, fill, paint_disc, paint_round,
                              software_sprite, flush, INFINITY},
                             target};
}
