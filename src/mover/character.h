/* What the parts of a walk share. */
#ifndef GRAZE_MOVER_CHARACTER_H
#define GRAZE_MOVER_CHARACTER_H

#include "mover/mover.h"

typedef struct {
    Mover mover;
    const WalkOptions *options;
    Vec slope; /* the cosine and sine of the steepest ground */
    Footing *footing;
} Walker;

static inline bool is_gentle(const Walker *walker, double upward)
{
    return upward > 0 && upward >= walker->slope.x - 0x1p-30;
}

static inline double walker_width(const Walker *walker)
{
    return box_size(shape_bounds(&walker->mover.body->shape)).x;
}

static inline double feet_at(const Walker *walker, Vec position)
{
    Shape shape = shape_at(&walker->mover.body->shape, position);
    return shape_bounds(&shape).max.y;
}

/* The point of the obstacle on which a leg ends. */
static inline Vec point_of(const Walker *walker, const Leg *leg)
{
    Shape shape = shape_at(&walker->mover.body->shape, leg->end);
    return shape_distance(&shape, &leg->other->shape).on_b;
}

/* ground.c */

/* Whether the point on which a leg ends is no more than a step above `feet`. */
bool is_within_step(Walker *walker, const Leg *leg, double feet);

/* Whether the walker can stand where a leg ends. */
bool is_ground(Walker *walker, const Leg *leg);

/* climb.c. Each is true if it has moved the walker, and then takes the way made from `across`. */

/* Goes up the step that has stopped the walker. */
bool climb_step(Walker *walker, double *across);

/* The side of a one-way body stops no leg. Steps on to the first in the leg that is low enough. */
bool climb_plank(Walker *walker, const Leg *leg, double *across);

#endif
