/* The two general ways to approach, for strike.c to choose from. */
#ifndef GRAZE_MOVER_SHAPE_CAST_CORES_H
#define GRAZE_MOVER_SHAPE_CAST_CORES_H

#include "geom/core.h"
#include "mover/shape_cast.h"

typedef struct {
    Vec delta;
    double length;
    double radius; /* of both shapes together */
    double depth;  /* the tolerance */
    Strike *best;  /* replaced by any strike of a lesser order */
} Approach;

/* For a radius above the depth: finds when the cores come within the difference. */
void strike_round(const Approach *approach, const Core *mover, const Core *obstacle);

/* For the rest: finds when the cores overlap by the difference. The mover must be solid. */
void strike_sharp(const Approach *approach, const Core *mover, const Core *obstacle);

static inline Face approach_face(const Approach *approach, Vec normal, Vec mine, Vec theirs)
{
    return (Face){.normal = normal,
                  .gap = vec_dot(vec_sub(mine, theirs), normal) - approach->radius,
                  .rate = -vec_dot(approach->delta, normal),
                  .mine = mine,
                  .theirs = theirs,
                  .radius = approach->radius};
}

/* A move that was slid along a face still has a rounding error across it. */
static inline bool approach_closes(const Approach *approach, double rate)
{
    return rate > approach->length * 0x1p-48;
}

/* Where a part of the obstacle must be, to matter to a mover within `bounds`. */
static inline Box approach_area(const Approach *approach, Box bounds, Vec delta)
{
    return box_grow(box_on_way(bounds, delta), approach->radius + approach->depth);
}

#endif
