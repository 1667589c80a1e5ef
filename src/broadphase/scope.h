/* How the broadphase's boxes are named and grouped. */
#ifndef GRAZE_BROADPHASE_SCOPE_H
#define GRAZE_BROADPHASE_SCOPE_H

#include "base/memory.h"
#include "geom/vec.h"

#include <stdint.h>

#define NO_ID UINT32_MAX

enum {
    BROADPHASE_ID_BITS = 25,
    BROADPHASE_ID_LIMIT = 1 << BROADPHASE_ID_BITS,
    BROADPHASE_SETS = 4,
    BROADPHASE_LAYERS = 64,
    /* Among a scope's sets: every box that touches is wanted, even if what it holds lies clear. */
    SCOPE_BY_BOUNDS = 1 << BROADPHASE_SETS,
};

typedef ARRAY(uint32_t) IdList;

/* Each box is in one group. */
typedef struct {
    uint8_t layer, set;
} Group;

/* The groups that a search looks at: a bit for each layer, and one for each set. */
typedef struct {
    uint64_t layers;
    unsigned sets;
} Scope;

/* All that lies within `radius` of a segment. */
typedef struct {
    Vec from, to;
    double radius;
} BoundingCapsule;

/* Two ids, the lesser in the high half: so pairs sort by id. */
typedef uint64_t Pair;

static inline Pair pair_of(uint32_t a, uint32_t b)
{
    return a < b ? (Pair)a << 32 | b : (Pair)b << 32 | a;
}

static inline uint32_t pair_first(Pair pair)
{
    return (uint32_t)(pair >> 32);
}

static inline uint32_t pair_second(Pair pair)
{
    return (uint32_t)pair;
}

#endif
