/* The exact test behind every other function. */
#ifndef GRAZE_GEOM_RELATION_H
#define GRAZE_GEOM_RELATION_H

#include "geom/shape_core.h"

typedef enum { APART, TOUCHING, OVERLAPPING } Relation;

static inline Reach cores_reach(const Core *a, const Core *b)
{
    return (Reach){a->radius, b->radius};
}

/* The general path: how two cores meet when grown by `reach` between them. */
Relation cores_relation(const Core *a, const Core *b, Reach reach);

/* The same answer, with fast paths for circles and rects. */
Relation shapes_relation(const Shape *a, const Shape *b);

#endif
