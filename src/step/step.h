/* Moves every body by its velocity. */
#ifndef GRAZE_STEP_STEP_H
#define GRAZE_STEP_STEP_H

#include "world/world.h"

/* False if memory ran out: some bodies may then have moved, and others not. */
bool world_step(World *world, double dt);

#endif
