/* The pairs that a world last found. pairs.h keeps it. */
#ifndef GRAZE_WORLD_PAIR_CACHE_H
#define GRAZE_WORLD_PAIR_CACHE_H

#include "broadphase/broadphase.h"
#include "world/body.h"

/* Of slots. */
typedef ARRAY(Pair) PairList;

typedef ARRAY(Body *) BodyList;

typedef struct {
    PairList list;
    uint64_t total;
    size_t room;   /* pairs beyond this many are counted, but not listed */
    bool current;  /* no body has changed since `total` was found */
    bool complete; /* `list` has every pair of bodies that are not SLOT_UNPAIRED */
    bool sorted;
    bool omits_quiet; /* but pairs of two quiet shapes may be missing from all of this */
    PairList spare;   /* for sorting */
    BodyList near;
} PairCache;

static inline void pair_cache_clear(PairCache *pairs, Memory *memory)
{
    ARRAY_FREE(memory, &pairs->list);
    ARRAY_FREE(memory, &pairs->spare);
    ARRAY_FREE(memory, &pairs->near);
}

#endif
