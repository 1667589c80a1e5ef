/* How kinematic and dynamic bodies take their riders with them. */
#ifndef GRAZE_STEP_CARRY_H
#define GRAZE_STEP_CARRY_H

#include "world/world.h"

/* Moves a character along with what it stands on, which has moved already. False if memory ran
 * out. */
bool carry_character(World *world, Body *character, Vec shift);

#endif
