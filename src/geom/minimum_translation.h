/* The minimum translation vector, when a shape is concave. */
#ifndef GRAZE_GEOM_MINIMUM_TRANSLATION_H
#define GRAZE_GEOM_MINIMUM_TRANSLATION_H

#include "geom/shape.h"

typedef struct {
    Vec normal;
    double depth;
} Translation;

/* A move of a that ends its overlap with b, to within rounding, or if they only touch, the
 * direction away from b. It is the shortest, unless over MINKOWSKI_PIECES pairs of an edge and a
 * vertex are nearer to meeting than it is long: then it is the best that a local search finds. */
Translation concave_minimum_translation(const Shape *a, const Shape *b, bool overlapping);

#endif
