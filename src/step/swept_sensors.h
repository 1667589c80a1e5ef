/* The crossings between bodies that fly and solid bodies that travel in the same step. Neither
 * stands still, so the paths of both are written down, and compared when the step is over. */
#ifndef GRAZE_STEP_SWEPT_SENSORS_H
#define GRAZE_STEP_SWEPT_SENSORS_H

#include "world/world.h"

/* A straight part of a path. */
struct Stretch {
    Body *body;
    Vec start, delta;
    double since, until; /* parts of the step */
    Vec shove;           /* how far the body was put aside before it set out */
};

/* Adds the crossings to the listed hits, and puts all of those in the order of time. */
bool passing_list_crossings(World *world);

#endif
