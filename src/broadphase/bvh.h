/* A tree of boxes of any sizes, built for one step. Its boxes may change; its branching may not. */
#ifndef GRAZE_BROADPHASE_BVH_H
#define GRAZE_BROADPHASE_BVH_H

#include "base/memory.h"
#include "geom/vec.h"

#include <stdint.h>

typedef struct {
    Box box;
    uint32_t number; /* the caller's */
} BvhLeaf;

typedef struct {
    ARRAY(BvhLeaf) leaves; /* the caller fills these, and the build reorders them */
    ARRAY(Box) nodes;      /* node n holds 2n and 2n + 1; the second half are the leaves' boxes */
    ARRAY(BvhLeaf) spare;
    ARRAY(uint64_t) keys;
} Bvh;

void bvh_clear(Bvh *tree, Memory *memory);

/* False if memory ran out. */
bool bvh_build(Bvh *tree, Memory *memory);

/* Changes the box of the leaf at this place in `leaves`. */
void bvh_set(Bvh *tree, size_t place, Box box);

/* Finds the leaves that touch `area`, one for each call. `*cursor` starts at 0. */
bool bvh_next(const Bvh *tree, Box area, size_t *cursor, uint32_t *number);

#endif
