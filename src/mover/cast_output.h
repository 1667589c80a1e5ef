/* What a shape cast finds. */
#ifndef GRAZE_MOVER_CAST_OUTPUT_H
#define GRAZE_MOVER_CAST_OUTPUT_H

#include "geom/vec.h"

/* A line that holds the moving shape back. */
typedef struct {
    Vec normal;         /* out of the obstacle */
    double gap;         /* between the surfaces at the start */
    double rate;        /* how much of the gap the whole move closes; above 0 */
    Vec mine, theirs;   /* vertices of the two cores, `gap + radius` apart along the normal */
    double radius;      /* of both shapes together */
    bool obstacle_side; /* it is a flat side of the obstacle, and not a corner or a curve */
} Face;

typedef struct {
    double order; /* when the tolerance is used up: of several casts, the least comes first */
    double noise;
    Face face;
    bool cornered; /* corner meets corner, and `other_face` would do as well */
    Face other_face;
} CastOutput;

#endif
