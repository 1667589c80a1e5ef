/* When a one-way body holds another. Pieces that lie side by side act as one platform. */
#ifndef GRAZE_MOVER_ONE_WAY_H
#define GRAZE_MOVER_ONE_WAY_H

#include "mover/mover.h"

/* Whether a cast of `shape` by `delta` at `obstacle`, the shape of `other`, counts. One of the two
 * bodies is one-way. It may turn the cast to its other face. */
bool one_way_holds(const Mover *mover, const Shape *shape, Vec delta, const Body *other,
                   const Shape *obstacle, CastOutput *cast);

/* False if the hit of a one-way body is sure to count, whatever lies beside that. */
bool one_way_may_be_seam(const Shape *shape, const CastOutput *cast);

/* Whether `shape` is part of the way through a one-way body that meets `piece` at `corner`. The
 * world's `near` must have all that the shape touches. */
bool one_way_is_entered_at(const Mover *mover, const Shape *shape, const Body *piece, Vec corner);

/* The same for the platform of which the cast, from `shape`, has hit a piece. */
bool one_way_is_entered(const Mover *mover, const Shape *shape, Vec delta, const Body *piece,
                        const CastOutput *cast);

/* True if `shape` is on top of a one-way body though a little way in it, as one of them is dynamic.
 */
bool one_way_bears_sunk(const Mover *mover, const Shape *shape, const Body *other,
                        const Shape *obstacle, Contact *out);

/* For the start of a walk: lifts the mover on to the one-way bodies that bear it so. One that drops
 * must get below that depth, so this returns `delta` with enough added. */
Vec one_way_recover(Mover *mover, Vec delta);

#endif
