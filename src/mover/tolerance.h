/* How far a moving shape may sink into another before that counts as a hit. It is the same for all
 * shapes of a usual size, and in proportion for the very small and the very large. */
#ifndef GRAZE_MOVER_TOLERANCE_H
#define GRAZE_MOVER_TOLERANCE_H

#include "geom/shape.h"

#define USUAL_DEPTH 0x1p-16
#define MOST_DEPTH_PER_SPAN 0x1p-14
#define LEAST_DEPTH_PER_THICKNESS 0x1p-36
#define NOISE_PER_UNIT 0x1p-50 /* four to eight ulps */

typedef struct {
    double depth;     /* sinking in by less than this is not a hit */
    double skin;      /* a shape too thin to sink that far is grown by this on every side */
    double thickness; /* no more than the shape's least width, with its skin */
    double noise;     /* the size of rounding errors where it stands */
} Tolerance;

Tolerance tolerance_of(const Shape *shape);

static inline Shape shape_with_skin(Shape shape, double skin)
{
    if (skin > 0 && shape.kind == SHAPE_RECT)
        return shape_rect(shape.x - skin, shape.y - skin, shape.w + 2 * skin, shape.h + 2 * skin);
    if (skin > 0)
        shape.radius += skin;
    return shape;
}

/* What the shape needs if it is to slide along `obstacle`, whose rounding errors are `noise`. */
Tolerance tolerance_against(const Shape *shape, const Shape *obstacle, double noise);

/* The size of rounding errors in a test against `obstacle`, made from `position`. */
double obstacle_noise(const Shape *obstacle, Vec position);

/* No less than the depth of any shape, but a point, that lies within the box. */
static inline double tolerance_within(Box box)
{
    double span = box_span(box);
    return min_of(USUAL_DEPTH, span * MOST_DEPTH_PER_SPAN) + span * LEAST_DEPTH_PER_THICKNESS +
           box_magnitude(box) * NOISE_PER_UNIT;
}

#endif
