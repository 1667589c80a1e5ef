/* Bodies met along a way. */
#ifndef GRAZE_WORLD_CAST_HIT_H
#define GRAZE_WORLD_CAST_HIT_H

#include "base/memory.h"
#include "geom/collide.h"
#include "world/body.h"

typedef struct {
    Body *body;
    Impact impact;
} CastHit;

typedef ARRAY(CastHit) CastHits;

/* By time, then by id. */
static inline bool cast_hit_before(const CastHit *a, const CastHit *b)
{
    return a->impact.t < b->impact.t || (a->impact.t == b->impact.t && a->body->id < b->body->id);
}

void cast_hits_sort(CastHits *hits);

/* Where two shapes meet that a cast has brought together. The normal is out of b. */
Vec cast_hit_point(const Shape *a, const Shape *b, Vec normal);

#endif
