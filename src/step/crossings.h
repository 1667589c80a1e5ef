/* Finds what a kinematic or dynamic body passes through as it moves and turns. Collect before it
 * has moved, and note when it has. False means that memory ran out. */
#ifndef GRAZE_STEP_CROSSINGS_H
#define GRAZE_STEP_CROSSINGS_H

#include "geom/hull.h"
#include "world/cast_hit.h"
#include "world/world.h"

typedef struct {
    CastHits hits;  /* of the shape in hand */
    PairList pairs; /* the slots of a mover and of what it crossed */
} Crossings;

void crossings_clear(Crossings *crossings, Memory *memory);

/* Holds a shape all along the sweep of its body. */
Box swept_area(const Body *shape, const Sweep *sweep);

/* The furthest that an area round a shape reaches beyond its bounds. */
double reach_beyond(Box area, const Body *shape);

/* The part of the sweeps at which two shapes that start apart come to overlap, or INFINITY. */
double time_of_crossing(const Shape *a, const Sweep *sweep_a, const Shape *b, const Sweep *sweep_b);

/* Takes the result of that. */
bool crossings_add(Crossings *crossings, Body *other, double time);

/* Call when all that one shape crosses has been added. */
bool crossings_end_shape(Crossings *crossings, const Body *shape);

bool crossings_note(Crossings *crossings, World *world);

#endif
