/* The exact answers to a user's questions, among the bodies that have a layer in `mask`. */
#ifndef GRAZE_WORLD_QUERY_H
#define GRAZE_WORLD_QUERY_H

#include "world/world.h"

/* These two set world->found, in the order of id. A body does not overlap its own shape. */
bool world_overlapping(World *world, const Shape *shape, const Mask *mask);
bool world_containing(World *world, Vec point, const Mask *mask);

/* Sets world->sightings, in order. */
bool world_raycast_all(World *world, Vec from, Vec to, const Mask *mask);

typedef struct {
    Body *body;         /* NULL if there is none */
    DistanceResult gap; /* from the point to the body */
} Nearest;

/* A tie goes to the lesser id. */
bool world_nearest(World *world, Vec point, const Mask *mask, Nearest *nearest);

#endif
