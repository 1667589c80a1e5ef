/* A disc or a point from which tangents leave, and the slopes by which it tells their directions.
 */
#ifndef GRAZE_NAV_LOOKOUT_STATE_H
#define GRAZE_NAV_LOOKOUT_STATE_H

#include "nav/graph.h"

enum { WEDGES_TESTED = 4 };

typedef struct {
    Graph *graph;
    Disc disc;
    Vec arc_start;             /* from which the place of leaving is measured */
    Vec middle;                /* of the wedge */
    Wedge open[WEDGES_TESTED]; /* hold all the spans that are in no shadow */
    size_t open_count;
    Box seen;
} Lookout;

/* The direction of the tangent that has a point on its right, `aside` from it. */
static inline Vec direction_past(const Lookout *lookout, Vec point, double aside)
{
    return tangent_between(lookout->disc, (Disc){point, aside}).direction;
}

static inline double slope_from(double ahead, double aside)
{
    return ahead > 0 ? aside / ahead : aside < 0 ? -INFINITY : INFINITY;
}

static inline double slope_of(const Lookout *lookout, Vec direction)
{
    return slope_from(vec_dot(lookout->middle, direction), vec_cross(lookout->middle, direction));
}

/* Holds the slope of every tangent that comes within `reach` of a point. */
static inline Span span_of_disc(const Lookout *lookout, Vec centre, double reach)
{
    Vec between = vec_sub(centre, lookout->disc.centre);
    double x = vec_dot(lookout->middle, between), y = vec_cross(lookout->middle, between);
    double squared = x * x + y * y, own = lookout->disc.radius;
    reach += (fabs(x) + fabs(y)) * 0x1p-30 + vec_magnitude(centre) * 0x1p-44;
    if (squared <= 2.25 * (reach + fabs(own)) * (reach + fabs(own)))
        return (Span){-INFINITY, INFINITY};
    double left = own - reach, to_left = sqrt(squared - left * left);
    double right = own + reach, to_right = sqrt(squared - right * right);
    return (Span){slope_from(x * to_left - y * left, y * to_left + x * left),
                  slope_from(x * to_right - y * right, y * to_right + x * right)};
}

static inline Span span_of_box(const Lookout *lookout, Box box)
{
    Vec middle = vec_midpoint(box.min, box.max);
    return span_of_disc(lookout, middle, sqrt(distance_squared(middle, box.max)));
}

#endif
