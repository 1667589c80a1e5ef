/* Filing a crowd that has just moved costs as much as looking through it dozens of times. So when
 * there are only a few searches between steps, they look through every body and file none. */
#ifndef GRAZE_BROADPHASE_LINEAR_SCAN_H
#define GRAZE_BROADPHASE_LINEAR_SCAN_H

#include "world/world.h"

enum { SIFTS_PER_STEP = 8 };

bool sifting_pays_now(World *world, Scope scope);

/* Call once for each search. */
static inline bool sifting_pays(World *world, Scope scope)
{
    return ++world->searches <= SIFTS_PER_STEP && world->earlier_searches <= SIFTS_PER_STEP &&
           sifting_pays_now(world, scope);
}

/* Sets world->found to the bodies whose bounds touch `area`. If `line` is not NULL, it may leave
 * out those that lie clear of the line through its two points. */
bool world_sift(World *world, Box area, const Vec *line, const Mask *mask, Scope scope);

#endif
