/* Moves every body by its velocity. */
#ifndef GRAZE_STEP_STEP_H
#define GRAZE_STEP_STEP_H

#include "world/world.h"

/* First sensors and the bodies whose response is "cross" fly freely; then world_respond moves the
 * rest. A body that would fly beyond SHAPE_LIMIT stays where it is. See body_catch_up. */
bool world_step(World *world, double dt);

/* Moves bodies that have a velocity and do not fly, given in the order of id. */
bool world_respond(World *world, Body *const *bodies, size_t count, double dt);

#endif
