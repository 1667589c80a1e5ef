/* What a core looks like very close to one point of its boundary. Shapes without a radius that
 * meet at a vertex are told apart from ones that overlap there by their corners alone. */
#ifndef GRAZE_GEOM_CORNER_H
#define GRAZE_GEOM_CORNER_H

#include "geom/shape_core.h"

/* The two ways along the boundary. If solid, the wedge from `ahead` clockwise to `behind`. */
typedef struct {
    Arrow ahead, behind;
    bool solid;
} Corner;

Corner corner_at_vertex(const Core *core, int index);
Corner corner_along_edge(const Core *core, Edge edge);

/* Above 0 at a convex corner, below 0 at a reflex one. */
static inline double corner_turn(const Corner *corner)
{
    return arrow_cross(corner->ahead, corner->behind);
}

/* For two corners at one point: whether they overlap there. */
bool corners_overlap(const Corner *a, const Corner *b);

/* For two corners at one point that do not overlap: whether they do once `mover` has gone a little
 * way along `motion`, and then the normal out of `wall`. Ask both ways round, as a reflex corner
 * counts only in the role of the wall. */
bool corners_collide(const Corner *mover, Arrow motion, const Corner *wall, Vec *normal);

#endif
