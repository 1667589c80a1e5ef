/* Crowds: bodies that go where they wish, as far as each other and all that is solid allow. A
 * function that returns false has run out of memory. */
#ifndef GRAZE_STEP_CROWD_CROWD_H
#define GRAZE_STEP_CROWD_CROWD_H

#include "world/world.h"

/* What a member keeps from one step to the next. All zero for most. */
typedef struct {
    float drift_x, drift_y; /* a velocity on top of its wish, which a blow gave and which fades */
    bool pinned;            /* it found no way out from under something */
} Knock;

bool crowd_step(World *world, double dt);

/* These take a member that is in a world. */

Knock crowd_knock(const Body *member);
bool crowd_set_knock(const Body *member, Knock knock);
bool crowd_add_drift(const Body *member, Vec velocity);

/* Its wish and its drift. */
Vec crowd_velocity(const Body *member);

#endif
