/* Finds the bodies that are worth an exact test. Each comes once, in no promised order, and has a
 * layer in `mask`. Bodies on other layers cost nothing, however they move. */
#ifndef GRAZE_WORLD_SEARCH_H
#define GRAZE_WORLD_SEARCH_H

#include "world/world.h"

/* Brings the index up to date, and gives world->found room for more than every body. */
static inline bool world_prepare_search(World *world, Scope scope)
{
    return (!index_is_behind(&world->index, world->bodies.count, scope) ||
            index_catch_up(world, scope)) &&
           ARRAY_RESERVE(&world->memory, &world->found, world->count + 1);
}

/* Sets world->found to the bodies whose bounds touch `area`. */
bool world_gather(World *world, Box area, const Mask *mask);

/* Sets world->found to the bodies whose bounds `box` touches as it moves by `delta`, and perhaps to
 * some that it misses by a rounding error. */
bool world_gather_along(World *world, Box box, Vec delta, const Mask *mask);

/* Returns the part of the way, in 0..1, beyond which nothing more is wanted. It must not change or
 * search the world. */
typedef double (*CastVisitor)(void *context, Body *body);

/* Visits the same bodies as world_gather_along, roughly nearest first, but for those that the box
 * reaches only after the least part that `visit` has returned. */
bool world_cast(World *world, Box box, Vec delta, const Mask *mask, CastVisitor visit,
                void *context);

/* The gatherings, among the bodies in `scope`, which must lie within the lanes of `mask`. */
bool world_gather_in(World *world, Box area, const Mask *mask, Scope scope);
bool world_gather_along_in(World *world, Box box, Vec delta, const Mask *mask, Scope scope);

#endif
