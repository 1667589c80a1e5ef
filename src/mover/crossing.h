/* The swept test behind every "enter" on the way, in a move or a step. */
#ifndef GRAZE_MOVER_CROSSING_H
#define GRAZE_MOVER_CROSSING_H

#include "geom/collide.h"

/* Whether `shape` comes to overlap `other` as it moves by `delta`, seen from that. On a later part
 * of a path, `under_way`, an overlap at the start has been told already. */
static inline bool shape_crosses(const Shape *shape, Vec delta, const Shape *other, bool under_way,
                                 Impact *out)
{
    return shape_sweep(shape, delta, other, out) && !(under_way && shape_overlaps(shape, other));
}

#endif
