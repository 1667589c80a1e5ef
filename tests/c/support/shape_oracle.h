/* The right answers, in rational arithmetic and by methods that src/geom does not use. It takes
 * nothing from there but a shape's points and radius. Slow, and for shapes of a few vertices. */
#ifndef GRAZE_TESTS_SHAPE_ORACLE_H
#define GRAZE_TESTS_SHAPE_ORACLE_H

#include "geom/shape.h"

typedef struct {
    bool overlaps, touches;
    double distance; /* 0 if they touch; rounded, and wrong where its square underflows */
} OracleVerdict;

OracleVerdict oracle_compare(const Shape *a, const Shape *b);

/* Whether a overlaps b at any time on its way, with no rounding of its position. */
bool oracle_sweep_hits(const Shape *a, Vec delta, const Shape *b);

/* Whether no two edges share a point, other than neighbours at their vertex. */
bool oracle_is_simple(const Vec *points, int count);

#endif
