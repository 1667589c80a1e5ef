/* The few quantities on which every decision rests. Each has the sign of its true value, and is 0
 * only when that is. Doubles give the answer unless it cancels to under 2^-26 of its terms. */
#ifndef GRAZE_GEOM_PREDICATES_H
#define GRAZE_GEOM_PREDICATES_H

#include "geom/vec.h"

/* The vector to - from, kept as two points because the subtraction would round. */
typedef struct {
    Vec from, to;
} Arrow;

/* The distance a + b, kept as two radii for the same reason. */
typedef struct {
    double a, b;
} Reach;

static inline Vec arrow_vec(Arrow arrow)
{
    return vec_sub(arrow.to, arrow.from);
}

static inline Arrow arrow_reversed(Arrow arrow)
{
    return (Arrow){arrow.to, arrow.from};
}

static inline double reach_length(Reach reach)
{
    return reach.a + reach.b;
}

/* Holds every point within reach of the box, whatever the rounding. */
static inline Box box_within_reach(Box box, Reach reach)
{
    return box_grow(box, reach_length(reach) * (1 + 0x1p-50));
}

static inline bool is_clear_of_rounding(double value, double terms)
{
    return fabs(value) > terms * 0x1p-26 + 0x1p-900;
}

static inline bool opposite_signs(double a, double b)
{
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

double arrow_cross_exact(const Arrow *u, const Arrow *v);

static inline double arrow_cross(Arrow u, Arrow v)
{
    Vec a = arrow_vec(u), b = arrow_vec(v);
    double left = a.x * b.y, right = a.y * b.x;
    if (is_clear_of_rounding(left - right, fabs(left) + fabs(right)))
        return left - right;
    if ((a.x == 0 || b.y == 0) && (a.y == 0 || b.x == 0))
        return 0;
    return arrow_cross_exact(&u, &v);
}

/* arrow_cross(u, v) / arrow_cross(u, w), for when those are too small for doubles. */
double arrow_cross_ratio(Arrow u, Arrow v, Arrow w);

static inline double arrow_dot(Arrow u, Arrow v)
{
    return arrow_cross(u, (Arrow){{-v.from.y, v.from.x}, {-v.to.y, v.to.x}});
}

/* Above 0 if the point is on the inner side of an edge that runs clockwise on screen. */
static inline double side_of(Arrow edge, Vec point)
{
    return arrow_cross(edge, (Arrow){edge.from, point});
}

/* Whether side_of is above 0. For the sign alone, doubles serve through far more cancellation. */
static inline bool is_inside_edge(Arrow edge, Vec point)
{
    Vec a = arrow_vec(edge), b = vec_sub(point, edge.from);
    double left = a.x * b.y, right = a.y * b.x;
    if (fabs(left - right) > (fabs(left) + fabs(right)) * 0x1p-50 + 0x1p-900)
        return left > right;
    return side_of(edge, point) > 0;
}

/* True if each has its ends strictly on both sides of the other. */
static inline bool segments_cross(Arrow a, Arrow b)
{
    return opposite_signs(side_of(a, b.from), side_of(a, b.to)) &&
           opposite_signs(side_of(b, a.from), side_of(b, a.to));
}

static inline bool segment_holds(Arrow segment, Vec point)
{
    return box_touches(box_around(segment.from, segment.to), (Box){point, point}) &&
           side_of(segment, point) == 0;
}

/* Distances, less the reach: between two points; from the line along `direction`, which is not
 * zero, through offset.from to offset.to; and from a segment to a point. */
double point_gap(Vec a, Vec b, Reach reach);
double line_gap(Arrow direction, Arrow offset, Reach reach);
double segment_gap(Arrow segment, Vec point, Reach reach);

#endif
