/* Bodies met along a way. */
#ifndef GRAZE_WORLD_CAST_HITS_H
#define GRAZE_WORLD_CAST_HITS_H

#include "base/memory.h"
#include "geom/collide.h"
#include "world/body.h"

typedef struct {
    Body *body;
    Impact impact;
} Sighting;

typedef ARRAY(Sighting) Sightings;

/* By time, then by id. */
static inline bool sighting_before(const Sighting *a, const Sighting *b)
{
    return a->impact.t < b->impact.t || (a->impact.t == b->impact.t && a->body->id < b->body->id);
}

void sightings_sort(Sightings *sightings);

#endif
