/* The first body that a ray touches. */
#ifndef GRAZE_WORLD_RAYCAST_H
#define GRAZE_WORLD_RAYCAST_H

#include "world/world.h"

typedef struct {
    uint32_t slot; /* NO_SLOT for a miss, with t = 1 */
    Impact impact; /* the same bits as from shape_raycast */
} RayHit;

/* A tie goes to the lesser id. */
bool world_raycast(World *world, Vec from, Vec to, const Mask *mask, RayHit *first);

#endif
