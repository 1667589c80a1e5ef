/* Tells the level from what is loose in it, for a push that is not told which is which. */
#ifndef GRAZE_MOVER_LEGACY_H
#define GRAZE_MOVER_LEGACY_H

#include "world/world.h"

/* True if the body has shown that it moves, and is no platform. */
static inline bool body_is_loose(const Body *body)
{
    if (body->role == ROLE_NONE)
        return body_is_moving(body) && !body->one_way;
    return body->role != ROLE_FIRM;
}

/* Sets `out` to whether `body` is known to be firm, or has never moved and is built like a floor or
 * a wall. Overwrites world->found. False if memory ran out. */
bool world_is_level(World *world, const Body *body, const Body *platform, bool *out);

#endif
