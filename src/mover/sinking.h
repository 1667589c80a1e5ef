/* Dynamic bodies rest a little way inside what holds them. The mover is exact, so it must take that
 * neither for a step nor for being stuck. */
#ifndef GRAZE_MOVER_SINKING_H
#define GRAZE_MOVER_SINKING_H

#include "world/body.h"

static inline bool is_dynamic(const Body *shape)
{
    return body_type(body_owner(shape)) == TYPE_DYNAMIC;
}

/* How deep one of a body's shapes may sink: 0 unless the body is dynamic. */
double sinking_depth(const Body *shape);

/* How deep `rider` may be in a one-way shape, and still be on top of it. */
double one_way_depth(const Body *rider, const Body *plank);

/* True if `shape` would pass `obstacle` from no more than `depth` to one side. */
bool only_grazes(const Shape *shape, Vec delta, const Shape *obstacle, double depth);

#endif
