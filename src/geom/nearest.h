/* Where two cores come closest, or meet. */
#ifndef GRAZE_GEOM_NEAREST_H
#define GRAZE_GEOM_NEAREST_H

#include "geom/core.h"

typedef struct {
    double gap;     /* the distance less both radii */
    Vec on_a, on_b; /* on the cores */
    Vec normal;     /* from b to a */
} NearestPoints;

/* For cores that do not meet, though their shapes may. */
NearestPoints cores_nearest(const Core *a, const Core *b);

/* A point in both shapes, where they touch though their cores do not. */
Vec nearest_shared_point(const NearestPoints *nearest, Reach reach);

/* A point in both of two cores that meet. */
Vec cores_shared_point(const Core *a, const Core *b);

/* Any strict order, by geometry alone. Working on the earlier shape first makes swapped arguments
 * give mirrored results, even where there is a tie to break. */
bool core_comes_first(const Core *a, const Core *b);

#endif
