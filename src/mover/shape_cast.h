/* A sweep that forgives: one shape hits another only if it would sink in by more than a small
 * tolerance. So the seam between two tiles, or a step in the last bit, is no obstacle. Having
 * hit, it backs up to the true surface. Pure geometry: no world, no memory. */
#ifndef GRAZE_MOVER_SHAPE_CAST_H
#define GRAZE_MOVER_SHAPE_CAST_H

#include "geom/shape_core.h"
#include "mover/cast_output.h"
#include "mover/tolerance.h"

/* `shape` has its skin on, and starts no deeper in the obstacle than the tolerance. */
bool shape_cast(const Shape *shape, Vec delta, const Shape *obstacle, const Tolerance *tolerance,
                CastOutput *out);

/* The part of the move, in 0..1, that brings the shape to the hit face. */
double shape_cast_time(const CastOutput *cast);

/* The x or y that puts `shape` against a level or upright face. It is assigned, not stepped to:
 * y + t * dy can land an ulp short of the floor, or inside it. */
double shape_cast_flush(const CastOutput *cast, const Shape *shape);

/* How far the shape reaches from `origin` along a unit vector. */
static inline double shape_support(const Shape *shape, Vec origin, Vec direction)
{
    Core core;
    core_of(shape, &core);
    return core_support(&core, origin, direction) + core.radius;
}

static inline bool is_axis(Vec normal)
{
    return normal.x == 0 || normal.y == 0;
}

/* The unit vector along a face that does not point against `toward`. */
static inline Vec tangent_toward(Vec normal, Vec toward)
{
    Vec tangent = vec_clockwise(normal);
    return vec_dot(tangent, toward) < 0 ? vec_neg(tangent) : tangent;
}

#endif
