/* The way out when a shape is concave. */
#ifndef GRAZE_GEOM_ESCAPE_H
#define GRAZE_GEOM_ESCAPE_H

#include "geom/shape.h"

typedef struct {
    Vec normal;
    double depth;
} Escape;

/* A move of a that ends its overlap with b, to within rounding, or if they only touch, the
 * direction away from b. It is the shortest, unless over RIM_STRETCHES pairs of an edge and a
 * vertex are nearer to meeting than it is long: then it is the best that a local search finds. */
Escape concave_escape(const Shape *a, const Shape *b, bool overlapping);

#endif
