#include "support/shape_maker.h"

#include "geom/collide.h"
#include "geom/polygon.h"
#include "geom/trig.h"

#include <assert.h>
#include <stdio.h>

static uint64_t next_bits(ShapeMaker *maker)
{
    maker->state = maker->state * 6364136223846793005U + 1442695040888963407U;
    return maker->state >> 11;
}

int maker_below(ShapeMaker *maker, int bound)
{
    return (int)((next_bits(maker) >> 20) % (uint64_t)bound);
}

double maker_fraction(ShapeMaker *maker)
{
    return (double)next_bits(maker) * 0x1p-53;
}

void maker_choose_plain_grid(ShapeMaker *maker)
{
    static const double units[] = {1, 1, 0.1, 0.3, 1.0 / 3, 7.7};
    static const double offsets[] = {0, 0, 1e3};
    maker->unit = units[maker_below(maker, 6)];
    double offset = offsets[maker_below(maker, 3)];
    maker->origin = (Vec){offset, -offset};
}

void maker_choose_any_grid(ShapeMaker *maker)
{
    static const double units[] = {0x1p-1074, 1e-310, 1e-160, 1e-81, 1e-20, 1e7 / 3, 1e13};
    static const double offsets[] = {1e6, 1e9, 1e12};
    maker_choose_plain_grid(maker);
    int choice = maker_below(maker, 6);
    if (choice == 0) {
        maker->unit = units[maker_below(maker, 7)];
        maker->origin = (Vec){0, 0};
    } else if (choice == 1) {
        double offset = offsets[maker_below(maker, 3)];
        maker->origin = (Vec){-offset, offset};
    }
}

static double steps(ShapeMaker *maker, int low, int high)
{
    return (low + maker_below(maker, high - low + 1)) * maker->unit;
}

Vec maker_point(ShapeMaker *maker)
{
    double x = steps(maker, -4, 4);
    return vec_add(maker->origin, (Vec){x, steps(maker, -4, 4)});
}

Vec maker_move(ShapeMaker *maker)
{
    double scale = 1 + maker_below(maker, 5);
    double x = steps(maker, -3, 3);
    return vec_scale((Vec){x, steps(maker, -3, 3)}, scale);
}

bool make_polygon_of(const Vec *points, int count, MadeShape *out)
{
    double scratch[256];
    assert(outline_size(count) <= sizeof out->storage);
    assert(polygon_scratch_size(count) <= sizeof scratch);
    return polygon_build(points, count, out->storage, scratch, &out->shape).status == POLYGON_OK;
}

/* Grows by one vertex at a time, wherever that leaves it a polygon. */
static void make_polygon(ShapeMaker *maker, MadeShape *out)
{
    Vec points[MADE_MAX_POINTS], trial[MADE_MAX_POINTS];
    int count = 3;
    do {
        for (int i = 0; i < count; i++)
            points[i] = maker_point(maker);
    } while (!make_polygon_of(points, count, out));
    for (int tries = maker_below(maker, 14); tries > 0 && count < MADE_MAX_POINTS; tries--) {
        int at = maker_below(maker, count);
        for (int i = 0; i <= count; i++)
            trial[i] = i == at ? maker_point(maker) : points[i - (i > at)];
        if (!make_polygon_of(trial, count + 1, out))
            continue;
        count++;
        for (int i = 0; i < count; i++)
            points[i] = trial[i];
    }
}

void make_shape(ShapeMaker *maker, ShapeKind kind, MadeShape *out)
{
    Vec from = maker_point(maker);
    Vec to = maker_point(maker);
    double size = steps(maker, 0, 5);
    SegmentStorage ends;
    if (kind == SHAPE_CIRCLE) {
        out->shape = shape_circle(from.x, from.y, size);
    } else if (kind == SHAPE_RECT) {
        out->shape = shape_rect(from.x, from.y, size, steps(maker, 0, 5));
    } else if (kind == SHAPE_POLYGON) {
        make_polygon(maker, out);
    } else {
        Shape shape = kind == SHAPE_SEGMENT ? shape_segment(&ends, from, to)
                                            : shape_capsule(&ends, from, to, steps(maker, 0, 2));
        out->shape = shape_copy(&shape, out->storage);
    }
}

static double ulps_away(ShapeMaker *maker, double value)
{
    for (int ulps = maker_below(maker, 4); ulps > 0; ulps--)
        value = nextafter(value, maker_below(maker, 2) ? INFINITY : -INFINITY);
    return value;
}

/* The code under test only aims here. What it then says is checked against the oracle. */
static void bring_to_touch(ShapeMaker *maker, Shape *a, const Shape *b)
{
    Contact contact;
    DistanceResult gap = shape_distance(a, b);
    if (shape_contact(a, b, &contact))
        *a = shape_moved(a, vec_scale(contact.normal, contact.depth));
    else
        *a = shape_moved(a, vec_sub(gap.on_b, gap.on_a));
    a->x = ulps_away(maker, a->x);
    a->y = ulps_away(maker, a->y);
}

void make_pair(ShapeMaker *maker, MadeShape *a, MadeShape *b)
{
    MadeShape *both[] = {a, b};
    for (int i = 0; i < 2; i++) {
        int kind = maker_below(maker, SHAPE_KIND_COUNT + 1);
        make_shape(maker, kind < SHAPE_KIND_COUNT ? (ShapeKind)kind : SHAPE_POLYGON, both[i]);
        /* Among subnormal numbers a turn or a move can round a polygon into a knot. */
        if (shape_has_outline(&both[i]->shape) && maker->unit > 1e-320 &&
            maker_below(maker, 6) == 0)
            shape_set_angle(&both[i]->shape, maker_below(maker, 24) * PI / 12);
    }
    if (maker->unit > 1e-320 && maker_below(maker, 3) == 0)
        bring_to_touch(maker, &a->shape, &b->shape);
}

void show_shape(const Shape *shape)
{
    (void)fprintf(stderr, "%s, radius %.17g:", shape_kind_name(shape->kind), shape_radius(shape));
    for (int i = 0; i < shape_point_count(shape); i++)
        (void)fprintf(stderr, " %.17g,%.17g,", shape_point(shape, i).x, shape_point(shape, i).y);
    (void)fputc('\n', stderr);
}
