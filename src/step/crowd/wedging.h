/* Frees a member that the mover has left in the level, as that looks for a way out no further than
 * the member is wide. */
#ifndef GRAZE_STEP_CROWD_WEDGING_H
#define GRAZE_STEP_CROWD_WEDGING_H

#include "world/world.h"

/* Sets *touched if it overlapped the level at all. `found` is scratch. False if memory ran out. */
bool member_leave_level(World *world, Body *member, BodyList *found, bool *touched);

#endif
