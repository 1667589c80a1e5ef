/* The motion, in a step, of the bodies with no type that nothing blocks. */
#ifndef GRAZE_STEP_INTEGRATION_H
#define GRAZE_STEP_INTEGRATION_H

#include "world/world.h"

/* A body that would go beyond SHAPE_LIMIT stays where it is. */
static inline Vec integrated(Vec start, Vec velocity, double dt)
{
    Vec end = vec_add(start, vec_scale(velocity, dt));
    return __builtin_expect(vec_magnitude(end) <= SHAPE_LIMIT, 1) ? end : start;
}

/* Moves them, and sets `solids` to the other moving bodies with no type, in the order of id. */
bool integrate_non_solid(World *world, double dt, BodyList *solids);

#endif
