#include "mover/tolerance.h"

/* The depth of a shape with no thickness, as a part of the usual one. */
#define THIN_SHARE 0x1p-10

/* A point on the origin still needs a skin whose square is a number. */
#define LEAST_DEPTH 0x1p-300

/* An outline's vertices are rounded where it was made, as well as where it is. */
static double shape_noise(const Shape *shape, Box bounds)
{
    double magnitude = box_magnitude(bounds);
    if (shape_has_outline(shape))
        magnitude = max_of(magnitude, vec_magnitude(shape->outline->origin));
    return magnitude * NOISE_PER_UNIT;
}

static double thickness_of(const Shape *shape, double span)
{
    if (shape->kind == SHAPE_RECT)
        return min_of(shape->w, shape->h);
    if (shape->kind != SHAPE_POLYGON)
        return 2 * shape->radius;
    return span > 0 ? shape_area(shape) / span : 0;
}

/* A point has no size to go by, so it takes `scale`. */
static inline Tolerance tolerance_with(const Shape *shape, Box bounds, double scale, double noise)
{
    double span = box_span(bounds), thickness = thickness_of(shape, span);
    double usual = clamp((span > 0 ? span : scale) * MOST_DEPTH_PER_SPAN, LEAST_DEPTH, USUAL_DEPTH);
    usual = max_of(usual, thickness * LEAST_DEPTH_PER_THICKNESS);
    double depth = max_of(noise, clamp(thickness / 8, usual * THIN_SHARE, usual));
    double skin = thickness < 4 * depth ? 2 * depth : 0;
    return (Tolerance){depth, skin, thickness + 2 * skin, noise};
}

Tolerance tolerance_of(const Shape *shape)
{
    Box bounds = shape_bounds(shape);
    return tolerance_with(shape, bounds, box_magnitude(bounds), shape_noise(shape, bounds));
}

Tolerance tolerance_against(const Shape *shape, const Shape *obstacle, double noise)
{
    Box bounds = shape_bounds(shape);
    return tolerance_with(shape, bounds, box_magnitude(box_union(bounds, shape_bounds(obstacle))),
                          max_of(noise, shape_noise(shape, bounds)));
}

double obstacle_noise(const Shape *obstacle, Vec position)
{
    Box bounds = shape_bounds(obstacle);
    /* The far ends of a level or upright side take no part in the sums. */
    if (obstacle->kind == SHAPE_RECT || bounds.min.x == bounds.max.x ||
        bounds.min.y == bounds.max.y)
        return vec_magnitude(box_nearest(bounds, position)) * NOISE_PER_UNIT;
    return shape_noise(obstacle, bounds);
}
