/* A shortest way for a circle is a taut string: straight tangents between discs, and arcs on them.
 */
#ifndef GRAZE_NAV_TANGENT_H
#define GRAZE_NAV_TANGENT_H

#include "geom/vec.h"

/* A disc and a sense of going round it. */
typedef struct {
    Vec centre;
    double radius; /* above 0 for clockwise on screen, below 0 for anticlockwise, 0 for a point */
} Disc;

typedef struct {
    Vec direction;
    double length;
} Tangent;

/* Half the size of a Vec, for directions that are kept by the hundred thousand. */
typedef struct {
    float x, y;
} Heading;

static inline Heading heading_of(Vec v)
{
    return (Heading){(float)v.x, (float)v.y};
}

static inline Vec heading_vec(Heading heading)
{
    return (Vec){heading.x, heading.y};
}

static inline Vec left_of(Vec direction)
{
    return (Vec){direction.y, 0 - direction.x};
}

static inline Vec vec_along(Vec from, Vec direction, double length)
{
    return vec_add(from, vec_scale(direction, length));
}

/* Where one who goes round the disc has this direction. */
static inline Vec disc_point(Disc disc, Vec direction)
{
    return vec_along(disc.centre, left_of(direction), disc.radius);
}

/* The unit vector from the centre to there. */
static inline Vec disc_outward(Disc disc, Vec direction)
{
    return disc.radius < 0 ? vec_clockwise(direction) : left_of(direction);
}

/* The line that leaves one disc and meets the other, each in its sense. If they overlap so that
 * there is none, it is that of discs which just touch. */
static inline Tangent tangent_between(Disc from, Disc to)
{
    Vec between = vec_sub(to.centre, from.centre);
    double squared = vec_dot(between, between), aside = from.radius - to.radius;
    if (squared <= aside * aside)
        return (Tangent){vec_scale(left_of(vec_unit(between)), aside > 0 ? -1 : 1), 0};
    double length = sqrt(squared - aside * aside);
    Vec direction = vec_along(vec_scale(between, length), left_of(between), -aside);
    return (Tangent){vec_scale(direction, 1 / squared), length};
}

/* The angle from one unit vector to another, clockwise, to 1e-11 if it is a quarter turn or less.
 * Two halvings leave a short series, at a tenth of the cost of repeatable_atan2. */
static inline double turn_between(Vec from, Vec to)
{
    double x = vec_cross(from, to) / max_of(1 + vec_dot(from, to), 0x1p-20);
    x /= 1 + sqrt(1 + x * x);
    x /= 1 + sqrt(1 + x * x);
    double s = x * x, tail = 1. / 7 - s * (1. / 9 - s * (1. / 11 - s / 13));
    return 8 * x * (1 - s * (1. / 3 - s * (1. / 5 - s * tail)));
}

/* The point of the segment that is nearest to `point`. */
static inline Vec segment_nearest(Vec a, Vec b, Vec point)
{
    Vec edge = vec_sub(b, a);
    double along = vec_dot(vec_sub(point, a), edge), squared = vec_dot(edge, edge);
    return along <= 0 ? a : along >= squared ? b : vec_along(a, edge, along / squared);
}

static inline double distance_squared(Vec a, Vec b)
{
    return vec_dot(vec_sub(a, b), vec_sub(a, b));
}

#endif
