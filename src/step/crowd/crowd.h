/* Crowds: bodies that go where they wish, as far as each other and all that is solid allow. A
 * function that returns false has run out of memory. */
#ifndef GRAZE_STEP_CROWD_CROWD_H
#define GRAZE_STEP_CROWD_CROWD_H

#include "world/world.h"

bool crowd_step(World *world, double dt);

/* These take a member that is in a world. */

/* A velocity on top of its wish, which a blow gave and which fades. */
Vec crowd_drift(const Body *member);
bool crowd_add_drift(const Body *member, Vec velocity);

/* Moves it at once, as far as all that is solid allows. That counts towards its move in this step.
 */
bool crowd_shove(Body *member, Vec way);

/* Its wish and its drift. */
Vec crowd_velocity(const Body *member);

#endif
