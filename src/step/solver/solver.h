/* Rigid bodies. A function that returns false has run out of memory, and left the world sound. */
#ifndef GRAZE_STEP_SOLVER_SOLVER_H
#define GRAZE_STEP_SOLVER_SOLVER_H

#include "world/world.h"

/* Moves the dynamic bodies. Kinematic ones must stand where they start, and be moved afterwards.
 * A step may be taken in parts: forces last until the one that is `last`. */
bool solver_step(World *world, double dt, bool last);

/* Moves the characters that stand on dynamic bodies. Call it once the kinematic ones have moved. */
bool solver_carry_riders(World *world);

/* Into how many parts to cut a step, so that no kinematic body turns far against a dynamic one. */
bool solver_count_parts(World *world, double dt, int *parts);

/* These take a dynamic body that is in a world. With no `point` they act on its centre of mass. */
bool solver_apply_impulse(Body *body, Vec impulse, const Vec *point);
bool solver_apply_force(Body *body, Vec force, const Vec *point);

#endif
