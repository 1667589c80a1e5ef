/* The motion, in a step, of the bodies that nothing stops. */
#ifndef GRAZE_STEP_KINEMATIC_H
#define GRAZE_STEP_KINEMATIC_H

#include "world/world.h"

/* Pushes each kinematic body by its velocity, in the order of id. */
bool step_kinematic_bodies(World *world, double dt);

#endif
