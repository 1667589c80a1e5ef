/* Where two cores come closest, or meet. */
#ifndef GRAZE_GEOM_DISTANCE_H
#define GRAZE_GEOM_DISTANCE_H

#include "geom/shape_core.h"

typedef struct {
    double gap;     /* the distance less both radii */
    Vec on_a, on_b; /* on the cores */
    Vec normal;     /* from b to a */
} ClosestPoints;

/* For cores that do not meet, though their shapes may. */
ClosestPoints cores_closest_points(const Core *a, const Core *b);

/* A point in both shapes, where they touch though their cores do not. */
Vec closest_shared_point(const ClosestPoints *closest, Reach reach);

/* A point in both of two cores that meet. */
Vec cores_shared_point(const Core *a, const Core *b);

/* Any strict order, by geometry alone. Working on the earlier shape first makes swapped arguments
 * give mirrored results, even where there is a tie to break. */
bool core_comes_first(const Core *a, const Core *b);

#endif
