#include "geom/predicates.h"

#include "geom/collide.h"
#include "geom/exact.h"

#include <float.h>

typedef struct {
    Exact x, y;
} ExactVec;

static void set_arrow(ExactVec *out, const Arrow *arrow)
{
    exact_difference_of(&out->x, arrow->to.x, arrow->from.x);
    exact_difference_of(&out->y, arrow->to.y, arrow->from.y);
}

static void set_cross(Exact *out, const Arrow *u, const Arrow *v)
{
    ExactVec a, b;
    set_arrow(&a, u);
    set_arrow(&b, v);
    Exact left, right;
    exact_multiply(&left, &a.x, &b.y);
    exact_multiply(&right, &a.y, &b.x);
    exact_subtract(out, &left, &right);
}

static void set_length_squared(Exact *out, const Arrow *arrow)
{
    ExactVec v;
    set_arrow(&v, arrow);
    Exact x_squared, y_squared;
    exact_multiply(&x_squared, &v.x, &v.x);
    exact_multiply(&y_squared, &v.y, &v.y);
    exact_add(out, &x_squared, &y_squared);
}

static void set_reach_squared(Exact *out, Reach reach)
{
    Exact length;
    exact_difference_of(&length, reach.a, -reach.b);
    exact_multiply(out, &length, &length);
}

static double rounded_difference(const Exact *a, const Exact *b)
{
    Exact difference;
    exact_subtract(&difference, a, b);
    return exact_to_double(&difference);
}

/* Where an operand has underflowed, the rough result gives the size and `value` the sign. */
static double signed_quotient(double value, double divisor, double rough)
{
    if (value == 0)
        return 0;
    double size =
        fabs(value) >= DBL_MIN && divisor >= DBL_MIN ? fabs(value) / divisor : fabs(rough);
    return copysign(max_of(size, DBL_TRUE_MIN), value);
}

double arrow_cross_exact(const Arrow *u, const Arrow *v)
{
    Exact cross;
    set_cross(&cross, u, v);
    return exact_to_double(&cross);
}

double arrow_cross_ratio(Arrow u, Arrow v, Arrow w)
{
    Exact dividend, divisor;
    set_cross(&dividend, &u, &v);
    set_cross(&divisor, &u, &w);
    return exact_quotient(&dividend, &divisor);
}

double circles_clearance_exact(Vec a, double a_radius, Vec b, double b_radius)
{
    Exact distance_squared, reach_squared;
    set_length_squared(&distance_squared, &(Arrow){a, b});
    set_reach_squared(&reach_squared, (Reach){a_radius, b_radius});
    return rounded_difference(&distance_squared, &reach_squared);
}

double point_gap(Vec a, Vec b, Reach reach)
{
    double distance = vec_distance(a, b), length = reach_length(reach);
    if (length == 0 || fabs(distance - length) > length * 0x1p-26 + DBL_MIN)
        return distance - length;
    return signed_quotient(circles_clearance_exact(a, reach.a, b, reach.b), distance + length,
                           distance - length);
}

static double line_gap_exact(const Arrow *direction, const Arrow *offset, Reach reach, double rough)
{
    Exact cross, length_squared, reach_squared, left, right;
    set_cross(&cross, direction, offset);
    set_length_squared(&length_squared, direction);
    set_reach_squared(&reach_squared, reach);
    exact_multiply(&left, &cross, &cross);
    exact_multiply(&right, &length_squared, &reach_squared);
    double length = vec_length(arrow_vec(*direction));
    double sum = fabs(exact_to_double(&cross)) + reach_length(reach) * length;
    return signed_quotient(rounded_difference(&left, &right), sum * length, rough);
}

double line_gap(Arrow direction, Arrow offset, Reach reach)
{
    /* Level and upright lines are common, and are touched exactly all the time. */
    if (direction.from.y == direction.to.y)
        return point_gap((Vec){0, offset.from.y}, (Vec){0, offset.to.y}, reach);
    if (direction.from.x == direction.to.x)
        return point_gap((Vec){offset.from.x, 0}, (Vec){offset.to.x, 0}, reach);

    Vec along = vec_unit(arrow_vec(direction)), to_point = arrow_vec(offset);
    double left = along.x * to_point.y, right = along.y * to_point.x;
    double gap = fabs(left - right) - reach_length(reach);
    if (is_clear_of_rounding(gap, fabs(left) + fabs(right) + reach_length(reach)))
        return gap;
    return line_gap_exact(&direction, &offset, reach, gap);
}

double segment_gap(Arrow segment, Vec point, Reach reach)
{
    if (arrow_dot(segment, (Arrow){segment.from, point}) <= 0)
        return point_gap(segment.from, point, reach);
    if (arrow_dot(segment, (Arrow){segment.to, point}) >= 0)
        return point_gap(segment.to, point, reach);
    return line_gap(segment, (Arrow){segment.from, point}, reach);
}
