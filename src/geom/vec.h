/* Points and boxes. x grows right and y grows down. */
#ifndef GRAZE_GEOM_VEC_H
#define GRAZE_GEOM_VEC_H

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} Vec;

/* Closed and axis-aligned. */
typedef struct {
    Vec min, max;
} Box;

/* fmin and fmax are library calls, as they must look for NaN. */
static inline double min_of(double a, double b)
{
    return a < b ? a : b;
}

static inline double max_of(double a, double b)
{
    return a > b ? a : b;
}

/* NaN gives low. */
static inline double clamp(double value, double low, double high)
{
    return min_of(max_of(value, low), high);
}

static inline Vec vec_add(Vec a, Vec b)
{
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_sub(Vec a, Vec b)
{
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec vec_scale(Vec v, double factor)
{
    return (Vec){v.x * factor, v.y * factor};
}

/* Subtracts from zero, so that no result is -0. */
static inline Vec vec_neg(Vec v)
{
    return (Vec){0 - v.x, 0 - v.y};
}

static inline Vec vec_midpoint(Vec a, Vec b)
{
    return vec_scale(vec_add(a, b), 0.5);
}

/* A quarter turn, clockwise on screen. */
static inline Vec vec_clockwise(Vec v)
{
    return (Vec){0 - v.y, v.x};
}

static inline double vec_dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y;
}

/* Above 0 if b points clockwise of a on screen. */
static inline double vec_cross(Vec a, Vec b)
{
    return a.x * b.y - a.y * b.x;
}

static inline bool vec_equal(Vec a, Vec b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool vec_is_zero(Vec v)
{
    return v.x == 0 && v.y == 0;
}

/* Left to right, then top to bottom. */
static inline bool vec_before(Vec a, Vec b)
{
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

/* Above 0 for every vector but zero: tiny ones are scaled, as their squares underflow. */
static inline double vec_length(Vec v)
{
    double squared = vec_dot(v, v);
    if (squared > 0x1p-900)
        return sqrt(squared);
    v = vec_scale(v, 0x1p600);
    return sqrt(vec_dot(v, v)) * 0x1p-600;
}

static inline double vec_distance(Vec a, Vec b)
{
    return vec_length(vec_sub(a, b));
}

/* The size of the larger coordinate. */
static inline double vec_magnitude(Vec v)
{
    return max_of(fabs(v.x), fabs(v.y));
}

/* The zero vector gives up, (0, -1). */
static inline Vec vec_unit(Vec v)
{
    if (vec_dot(v, v) <= 0x1p-900)
        v = vec_scale(v, 0x1p600);
    double length = sqrt(vec_dot(v, v));
    return length > 0 ? (Vec){v.x / length, v.y / length} : (Vec){0, -1};
}

/* The unit normal that points out of an outline which runs clockwise on screen. */
static inline Vec edge_normal(Vec from, Vec to)
{
    return vec_unit((Vec){to.y - from.y, from.x - to.x});
}

/* Touches nothing, and adds nothing to a union. */
static inline Box box_empty(void)
{
    return (Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

static inline Box box_around(Vec a, Vec b)
{
    return (Box){{min_of(a.x, b.x), min_of(a.y, b.y)}, {max_of(a.x, b.x), max_of(a.y, b.y)}};
}

static inline Vec box_size(Box box)
{
    return vec_sub(box.max, box.min);
}

/* Its width plus its height. */
static inline double box_span(Box box)
{
    return (box.max.x - box.min.x) + (box.max.y - box.min.y);
}

static inline Box box_union(Box a, Box b)
{
    return (Box){{min_of(a.min.x, b.min.x), min_of(a.min.y, b.min.y)},
                 {max_of(a.max.x, b.max.x), max_of(a.max.y, b.max.y)}};
}

static inline Box box_grow(Box box, double margin)
{
    return (Box){{box.min.x - margin, box.min.y - margin},
                 {box.max.x + margin, box.max.y + margin}};
}

static inline Box box_shift(Box box, Vec by)
{
    return (Box){vec_add(box.min, by), vec_add(box.max, by)};
}

/* Holds the box all along a move. */
static inline Box box_on_way(Box box, Vec delta)
{
    return box_union(box, box_shift(box, delta));
}

static inline bool box_touches(Box a, Box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline bool box_overlaps(Box a, Box b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

static inline bool box_within(Box inner, Box outer)
{
    return inner.min.x >= outer.min.x && inner.max.x <= outer.max.x && inner.min.y >= outer.min.y &&
           inner.max.y <= outer.max.y;
}

/* The point of the box that is nearest to `point`. */
static inline Vec box_nearest(Box box, Vec point)
{
    return (Vec){clamp(point.x, box.min.x, box.max.x), clamp(point.y, box.min.y, box.max.y)};
}

/* Infinite for an empty box. */
static inline double box_distance(Box box, Vec point)
{
    return box.min.x > box.max.x ? INFINITY : vec_distance(point, box_nearest(box, point));
}

/* The size of the largest coordinate, which sets the size of rounding errors. */
static inline double box_magnitude(Box box)
{
    return max_of(max_of(-box.min.x, box.max.x), max_of(-box.min.y, box.max.y));
}

/* The distance from a point to the furthest corner. */
static inline double box_reach(Box box, Vec center)
{
    Box around = box_shift(box, vec_neg(center));
    return vec_length(
        (Vec){max_of(-around.min.x, around.max.x), max_of(-around.min.y, around.max.y)});
}

#endif
